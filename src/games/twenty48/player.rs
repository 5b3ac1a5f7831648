//! Whatever chooses 2048 moves.

use super::position::Position;
use crate::Stop;
use crate::grid::Direction;

/// Chooses 2048 moves.
pub trait Player {
    /// A move that changes the board, or `None` if the game is over.
    fn choose(&mut self, position: &Position) -> Option<Direction>;

    /// What each legal move was worth in the last choice, as a share of the best. It is empty if that is not known.
    fn worths(&self) -> Vec<(Direction, f32)> {
        Vec::new()
    }

    /// From now on, choosing should end early when this stop is requested.
    fn set_stop(&mut self, _stop: &Stop) {}
}
