//! What one look at the device found.

use std::sync::Arc;
use std::time::Duration;

use super::problem::Problem;
use crate::Screenshot;
use crate::games::Faces;
use crate::grid::{Board, Lattice, Point};
use crate::perception::{ButtonSight, Condition, LabelledButton, Role};

/// One frame, and what was made of it.
#[derive(Clone, Debug)]
pub struct Look {
    /// When the capture began, and when the frame had been read.
    pub(crate) taken_at: Duration,
    pub(crate) read_at: Duration,
    pub(crate) is_streamed: bool,
    /// `None` if there is none, or it may show another app.
    pub(crate) screenshot: Option<Arc<Screenshot>>,
    /// Where the board was read, or was expected.
    pub(crate) lattice: Option<Lattice>,
    pub(crate) sight: Sight,
    /// What is at the place of the button that was asked about.
    pub(crate) button: ButtonSight,
    /// The buttons whose labels were read, if that was asked for. Only one with a role may be pressed.
    pub(crate) labels: Vec<LabelledButton>,
}

/// Which buttons a look is to check.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ButtonWatch {
    /// The place of one that the user named.
    pub named: Option<Point>,
    pub reads_labels: bool,
}

impl Look {
    /// With no frame to keep, and no buttons.
    pub(crate) fn bare(sight: Sight, taken_at: Duration) -> Self {
        Self {
            taken_at,
            read_at: taken_at,
            is_streamed: false,
            screenshot: None,
            lattice: None,
            sight,
            button: ButtonSight::Absent,
            labels: Vec::new(),
        }
    }

    /// Whether a dialog has come up with a button of this role.
    pub(crate) fn offers(&self, role: Role) -> bool {
        self.labels.iter().any(|button| button.is_new && button.role == Some(role))
    }

    /// The board, if one was read. Symbols whose ranks are still being learned have numbers above a million.
    pub fn board(&self) -> Option<&Board> {
        self.seen().map(|seen| &seen.board)
    }

    /// The frame, unless it may show another app. A phone may leave all but the board's rows black.
    pub fn screenshot(&self) -> Option<&Screenshot> {
        self.screenshot.as_deref()
    }

    pub(crate) fn seen(&self) -> Option<&Seen> {
        if let Sight::Board(seen) = &self.sight { Some(seen) } else { None }
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Sight {
    Board(Seen),
    /// Tiles are on their way as planned. It is no reading, but touches may go on, except on these cells.
    InMotion {
        unseen: Vec<usize>,
    },
    Hidden(Problem),
}

/// A board that was read.
#[derive(Clone, Debug)]
pub(crate) struct Seen {
    pub game: &'static str,
    pub board: Board,
    /// `None` for a board that a page stated.
    pub lattice: Option<Lattice>,
    pub doubtful: Vec<usize>,
    /// The cells that were only inferred.
    pub unseen: Vec<usize>,
    pub condition: Condition,
    pub page_score: Option<u64>,
    /// Whether a page says that its win dialog is up.
    pub is_won: bool,
    pub faces: Faces,
    /// The blank's place in a finished picture.
    pub blank: Option<usize>,
    /// Whether a picture's order is only a guess, to which the screen has shown no answer.
    pub is_guess: bool,
}

impl Seen {
    pub fn new(game: &'static str, board: Board, lattice: Option<Lattice>) -> Self {
        let (doubtful, unseen) = (Vec::new(), Vec::new());
        Self {
            game,
            board,
            lattice,
            doubtful,
            unseen,
            condition: Condition::Clear,
            page_score: None,
            is_won: false,
            faces: Faces::Numbers,
            blank: None,
            is_guess: false,
        }
    }
}

/// Where to look, and for what.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Focus {
    /// At the whole screen, for the first board of a game.
    Anywhere { last_game: Option<&'static str> },
    /// At the whole screen, for a known board that moved or has something over it.
    Around(Place),
    /// The same, with a picture's pieces in their next likeliest order.
    Renumbered(Place),
    /// At the known place, hoping for this board.
    Expecting(Place, Board),
    /// The same for a board that may end the game, which only a capture can show.
    Concluding(Place, Board),
    /// At the known place, for any moment of this series of boards.
    Passing(Place, Vec<Board>),
}

impl Focus {
    pub fn lattice(&self) -> Option<Lattice> {
        match self {
            Self::Anywhere { .. } => None,
            Self::Around(place)
            | Self::Renumbered(place)
            | Self::Expecting(place, _)
            | Self::Concluding(place, _)
            | Self::Passing(place, _) => place.lattice,
        }
    }

    pub fn is_whole_screen(&self) -> bool {
        matches!(self, Self::Anywhere { .. } | Self::Around(_) | Self::Renumbered(_))
    }
}

/// A game's board, as far as its place is known.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Place {
    pub game: &'static str,
    pub lattice: Option<Lattice>,
}
