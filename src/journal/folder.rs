//! Where runs go, and keeping their total within bounds.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::log::{FILE_NAME, is_run};
use crate::store::Folder;

const MOST_TOTAL_BYTES: u64 = 1 << 30;
/// A run that was written to this lately may belong to another process.
const MAY_BE_RUNNING: Duration = Duration::from_secs(60);

/// Makes a folder for a new run: `asked` itself if it is new or empty, and otherwise one inside it.
pub(crate) fn create(asked: Option<&Path>) -> io::Result<PathBuf> {
    let parent = asked.map_or_else(|| Folder::Runs.path(), Path::to_owned);
    fs::create_dir_all(&parent)?;
    match asked {
        None => prune(&parent, MOST_TOTAL_BYTES, MAY_BE_RUNNING),
        Some(_) if fs::read_dir(&parent)?.next().is_none() => return Ok(parent),
        Some(_) => {}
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

/// The run in the usual folder that was written to last.
pub(crate) fn last() -> Option<PathBuf> {
    let runs = entries(&Folder::Runs.path()).ok()?.into_iter().filter(|folder| is_run(folder));
    runs.max_by_key(|folder| folder.join(FILE_NAME).metadata().and_then(|found| found.modified()).ok())
}

/// Deletes the oldest runs. Only a journal with our header, and frames named as ours beside it, are ever removed.
fn prune(parent: &Path, most_bytes: u64, may_be_running: Duration) {
    let mut total = 0;
    for folder in entries(parent).unwrap_or_default().iter().rev().filter(|folder| !folder.is_symlink()) {
        let (journal, mut start) = (folder.join(FILE_NAME), [0; 14]);
        if File::open(&journal).and_then(|mut file| file.read_exact(&mut start)).is_err()
            || start != *br#"{"type":"run","#
        {
            continue;
        }
        let is_frame = |path: &PathBuf| {
            let number = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".png"));
            number.is_some_and(|number| number.len() >= 6 && number.bytes().all(|digit| digit.is_ascii_digit()))
        };
        let files = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
        let ours: Vec<PathBuf> = files.filter(is_frame).chain([journal.clone()]).collect();
        total += ours.iter().filter_map(|path| path.metadata().ok()).map(|found| found.len()).sum::<u64>();
        let idle = journal.metadata().and_then(|found| found.modified()).ok().and_then(|time| time.elapsed().ok());
        if total > most_bytes && idle.is_some_and(|idle| idle >= may_be_running) {
            ours.iter().for_each(|path| drop(fs::remove_file(path)));
            let _ = fs::remove_dir(folder);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pruning_takes_the_oldest_runs_and_nothing_else() {
        let parent = tempfile::tempdir().unwrap();
        let header = r#"{"type":"run","version":1}"#;
        let files = [
            ("0-theirs/run.jsonl", "{}", true),
            ("0-theirs/000001.png", "x", true),
            ("2/run.jsonl", header, false),
            ("2/000001.png", "x", false),
            ("2/holiday.png", "x", true),
            ("10/run.jsonl", header, true),
        ];
        for (name, text, _) in files {
            fs::create_dir_all(parent.path().join(name).parent().unwrap()).unwrap();
            fs::write(parent.path().join(name), text).unwrap();
        }
        prune(parent.path(), 30, Duration::ZERO);
        for (name, _, is_kept) in files {
            assert_eq!(parent.path().join(name).exists(), is_kept, "{name}");
        }
    }

    #[test]
    fn a_folder_in_use_is_not_written_over() {
        let parent = tempfile::tempdir().unwrap();
        assert_eq!(create(Some(parent.path())).unwrap(), parent.path());
        fs::write(parent.path().join(FILE_NAME), "").unwrap();
        let [first, second] = [(); 2].map(|()| create(Some(parent.path())).unwrap());
        assert!(first != second && first.parent() == Some(parent.path()));
    }
}
