//! Time as a parameter, so that tests play whole games without waiting.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant, SystemTime};

use crate::Stop;

/// A stop is heard at least this often during a wait.
const STOP_CHECK: Duration = Duration::from_millis(50);
/// When the time of day gains more than this on the steady clock, the computer was asleep.
const MIN_SUSPENSION: Duration = Duration::from_millis(500);

/// The real clock, or a fake one that moves only when something sleeps. Clones share it.
#[derive(Clone, Debug)]
pub struct Clock(Source);

#[derive(Clone, Debug)]
enum Source {
    Real(Arc<Mutex<RealTime>>),
    Pretended(Arc<Mutex<Duration>>),
}

/// The steady clock stops while a computer sleeps, so the time of day is watched beside it.
#[derive(Debug)]
struct RealTime {
    steady: Instant,
    of_day: SystemTime,
    elapsed: Duration,
}

impl RealTime {
    fn advance(&mut self, steady: Instant, of_day: SystemTime) -> Duration {
        let awake = steady.saturating_duration_since(self.steady);
        let passed = of_day.duration_since(self.of_day).unwrap_or_default();
        self.elapsed += if passed > awake + MIN_SUSPENSION { passed } else { awake };
        self.steady = steady;
        self.of_day = of_day;
        self.elapsed
    }
}

impl Clock {
    /// Follows the time of day.
    pub fn real() -> Self {
        let start = RealTime { steady: Instant::now(), of_day: SystemTime::now(), elapsed: Duration::ZERO };
        Self(Source::Real(Arc::new(Mutex::new(start))))
    }

    /// Stands still, except that [`sleep`](Self::sleep) moves it on at once.
    pub fn fake() -> Self {
        Self(Source::Pretended(Arc::default()))
    }

    /// The time since it was made.
    pub fn now(&self) -> Duration {
        match &self.0 {
            Source::Real(time) => {
                time.lock().unwrap_or_else(PoisonError::into_inner).advance(Instant::now(), SystemTime::now())
            }
            Source::Pretended(now) => *now.lock().unwrap_or_else(PoisonError::into_inner),
        }
    }

    /// Lets the time pass.
    pub fn sleep(&self, time: Duration) {
        match &self.0 {
            Source::Real(_) => std::thread::sleep(time),
            Source::Pretended(now) => *now.lock().unwrap_or_else(PoisonError::into_inner) += time,
        }
    }

    pub(crate) fn sleep_until(&self, then: Duration) {
        self.sleep(then.saturating_sub(self.now()));
    }

    /// Ends early if a stop is asked for.
    pub(crate) fn wait_until(&self, then: Duration, stop: &Stop) {
        while !stop.is_requested() && self.now() < then {
            let is_real = matches!(self.0, Source::Real(_));
            self.sleep_until(if is_real { then.min(self.now() + STOP_CHECK) } else { then });
        }
    }

    pub(crate) fn since(&self, then: Duration) -> Duration {
        self.now().saturating_sub(then)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn time_asleep_counts_and_a_clock_set_back_does_not() {
        let (steady, of_day, second) = (Instant::now(), SystemTime::now(), Duration::from_secs(1));
        let mut time = RealTime { steady, of_day, elapsed: Duration::ZERO };
        assert_eq!(time.advance(steady + second, of_day + 60 * second), 60 * second);
        assert_eq!(time.advance(steady + 2 * second, of_day), 61 * second);
    }
}
