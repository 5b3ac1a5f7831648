//! Where runs go, and how they are found again.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use super::log::{FILE_NAME, is_run};
use crate::store::Folder;

/// Makes a folder for a new run: `asked` itself if it is new or empty, and otherwise one inside it.
pub(crate) fn create(asked: Option<&Path>) -> io::Result<PathBuf> {
    let parent = asked.map_or_else(|| Folder::Runs.path(), Path::to_owned);
    fs::create_dir_all(&parent)?;
    if asked.is_some() && fs::read_dir(&parent)?.next().is_none() {
        return Ok(parent);
    }
    let stamp = jiff::Timestamp::now().strftime("%Y%m%d-%H%M%SZ").to_string();
    let mut count = 1;
    loop {
        let folder = parent.join(if count == 1 { stamp.clone() } else { format!("{stamp}-{count}") });
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => count += 1,
            result => return result.map(|()| folder),
        }
    }
}

/// Puts 2 before 10.
pub(crate) fn natural_order(a: &Path, b: &Path) -> std::cmp::Ordering {
    natord::compare_ignore_case(&a.to_string_lossy(), &b.to_string_lossy())
}

/// The entries of a folder in natural order.
pub(crate) fn entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort_by(|a, b| natural_order(a, b));
    Ok(paths)
}

/// The runs in a folder, the oldest first.
pub(crate) fn runs(parent: &Path) -> io::Result<Vec<PathBuf>> {
    let mut runs = match entries(parent) {
        Err(error) if error.kind() == io::ErrorKind::NotFound && parent == Folder::Runs.path() => Vec::new(),
        entries => entries?,
    };
    // The first run under `--log` is in that folder itself.
    runs.insert(0, parent.to_owned());
    runs.retain(|run| is_run(run));
    Ok(runs)
}

/// The run in the usual folder that was written to last.
pub(crate) fn last() -> Option<PathBuf> {
    let runs = entries(&Folder::Runs.path()).ok()?.into_iter().filter(|folder| is_run(folder));
    runs.max_by_key(|folder| folder.join(FILE_NAME).metadata().and_then(|found| found.modified()).ok())
}

/// The run of this name in the usual folder.
pub(crate) fn named(name: &Path) -> Option<PathBuf> {
    let folder = Folder::Runs.path().join(name);
    let is_only_a_name = name.file_name() == Some(name.as_os_str());
    (is_only_a_name && is_run(&folder)).then_some(folder)
}

/// A run's frames, and then its journal. Whatever else lies in its folder is the user's.
pub(super) fn own_files(folder: &Path) -> Vec<PathBuf> {
    let is_frame = |path: &PathBuf| {
        let number = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".png"));
        number.is_some_and(|number| number.len() >= 6 && number.bytes().all(|digit| digit.is_ascii_digit()))
    };
    let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    files.filter(is_frame).chain([folder.join(FILE_NAME)]).collect()
}

/// The bytes of a run's own files.
pub(super) fn size(folder: &Path) -> u64 {
    own_files(folder).iter().filter_map(|path| path.metadata().ok()).map(|found| found.len()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_in_use_is_not_written_over() {
        let parent = tempfile::tempdir().unwrap();
        assert_eq!(create(Some(parent.path())).unwrap(), parent.path());
        fs::write(parent.path().join(FILE_NAME), "").unwrap();
        let [first, second] = [(); 2].map(|()| create(Some(parent.path())).unwrap());
        assert!(first != second && first.parent() == Some(parent.path()));
    }
}
