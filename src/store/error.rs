//! What can be wrong with a file.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

/// An error of any layer, kept with its type so that it can be worded later.
type BoxedError = Box<dyn Error + Send + Sync>;

/// A file that could not be read or written, or that holds the wrong thing.
#[derive(Debug)]
pub struct FileError {
    pub(crate) path: PathBuf,
    pub(crate) problem: BoxedError,
}

/// What can go wrong with a file of any kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FileFault {
    Unreadable(String),
    Unwritable(String),
    IsFolder,
    /// An output is the same file as this input, or as another output.
    WouldReplace(PathBuf),
    TooLarge {
        megabytes: usize,
    },
    NewerFormat {
        found: u64,
        known: u32,
    },
}

impl FileError {
    pub(crate) fn new(path: &Path, problem: impl Error + Send + Sync + 'static) -> Self {
        Self { path: path.to_owned(), problem: Box::new(problem) }
    }

    pub(crate) fn reading(path: &Path, error: &io::Error) -> Self {
        let ours = error.get_ref().and_then(|inner| inner.downcast_ref::<FileFault>());
        Self::new(path, ours.cloned().unwrap_or(FileFault::Unreadable(error.to_string())))
    }

    pub(crate) fn writing(path: &Path, error: &io::Error) -> Self {
        Self::new(path, FileFault::Unwritable(error.to_string()))
    }
}

/// Refuses a format version that this release does not know.
pub(crate) fn check_version(found: u64, known: u32) -> Result<(), FileFault> {
    if found <= u64::from(known) { Ok(()) } else { Err(FileFault::NewerFormat { found, known }) }
}
