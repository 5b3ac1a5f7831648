//! Whether the stream is quicker than `screencap`.
//!
//! What counts is the wait from one burst's end to the start of the next, which does not depend on the burst's length.

use std::time::Duration;

/// The stream is judged after this many waits, with those that fell back to a capture.
const TIMED_WAITS: u32 = 12;
/// A longer wait is for a dialog or the user, and says nothing of either way.
const PAUSE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct StreamBenchmark {
    /// The shortest counts, since a game's first waits are also for tables to load and its pace to be learned.
    by_capture: Option<Duration>,
    by_stream: Duration,
    streamed_waits: u32,
}

impl StreamBenchmark {
    pub fn add(&mut self, wait: Duration, is_streaming: bool) {
        if wait >= PAUSE {
            return;
        }
        if is_streaming {
            self.by_stream += wait;
            self.streamed_waits += 1;
        } else {
            self.by_capture = Some(self.by_capture.map_or(wait, |shortest| shortest.min(wait)));
        }
    }

    pub fn has_baseline(&self) -> bool {
        self.by_capture.is_some()
    }

    /// `None` until both ways have been timed.
    pub fn is_stream_quicker(&self) -> Option<bool> {
        let by_capture = self.by_capture?;
        (self.streamed_waits >= TIMED_WAITS).then(|| self.by_stream / self.streamed_waits < by_capture)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn verdict(by_capture: &[u64], by_stream: &[u64]) -> Option<bool> {
        let mut benchmark = StreamBenchmark::default();
        by_capture.iter().for_each(|&wait| benchmark.add(Duration::from_millis(wait), false));
        by_stream.iter().for_each(|&wait| benchmark.add(Duration::from_millis(wait), true));
        benchmark.is_stream_quicker()
    }

    #[test]
    fn the_stream_must_beat_the_quickest_capture_on_average() {
        assert_eq!(verdict(&[900, 400], &[300; 12]), Some(true));
        assert_eq!(verdict(&[900, 400], &[[300, 300, 1200]; 4].concat()), Some(false));
    }

    #[test]
    fn there_is_no_verdict_on_too_few_waits_or_on_pauses() {
        assert_eq!(verdict(&[], &[300; 12]), None);
        assert_eq!(verdict(&[400], &[300; 11]), None);
        assert_eq!(verdict(&[400], &[9000; 12]), None);
    }
}
