//! Asking long work to end early.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A flag that any thread, or a Ctrl-C handler, can raise. Clones share it.
#[derive(Clone, Debug, Default)]
pub struct Stop {
    flag: Arc<AtomicBool>,
    /// Someone else's flag, which counts too.
    lent: Option<Arc<AtomicBool>>,
}

impl Stop {
    /// Asks everything that holds a clone to end as soon as it can.
    pub fn request(&self) {
        self.flag.store(true, Ordering::Relaxed);
    }

    /// Whether [`request`](Self::request) was called.
    pub fn is_requested(&self) -> bool {
        self.flag.load(Ordering::Relaxed) || self.lent.as_ref().is_some_and(|lent| lent.load(Ordering::Relaxed))
    }

    /// From now on `other` stops this clone too, in place of any that did before.
    pub(crate) fn also_obey(&mut self, other: &Self) {
        self.lent = Some(other.flag.clone());
    }
}
