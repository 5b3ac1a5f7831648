//! What a search needs of a board, whichever way that is stored.

use crate::grid::Direction;

/// The share of new tiles that are 4s in the original game.
pub(super) const CHANCE_OF_FOUR: f32 = 0.1;

/// A board that can be searched.
pub(super) trait Node: Copy + Send + Sync {
    /// The board after the move and before the new tile, with the points scored.
    fn after(self, direction: Direction) -> Option<(Self, f32)>;
    fn empty_cells(self) -> impl Iterator<Item = usize>;
    fn with_tile(self, cell: usize, rank: u8) -> Self;
    fn key(self) -> u64;

    /// How many times the usual budget it deserves. Over a long game this comes to about 1.
    fn danger(self) -> f32 {
        1.0
    }
}
