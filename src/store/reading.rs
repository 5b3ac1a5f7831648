//! Reading with a limit.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::error::{FileError, FileFault};

/// Reads everything, or fails as soon as there is more than `limit`.
pub(crate) fn read_limited(source: impl Read, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limit {
        let fault = FileFault::TooLarge { megabytes: limit >> 20 };
        return Err(io::Error::new(io::ErrorKind::FileTooLarge, fault));
    }
    Ok(bytes)
}

pub(crate) fn read_file(path: &Path, limit: usize) -> Result<Vec<u8>, FileError> {
    File::open(path).and_then(|file| read_limited(file, limit)).map_err(|error| FileError::reading(path, &error))
}
