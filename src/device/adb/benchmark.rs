//! Whether the stream is quicker than `screencap`.
//!
//! What counts is the wait from one burst's end to the start of the next. A game that works through its touches one by
//! one takes longer after a longer burst, so a streamed wait counts only after a burst no longer than the capture's.

use std::time::Duration;

/// The stream is judged after this many waits, with those that fell back to a capture.
const TIMED_WAITS: u32 = 12;
/// A longer wait is for a dialog or the user, and says nothing of either way.
const PAUSE: Duration = Duration::from_secs(5);

#[derive(Default)]
pub(super) struct StreamBenchmark {
    /// The shortest counts, since a game's first waits are also for tables to load and its pace to be learned.
    by_capture: Option<Duration>,
    /// The most gestures that any of those waits followed.
    longest_burst: usize,
    by_stream: Duration,
    streamed_waits: u32,
}

impl StreamBenchmark {
    /// `wait` followed a burst of so many gestures.
    pub fn add(&mut self, wait: Duration, burst: usize, is_streaming: bool) {
        if wait >= PAUSE {
            return;
        }
        if !is_streaming {
            self.by_capture = Some(self.by_capture.map_or(wait, |shortest| shortest.min(wait)));
            self.longest_burst = self.longest_burst.max(burst);
        } else if burst <= self.longest_burst {
            self.by_stream += wait;
            self.streamed_waits += 1;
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
        by_capture.iter().for_each(|&wait| benchmark.add(Duration::from_millis(wait), 1, false));
        by_stream.iter().for_each(|&wait| benchmark.add(Duration::from_millis(wait), 1, true));
        benchmark.is_stream_quicker()
    }

    #[test]
    fn the_stream_must_beat_the_quickest_capture_on_average() {
        assert_eq!(verdict(&[900, 400], &[300; 12]), Some(true));
        assert_eq!(verdict(&[900, 400], &[[300, 300, 1200]; 4].concat()), Some(false));
    }

    #[test]
    fn the_wait_after_a_longer_burst_does_not_count_against_the_stream() {
        let mut benchmark = StreamBenchmark::default();
        benchmark.add(Duration::from_millis(650), 1, false);
        for (wait, burst) in [(900, 4), (900, 4), (400, 1)].repeat(12) {
            benchmark.add(Duration::from_millis(wait), burst, true);
        }
        assert_eq!(benchmark.is_stream_quicker(), Some(true));
    }

    #[test]
    fn there_is_no_verdict_on_too_few_waits_or_on_pauses() {
        assert_eq!(verdict(&[], &[300; 12]), None);
        assert_eq!(verdict(&[400], &[300; 11]), None);
        assert_eq!(verdict(&[400], &[9000; 12]), None);
    }
}
