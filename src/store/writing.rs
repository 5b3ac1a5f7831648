//! Writing a file so that nothing is lost: not an input, not the old contents, and not a link or its permissions.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Mutex, MutexGuard, PoisonError};

use atomic_write_file::AtomicWriteFile;

use super::error::{FileError, FileFault};

/// A longer chain of links is a loop.
const MAX_LINKS: usize = 40;

/// The drafts that are being written. They are held here so that an exit which runs no destructors can drop them.
static DRAFTS: Mutex<BTreeMap<u64, AtomicWriteFile>> = Mutex::new(BTreeMap::new());
/// The key of the next draft.
static NEXT_DRAFT: AtomicU64 = AtomicU64::new(0);

/// Fails if an output is an input, another output or a folder, or cannot be made. It is called before the work starts.
pub(crate) fn check_outputs(
    outputs: impl IntoIterator<Item = PathBuf>,
    inputs: impl IntoIterator<Item = PathBuf>,
) -> Result<(), FileError> {
    let mut taken: Vec<(PathBuf, PathBuf)> = inputs.into_iter().map(|input| (resolved(&input), input)).collect();
    for output in outputs {
        if output.is_dir() {
            return Err(FileError::new(&output, FileFault::IsFolder));
        }
        let Some(target) = plain_file_behind(&output) else { continue };
        draft_beside(&target).map_err(|error| FileError::writing(&output, &error))?;
        let place = resolved(&target);
        if let Some((_, other)) = taken.iter().find(|(other, _)| *other == place) {
            return Err(FileError::new(&output, FileFault::WouldReplace(other.clone())));
        }
        taken.push((place, output));
    }
    Ok(())
}

/// Writes a draft, syncs it and renames it, so that even after a power cut there is the old file or the whole new one.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let fill = |file: File| {
        let mut writer = BufWriter::new(file);
        fill(&mut writer)?;
        writer.flush()
    };
    let write = || {
        let Some(target) = plain_file_behind(path) else { return fill(File::options().append(true).open(path)?) };
        let draft = draft_beside(&target)?;
        let file = draft.as_file().try_clone()?;
        let key = NEXT_DRAFT.fetch_add(1, Ordering::Relaxed);
        drafts().insert(key, draft);
        let filled = fill(file);
        let draft = drafts().remove(&key).ok_or(io::ErrorKind::Interrupted)?;
        filled?;
        draft.commit()
    };
    write().map_err(|error| FileError::writing(path, &error))
}

pub(crate) fn remove_drafts() {
    drafts().clear();
}

fn drafts() -> MutexGuard<'static, BTreeMap<u64, AtomicWriteFile>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Where the links lead. `None` for a pipe, a terminal or an open stream such as `/dev/stdout`.
fn plain_file_behind(path: &Path) -> Option<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MAX_LINKS {
        if target.starts_with("/proc") || target.starts_with("/dev/fd") || target == Path::new("/dev/stdout") {
            return None;
        }
        match fs::read_link(&target) {
            Ok(next) => target = folder_of(&target).join(next),
            Err(_) => return fs::metadata(&target).map_or(true, |found| found.is_file()).then_some(target),
        }
    }
    None
}

fn draft_beside(target: &Path) -> io::Result<AtomicWriteFile> {
    fs::create_dir_all(folder_of(target))?;
    AtomicWriteFile::open(target)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// One spelling for each place, whether or not there is a file yet.
fn resolved(path: &Path) -> PathBuf {
    let in_folder = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(in_folder).unwrap_or(path.to_owned())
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

    #[cfg(unix)]
    #[test]
    fn a_link_is_followed_and_a_private_file_stays_private() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [file, link] = ["file", "link"].map(|name| folder.path().join(name));
        symlink("file", &link).unwrap();
        write_atomically(&link, |file| file.write_all(b"old")).unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o600)).unwrap();
        write_atomically(&link, |file| file.write_all(b"new")).unwrap();
        assert!(link.is_symlink() && fs::read(&file).unwrap() == b"new");
        assert_eq!(fs::metadata(&file).unwrap().permissions().mode() & 0o777, 0o600);
        assert!(check_outputs([link], [file]).is_err());
    }
}
