//! Keeps the usual folder within its size. An old run is first announced, and deleted at a later start.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::folder;
use super::log::FILE_NAME;
use crate::store::Folder;

/// An empty file in a run whose deletion has been announced. Its time is that of the announcement.
const MARK: &str = "expires";
/// How every journal begins.
const HEADER: &[u8; 14] = br#"{"type":"run","#;
/// A run that was written to this lately may belong to another process.
const MAY_BE_RUNNING: Duration = Duration::from_secs(60);

struct Limits {
    /// Runs are announced once the others take more bytes than this.
    announce_above: u64,
    /// The newest runs that fit in this many bytes stay. It is lower, so that announcements are rare.
    keep: u64,
    /// The time from an announcement to the deletion.
    notice: Duration,
    /// Beyond this many bytes an announced run goes at the next start, so that the disk does not fill.
    overflow: u64,
}

const LIMITS: Limits =
    Limits { announce_above: 1 << 30, keep: 750 << 20, notice: Duration::from_secs(24 * 3600), overflow: 2 << 30 };

/// What the user must be told. Each list is of runs' folders, the newest first.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Expiry {
    pub announced: Vec<PathBuf>,
    pub deleted: Vec<PathBuf>,
}

pub(crate) fn expire_old_runs() -> Expiry {
    expire(&Folder::Runs.path(), &LIMITS)
}

pub(super) fn is_announced(run: &Path) -> bool {
    run.join(MARK).exists()
}

fn expire(parent: &Path, limits: &Limits) -> Expiry {
    let runs = folder::entries(parent).unwrap_or_default().into_iter().rev().filter(|run| is_ours(run));
    let runs: Vec<(u64, PathBuf)> = runs.map(|run| (folder::size(&run), run)).collect();
    let unannounced: u64 = runs.iter().filter(|(_, run)| !is_announced(run)).map(|(size, _)| size).sum();
    let mut expiry = Expiry::default();
    let mut total = 0;
    for (size, run) in runs {
        total += size;
        let mark = run.join(MARK);
        if total <= limits.keep {
            // The user may have made room since it was announced.
            let _ = fs::remove_file(mark);
        } else if let Some(notice) = age(&mark) {
            let is_idle = age(&run.join(FILE_NAME)).is_some_and(|idle| idle >= MAY_BE_RUNNING);
            if is_idle && (notice >= limits.notice || total > limits.overflow) {
                delete(&run);
                expiry.deleted.push(run);
            }
        } else if unannounced > limits.announce_above && File::create_new(mark).is_ok() {
            expiry.announced.push(run);
        }
    }
    expiry
}

fn is_ours(run: &Path) -> bool {
    let mut start = [0; HEADER.len()];
    let is_read = File::open(run.join(FILE_NAME)).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read && start == *HEADER && !run.is_symlink()
}

fn age(file: &Path) -> Option<Duration> {
    file.metadata().ok()?.modified().ok()?.elapsed().ok()
}

/// The folder stays if the user has put anything in it.
fn delete(run: &Path) {
    for file in folder::own_files(run).into_iter().chain([run.join(MARK)]) {
        let _ = fs::remove_file(file);
    }
    let _ = fs::remove_dir(run);
}

#[cfg(test)]
mod tests {
    use std::time::SystemTime;

    use super::*;

    const HOUR: Duration = Duration::from_secs(3600);
    const SMALL: Limits = Limits { announce_above: 40, keep: 30, notice: HOUR, overflow: 1000 };
    const JOURNAL: &str = r#"{"type":"run","version":1}"#;
    /// Each file, its text, and whether it outlasts the expiry.
    const FILES: [(&str, &str, bool); 6] = [
        ("0-theirs/run.jsonl", "{}", true),
        ("0-theirs/000001.png", "x", true),
        ("2/run.jsonl", JOURNAL, false),
        ("2/000001.png", "x", false),
        ("2/holiday.png", "x", true),
        ("10/run.jsonl", JOURNAL, true),
    ];

    fn make_old(file: &Path) {
        File::options().write(true).open(file).unwrap().set_modified(SystemTime::now() - 2 * HOUR).unwrap();
    }

    /// A folder in which run 2 has just been announced.
    fn announced() -> tempfile::TempDir {
        let parent = tempfile::tempdir().unwrap();
        for (name, text, _) in FILES {
            let file = parent.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(&file, text).unwrap();
            make_old(&file);
        }
        let expiry = expire(parent.path(), &SMALL);
        assert_eq!(expiry, Expiry { announced: vec![parent.path().join("2")], deleted: Vec::new() });
        parent
    }

    #[test]
    fn the_oldest_run_goes_after_its_notice_and_nothing_else_does() {
        let parent = announced();
        assert_eq!(expire(parent.path(), &SMALL), Expiry::default());
        make_old(&parent.path().join("2").join(MARK));
        assert_eq!(expire(parent.path(), &SMALL).deleted, [parent.path().join("2")]);
        for (name, _, is_kept) in FILES {
            assert_eq!(parent.path().join(name).exists(), is_kept, "{name}");
        }
    }

    #[test]
    fn a_folder_far_over_its_size_does_not_wait() {
        let parent = announced();
        assert_eq!(expire(parent.path(), &Limits { overflow: 50, ..SMALL }).deleted, [parent.path().join("2")]);
    }

    #[test]
    fn making_room_withdraws_the_notice() {
        let parent = announced();
        make_old(&parent.path().join("2").join(MARK));
        fs::remove_dir_all(parent.path().join("10")).unwrap();
        assert_eq!(expire(parent.path(), &SMALL), Expiry::default());
        assert!(!is_announced(&parent.path().join("2")));
    }
}
