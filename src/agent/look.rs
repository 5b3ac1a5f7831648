//! What one look at the device found.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::problem::Problem;
use super::stored::{self, Obstacle, is_default};
use crate::Screenshot;
use crate::device::DeviceError;
use crate::games::{GameName, TileStyle};
use crate::grid::{Board, Lattice};
use crate::perception::{Change, Condition, LabelledButton, MoveSign, Role};

/// One frame, and what was made of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Look {
    /// When the capture began, and when the frame had been read.
    #[serde(rename = "taken", default, with = "stored::seconds")]
    pub(crate) taken_at: Duration,
    #[serde(rename = "at", default, with = "stored::seconds")]
    pub(crate) read_at: Duration,
    #[serde(rename = "streamed", default, skip_serializing_if = "is_default")]
    pub(crate) is_streamed: bool,
    /// `None` if there is none, or it may show another app.
    #[serde(skip)]
    pub(crate) screenshot: Option<Arc<Screenshot>>,
    /// It comes before `lattice`, which uses up the stored keys that both read.
    #[serde(flatten)]
    pub(crate) sight: BoardView,
    /// Where the board was read, or was expected.
    #[serde(flatten)]
    pub(crate) lattice: Option<Lattice>,
    /// Whether the game's own screen shows, however dimmed. Only a look at the whole screen can tell.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) shows_game: bool,
    /// What shows of a move that may have ended the game, if the board is hidden.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) last_move: MoveSign,
    /// What has changed around the board, after such a move.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) surroundings: Change,
    /// The buttons whose labels were read, if that was asked for. Only one with a role may be pressed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) labels: Vec<LabelledButton>,
}

impl Look {
    /// With no frame to keep, and no buttons.
    pub(crate) fn bare(sight: BoardView, taken_at: Duration) -> Self {
        Self {
            taken_at,
            read_at: taken_at,
            is_streamed: false,
            screenshot: None,
            lattice: None,
            sight,
            shows_game: false,
            last_move: MoveSign::Unknown,
            surroundings: Change::None,
            labels: Vec::new(),
        }
    }

    /// Whether a dialog has come up with a button of this role.
    pub(crate) fn offers(&self, role: Role) -> bool {
        self.labels.iter().any(|button| button.is_new && button.role == Some(role))
    }

    /// Whether words of a win have come up.
    pub(crate) fn says_won(&self) -> bool {
        self.labels.iter().any(|message| message.is_new && message.is_win_message())
    }

    /// The labels that have come up, and that the user might want to have pressed. An advert's are not among them.
    pub(crate) fn labels_to_name(&self) -> Vec<String> {
        if !self.shows_game || self.labels.iter().any(|button| button.is_new && button.marks_advert()) {
            return Vec::new();
        }
        let may_be_named = |button: &&LabelledButton| {
            button.is_new && button.is_legible() && !button.is_forbidden() && !button.is_win_message()
        };
        self.labels.iter().filter(may_be_named).map(|button| button.label.clone()).collect()
    }

    /// Whether the game is in front, and something hides its board.
    pub(crate) fn is_hidden_within_game(&self) -> bool {
        matches!(&self.sight, BoardView::Hidden(problem) if problem.is_within_game())
    }

    /// The board, if one was read. Symbols whose ranks are still being learned have numbers above a million.
    pub fn board(&self) -> Option<&Board> {
        self.seen().map(|seen| &seen.board)
    }

    /// The frame, unless it may show another app. A phone may leave all but the board's rows black.
    pub fn screenshot(&self) -> Option<&Screenshot> {
        self.screenshot.as_deref()
    }

    pub(crate) fn seen(&self) -> Option<&ObservedBoard> {
        if let BoardView::Board(seen) = &self.sight { Some(seen) } else { None }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "StoredBoardView", into = "StoredBoardView")]
pub(crate) enum BoardView {
    Board(ObservedBoard),
    /// Tiles are on their way as planned. It is no reading, but touches may go on.
    InMotion {
        /// The cells that must not be touched.
        obscured: Vec<usize>,
        /// How many of the boards that were asked about are behind it.
        passed: usize,
    },
    Hidden(Problem),
}

/// A [`BoardView`] as a run's log has it.
#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum StoredBoardView {
    Board(ObservedBoard),
    NoBoard {
        obstacle: Obstacle,
        #[serde(rename = "unseen", default, skip_serializing_if = "is_default")]
        obscured: Vec<usize>,
        #[serde(default, skip_serializing_if = "is_default")]
        passed: usize,
        /// Whether the device has failed for good.
        #[serde(default, skip_serializing_if = "is_default")]
        fatal: bool,
        /// The [`Problem`] in full. Another release may write it differently, and then `obstacle` stands in.
        #[serde(default, skip_serializing_if = "is_default")]
        problem: serde_json::Value,
    },
}

