//! Small JSON files that play writes for itself. One that is missing or damaged only means starting afresh.

use std::path::{Path, PathBuf};

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::grid::text::MAX_TEXT_BYTES;
use crate::store::{self, FileError, Folder};

/// The file of this kind for `key`. Its name carries the format's version.
pub(super) fn path(kind: &str, key: &[u8]) -> PathBuf {
    Folder::Cache.path().join(format!("{kind}-{:08x}-v1.json", checksum(key)))
}

/// Unlike the standard hasher, it is the same in every release.
pub(super) fn checksum(bytes: &[u8]) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(bytes);
    crc.sum()
}

pub(super) fn load<T: DeserializeOwned>(path: &Path) -> Option<T> {
    serde_json::from_slice(&store::read_file(path, MAX_TEXT_BYTES).ok()?).ok()
}

pub(super) fn save(path: &Path, value: &impl Serialize) -> Result<(), FileError> {
    store::write_atomically(path, |file| Ok(serde_json::to_writer(file, value)?))
}

pub(super) fn remove(path: &Path) {
    // Usually there is none.
    let _ = std::fs::remove_file(path);
}
