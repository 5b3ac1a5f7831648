//! What the loop tells its listeners: the terminal view and the journal.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Report;
use super::eyes::Look;
use crate::device::{Button, Gesture};
use crate::games::Touch;
use crate::grid::{Board, Direction, GameKind};

pub(crate) enum Event<'a> {
    Looked(&'a Look),
    /// A game begins, on the board of the last look.
    Began {
        game: GameKind,
        board: &'a Board,
    },
    Planned {
        moves: &'a [Direction],
        is_optimal: bool,
    },
    /// These are about to go out.
    Touching {
        touches: &'a [Touch],
        gestures: &'a [Gesture],
    },
    /// Touches are going out without a pause, and have got about as far as this board.
    Underway {
        board: &'a Board,
        sent: usize,
        of: usize,
    },
    Pressing(Button),
    /// The board of the last look is taken as the truth.
    Moved {
        board: &'a Board,
        moves: &'a [Direction],
        total: u64,
        score: Option<u64>,
        spent: Spent,
    },
    /// Nothing is being sent, for this reason.
    Waiting(&'a str),
    Ended(&'a Report),
}

/// Where the time went since the last move, in milliseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Spent {
    pub capture: f32,
    pub read: f32,
    pub think: f32,
    pub touch: f32,
    pub wait: f32,
}

impl Spent {
    pub fn parts(self) -> [f32; 5] {
        [self.capture, self.read, self.think, self.touch, self.wait]
    }
}

pub(super) fn millis(time: Duration) -> f32 {
    (time.as_secs_f32() * 1e4).round() / 10.0
}
