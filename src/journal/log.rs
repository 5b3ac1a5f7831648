//! A run, read back.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use super::entry::{Entry, Line, LoggedLook, VERSION};
use crate::Screenshot;
use crate::grid::text::MAX_TEXT_BYTES;
use crate::store::{self, FileError};

pub(crate) const FILE_NAME: &str = "run.jsonl";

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

/// A run's folder. Its lines are read afresh for each pass, so that memory does not grow with its length.
pub(crate) struct Log {
    pub(super) folder: PathBuf,
    pub(super) header: Entry,
}

impl Log {
    /// Checks every line. A last line that was cut short is left out, so that a killed run still opens.
    pub fn open(folder: &Path) -> Result<Self, FileError> {
        let mut lines = Lines::open(&folder.join(FILE_NAME))?;
        let header = lines.header()?;
        lines.try_for_each(|line| line.map(drop))?;
        Ok(Self { folder: folder.to_owned(), header })
    }

    /// A run's entries, without most of its looks and touches. It is several times quicker than opening the run.
    pub(super) fn outline(folder: &Path) -> Result<impl Iterator<Item = Result<Entry, FileError>>, FileError> {
        let mut lines = Lines { skips_steps: true, ..Lines::open(&folder.join(FILE_NAME))? };
        Ok(std::iter::once(Ok(lines.header()?)).chain(lines.map(|line| Ok(line?.entry))))
    }

    pub(super) fn lines(&self) -> impl Iterator<Item = Line> + Send + use<> {
        Lines::open(&self.folder.join(FILE_NAME)).into_iter().flatten().map_while(Result::ok)
    }

    pub(super) fn entries(&self) -> impl Iterator<Item = Entry> {
        self.lines().map(|line| line.entry)
    }

    pub(super) fn looks(&self) -> impl Iterator<Item = LoggedLook> {
        self.entries().filter_map(|entry| if let Entry::Look(look) = entry { Some(*look) } else { None })
    }

    /// The journal and its frames.
    pub fn files(&self) -> Vec<PathBuf> {
        let frames = self.looks().filter_map(|look| look.frame).collect::<BTreeSet<u32>>();
        frames.into_iter().map(|frame| frame_path(&self.folder, frame)).chain([self.folder.join(FILE_NAME)]).collect()
    }

    pub(super) fn frame(&self, number: u32) -> Result<Screenshot, FileError> {
        Screenshot::open(frame_path(&self.folder, number))
    }
}

struct Lines {
    file: BufReader<File>,
    path: PathBuf,
    number: usize,
    skips_steps: bool,
}

impl Lines {
    fn open(path: &Path) -> Result<Self, FileError> {
        let file = File::open(path).map_err(|error| FileError::reading(path, &error))?;
        Ok(Self { file: BufReader::new(file), path: path.to_owned(), number: 0, skips_steps: false })
    }

    fn header(&mut self) -> Result<Entry, FileError> {
        match self.read()? {
            Some(Line { entry: header @ Entry::Run { .. }, .. }) => Ok(header),
            _ => Err(FileError::new(&self.path, LogFault::NotARun)),
        }
    }

    fn read(&mut self) -> Result<Option<Line>, FileError> {
        let unreadable = |error| FileError::reading(&self.path, &error);
        let mut bytes = Vec::new();
        while self.file.by_ref().take(MAX_TEXT_BYTES as u64).read_until(b'\n', &mut bytes).map_err(unreadable)? > 0 {
            self.number += 1;
            let is_last = self.file.fill_buf().map_err(unreadable)?.is_empty();
            let text = String::from_utf8_lossy(&bytes);
            let text = text.trim_start_matches('\u{feff}').trim();
            if self.number == 1 {
                store::check_version(version_in(text), VERSION)
                    .map_err(|problem| FileError::new(&self.path, problem))?;
            }
            // The last line tells whether the log is cut short.
            let is_step = text.starts_with(r#"{"type":"look""#) || text.starts_with(r#"{"type":"touch""#);
            if self.skips_steps && is_step && !is_last {
                bytes.clear();
                continue;
            }
            match serde_json::from_str(text) {
                Ok(line) => return Ok(Some(line)),
                Err(error) if text.is_empty() || error.is_eof() && is_last => bytes.clear(),
                Err(error) => {
                    let fault = LogFault::DamagedLine { number: self.number, error: error.to_string() };
                    return Err(FileError::new(&self.path, fault));
                }
            }
        }
        Ok(None)
    }
}

impl Iterator for Lines {
    type Item = Result<Line, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

fn version_in(header: &str) -> u64 {
    let header: serde_json::Value = serde_json::from_str(header).unwrap_or_default();
    header["version"].as_u64().unwrap_or(0)
}
