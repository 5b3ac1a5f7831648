//! An endgame: the large tiles stay where they are, and a twin of the smallest of them is built in the other cells.

use crate::games::twenty48::bitboard::Bitboard;
use crate::games::twenty48::block::BLOCK;

/// The cell of the block that is farthest from the corner. Its tile is the last to arrive, and so the smallest.
pub(super) const SMALLEST_CELL: usize = 6;
/// The endgames that have a table. On the way to 32768, that for 128 comes 21 times, that for 256 six times, and that
/// for 512 once. A table for 64 gained nothing.
pub(super) const TABLED: [Endgame; 3] = [Endgame::in_block(7), Endgame::in_block(8), Endgame::in_block(9)];

/// On its boards every locked cell has all four bits set, which is a tile that never merges.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Endgame {
    /// The board with only the locked tiles.
    pub locked: Bitboard,
    /// The free cells beside the smallest locked tile.
    pub goal_cells: &'static [usize],
    /// The rank of that tile.
    pub target: u8,
}

impl Endgame {
    const fn in_block(target: u8) -> Self {
        Self { locked: BLOCK, goal_cells: &[SMALLEST_CELL + 1, SMALLEST_CELL + 4], target }
    }

    /// Whether the twin lies where the next move merges it, whatever is dealt.
    pub fn is_won(self, after: Bitboard) -> bool {
        self.goal_cells.iter().any(|&cell| after.rank(cell) == self.target)
    }
}
