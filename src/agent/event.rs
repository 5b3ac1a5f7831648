//! What the agent tells its listener as it plays.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::look::Look;
use super::problem::Problem;
use super::report::Report;
use crate::device::Gesture;
use crate::games::{Move, Plan, Touch};
use crate::grid::{Board, Point};
use crate::perception::Role;

/// Something that happened in play. Times are by the agent's clock.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event {
    /// A frame was taken and read.
    Looked(Look),
    /// A game begins, on the board of the last look.
    #[non_exhaustive]
    Began {
        /// The game's [name](crate::games::Game::name).
        game: &'static str,
        /// Its first board.
        board: Board,
    },
    /// The solver has answered.
    #[non_exhaustive]
    Planned {
        /// All the moves in view.
        plan: Plan,
        /// When.
        at: Duration,
    },
    /// Gestures went out to the board.
    #[non_exhaustive]
    Touched {
        /// In the board's terms.
        touches: Vec<Touch>,
        /// In pixels.
        gestures: Vec<Gesture>,
        /// When the first went out.
        at: Duration,
        /// When the device had done.
        done_at: Duration,
        /// Whether it reported a failure. They may have landed all the same.
        has_failed: bool,
    },
    /// A gesture was held back, since the frame that allowed it had grown old.
    #[non_exhaustive]
    HeldBack {
        /// When.
        at: Duration,
    },
    /// Touches are going out without a pause.
    #[non_exhaustive]
    Underway {
        /// About how far they have got.
        board: Board,
        /// How many have gone.
        sent: usize,
        /// How many there are.
        of: usize,
    },
    /// A button off the board was pressed.
    #[non_exhaustive]
    Pressed {
        /// What it was pressed for.
        role: Role,
        /// Where, unless the device found it itself.
        place: Option<Point>,
        /// What was read on it, if anything.
        label: Option<String>,
        /// When the device had done.
        at: Duration,
        /// Whether it reported a failure.
        has_failed: bool,
    },
    /// The board of the last look is taken as the truth.
    #[non_exhaustive]
    Moved {
        /// That board.
        board: Board,
        /// The moves that led to it. There are none if the touches were lost, or do not explain it.
        moves: Vec<Move>,
        /// Whether it is exactly what the touches should have led to.
        is_as_expected: bool,
        /// The moves of the game so far.
        total: u64,
        /// The points so far, in a game that has them.
        score: Option<u64>,
        /// Where the time went.
        spent: Spent,
    },
    /// Nothing is being sent, for this reason.
    Waiting(Problem),
    /// Play is paused, as was asked.
    Paused,
    /// It goes on.
    Resumed,
    /// A game is over.
    Ended(Report),
}

/// Where the time went since the last move, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Spent {
    /// Taking frames.
    pub capture: f32,
    /// Reading them.
    pub read: f32,
    /// Choosing moves.
    pub think: f32,
    /// Sending gestures, and any capture that went on beside them.
    pub touch: f32,
    /// Waiting for the game.
    pub wait: f32,
}

impl Spent {
    pub(crate) fn parts(self) -> [f32; 5] {
        [self.capture, self.read, self.think, self.touch, self.wait]
    }
}
