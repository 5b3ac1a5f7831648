//! Why a screenshot gave no board.

use crate::grid::Lattice;
use crate::perception::{Face, ModelError, Survey};

/// Why no board was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// Nothing on the screen looks like a grid of tiles.
    NoGrid,
    /// The bounds that were given lie off the screen.
    OffScreen,
    /// The grid is outside the limits, or is not the one asked for.
    WrongGrid,
    /// A grid was seen, but not clearly enough where it ends.
    UnclearEdges,
    /// The grid is a keypad, a calendar or a menu.
    NotAGame,
    /// A dialog covers the board, or a tile is moving. Looking again may help.
    NotNow,
    /// Some cells are unclear, or break the game's rules.
    UnclearCells,
    /// A model failed.
    Model(ModelError),
    /// The board may go on past the screen's edge, or under a sheet.
    CutOff,
}

/// What more was seen of a cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Detail {
    Covered,
    Moving,
    TooSmall,
    Turned,
    /// Faces that were learned have changed.
    Unfamiliar,
    /// It is a picture puzzle, and several orders fit about as well.
    UnsurePicture,
    /// It may be 2048 with symbols, whose ranks only play can tell.
    Symbols,
}

/// No board was read. The message says what was seen instead, and what to do.
#[derive(Clone, Debug, PartialEq)]
pub struct Refusal {
    pub(crate) cause: Cause,
    pub(crate) detail: Option<Detail>,
    pub(crate) lattice: Option<Lattice>,
    /// Each cell as it reads with no rules to help.
    pub(crate) seen: Vec<Option<u32>>,
    pub(crate) doubtful: Vec<usize>,
}

impl Refusal {
    /// Whether most of the board is as it was learned, and the rest is not.
    pub(crate) fn may_be_new_faces(&self) -> bool {
        let cells = self.lattice.map_or(0, |lattice| lattice.grid.cell_count());
        self.detail == Some(Detail::Unfamiliar) && 2 * self.doubtful.len() <= cells
    }

    /// The kind of refusal.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    pub(super) fn at(lattice: Lattice, cause: Cause) -> Self {
        Self { lattice: Some(lattice), ..cause.into() }
    }

    pub(super) fn of(survey: &Survey, cause: Cause, doubtful: Vec<usize>) -> Self {
        Self { seen: survey.faces().map(Face::best).collect(), doubtful, ..Self::at(survey.lattice, cause) }
    }

    pub(super) fn with(self, detail: Detail) -> Self {
        Self { detail: Some(detail), ..self }
    }

    pub(crate) fn is_mostly_numbers(&self) -> bool {
        let numbers = self.seen.iter().flatten().filter(|&&value| value != 0).count();
        2 * numbers > self.seen.len()
    }
}

impl From<Cause> for Refusal {
    fn from(cause: Cause) -> Self {
        Self { cause, detail: None, lattice: None, seen: Vec::new(), doubtful: Vec::new() }
    }
}

impl From<ModelError> for Refusal {
    fn from(error: ModelError) -> Self {
        Cause::Model(error).into()
    }
}
