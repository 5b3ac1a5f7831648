//! The words that every stage shares: grids, boards, directions and places on the screen.

mod area;
mod board;
mod geometry;
pub(crate) mod notation;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

pub(crate) use area::{Area, Lattice};
pub use board::Board;
pub use geometry::{Point, Rect};
pub use notation::NotationError;

use crate::language::tr;

/// Lets `#[serde(try_from = "String", into = "String")]` store a type as a person would write it.
macro_rules! serde_as_text {
    ($name:ty) => {
        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }

        impl TryFrom<String> for $name {
            type Error = $crate::grid::NotationError;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }
    };
}
pub(crate) use serde_as_text;

serde_as_text!(GameKind);
serde_as_text!(Grid);

/// Which game a board belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum GameKind {
    /// The sliding puzzle, 数字华容道.
    Sliding,
    /// 2048.
    Twenty48,
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sliding => "sliding",
            Self::Twenty48 => "2048",
        })
    }
}

impl FromStr for GameKind {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match notation::plain(text).to_lowercase().as_str() {
            "sliding" => Ok(Self::Sliding),
            "2048" => Ok(Self::Twenty48),
            _ => Err(NotationError(tr!(
                "{text:?} is not a game: use sliding or 2048",
                "{text:?} 不是游戏名：请用 sliding 或 2048"
            ))),
        }
    }
}

/// The shape of a board, written `ROWSxCOLS`. Each side is from 2 to 32.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Grid {
    rows: usize,
    cols: usize,
}

impl Grid {
    pub(crate) const MAX_SIDE: usize = 32;
    pub(crate) const THREE: Self = Self { rows: 3, cols: 3 };
    pub(crate) const FOUR: Self = Self { rows: 4, cols: 4 };

    /// Fails if a side is under 2 or over 32.
    pub fn new(rows: usize, cols: usize) -> Result<Self, NotationError> {
        if [rows, cols].iter().all(|side| (2..=Self::MAX_SIDE).contains(side)) {
            return Ok(Self { rows, cols });
        }
        Err(NotationError(tr!(
            "a {rows}x{cols} grid is outside the limits: use 2x2 to 32x32",
            "{rows}x{cols} 的棋盘超出范围：请用 2x2 到 32x32"
        )))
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
        let plain = notation::plain(text);
        let sides = plain.split_once(['x', 'X', '×', '*']);
        match sides.map(|(rows, cols)| (rows.trim().parse(), cols.trim().parse())) {
            Some((Ok(rows), Ok(cols))) => Self::new(rows, cols),
            _ => Err(NotationError(tr!(
                "{text:?} is not a grid: write ROWSxCOLS, as in 4x4",
                "{text:?} 不是棋盘尺寸：请写成 行x列，如 4x4"
            ))),
        }
    }
}

/// A move: the way that the tiles, and the finger, go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Direction {
    /// `U`
    Up,
    /// `D`
    Down,
    /// `L`
    Left,
    /// `R`
    Right,
}

impl Direction {
    /// Up, down, left, right.
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// The other way.
    pub fn opposite(self) -> Self {
        Self::ALL[self as usize ^ 1]
    }

    /// `U`, `D`, `L` or `R`.
    pub fn letter(self) -> char {
        ['U', 'D', 'L', 'R'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == letter)
    }

    /// One step as (x, y), with y growing downwards.
    pub(crate) fn step(self) -> (i32, i32) {
        [(0, -1), (0, 1), (-1, 0), (1, 0)][self as usize]
    }

    pub(crate) fn spell(moves: &[Self]) -> String {
        moves.iter().map(|direction| direction.letter()).collect()
    }
}

impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.letter().fmt(f)
    }
}
