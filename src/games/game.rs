//! What the reader and the agent need of a game.

use super::controls::Controls;
use super::faces::{Faces, Guess};
use super::round::Round;
use crate::Stop;
use crate::grid::{Board, Lattice};
use crate::perception::{Candidate, Exhibit, ModelError, Sight, Survey};

/// The most rows or columns that can be read from a screen.
pub(crate) const LARGEST_SIDE: usize = 10;
/// A board is read only if it is at least this sure.
pub(crate) const LEAST_CONFIDENCE: f32 = 0.9;

/// A kind of game: which faces make its boards, and how a round of it starts.
///
/// Hand one to [`Reader::with_game`](crate::vision::Reader::with_game), and the agent plays it.
/// `tests/lights_out.rs` is a whole example.
pub trait Game: Send + Sync {
    /// Its name in results and logs.
    fn name(&self) -> &'static str;

    /// The likeliest board of this game that the faces could show, however unlikely. 0 stands for an empty cell.
    fn decode(&self, survey: &Survey) -> Decoded;

    /// A round that is about to be played.
    fn begin(&self, setup: Setup) -> Box<dyn Round + '_>;

    /// Called on another thread while touches go out. It may work on what follows `expected`, until `done`.
    fn think_ahead(&self, _expected: &Board, _done: &Stop) {}

    /// The most rows or columns that its boards have.
    fn largest_side(&self) -> usize {
        LARGEST_SIDE
    }

    // The rest lets the built-in games read harder screens. It is no part of the public interface.

    /// How many of a typed board's tiles could be on a board of this game.
    #[doc(hidden)]
    fn fitting_tiles(&self, _board: &Board) -> usize {
        0
    }

    /// Whether each move brings something new to see, so that no long plan can be made.
    #[doc(hidden)]
    fn needs_look_after_each_move(&self) -> bool {
        false
    }

    /// Whether every board holds the same tiles. Then the rules catch a bad cut, a hidden tile or a missing line.
    #[doc(hidden)]
    fn is_self_checking(&self) -> bool {
        false
    }

    /// The lattices to try, the likeliest first, when the candidate's own edges are not proven.
    #[doc(hidden)]
    fn extents(&self, candidate: &Candidate<'_>) -> Result<Vec<Lattice>, ModelError> {
        Ok(Vec::from_iter(candidate.is_sure.then_some(candidate.survey.lattice)))
    }

    /// Whether the board is a keypad or a menu that obeys the rules by accident. `is_part` says that it was cut out
    /// of a larger grid.
    #[doc(hidden)]
    fn is_impostor(&self, _candidate: &Candidate<'_>, _board: &Board, _is_part: bool) -> Result<bool, ModelError> {
        Ok(false)
    }

    /// What faces that are no numbers may mean, the likeliest first.
    #[doc(hidden)]
    fn guess(&self, _exhibit: &Exhibit<'_>) -> Vec<Guess> {
        Vec::new()
    }

    /// The board that faces show which do not read alone, if they agree well enough with one that was expected.
    #[doc(hidden)]
    fn complete(&self, _survey: &Survey, _expected: &Board) -> Option<Board> {
        None
    }

    /// If this is a moment of the game going through `boards`, each cell's value, or `None` where a tile is passing.
    #[doc(hidden)]
    fn in_passing(&self, _survey: &Survey, _boards: &[Board]) -> Option<Vec<Option<u32>>> {
        None
    }
}

/// What a round is told as it begins.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// Whether the device has arrow keys.
    pub has_keys: bool,
    /// Whether it is mainly touched, so that keys are the last thing to try.
    pub is_touch_screen: bool,
    /// What the tiles show.
    pub faces: Faces,
    /// The blank's place in a finished picture.
    pub blank: Option<usize>,
    /// What an earlier round learned.
    pub controls: Option<Controls>,
}

/// A game's best account of some faces.
#[derive(Clone, Debug)]
pub struct Decoded {
    pub(crate) board: Board,
    pub(crate) certainties: Vec<f32>,
    /// The cells that show a dialog's edge, a word or a moving tile.
    pub(crate) blocked: Vec<usize>,
}

impl Decoded {
    /// `value` gives each cell's number and the chance that it is right, from the cell's place in the grid.
    pub fn from_cells(survey: &Survey, value: impl FnMut(usize) -> (u32, f32)) -> Self {
        let (values, certainties): (Vec<u32>, Vec<f32>) = (0..survey.grid().cell_count()).map(value).unzip();
        let board = Board::from_fn(survey.grid(), |cell| values[cell]);
        let mut decoded =
            Self { board, certainties, blocked: survey.cells_where(|_, face| face.looks(Sight::Blocked)) };
        for cell in survey.displaced(&decoded.board) {
            decoded.certainties[cell] = 0.0;
        }
        decoded
    }

    /// The chance that every cell is right.
    pub(crate) fn confidence(&self) -> f32 {
        self.certainties.iter().product()
    }
}
