//! What a board's tiles show.

use serde::{Deserialize, Serialize};

use crate::grid::Board;

/// The first of the numbers that stand for faces whose meaning is not known yet. They are all odd, like no 2048 tile.
pub(crate) const FIRST_UNNAMED: u32 = 1_000_001;

/// What the tiles show.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum TileStyle {
    /// Their numbers.
    #[default]
    Numbers,
    /// Pieces of one picture. Each has the number of its place, from 1, row by row, skipping the blank's place.
    Picture,
    /// Words, colours or pictures of their own. In 2048 each has the value of its rank: 2, 4, 8 and so on.
    Symbols,
}

/// One way to number tiles that show no digits.
#[derive(Clone, Debug, PartialEq)]
pub struct Guess {
    pub(crate) board: Board,
    pub(crate) faces: TileStyle,
    /// The blank's place in the finished picture.
    pub(crate) blank: Option<usize>,
    /// Whether it can be stated without playing.
    pub(crate) is_sure: bool,
    /// For a picture that is not sure: the boards that may show it finished, the likeliest first.
    pub(crate) goals: Vec<Board>,
    /// The logarithm of how much likelier the tiles are in this game than in a grid of unrelated images.
    pub(crate) evidence: f32,
}

impl Guess {
    /// Tiles that look as they do on this board get its numbers from now on. Only playing will tell if that is right.
    pub fn new(board: Board) -> Self {
        Self { board, faces: TileStyle::Symbols, blank: None, is_sure: false, goals: Vec::new(), evidence: 0.0 }
    }
}
