//! A board that was read.

use std::sync::Arc;

use super::templates::TileTemplates;
use crate::games::{Guess, TileStyle};
use crate::grid::{Board, Lattice, Rect};
use crate::perception::colour::Colour;
use crate::perception::{Face, GridCells, Thumbnail};

/// A cell that is less sure than this is marked in overlays and logs.
const BEYOND_DOUBT: f32 = 0.99;
/// Templates give no likelihoods. This is about the share of such readings that were right when measured.
const TEMPLATE_CONFIDENCE: f32 = 0.99;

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
    /// The chance that this is a board of this game, and all of it.
    pub(crate) chance_of_board: f32,
    /// If so, the chance that each cell is right.
    pub(crate) certainties: Vec<f32>,
    pub(crate) tones: Vec<Tone>,
    /// The cells whose values follow from the others, since something else lies on them.
    pub(crate) obscured: Vec<usize>,
    /// The cells whose values the rules vouch for, even if something covers them.
    pub(crate) implied: Vec<usize>,
    pub(crate) faces: TileStyle,
    /// The blank's place in the goal, if the tiles themselves show it.
    pub(crate) blank: Option<usize>,
    /// What was learned in reading it, if its faces are no numbers.
    pub(crate) learned: Option<Box<LearnedTiles>>,
}

/// What a first reading teaches about tiles that show no digits.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct LearnedTiles {
    pub templates: TileTemplates,
    /// For a picture whose order is only guessed: the boards that may show it finished, the likeliest first.
    pub goals: Vec<Board>,
}

impl Reading {
    /// A board of the game of this name, all in plain view. `value` gives each cell's number from its place in the grid.
    pub fn new(game: &'static str, cells: &GridCells, value: impl FnMut(usize) -> u32) -> Self {
        let board = Board::from_fn(cells.grid(), value);
        Self {
            certainties: vec![1.0; board.cells().len()],
            tones: cells.faces().map(Tone::from).collect(),
            ..Self::by_templates(game, cells.lattice, board, TileStyle::Numbers)
        }
    }

    pub(crate) fn by_templates(game: &'static str, lattice: Lattice, board: Board, faces: TileStyle) -> Self {
        let certainties = vec![TEMPLATE_CONFIDENCE.powf(1.0 / board.cells().len() as f32); board.cells().len()];
        Self {
            game,
            lattice,
            board,
            chance_of_board: 1.0,
            certainties,
            tones: Vec::new(),
            obscured: Vec::new(),
            implied: Vec::new(),
            faces,
            blank: None,
            learned: None,
        }
    }

    /// The board of a guess, with the templates that it gives.
    pub(crate) fn from_guess(
        game: &'static str,
        lattice: Lattice,
        thumbnails: &[Arc<Thumbnail>],
        guess: Guess,
    ) -> Self {
        let learned = LearnedTiles { templates: TileTemplates::new(game, thumbnails, &guess), goals: guess.goals };
        Self {
            blank: guess.blank,
            learned: Some(Box::new(learned)),
            ..Self::by_templates(game, lattice, guess.board, guess.faces)
        }
    }

    /// What the tiles show.
    pub fn faces(&self) -> TileStyle {
        self.faces
    }

    /// The [name](crate::games::Game::name) of its game.
    pub fn game(&self) -> &'static str {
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

    /// An estimate of the chance that the game, the grid and every cell are right. It is at least 0.9.
    pub fn confidence(&self) -> f32 {
        self.chance_of_board * self.certainties.iter().product::<f32>()
    }

    /// The cells that were least clear.
    pub(crate) fn doubtful_cells(&self) -> Vec<usize> {
        (0..self.certainties.len()).filter(|&cell| self.certainties[cell] < BEYOND_DOUBT).collect()
    }
}
