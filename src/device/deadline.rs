//! Waiting for a call that has no time limit of its own.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

use crate::Stop;

const STOP_CHECK: Duration = Duration::from_millis(50);

/// Work on a thread of its own. If it hangs, the thread is left behind and holds nothing up.
pub(super) struct Pending<T>(Receiver<T>, Instant);

impl<T: Send + 'static> Pending<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        // If no thread can be had, the sender is dropped and waiting ends at once.
        let _ = std::thread::Builder::new().spawn(move || sender.send(work()));
        Self(receiver, Instant::now())
    }

    /// `None` once `limit` has passed since the start, or a stop is asked for.
    pub fn wait(self, limit: Duration, stop: &Stop) -> Option<T> {
        loop {
            match self.0.recv_timeout(limit.saturating_sub(self.1.elapsed()).min(STOP_CHECK)) {
                Err(RecvTimeoutError::Timeout) if self.1.elapsed() < limit && !stop.is_requested() => {}
                result => return result.ok(),
            }
        }
    }
}
