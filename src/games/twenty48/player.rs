//! Whatever chooses 2048 moves.

use super::position::Position;
use crate::Stop;
use crate::grid::Direction;

/// Chooses 2048 moves.
pub trait Player {
    /// A move that changes the board, or `None` if the game is over.
    fn choose(&mut self, position: &Position) -> Option<Direction>;

    /// From now on, choosing should end early when this stop is requested.
    fn set_stop(&mut self, _stop: &Stop) {}
}
