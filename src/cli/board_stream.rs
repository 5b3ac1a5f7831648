//! The boards in a file or a pipe, each as soon as it is whole.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, IsTerminal, Read};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::Duration;

use super::output::note;
use crate::games;
use crate::grid::Grid;
use crate::grid::document::{Doubt, Parsed, Splitter};
use crate::grid::text::{self, MAX_TEXT_BYTES};
use crate::messages::Language;
use crate::store::{self, FileError};

/// After this much silence, a program on the other end of a pipe is waiting for its answer.
const PAUSE: Duration = Duration::from_millis(200);
const LINES_AHEAD: usize = 64;
const MAX_UTF16_BYTES: usize = 200 << 20;

#[derive(Clone, Copy)]
pub(super) enum Source<'a> {
    StandardInput,
    File(&'a Path),
}

pub(super) struct BoardStream {
    lines: Option<Receiver<io::Result<String>>>,
    splitter: Splitter,
    ready: VecDeque<Parsed>,
    path: PathBuf,
    /// A person at a terminal pauses between the rows of one board.
    is_typed: bool,
    language: Language,
}

pub(super) fn open(source: Source<'_>, grid: Option<Grid>, language: Language) -> Result<BoardStream, FileError> {
    let (input, path): (Box<dyn Read + Send>, &Path) = match source {
        Source::StandardInput => (Box::new(io::stdin()), "-".as_ref()),
        Source::File(path) => (Box::new(File::open(path).map_err(|error| FileError::reading(path, &error))?), path),
    };
    let (sender, lines) = mpsc::sync_channel(LINES_AHEAD);
    std::thread::spawn(move || send_lines(input, &sender).map_err(|error| sender.send(Err(error))));
    Ok(BoardStream {
        lines: Some(lines),
        splitter: Splitter::new(grid, games::is_position),
        ready: VecDeque::new(),
        path: path.to_owned(),
        is_typed: matches!(source, Source::StandardInput) && io::stdin().is_terminal(),
        language,
    })
}

/// A line that is over the limit is cut just past it, so that it is refused.
fn send_lines(input: impl Read, lines: &SyncSender<io::Result<String>>) -> io::Result<()> {
    let mut input = BufReader::new(input);
    // UTF-16 comes from a saved file, so it can be read whole.
    let mut input: Box<dyn BufRead> = match text::utf16_order(input.fill_buf()?) {
        Some(_) => Box::new(io::Cursor::new(text::decode(&store::read_limited(input, MAX_UTF16_BYTES)?))),
        None => Box::new(input),
    };
    let mut line = Vec::new();
    while input.by_ref().take(MAX_TEXT_BYTES as u64 + 1).read_until(b'\n', &mut line)? > 0 {
        if lines.send(Ok(String::from_utf8_lossy(&line).into_owned())).is_err() {
            break;
        }
        if line.len() > MAX_TEXT_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
        }
        line.clear();
    }
    Ok(())
}

impl Iterator for BoardStream {
    type Item = Result<Parsed, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let boards = match self.lines.as_ref()?.recv_timeout(PAUSE) {
                Ok(Ok(line)) => self.splitter.push(&line),
                Ok(Err(error)) => return Some(Err(FileError::reading(&self.path, &error))),
                Err(RecvTimeoutError::Timeout) => self.splitter.pause(self.is_typed),
                Err(RecvTimeoutError::Disconnected) => {
                    self.lines = None;
                    self.splitter.finish()
                }
            };
            self.ready.extend(boards);
            match self.splitter.doubt.take() {
                Some(Doubt::TakenAsOne { rows }) => note(&self.language.read_as_one_board(rows)),
                Some(Doubt::TakenAsMany { rows }) => note(&self.language.read_as_many_boards(rows)),
                None => {}
            }
        }
        self.ready.pop_front().map(Ok)
    }
}
