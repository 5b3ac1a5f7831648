//! Why a screenshot gave no board.

use serde::{Deserialize, Serialize};

use super::cells::face::Face;
use super::grid_cells::GridCells;
use super::model::ModelError;
use crate::grid::Lattice;

/// Why no board was read.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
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
    #[serde(rename = "not_now")]
    Obstructed,
    /// Some cells are unclear, or break the game's rules.
    UnclearCells,
    /// A model failed.
    #[serde(skip)]
    Model(ModelError),
    /// The board may go on past the screen's edge, or under a sheet.
    CutOff,
}

/// What more was seen of a cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Detail {
    Covered,
    /// Only in the logs of earlier releases, since one frame does not show motion.
    Moving,
    TooSmall,
    Turned,
    /// Faces that were learned have changed.
    Unfamiliar,
    /// Some faces have not been learned, in a game where new tiles appear.
    Unlearned,
    /// It is a picture puzzle, and several orders fit about as well.
    UnsurePicture,
    /// It may be 2048 with symbols, whose ranks only play can tell.
    Symbols,
}

/// No board was read. The message says what was seen instead, and what to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub(crate) cause: Cause,
    pub(crate) detail: Option<Detail>,
    pub(crate) lattice: Option<Lattice>,
    /// Each cell as it reads with no rules to help. It is never logged, since the grid may be another app's.
    #[serde(skip)]
    pub(crate) seen: Vec<Option<u32>>,
    pub(crate) doubtful: Vec<usize>,
}

impl Refusal {
    /// Whether most of the board is as it was learned, and the rest is not.
    pub(crate) fn may_be_new_faces(&self) -> bool {
        let cells = self.lattice.map_or(0, |lattice| lattice.grid.cell_count());
        self.detail == Some(Detail::Unlearned) && 2 * self.doubtful.len() <= cells
    }

    /// The kind of refusal.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    pub(crate) fn at(lattice: Lattice, cause: Cause) -> Self {
        Self { lattice: Some(lattice), ..cause.into() }
    }

    pub(crate) fn of(grid_cells: &GridCells, cause: Cause, doubtful: Vec<usize>) -> Self {
        Self { seen: grid_cells.faces().map(Face::best).collect(), doubtful, ..Self::at(grid_cells.lattice, cause) }
    }

    /// These cells of a board that is read by templates match none.
    pub(crate) fn of_images(lattice: Lattice, detail: Detail, doubtful: Vec<usize>) -> Self {
        Self { doubtful, ..Self::at(lattice, Cause::Obstructed) }.with(detail)
    }

    pub(crate) fn with(self, detail: Detail) -> Self {
        Self { detail: Some(detail), ..self }
    }

    /// Whether the board was found for sure, so that there is no need to look further.
    pub(crate) fn is_final(&self) -> bool {
        self.cause == Cause::CutOff
            || matches!(self.detail, Some(Detail::Covered | Detail::UnsurePicture | Detail::Symbols))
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
