//! How many rows and columns a board has, and how its cells lie.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::direction::Direction;
use super::error::{Mistake, NotationError};
use super::text::{self, serde_as_text};

/// The shape of a board, written `ROWSxCOLS`. Each side is from 2 to 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Grid {
    rows: usize,
    cols: usize,
}

impl Grid {
    /// The most rows or columns of any board.
    pub(crate) const MAX_SIDE: usize = 32;
    pub(crate) const THREE: Self = Self { rows: 3, cols: 3 };
    pub(crate) const FOUR: Self = Self { rows: 4, cols: 4 };

    /// Fails if a side is under 2 or over 32.
    pub fn new(rows: usize, cols: usize) -> Result<Self, NotationError> {
        if [rows, cols].iter().all(|side| (2..=Self::MAX_SIDE).contains(side)) {
            return Ok(Self { rows, cols });
        }
        Err(NotationError(Mistake::GridOutsideLimits { rows, cols }))
    }

    /// How many rows there are.
    pub fn rows(self) -> usize {
        self.rows
    }

    /// How many columns there are.
    pub fn cols(self) -> usize {
        self.cols
    }

    /// How many cells there are. Cells are numbered from 0, row by row.
    pub fn cell_count(self) -> usize {
        self.rows * self.cols
    }

    pub(crate) fn longer_side(self) -> usize {
        self.rows.max(self.cols)
    }

    pub(crate) fn is_square(self) -> bool {
        self.rows == self.cols
    }

    pub(crate) fn row_col(self, cell: usize) -> (usize, usize) {
        (cell / self.cols, cell % self.cols)
    }

    pub(crate) fn neighbour(self, cell: usize, direction: Direction) -> Option<usize> {
        let (row, col) = self.row_col(cell);
        match direction {
            Direction::Up => (row > 0).then(|| cell - self.cols),
            Direction::Down => (row + 1 < self.rows).then(|| cell + self.cols),
            Direction::Left => (col > 0).then(|| cell - 1),
            Direction::Right => (col + 1 < self.cols).then(|| cell + 1),
        }
    }

    /// Steps between two cells along rows and columns.
    pub(crate) fn distance(self, from: usize, to: usize) -> usize {
        let (from, to) = (self.row_col(from), self.row_col(to));
        from.0.abs_diff(to.0) + from.1.abs_diff(to.1)
    }
}

impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}x{}", self.rows, self.cols))
    }
}

impl FromStr for Grid {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let plain = text::plain(text);
        let sides = plain.split_once(['x', 'X', '×', '*']);
        match sides.map(|(rows, cols)| (rows.trim().parse(), cols.trim().parse())) {
            Some((Ok(rows), Ok(cols))) => Self::new(rows, cols),
            _ => Err(NotationError(Mistake::NotAGrid(text.to_owned()))),
        }
    }
}

serde_as_text!(Grid);
