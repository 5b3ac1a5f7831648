//! Waiting for a call that has no time limit of its own.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::Stop;

/// A stop is heard at least this often during a wait.
const STOP_CHECK: Duration = Duration::from_millis(50);

/// Work on a thread of its own. If it hangs, the thread is left behind and holds nothing up.
pub(super) struct Pending<T> {
    result: Receiver<T>,
    /// If no thread could be had, the sender was dropped and waiting ends at once.
    thread: Option<JoinHandle<()>>,
    began: Instant,
}

impl<T: Send + 'static> Pending<T> {
    pub fn start(work: impl FnOnce() -> T + Send + 'static) -> Self {
        let (sender, result) = mpsc::channel();
        let thread = std::thread::Builder::new().spawn(move || drop(sender.send(work())));
        Self { result, thread: thread.ok(), began: Instant::now() }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.as_ref().is_none_or(JoinHandle::is_finished)
    }

    pub fn age(&self) -> Duration {
        self.began.elapsed()
    }

    /// `None` once `limit` has passed since the start, or a stop is asked for. The result is given only once.
    pub fn wait(&self, limit: Duration, stop: &Stop) -> Option<T> {
        loop {
            match self.result.recv_timeout(limit.saturating_sub(self.began.elapsed()).min(STOP_CHECK)) {
                Err(RecvTimeoutError::Timeout) if self.began.elapsed() < limit && !stop.is_requested() => {}
                result => return result.ok(),
            }
        }
    }
}
