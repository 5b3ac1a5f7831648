//! Writing a file so that nothing is lost: not an input, not the old contents, and not a link or its permissions.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use tempfile::NamedTempFile;

use super::error::{FileError, FileFault};

/// A longer chain of links is a loop.
const MOST_LINKS: usize = 40;

/// The drafts that are being written, for an exit that runs no destructors.
static DRAFTS: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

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

/// Writes beside the file and then renames, so that a reader sees the old file or the whole new one.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let write = || {
        let Some(target) = plain_file_behind(path) else {
            let mut stream = BufWriter::new(File::options().append(true).open(path)?);
            return fill(&mut stream).and_then(|()| stream.flush());
        };
        let draft = draft_beside(&target)?;
        if let Ok(old) = fs::metadata(&target) {
            draft.as_file().set_permissions(old.permissions())?;
        }
        let draft_path = draft.path().to_owned();
        drafts().push(draft_path.clone());
        let mut writer = BufWriter::new(draft);
        let written = fill(&mut writer).and_then(|()| replace(writer.into_inner()?, &target));
        drafts().retain(|other| *other != draft_path);
        written
    };
    write().map_err(|error| FileError::writing(path, &error))
}

pub(crate) fn remove_drafts() {
    for draft in drafts().drain(..) {
        let _ = fs::remove_file(draft);
    }
}

fn drafts() -> MutexGuard<'static, Vec<PathBuf>> {
    DRAFTS.lock().unwrap_or_else(PoisonError::into_inner)
}

/// On Windows a virus scanner may hold either file open for a moment.
fn replace(mut draft: NamedTempFile, target: &Path) -> io::Result<()> {
    const RETRIES: u32 = if cfg!(windows) { 20 } else { 0 };
    const PAUSE: std::time::Duration = std::time::Duration::from_millis(100);
    let mut retries = RETRIES;
    loop {
        match draft.persist(target) {
            Err(refused) if retries > 0 => draft = refused.file,
            result => return result.map(drop).map_err(|refused| refused.error),
        }
        retries -= 1;
        std::thread::sleep(PAUSE);
    }
}

/// Where the links lead. `None` for a pipe, a terminal or an open stream such as `/dev/stdout`.
fn plain_file_behind(path: &Path) -> Option<PathBuf> {
    let mut target = path.to_owned();
    for _ in 0..MOST_LINKS {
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

fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    fs::create_dir_all(folder_of(target))?;
    tempfile::Builder::new().make_in(folder_of(target), |path| File::create_new(path))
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
