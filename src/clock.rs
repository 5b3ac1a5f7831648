//! Time as a parameter, so that tests play whole games without waiting.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

/// The real clock, or a pretended one that moves only when something sleeps. Clones share it.
#[derive(Clone, Debug)]
pub struct Clock(Source);

#[derive(Clone, Debug)]
enum Source {
    Real(Instant),
    Pretended(Arc<Mutex<Duration>>),
}

impl Clock {
    /// Follows the time of day.
    pub fn real() -> Self {
        Self(Source::Real(Instant::now()))
    }

    /// Stands still, except that [`sleep`](Self::sleep) moves it on at once.
    pub fn pretended() -> Self {
        Self(Source::Pretended(Arc::default()))
    }

    /// The time since it was made.
    pub fn now(&self) -> Duration {
        match &self.0 {
            Source::Real(start) => start.elapsed(),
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

    pub(crate) fn since(&self, then: Duration) -> Duration {
        self.now().saturating_sub(then)
    }
}
