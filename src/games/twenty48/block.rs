//! The block: the six largest tiles in two rows of three in a corner.
//!
//! With five or six large tiles it leaves more room than a row of four does. With fewer, a row of four is as good.

use super::bitboard::Bitboard;

/// The cells of the block in the top left corner.
pub(super) const BLOCK_CELLS: [usize; 6] = [0, 1, 2, 4, 5, 6];
/// The same, with all four bits of each cell set.
pub(super) const BLOCK: Bitboard = Bitboard(0x0fff_0fff);
/// Smaller tiles are soon merged, wherever they lie.
const MIN_LARGE_RANK: u8 = 8;
/// The block is needed once this many tiles are above that rank.
const MIN_TILES_FOR_BLOCK: u32 = 5;

/// Whether the board is so crowded that it needs the block, and does not have it.
pub(super) fn lacks_block(board: Bitboard) -> bool {
    board.cells_from(MIN_LARGE_RANK + 1).count_ones() >= MIN_TILES_FOR_BLOCK && !is_in_block(board)
}

/// Whether the largest tiles lie in a block, in any corner, and get smaller away from that corner.
fn is_in_block(board: Bitboard) -> bool {
    let fit = |&rank: &u8| board.cells_from(rank).count_ones() as usize <= BLOCK_CELLS.len();
    let Some(least) = (MIN_LARGE_RANK..=15).find(fit) else { return false };
    board.symmetries().into_iter().any(|turned| {
        let is_in_order = |&cell: &usize| {
            let towards_corner = [(cell % 4 > 0).then(|| cell - 1), cell.checked_sub(4)];
            let rank = turned.rank(cell);
            rank < least || towards_corner.into_iter().flatten().all(|inner| turned.rank(inner) >= rank)
        };
        turned.cells_from(least) & !BLOCK.0 == 0 && BLOCK_CELLS.iter().all(is_in_order)
    })
}

#[cfg(test)]
mod tests {
    use super::super::position::tests::position;
    use super::*;

    #[test]
    fn a_crowded_board_needs_its_six_largest_tiles_in_the_block_and_in_order() {
        for (board, expected) in [
            ("16384 8192 2048 2/4096 1024 512 4/2 4 256 8/0 0 0 128", false),
            ("0 0 0 128/0 0 0 1024/0 0 512 4096/0 0 2048 8192", false),
            ("16384 8192 4096 2048/2 4 8 256/0 0 0 0/0 0 0 0", false),
            ("16384 8192 4096 2048/2 4 512 1024/0 0 0 0/0 0 0 0", true),
            ("16384 8192 2048 2/4096 1024 256 4/2 4 512 8/0 0 0 0", true),
            ("2 8192 2048 2/4096 1024 512 4/2 4 0 8/0 0 0 0", true),
        ] {
            assert_eq!(lacks_block(Bitboard::standing_for(&position(board)).unwrap()), expected, "{board}");
        }
    }
}
