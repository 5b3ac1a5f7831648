//! One game from its first board to its ending, as the agent plays it.

use super::controls::Controls;
use super::error::GameError;
use super::touch::{Landing, Move, Touch};
use crate::grid::Board;

/// The rules of one round, and what it has learned so far.
///
/// Only [`choose`](Self::choose) may take time. The other methods must be quick, and give the same answers for the
/// same calls, since a logged run is replayed through them.
pub trait Round {
    /// How the game has ended, if this board ends it.
    fn ending(&self, board: &Board) -> Option<Ending>;

    /// The moves to make from a board that is no ending: at least the first.
    fn choose(&self, board: &Board) -> Result<Choice, Ending>;

    /// The touches that make the first of the chosen moves, and no more than `limits` allow.
    fn plan(&self, board: &Board, choice: &Choice, limits: Limits<'_>) -> Plan;

    /// How a board relates to the touches that were sent since `before`. There may have been none.
    fn judge(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict;

    /// Learns from a board that was taken as the truth. `choice` is what the touches were planned from.
    fn learn(&mut self, _before: &Board, _touches: &[Touch], _seen: &Board, _choice: Option<&Choice>) {}

    /// How many moves these touches are likely to have made, when no account of them leads to `seen`.
    fn unexplained_moves(&self, _before: &Board, _touches: &[Touch], _seen: &Board) -> usize {
        0
    }

    /// The ending that may lie out of sight if the board is hidden while `expected` is awaited.
    fn prospect(&self, expected: &Board) -> Option<Prospect> {
        self.ending(expected).map(Prospect::Sure)
    }

    /// A board on which these touches may have ended the game, if some of them were lost and others late.
    fn finish_within(&self, _before: &Board, _touches: &[Touch]) -> Option<Board> {
        None
    }

    /// Whether a board that no move explains looks like the first of the next game, when this one may have ended.
    fn is_next_game(&self, _before: &Board, _touches: &[Touch], _seen: &Board) -> bool {
        true
    }

    /// Whether the game may be holding a dialog open after a win, though it can be played on.
    fn may_await_continue(&self, _before: &Board, _expected: &Board) -> bool {
        false
    }

    /// The board as people would write it, in a game that has to learn what its faces mean.
    fn meaning(&self, board: &Board) -> Board {
        board.clone()
    }

    /// The numbers on boards so far whose meaning is certain, each with that meaning.
    #[doc(hidden)]
    fn names(&self, _board: &Board) -> Vec<(u32, u32)> {
        Vec::new()
    }

    /// The name of the rule that it follows, in a game that has several.
    fn rule(&self, _board: &Board) -> Option<String> {
        None
    }

    /// The points scored so far, in a game that has them.
    fn score(&self) -> Option<u64> {
        None
    }

    /// Whether the moves and the points so far are only the likeliest of several accounts.
    fn is_estimated(&self) -> bool {
        false
    }

    /// The controls, once nothing is left to learn about them.
    fn controls(&self) -> Option<Controls> {
        None
    }
}

/// How a game ends by its own rules.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Ending {
    /// The goal is reached.
    Solved,
    /// No move is left.
    GameOver,
    /// The tile that was asked for is on the board.
    Reached,
    /// The goal cannot be reached, or no way was found.
    Unsolvable(GameError),
    /// This is no board of the game.
    Illegal(GameError),
}

impl Ending {
    /// Whether the game was played to its end, and did not fail.
    pub(crate) fn is_earned(&self) -> bool {
        matches!(self, Self::Solved | Self::GameOver | Self::Reached)
    }
}

/// An ending that was not seen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Prospect {
    /// It follows if the last touch landed.
    Sure(Ending),
    /// It also depends on chance, so it is believed only with another sign.
    Possible(Ending),
}

/// The moves that a solver chose.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    pub(crate) moves: Vec<Move>,
    pub(crate) is_optimal: bool,
}

impl Choice {
    /// Claims nothing about their number.
    pub fn new(moves: Vec<Move>) -> Self {
        Self { moves, is_optimal: false }
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// What a plan must keep to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits<'a> {
    /// How many more moves may be made. It is at least 1.
    pub moves: usize,
    /// The cells that were only inferred. The agent starts no touch on them, and waits if the first would.
    pub unseen: &'a [usize],
}

/// Touches to send, each with the board that it should lead to.
#[derive(Clone, Debug)]
pub struct Plan {
    pub(crate) steps: Vec<(Touch, Board)>,
    pub(crate) distance: i64,
}

impl Plan {
    /// Each board is as it stands before any new tile is dealt.
    ///
    /// `distance` falls as the game gets on. A game in which it stops falling is stuck.
    pub fn new(steps: Vec<(Touch, Board)>, distance: i64) -> Self {
        Self { steps, distance }
    }
}

/// How a board relates to the touches that went before it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// They all show.
    Complete(Landing),
    /// Some have not shown yet, and may be late or lost.
    Partial(Landing),
    /// The move has shown, but not the new tile that usually follows it: there is none yet, or an odd one, or several.
    Undealt(Landing),
    /// They cannot have led to it.
    Strange,
}

impl Verdict {
    pub(crate) fn landing(&self) -> Option<&Landing> {
        match self {
            Self::Complete(landing) | Self::Partial(landing) | Self::Undealt(landing) => Some(landing),
            Self::Strange => None,
        }
    }
}

impl From<Option<Landing>> for Verdict {
    /// The verdict on what [`Landing::explain`] found.
    fn from(landing: Option<Landing>) -> Self {
        match landing {
            Some(landing) if landing.lost.is_empty() => Self::Complete(landing),
            Some(landing) => Self::Partial(landing),
            None => Self::Strange,
        }
    }
}
