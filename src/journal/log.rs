//! A run, read back.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::entry::{Entry, Line, Look, VERSION};
use super::terms::Terms;
use crate::Screenshot;
use crate::grid::text::MAX_TEXT_BYTES;
use crate::store::{self, FileError};

pub(super) const FILE_NAME: &str = "run.jsonl";

#[derive(Debug)]
pub(crate) enum LogFault {
    DamagedLine { number: usize, error: String },
    NotARun,
    NoFrames,
}

pub(super) fn frame_path(folder: &Path, frame: u32) -> PathBuf {
    folder.join(format!("{frame:06}.png"))
}

pub(crate) fn is_run(folder: &Path) -> bool {
    folder.join(FILE_NAME).is_file()
}

pub(crate) struct Log {
    pub(super) folder: PathBuf,
    pub(super) lines: Vec<Line>,
}

impl Log {
    /// A last line that was cut short is left out, so that a killed run still opens.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        let path = folder.join(FILE_NAME);
        let unreadable = |error| FileError::reading(&path, &error);
        let mut file = BufReader::new(File::open(&path).map_err(unreadable)?);
        let mut lines = Vec::new();
        for number in 1.. {
            let mut bytes = Vec::new();
            if file.by_ref().take(MAX_TEXT_BYTES as u64).read_until(b'\n', &mut bytes).map_err(unreadable)? == 0 {
                break;
            }
            let is_last = file.fill_buf().map_err(unreadable)?.is_empty();
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            if number == 1 {
                store::check_version(version_in(text), VERSION).map_err(|problem| FileError::new(&path, problem))?;
            }
            match serde_json::from_str(text) {
                Ok(line) => lines.push(line),
                Err(error) if text.is_empty() || error.is_eof() && is_last => {}
                Err(error) => {
                    return Err(FileError::new(&path, LogFault::DamagedLine { number, error: error.to_string() }));
                }
            }
        }
        match lines.first() {
            Some(Line { entry: Entry::Run { .. }, .. }) => Ok(Self { folder: folder.to_owned(), lines }),
            _ => Err(FileError::new(&path, LogFault::NotARun)),
        }
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.lines.iter().map(|line| &line.entry)
    }

    pub(super) fn looks(&self) -> impl Iterator<Item = &Look> {
        self.entries().filter_map(|entry| if let Entry::Look(look) = entry { Some(look) } else { None })
    }

    pub(super) fn terms(&self) -> Option<&Terms> {
        let Some(Entry::Run { settings, .. }) = self.entries().next() else { return None };
        settings.as_deref()
    }

    pub(super) fn frame(&self, look: &Look) -> Result<Option<Screenshot>, FileError> {
        look.frame.map(|frame| Screenshot::open(frame_path(&self.folder, frame))).transpose()
    }
}

fn version_in(header: &str) -> u64 {
    let header: serde_json::Value = serde_json::from_str(header).unwrap_or_default();
    header["version"].as_u64().unwrap_or(0)
}
