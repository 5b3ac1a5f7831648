//! The block: the six largest tiles in two rows of three in a corner. It leaves more room than a row of four does.

use super::bitboard::Bitboard;

/// The cells of the block in the top left corner.
pub(super) const BLOCK_CELLS: [usize; 6] = [0, 1, 2, 4, 5, 6];
/// The same, with all four bits of each cell set.
pub(super) const BLOCK: Bitboard = Bitboard(0x0fff_0fff);
/// Smaller tiles are soon merged, wherever they lie.
const MIN_LARGE_RANK: u8 = 8;

/// Whether the largest tiles lie in a block, in any corner, and get smaller away from that corner.
pub(super) fn is_in_block(board: Bitboard) -> bool {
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
    fn the_six_largest_tiles_from_256_up_must_be_in_the_block_and_in_order() {
        for (board, expected) in [
            ("16384 8192 2048 2/4096 1024 512 4/2 4 256 8/0 0 0 128", true),
            ("0 0 0 128/0 0 0 1024/0 0 256 2048/0 0 512 4096", true),
            ("16384 8192 4096 2048/2 4 512 1024/0 0 0 0/0 0 0 0", false),
            ("16384 8192 2048 2/4096 1024 256 4/2 4 512 8/0 0 0 0", false),
            ("2 8192 2048 2/4096 1024 8 4/2 4 0 8/0 0 0 0", false),
        ] {
            assert_eq!(is_in_block(Bitboard::standing_for(&position(board)).unwrap()), expected, "{board}");
        }
    }
}
