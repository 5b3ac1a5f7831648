//! The last game with a score that was left unfinished on a device, so that its score can be carried on.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::cache;
use crate::grid::Board;
use crate::store::FileError;

#[derive(Serialize, Deserialize)]
pub(crate) struct StoppedGame {
    pub cells: Board,
    pub score: u64,
}

impl StoppedGame {
    pub fn load(device: &str) -> Option<Self> {
        cache::load(&file_for(device))
    }

    pub fn save(&self, device: &str) -> Result<(), FileError> {
        cache::save(&file_for(device), self)
    }

    pub fn forget(device: &str) {
        cache::remove(&file_for(device));
    }
}

/// Each device has its own, since several may play at once.
fn file_for(device: &str) -> PathBuf {
    cache::path("stopped", device.as_bytes())
}
