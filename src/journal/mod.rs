//! A run on disk: `run.jsonl`, a line for each thing that happened, and a PNG for each frame.

pub(crate) mod animation;
mod entry;
pub(crate) mod folder;
pub(crate) mod page;
pub(crate) mod replay;
mod writer;

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

pub(crate) use self::entry::{Entry, Look};
pub(crate) use self::writer::{Frames, Journal};
use crate::Screenshot;
use crate::grid::notation::MAX_TEXT_BYTES;
use crate::language::tr;
use crate::store::{self, FileError};

const FILE_NAME: &str = "run.jsonl";
const VERSION: u32 = 1;

fn frame_path(folder: &Path, frame: u32) -> PathBuf {
    folder.join(format!("{frame:06}.png"))
}

pub(crate) fn is_run(folder: &Path) -> bool {
    folder.join(FILE_NAME).is_file()
}

/// A run, read back.
pub(crate) struct Log {
    pub folder: PathBuf,
    pub entries: Vec<Entry>,
}

impl Log {
    /// A last line that was cut short is left out, so that a killed run still opens.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join(FILE_NAME);
        let unreadable = |error| FileError::reading(&path, &error);
        let mut lines = BufReader::new(File::open(&path).map_err(unreadable)?).split(b'\n').zip(1..).peekable();
        let mut entries = Vec::new();
        while let Some((line, number)) = lines.next() {
            let line = line.map_err(unreadable)?;
            let text = String::from_utf8_lossy(&line[..line.len().min(MAX_TEXT_BYTES)]);
            let text = text.trim_start_matches('\u{feff}').trim();
            if number == 1 {
                let version =
                    serde_json::from_str(text).ok().and_then(|header: serde_json::Value| header["version"].as_u64());
                store::check_version(version.unwrap_or(0), VERSION)
                    .map_err(|problem| FileError::new(&path, problem))?;
            }
            match serde_json::from_str(text) {
                Ok(entry) => entries.push(entry),
                Err(error) if text.is_empty() || error.is_eof() && lines.peek().is_none() => {}
                Err(error) => {
                    let problem = tr!(
                        "line {number} is damaged ({error}): restore the file, or delete that line",
                        "第 {number} 行已损坏（{error}）：请恢复文件，或删除该行"
                    );
                    return Err(FileError::new(&path, problem));
                }
            }
        }
        if !matches!(entries.first(), Some(Entry::Run { .. })) {
            return Err(FileError::new(
                &path,
                tr!(
                    "it is not a tilepilot run: give the folder that `play` printed",
                    "这不是 tilepilot 的记录：请给出 `play` 打印的文件夹"
                ),
            ));
        }
        Ok(Self { folder: folder.to_owned(), entries })
    }

    pub fn frame(&self, look: &Look) -> Option<Result<Screenshot, FileError>> {
        look.frame.map(|frame| Screenshot::open(frame_path(&self.folder, frame)))
    }
}
