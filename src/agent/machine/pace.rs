//! Learns how fast this phone and this game can be played.

use std::time::Duration;

/// At most this many gestures go out between two looks.
pub(super) const MAX_BURST: usize = 8;
/// They take about this long at most.
const MAX_BLIND_TIME: Duration = Duration::from_secs(1);

/// A shorter swipe may have no move event, and then acts as a tap.
const SWIPE_RANGE: (Duration, Duration) = (ms(50), ms(300));
/// A swipe this long nearly always has one.
const FIRST_SWIPE: Duration = ms(80);
/// A limit that the game seemed to have is tried again after this many good bursts.
const RETRY_INTERVAL: u32 = 12;
/// This many swipes in a row may be lost by chance.
const CHANCE_LOSSES: u32 = 2;
const MAX_STREAM_LAG: Duration = ms(300);
/// On a phone a look that comes too early costs a whole capture, so a short animation is assumed at first.
const LIKELY_ANIMATION: Duration = ms(70);
const MAX_ANIMATION: Duration = ms(1500);

const fn ms(count: u64) -> Duration {
    Duration::from_millis(count)
}

#[derive(Debug)]
pub(super) struct Pace {
    /// How long the device takes over one gesture.
    gesture: Duration,
    burst: usize,
    /// The least time between gestures, for games that ignore touches while a tile moves.
    pub gap: Duration,
    /// How long after a gesture its move has finished showing.
    pub animation: Duration,
    /// How long after a gesture a stream's frames are not yet worth reading.
    pub stream_lag: Duration,
    pub swipe: Duration,
    shortest_swipe: Duration,
    /// The shortest swipe that has moved anything.
    proven_swipe: Option<Duration>,
    /// The good bursts after which a shorter swipe is tried. It doubles each time that a short one is lost.
    swipe_retry_interval: u32,
    /// Bursts in a row that landed whole.
    successes: u32,
    /// Bursts in a row that did nothing at all.
    silences: u32,
    has_failed: bool,
}

impl Default for Pace {
    fn default() -> Self {
        Self {
            gesture: Duration::ZERO,
            burst: 3,
            gap: Duration::ZERO,
            animation: Duration::ZERO,
            stream_lag: Duration::ZERO,
            swipe: FIRST_SWIPE,
            shortest_swipe: SWIPE_RANGE.0,
            proven_swipe: None,
            swipe_retry_interval: RETRY_INTERVAL,
            successes: 0,
            silences: 0,
            has_failed: false,
        }
    }
}

impl Pace {
    pub fn on_a_phone() -> Self {
        Self { animation: LIKELY_ANIMATION, ..Self::default() }
    }

    /// How many gestures may go out before the next look, with this gap between them.
    pub fn burst(&self, gap: Duration) -> usize {
        (MAX_BLIND_TIME.div_duration_f32(self.gesture + gap).round() as usize).clamp(1, self.burst)
    }

    /// Whether the game has taken quick touches and lost none, so that they need not stop for each look.
    pub fn is_trusted(&self) -> bool {
        self.burst == MAX_BURST && self.gap.is_zero() && (!self.has_failed || self.successes > 8)
    }

    /// How long a move may take to show before it counts as lost.
    pub fn lateness(&self) -> Duration {
        ((ms(400) + self.animation) * (1 << self.silences.min(3))).min(Duration::from_secs(3))
    }

    pub fn sent(&mut self, gestures: usize, time: Duration) {
        let each = time / gestures.max(1) as u32;
        self.gesture = if self.gesture.is_zero() { each } else { (3 * self.gesture + each) / 4 };
    }

    /// A move had shown in the look that began `after` its gesture.
    pub fn shown(&mut self, after: Duration, was_first_look: bool) {
        if was_first_look {
            self.animation = self.animation.mul_f32(0.985);
        } else if after < MAX_ANIMATION + self.animation {
            self.animation = (self.animation.mul_f32(1.2) + ms(50)).min(after).min(MAX_ANIMATION);
        }
    }

    /// A move had shown in a streamed frame that was taken no earlier than `after` its gesture.
    pub fn streamed(&mut self, after: Duration, was_first_look: bool) {
        // If the first frame showed it, an earlier one might have.
        let needed = if was_first_look { self.stream_lag / 2 } else { after.min(MAX_STREAM_LAG) };
        self.stream_lag = (self.stream_lag + needed) / 2;
    }

