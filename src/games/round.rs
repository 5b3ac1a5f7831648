//! One game from its first board to its ending, as the agent plays it.

use super::controls::Controls;
use super::error::GameError;
use super::solvers::Solvers;
use super::touch::{Move, Touch, TouchResult};
use crate::Stop;
use crate::grid::Board;

/// The rules of one round, and what it has learned so far. Only the first four methods are needed.
///
/// Only planning and [`think_ahead`](Self::think_ahead) may take time. The other methods must be quick, and
/// give the same answers for the same calls, since a logged run is replayed through them.
pub trait Round {
    /// How the game has ended, if this board ends it.
    fn ending(&self, board: &Board) -> Option<Ending>;

    /// The moves to make from a board that is no ending: at least the first.
    fn plan(&self, board: &Board, solvers: &mut Solvers<'_>) -> Result<Plan, Ending>;

    /// The touches that make the first of the planned moves, and no more than `limits` allow.
    fn steps(&self, board: &Board, plan: &Plan, limits: Limits<'_>) -> Steps;

    /// How a board relates to the touches that were sent since `before`. There may have been none.
    fn explain(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict;

    /// Learns from a board that was taken as the truth. `plan` is what the touches were made from.
    fn learn(&mut self, _before: &Board, _touches: &[Touch], _seen: &Board, _plan: Option<&Plan>) {}

    /// What these touches may bring about, even if some of them are lost.
    fn outlook(&self, _board: &Board, _touches: &[Touch]) -> Outlook {
        Outlook::GoesOn
    }

    /// How the round stands at this board.
    fn summary(&self, board: &Board) -> Summary {
        Summary::new(board.clone())
    }

    /// The tile that one move dealt between two boards, in a game whose screen may show the next tile beforehand.
    /// The agent learns from this how the screen does so.
    fn dealt_tile(&self, _before: &Board, _after: &Board) -> Option<u32> {
        None
    }

    /// Called in place of [`plan`](Self::plan) once the screen is known to show the tile that is dealt next.
    fn plan_with_next_tile(&self, board: &Board, _tile: u32, solvers: &mut Solvers<'_>) -> Result<Plan, Ending> {
        self.plan(board, solvers)
    }

    /// Called while touches go out. It may work on what follows `expected`, until `done`.
    fn think_ahead(&self, _expected: &Board, _solvers: &mut Solvers<'_>, _done: &Stop) {}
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
    pub(crate) fn is_finish(&self) -> bool {
        matches!(self, Self::Solved | Self::GameOver | Self::Reached)
    }
}

/// What some touches may bring about.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outlook {
    /// Nothing but the next board.
    GoesOn,
    /// The game may hold a dialog open until its continue button is pressed.
    MayPause,
    /// They may end the game, depending on chance or on which of them land.
    MayEnd(Ending),
    /// They end the game if they land.
    Ends(Ending),
}

/// How a round stands.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Summary {
    /// The board as people would write it, in a game that has to learn what its tiles mean.
    pub board: Board,
    /// The points so far, in a game that has them.
    pub score: Option<u64>,
    /// The name of the rule that it follows, in a game that has several.
    pub rule: Option<String>,
    /// The controls, once nothing is left to learn about them.
    pub controls: Option<Controls>,
    /// Whether the moves and the points are only the likeliest of several explanations.
    pub is_estimated: bool,
    /// Whether the goal is only the usual one, which the game may not share.
    pub is_goal_assumed: bool,
    /// The numbers on boards so far whose meaning has been found, each with that meaning.
    pub meanings: Vec<(u32, u32)>,
}

impl Summary {
    /// With nothing to tell but the board.
    pub fn new(board: Board) -> Self {
        Self {
            board,
            score: None,
            rule: None,
            controls: None,
            is_estimated: false,
            is_goal_assumed: false,
            meanings: Vec::new(),
        }
    }
}

/// The moves that a solver chose.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub(crate) moves: Vec<Move>,
    pub(crate) is_optimal: bool,
    /// The other first moves, the best first, each with its worth as a share of the chosen one's.
    pub(crate) alternatives: Vec<(Move, f32)>,
}

impl Plan {
    /// Claims nothing about their number.
    pub fn new(moves: Vec<Move>) -> Self {
        Self { moves, is_optimal: false, alternatives: Vec::new() }
    }

    /// The moves, in order.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }
}

/// What the next steps must keep to.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits<'a> {
    /// How many more moves may be made. It is at least 1.
    pub moves: usize,
    /// The cells that were only inferred. The agent starts no touch on them, and waits if the first would.
    pub obscured: &'a [usize],
}

/// Touches to send, each with the board that it should lead to.
#[derive(Clone, Debug)]
pub struct Steps {
    pub(crate) steps: Vec<(Touch, Board)>,
    pub(crate) distance: i64,
}

impl Steps {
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
    Complete(TouchResult),
    /// Some have not shown yet, and may be late or lost.
    Partial(TouchResult),
    /// The move has shown, but not the new tile that usually follows it: there is none yet, or an odd one, or several.
    AwaitingSpawn(TouchResult),
    /// They cannot have led to it. This many of them are likely to have been moves all the same.
    Unexplained(usize),
    /// They cannot have led to it, and it looks like the first board of another game.
    NewGame,
}

impl Verdict {
    pub(crate) fn touch_result(&self) -> Option<&TouchResult> {
        match self {
            Self::Complete(touch_result) | Self::Partial(touch_result) | Self::AwaitingSpawn(touch_result) => {
                Some(touch_result)
            }
            Self::Unexplained(_) | Self::NewGame => None,
        }
    }

    pub(crate) fn is_explained(&self) -> bool {
        self.touch_result().is_some()
    }

    pub(crate) fn move_count(&self) -> usize {
        match self {
            Self::Unexplained(moves) => *moves,
            verdict => verdict.touch_result().map_or(0, |touch_result| touch_result.moves.len()),
        }
    }
}

impl From<TouchResult> for Verdict {
    fn from(touch_result: TouchResult) -> Self {
        if touch_result.lost.is_empty() { Self::Complete(touch_result) } else { Self::Partial(touch_result) }
    }
}
