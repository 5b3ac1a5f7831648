//! What the loop needs of a game.

use super::report::{End, Outcome};
use crate::Stop;
use crate::games::{Controls, Landing, Touch};
use crate::grid::{Board, Direction};

pub(super) struct Step {
    pub touch: Touch,
    /// The board that it should lead to, before any new tile is dealt.
    pub after: Board,
}

pub(super) struct Plan {
    pub steps: Vec<Step>,
    /// All the moves in view, which may be more than the steps make.
    pub moves: Vec<Direction>,
    pub is_optimal: bool,
    /// Falls as the game gets on. A game in which it stops falling is stuck.
    pub distance: i64,
}

/// How a board relates to the touches that went before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Verdict {
    Complete,
    /// Some have not shown yet, and may be late or lost.
    Partial,
    /// The move has shown, but not yet the tile that follows it.
    Undealt,
    Strange,
}

pub(super) trait Game: Send {
    fn ending(&self, board: &Board) -> Option<End>;

    /// The ending that may be behind a dialog which came up while `expected` was awaited.
    fn hidden_ending(&self, expected: &Board) -> Option<Outcome>;

    /// At least one step, making no more than `most_moves`.
    fn plan(&mut self, board: &Board, most_moves: usize) -> Result<Plan, End>;

    fn judge(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict;

    /// Takes `seen` as the truth and learns from it. `None` if the touches do not explain it.
    fn accept(&mut self, before: &Board, touches: &[Touch], seen: &Board) -> Option<Landing>;

    /// Thinks about what may follow `expected`, until `done`.
    fn think_ahead(&mut self, _expected: &Board, _done: &Stop) {}

    /// Whether it may be holding a win dialog open.
    fn may_await_continue(&self) -> bool {
        false
    }

    fn score(&self) -> Option<u64> {
        None
    }

    /// The controls, once nothing is left to learn about them.
    fn controls(&self) -> Option<Controls> {
        None
    }
}