    pub fn landed(&mut self) {
        (self.successes, self.silences) = (self.successes + 1, 0);
        self.burst = if self.has_failed { (self.burst + 1).min(MAX_BURST) } else { MAX_BURST };
        self.proven_swipe = Some(self.proven_swipe.map_or(self.swipe, |proven| proven.min(self.swipe)));
        self.swipe = self.swipe.mul_f32(0.75).max(self.shortest_swipe);
        // What looked like a limit of the game may have been chance, so the limits are tried again, with care.
        if self.successes.is_multiple_of(self.swipe_retry_interval) {
            self.shortest_swipe = self.shortest_swipe.mul_f32(0.75).max(SWIPE_RANGE.0);
        }
        if self.successes.is_multiple_of(RETRY_INTERVAL) && !self.gap.is_zero() {
            (self.gap, self.burst) = (if self.gap > ms(100) { self.gap / 2 } else { Duration::ZERO }, 2);
        }
    }

    /// `lost` are the places in the burst that were lost; it is empty if the board made no sense.
    pub fn failed(&mut self, lost: &[usize], has_moved: bool, was_swiping: bool) {
        self.successes = 0;
        self.silences = if has_moved { 0 } else { self.silences + 1 };
        if has_moved {
            // With two at a time, losing the second cannot make a stray move.
            (self.has_failed, self.burst) = (true, 2);
        }
        if has_moved && lost.first().is_some_and(|&first| (1..=2).contains(&first)) {
            self.gap = (2 * self.gap).clamp(ms(100), MAX_BLIND_TIME);
        }
        if was_swiping && !lost.is_empty() {
            self.try_another_swipe();
        }
    }

    /// Some games miss a quick swipe, and others take only a flick.
    fn try_another_swipe(&mut self) {
        // A busy app loses short swipes by chance, so one that has worked is not proof against it.
        if self.swipe < FIRST_SWIPE && self.silences <= 1 {
            (self.swipe, self.shortest_swipe) = (FIRST_SWIPE, FIRST_SWIPE);
            self.swipe_retry_interval = self.swipe_retry_interval.saturating_mul(2);
            return;
        }
        self.swipe = match self.proven_swipe {
            Some(proven) if self.silences <= CHANCE_LOSSES => proven,
            _ if self.swipe >= SWIPE_RANGE.1 => SWIPE_RANGE.0,
            _ => (2 * self.swipe).min(SWIPE_RANGE.1),
        };
        self.shortest_swipe = self.swipe.min(self.proven_swipe.unwrap_or(self.swipe.mul_f32(0.75)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_burst_is_at_most_eight_gestures_or_a_second() {
        let burst_at = |each| {
            let mut pace = Pace::default();
            pace.sent(1, ms(each));
            pace.landed();
            pace.burst(Duration::ZERO)
        };
        assert_eq!([0, 30, 250, 500, 3000].map(burst_at), [8, 8, 4, 2, 1]);
    }

    #[test]
    fn a_game_that_wants_a_flick_gets_one_again_after_a_loss() {
        let mut pace = Pace::default();
        pace.landed();
        pace.failed(&[0], false, true);
        assert!(pace.swipe <= ms(80));
    }

    #[test]
    fn short_swipes_that_are_often_lost_are_given_up() {
        let (mut pace, mut rng, mut lost) = (Pace::default(), fastrand::Rng::with_seed(1), 0);
        for _ in 0..400 {
            if pace.swipe <= ms(70) && rng.f32() < 0.25 {
                pace.failed(&[0], false, true);
                lost += 1;
            } else {
                pace.landed();
            }
        }
        assert!((1..=6).contains(&lost), "{lost}");
    }

    #[test]
    fn swipes_settle_just_above_the_shortest_that_works() {
        let (mut pace, mut lost) = (Pace::default(), 0);
        for _ in 0..200 {
            if pace.swipe >= ms(65) {
                pace.landed();
            } else {
                pace.failed(&[0], false, true);
                lost += 1;
            }
            assert!(pace.swipe < ms(140));
        }
        assert!((1..20).contains(&lost), "{lost}");
    }
}
