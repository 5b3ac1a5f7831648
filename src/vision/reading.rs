//! What is known of a board before it is read, and afterwards.

use super::legend::Legend;
use crate::games::Faces;
use crate::grid::{Board, GameKind, Grid, Lattice, Rect};
use crate::perception::Face;
use crate::perception::colour::Colour;

/// A cell that is less sure than this is marked in overlays and logs.
const BEYOND_DOUBT: f32 = 0.99;
/// Looks give no likelihoods. This is about the share of such readings that were right when measured.
const BY_LOOKS: f32 = 0.99;

/// What is known about the board beforehand. Whatever is left out is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// Which game it is.
    pub game: Option<GameKind>,
    /// How many rows and columns it has.
    pub grid: Option<Grid>,
    /// Roughly where it is: a few percent off, or past the screen's edge, will do.
    pub bounds: Option<Rect>,
}

/// How a cell is coloured and lit, whatever it says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Tone {
    pub ground: Colour,
    pub contrast: f32,
}

impl From<&Face> for Tone {
    fn from(face: &Face) -> Self {
        Self { ground: face.ground, contrast: face.contrast }
    }
}

/// A board that was read with confidence.
#[derive(Clone, Debug, PartialEq)]
pub struct Reading {
    pub(crate) game: &'static str,
    pub(crate) lattice: Lattice,
    pub(crate) board: Board,
    pub(crate) certainties: Vec<f32>,
    pub(crate) tones: Vec<Tone>,
    /// The cells whose values follow from the others, since something else lies on them.
    pub(crate) unseen: Vec<usize>,
    pub(crate) faces: Faces,
    /// Whether its numerals read only when blurred.
    pub(crate) is_softened: bool,
    /// What was learned in reading it, if its faces are no numbers.
    pub(crate) lesson: Option<Box<Lesson>>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Lesson {
    pub legend: Legend,
    pub is_sure: bool,
    /// The next likeliest first.
    pub runners_up: Vec<Legend>,
}

impl Reading {
    pub(super) fn by_looks(game: &'static str, lattice: Lattice, board: Board, faces: Faces) -> Self {
        let certainties = vec![BY_LOOKS.powf(1.0 / board.cells().len() as f32); board.cells().len()];
        Self {
            game,
            lattice,
            board,
            certainties,
            tones: Vec::new(),
            unseen: Vec::new(),
            faces,
            is_softened: false,
            lesson: None,
        }
    }

    /// What the tiles show.
    pub fn faces(&self) -> Faces {
        self.faces
    }

    /// The blank's place in the finished picture, if it is one.
    pub(crate) fn blank(&self) -> Option<usize> {
        self.lesson.as_ref()?.legend.blank
    }

    /// Which game it is.
    pub fn game(&self) -> GameKind {
        GameKind::of(self.game)
    }

    /// The [name](crate::games::Game::name) of that game.
    pub fn game_name(&self) -> &'static str {
        self.game
    }

    /// The numbers.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the cells are. Dividing it evenly by the grid gives each cell.
    pub fn bounds(&self) -> Rect {
        self.lattice.area.rounded()
    }

    /// An estimate of the chance that every cell is right. It is at least 0.9.
    pub fn confidence(&self) -> f32 {
        self.certainties.iter().product()
    }

    /// The cells that were least clear.
    pub(crate) fn doubtful_cells(&self) -> Vec<usize> {
        (0..self.certainties.len()).filter(|&cell| self.certainties[cell] < BEYOND_DOUBT).collect()
    }
}
