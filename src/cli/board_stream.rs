//! The boards in a file or a pipe, each as soon as it has ended.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};

use crate::grid::document::{Parsed, Splitter};
use crate::grid::text::{self, MAX_TEXT_BYTES};
use crate::grid::{Grid, Mistake, NotationError};
use crate::store::FileError;

#[derive(Clone, Copy)]
pub(super) enum BoardSource<'a> {
    StandardInput,
    File(&'a Path),
}

pub(super) struct BoardStream {
    input: Box<dyn BufRead>,
    path: PathBuf,
    /// `None` once the input has ended.
    splitter: Option<Splitter>,
    ready: VecDeque<Parsed>,
    is_first: bool,
}

pub(super) fn open(source: BoardSource<'_>, grid: Option<Grid>) -> Result<BoardStream, FileError> {
    let (input, path): (Box<dyn Read>, &Path) = match source {
        BoardSource::StandardInput => (Box::new(io::stdin()), "-".as_ref()),
        BoardSource::File(path) => {
            (Box::new(File::open(path).map_err(|error| FileError::reading(path, &error))?), path)
        }
    };
    Ok(BoardStream {
        input: Box::new(BufReader::new(text::utf8_reader(input))),
        path: path.to_owned(),
        splitter: Some(Splitter::new(grid)),
        ready: VecDeque::new(),
        is_first: true,
    })
}

impl BoardStream {
    fn read_line(&mut self, mut splitter: Splitter) -> io::Result<()> {
        let mut line = Vec::new();
        // A line that is over the limit is cut just past it, so that it is refused.
        self.input.by_ref().take(MAX_TEXT_BYTES as u64 + 1).read_until(b'\n', &mut line)?;
        if line.is_empty() {
            self.ready.extend(splitter.finish());
        } else if line.contains(&0) {
            self.ready.push_back(Err(NotationError(Mistake::NotText)));
        } else {
            if line.len() > MAX_TEXT_BYTES && !line.ends_with(b"\n") {
                self.input.skip_until(b'\n')?;
            }
            self.ready.extend(splitter.push(&String::from_utf8_lossy(&line)));
            self.splitter = Some(splitter);
        }
        Ok(())
    }
}

impl Iterator for BoardStream {
    type Item = Result<Parsed, FileError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            let splitter = self.splitter.take()?;
            if let Err(error) = self.read_line(splitter) {
                return Some(Err(FileError::reading(&self.path, &error)));
            }
        }
        let board = self.ready.pop_front()?;
        // If the first line is numbered, so are the others, and one message is enough.
        if self.is_first && matches!(board, Err(NotationError(Mistake::NumberedLine { .. }))) {
            self.splitter = None;
        }
        self.is_first = false;
        Some(Ok(board))
    }
}
