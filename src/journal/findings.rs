//! What a replay finds.

use std::collections::BTreeMap;

use serde::Serialize;

use super::ending::LoggedEnding;
use crate::agent::Outcome;
use crate::grid::Board;
use crate::store::FileError;
use crate::vision::Refusal;

#[derive(Debug, Default)]
pub(crate) struct Findings {
    pub steps: u32,
    /// How many looks with a board had their frame read again.
    pub board_frames: u32,
    /// How many looks without a board had their frame read again.
    pub refused_frames: u32,
    pub moves: u64,
    /// Whether the log stops before a game has ended.
    pub is_cut_short: bool,
    pub endings: Vec<LoggedEnding>,
    /// Each part that could not be checked, and how many looks that concerns.
    pub unchecked: BTreeMap<Unchecked, u32>,
    pub readable: Option<Readable>,
    /// The first step that fails, and how.
    pub difference: Option<(u32, Difference)>,
}

impl Findings {
    /// `None` if nothing at all could be checked.
    pub fn is_same(&self) -> Option<bool> {
        if self.difference.is_some() {
            return Some(false);
        }
        let has_checked_actions = !self.unchecked.contains_key(&Unchecked::Actions);
        (has_checked_actions || self.board_frames > 0).then_some(true)
    }

    pub(super) fn leave_unchecked(&mut self, part: Unchecked) {
        *self.unchecked.entry(part).or_default() += 1;
    }
}

/// The frames that gave play no board, and read as one on their own. That is no difference, since play also weighs the
/// frame before and the rest of the screen.
#[derive(Debug)]
pub(crate) struct Readable {
    pub count: u32,
    /// The first of them, and how it reads.
    pub step: u32,
    pub board: Board,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Unchecked {
    /// The run was played by other rules, so its gestures and endings cannot be compared.
    Actions,
    /// The log reached its size limit. The count is of games.
    DroppedSteps,
    /// A board was read, and no frame of it was stored.
    NoFrame,
    /// The frame reads only when the reader is given the logged board.
    UnclearFrame,
    /// The tiles are pictures or symbols, whose numbers were taken from the log in this frame.
    TileNumbers,
    /// The board is of a game that this release does not have.
    UnknownGame,
}

#[derive(Debug)]
pub(crate) enum Difference {
    /// The frame is missing or damaged.
    Unreadable(FileError),
    Black,
    /// The frame's pixels are not those that were stored.
    Altered,
    OffFrame,
    Reading {
        logged: Board,
        now: Result<Board, Box<Refusal>>,
    },
    /// A side with no gestures did something else.
    Gestures {
        logged: Vec<String>,
        now: Vec<String>,
    },
    /// Each side's outcome and moves. `None` means that the game went on.
    Ending {
        logged: Option<(Outcome, u64)>,
        now: Option<(Outcome, u64)>,
    },
}
