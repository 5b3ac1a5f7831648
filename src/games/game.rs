//! What the reader and the agent need of a game.

use super::recognition::{GridView, ImageGrid, Reading};
use super::round::Round;
use super::setup::Setup;
use super::tile_style::Guess;
use crate::grid::Board;
use crate::perception::Refusal;

/// The most rows or columns that can be read from a screen.
pub(crate) const MAX_SIDE: usize = 10;
/// A game that gives no evidence of its own is taken to accept one cell in twenty by chance.
const EVIDENCE_PER_CELL: f32 = 3.0;

/// What a game is called in results, options and logs, such as [`sliding::NAME`](super::sliding::NAME).
pub type GameName = &'static str;

/// A kind of game: how its board is read, and how a round of it starts.
///
/// Hand one to [`Reader::with_game`](crate::vision::Reader::with_game), and the agent plays it. Only the first three
/// methods are needed. `tests/lights_out.rs` is a whole example.
pub trait Game: Send + Sync {
    /// Its name in results and logs.
    fn name(&self) -> &'static str;

    /// Reads a grid whose place is known, or refuses it.
    fn read(&self, view: &GridView<'_>) -> Result<Reading, Refusal>;

    /// A round that starts from this board.
    fn begin(&self, board: &Board, setup: &Setup) -> Box<dyn Round>;

    /// How strongly a grid speaks for this game, when a board is sought: the natural logarithm of how much likelier
    /// its cells are on a board of this game than anywhere else.
    ///
    /// By default each cell of a grid that [`read`](Self::read) accepts counts for much, and any other grid for nothing.
    fn evidence(&self, view: &GridView<'_>) -> f32 {
        self.read(view).map_or(f32::NEG_INFINITY, |reading| EVIDENCE_PER_CELL * reading.board.cells().len() as f32)
    }

    /// A way to number the tiles of a grid in which no game has found its board.
    fn guess(&self, _images: &ImageGrid<'_>) -> Option<Guess> {
        None
    }

    /// How many of these tiles could be on one of its boards. A typed board is taken for the game with the most.
    fn fitting_tiles(&self, _board: &Board) -> usize {
        0
    }
}
