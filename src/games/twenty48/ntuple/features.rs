//! Which weights a board uses.
//!
//! Each tuple of six cells is looked up twice: once blind to which large tile is which, and once blind to small tiles.
//! So what is learned about small tiles serves every stage of the game, and the tables stay small.

use crate::games::twenty48::bitboard::Bitboard;

/// How many kinds of cell one view of the board tells apart.
const SYMBOLS: u64 = 11;
/// Each rank's symbol. 1024 and above look alike.
const SMALL_VIEW: [u64; 16] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 10, 10, 10, 10, 10];
/// 32 and below look empty.
const LARGE_VIEW: [u64; 16] = [0, 0, 0, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10];

/// How many shapes of six cells are looked up.
const TUPLES: usize = 4;
/// The weights of one shape in one view.
const TABLE: u64 = SYMBOLS.pow(6);
/// The weights of all shapes in both views.
pub(super) const WEIGHTS: usize = 2 * TUPLES * TABLE as usize;
/// A board is looked up for each view, shape and symmetry.
pub(super) const LOOKUPS: usize = 2 * TUPLES * 8;

/// A power of two, so that an index needs no other check. The spare room is never touched.
pub(super) const ROOM: usize = WEIGHTS.next_power_of_two();

pub(super) type Indices = [u32; LOOKUPS];

/// Any three cells as a number in base `SYMBOLS`: the small view in the low half and the large view in the high half.
static TRIPLES: [u64; 1 << 12] = {
    let (mut triples, mut cells) = ([0; 1 << 12], 1);
    while cells < triples.len() {
        triples[cells] = triples[cells >> 4] * SYMBOLS + (SMALL_VIEW[cells & 15] | LARGE_VIEW[cells & 15] << 32);
        cells += 1;
    }
    triples
};

/// The tuples are the cells 012345, 456789, 012456 and 45689a, under all 8 symmetries.
#[inline(always)]
pub(super) fn find(board: Bitboard, indices: &mut Indices) {
    for (group, Bitboard(bits)) in indices.as_chunks_mut::<{ 2 * TUPLES }>().0.iter_mut().zip(board.symmetries()) {
        let triple = |first_cell: u32| TRIPLES[(bits >> (4 * first_cell)) as usize & 0xfff];
        for (tuple, (near, far)) in [(0, 3), (4, 7), (0, 4), (4, 8)].into_iter().enumerate() {
            let starts = (tuple as u64 * TABLE) | ((TUPLES + tuple) as u64 * TABLE) << 32;
            let both = starts + triple(near) + triple(far) * SYMBOLS.pow(3);
            (group[2 * tuple], group[2 * tuple + 1]) = (both as u32, (both >> 32) as u32);
        }
    }
}

/// The indices that change with nearly every move, and so are seldom in the processor's cache.
#[inline(always)]
pub(super) fn of_small_tiles(indices: &Indices) -> impl Iterator<Item = usize> {
    indices.as_chunks::<2>().0.iter().map(|&[small, _]| small as usize % ROOM)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        /// Saved weights depend on this order.
        #[test]
        fn an_index_is_its_table_and_six_symbols(ranks in prop::array::uniform16(0..16u8)) {
            let (board, mut found, mut expected) = (Bitboard::from_ranks(ranks), [0; LOOKUPS], Vec::new());
            find(board, &mut found);
            for turned in board.symmetries().map(Bitboard::ranks) {
                let tuples = [[0, 1, 2, 3, 4, 5], [4, 5, 6, 7, 8, 9], [0, 1, 2, 4, 5, 6], [4, 5, 6, 8, 9, 10]];
                for (tuple, cells) in (0..).zip(tuples) {
                    let symbols = |symbol: fn(u8) -> u8| cells.map(|cell| u32::from(symbol(turned[cell])));
                    let views = [(tuple, symbols(|rank| rank.min(10))), (4 + tuple, symbols(|rank| rank.saturating_sub(5)))];
                    expected.extend(views.map(|(table, symbols)| symbols.iter().rfold(table, |sum, next| sum * 11 + next)));
                }
            }
            prop_assert_eq!(&found[..], expected);
        }
    }
}
