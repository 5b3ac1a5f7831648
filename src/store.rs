//! Where stored things live, and how they are written safely.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

/// An error of any layer, kept with its type so that it can be worded later.
type Problem = Box<dyn Error + Send + Sync + UnwindSafe + RefUnwindSafe>;

/// A file that could not be read or written, or that holds the wrong thing.
#[derive(Debug)]
pub struct FileError {
    pub(crate) path: PathBuf,
    pub(crate) problem: Problem,
}

/// What can go wrong with a file of any kind.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum FileFault {
    Unreadable(String),
    Unwritable(String),
    TooLarge { megabytes: usize },
    NewerFormat { found: u64, known: u32 },
}

impl FileError {
    pub(crate) fn new(path: &Path, problem: impl Error + Send + Sync + UnwindSafe + RefUnwindSafe + 'static) -> Self {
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

#[derive(Clone, Copy)]
pub(crate) enum Folder {
    Profiles,
    Runs,
    Cache,
    Keys,
}

impl Folder {
    pub fn path(self) -> PathBuf {
        let name = ["profiles", "runs", "cache", "keys"][self as usize];
        if let Some(home) = std::env::var_os("TILEPILOT_HOME").filter(|home| !home.is_empty()) {
            return Path::new(&home).join(name);
        }
        let usual = etcetera::base_strategy::choose_native_strategy().map(|folders| match self {
            Self::Profiles | Self::Keys => folders.config_dir(),
            Self::Runs => folders.data_dir(),
            Self::Cache => folders.cache_dir(),
        });
        usual.unwrap_or_default().join("tilepilot").join(name)
    }
}

/// Makes text from a user or a device safe as one part of a path, on every system.
pub(crate) fn file_name_for(text: &str) -> String {
    text.chars()
        .take(60)
        .map(|character| if character.is_alphanumeric() || character == '-' { character } else { '_' })
        .collect()
}

/// Writes beside `path` and then renames, so that a reader sees the old file or the whole new one.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let write = || {
        // Renaming over /dev/stdout or a pipe would replace it instead of writing to it.
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return fill(&mut File::create(path)?);
        }
        let folder = path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        let mut writer = BufWriter::new(draft);
        fill(&mut writer)?;
        writer.into_inner()?.persist(path)?;
        Ok(())
    };
    write().map_err(|error| FileError::writing(path, &error))
}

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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_failed_write_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("我的.json");
        write_atomically(&path, |file| file.write_all(b"old")).unwrap();
        let failed = write_atomically(&path, |file| file.write_all(b"new").and(Err(io::ErrorKind::StorageFull.into())));
        assert!(failed.is_err());
        assert_eq!(fs::read(&path).unwrap(), b"old");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
