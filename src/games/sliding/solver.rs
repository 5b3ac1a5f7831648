//! What a solver is asked, and what it answers.

use super::puzzle::{Puzzle, SolveError};
use crate::Stop;
use crate::grid::Direction;

/// What counts as one step.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Metric {
    /// Each tile moved.
    #[default]
    Tiles,
    /// Each run of moves in one direction, for games in which one tap slides a whole line.
    Lines,
}

impl Metric {
    /// How many steps the moves take.
    pub fn count(self, moves: &[Direction]) -> usize {
        match self {
            Self::Tiles => moves.len(),
            Self::Lines => moves.chunk_by(PartialEq::eq).count(),
        }
    }
}

/// Moves that reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Each moves one tile into the blank.
    pub moves: Vec<Direction>,
    /// Whether it is proven that no solution takes fewer steps.
    pub optimal: bool,
}

impl Solution {
    /// A solution that claims nothing about its length.
    pub fn new(moves: Vec<Direction>) -> Self {
        Self { moves, optimal: false }
    }
}

/// Solves sliding puzzles. `examples/forest.rs` shows how to plug one in.
pub trait Solver {
    /// The puzzle is known to be solvable. A solver may ignore the metric.
    fn solve(&mut self, puzzle: &Puzzle, metric: Metric) -> Result<Solution, SolveError>;

    /// From now on, solving should end early when this stop is requested.
    fn set_stop(&mut self, _stop: &Stop) {}
}
