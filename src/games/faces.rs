//! What a board's tiles show.

use serde::{Deserialize, Serialize};

use crate::grid::Board;

/// The first of the numbers that stand for faces whose meaning is not known yet. They are all odd, like no 2048 tile.
pub(crate) const FIRST_UNNAMED: u32 = 1_000_001;

/// What the tiles show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Faces {
    /// Their numbers.
    #[default]
    Numbers,
    /// Pieces of one picture. Each has the number of its place, from 1, row by row, skipping the blank's place.
    Picture,
    /// Words, colours or pictures of their own. In 2048 each has the value of its rank: 2, 4, 8 and so on.
    Symbols,
}

/// A game's account of faces that are no numbers. It is opaque outside this crate.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub(crate) board: Board,
    pub(crate) faces: Faces,
    /// The blank's place in the finished picture.
    pub(crate) blank: Option<usize>,
    /// Whether it can be stated without playing.
    pub(crate) is_sure: bool,
}