impl BoardView {
    /// Why there is no board.
    pub fn obstacle(&self) -> Option<Obstacle> {
        match self {
            Self::Board(_) => None,
            Self::InMotion { .. } => Some(Obstacle::InMotion),
            Self::Hidden(problem) => Some(problem.into()),
        }
    }
}

impl From<BoardView> for StoredBoardView {
    fn from(sight: BoardView) -> Self {
        match sight {
            BoardView::Board(seen) => Self::Board(seen),
            BoardView::InMotion { obscured, passed } => Self::NoBoard {
                obstacle: Obstacle::InMotion,
                obscured,
                passed,
                fatal: false,
                problem: serde_json::Value::Null,
            },
            BoardView::Hidden(problem) => Self::NoBoard {
                obstacle: Obstacle::from(&problem),
                obscured: Vec::new(),
                passed: 0,
                fatal: matches!(problem, Problem::Device(DeviceError::Fatal(_))),
                problem: serde_json::to_value(problem).unwrap_or_default(),
            },
        }
    }
}

impl From<StoredBoardView> for BoardView {
    fn from(stored: StoredBoardView) -> Self {
        match stored {
            StoredBoardView::Board(seen) => Self::Board(seen),
            StoredBoardView::NoBoard { obstacle: Obstacle::InMotion, obscured, passed, .. } => {
                Self::InMotion { obscured, passed }
            }
            StoredBoardView::NoBoard { obstacle, fatal, problem, .. } => {
                Self::Hidden(serde_json::from_value(problem).unwrap_or_else(|_| obstacle.problem(fatal)))
            }
        }
    }
}

/// A board that was read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ObservedBoard {
    #[serde(deserialize_with = "stored::game_name")]
    pub game: GameName,
    #[serde(rename = "cells")]
    pub board: Board,
    /// `None` for a board that a page stated.
    #[serde(flatten, skip_serializing)]
    pub lattice: Option<Lattice>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub doubtful: Vec<usize>,
    /// The cells that were only inferred.
    #[serde(rename = "unseen", default, skip_serializing_if = "is_default")]
    pub obscured: Vec<usize>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub condition: Condition,
    #[serde(default, skip_serializing_if = "is_default")]
    pub page_score: Option<u64>,
    /// Whether a page says that its win dialog is up.
    #[serde(rename = "won", default, skip_serializing_if = "is_default")]
    pub is_won: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub faces: TileStyle,
    /// The blank's place in a finished picture.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blank: Option<usize>,
    /// Whether a picture's order is only a guess.
    #[serde(rename = "guess", default, skip_serializing_if = "is_default")]
    pub is_guess: bool,
    /// On the first board of such a picture: the boards that may show it finished, the likeliest first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub goals: Vec<Board>,
    /// Whether such a picture now shows a piece in its blank.
    #[serde(rename = "filled", default, skip_serializing_if = "is_default")]
    pub has_filled_blank: bool,
}

impl ObservedBoard {
    pub fn new(game: &'static str, board: Board, lattice: Option<Lattice>) -> Self {
        let (doubtful, obscured) = (Vec::new(), Vec::new());
        Self {
            game,
            board,
            lattice,
            doubtful,
            obscured,
            condition: Condition::Clear,
            page_score: None,
            is_won: false,
            faces: TileStyle::Numbers,
            blank: None,
            is_guess: false,
            goals: Vec::new(),
            has_filled_blank: false,
        }
    }
}

/// Where to look, and for what.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum ReadRequest {
    /// At the whole screen, for the first board of a game.
    Anywhere { last_game: Option<&'static str> },
    /// At the whole screen, hoping for this board, which may have moved or have something over it.
    Around(Place, Board),
    /// The same after a move to this board, which may have ended the game.
    Aftermath(Place, Board),
    /// At the known place, hoping for this board.
    Expecting(Place, Board),
    /// The same for a board that may end the game, which only a capture can show.
    Concluding(Place, Board),
    /// At the known place, for any moment of this series of boards.
    Moving(Place, Vec<Board>),
}

impl ReadRequest {
    pub fn lattice(&self) -> Option<Lattice> {
        match self {
            Self::Anywhere { .. } => None,
            Self::Around(place, _)
            | Self::Aftermath(place, _)
            | Self::Expecting(place, _)
            | Self::Concluding(place, _)
            | Self::Moving(place, _) => place.lattice,
        }
    }

    pub fn is_whole_screen(&self) -> bool {
        matches!(self, Self::Anywhere { .. } | Self::Around(..) | Self::Aftermath(..))
    }
}

/// A game's board, as far as its place is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub game: &'static str,
    pub lattice: Option<Lattice>,
}
