//! Pausing play from another thread.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// A switch that holds an agent still. Its clones are the same switch.
#[derive(Clone, Debug, Default)]
pub struct Pause(Arc<AtomicBool>);

impl Pause {
    /// Pauses play, or lets it go on. Gestures that have been sent are not called back.
    pub fn toggle(&self) {
        self.0.fetch_not(Ordering::Relaxed);
    }

    /// Whether play is to hold still.
    pub fn is_on(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}
