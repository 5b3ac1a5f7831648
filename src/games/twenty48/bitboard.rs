//! The 4x4 game in 64 bits, four to a cell, moved a row at a time by table.

use std::sync::LazyLock;

use super::node::{CHANCE_OF_FOUR, Node};
use super::position::Position;
use crate::grid::{Direction, Grid};

/// The rank of 32768, the highest that fits into a cell's four bits.
const MAX_RANK: u8 = 15;
/// The lowest bit of each cell.
const LOWEST_BITS: u64 = 0x1111_1111_1111_1111;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bitboard(pub u64);

#[derive(Clone, Copy)]
struct SlidRow {
    left: u16,
    right: u16,
    score: f32,
}

static SLID_ROWS: LazyLock<Vec<SlidRow>> = LazyLock::new(|| {
    let reversed = |row: u16| Bitboard(row.into()).mirrored().0 as u16;
    let slid = |row| {
        let (left, score) = slide_left(row);
        SlidRow { left, right: reversed(slide_left(reversed(row)).0), score }
    };
    (0..=u16::MAX).map(slid).collect()
});

pub(super) fn row_ranks(row: u16) -> [u8; 4] {
    [0, 4, 8, 12].map(|shift| (row >> shift & 15) as u8)
}

fn slide_left(row: u16) -> (u16, f32) {
    let (mut slid, mut shift, mut mergeable, mut score) = (0, 0, 0, 0);
    for rank in row_ranks(row).into_iter().filter(|&rank| rank != 0) {
        if rank == mergeable && rank < MAX_RANK {
            (slid, mergeable, score) = (slid + (1 << (shift - 4)), 0, score + (2 << rank));
        } else {
            (slid, mergeable, shift) = (slid | u16::from(rank) << shift, rank, shift + 4);
        }
    }
    (slid, score as f32)
}

impl Bitboard {
    /// A bitboard on which the same moves are good. `None` if there is none.
    pub fn standing_for(position: &Position) -> Option<Self> {
        (position.grid() == Grid::FOUR).then(|| Self::halved(position.ranks().try_into().ok()?))?
    }

    /// The same tiles, except that larger ones count as 32768. `None` on another grid.
    pub fn capped(position: &Position) -> Option<Self> {
        let ranks: [u8; 16] = position.ranks().try_into().ok()?;
        (position.grid() == Grid::FOUR).then(|| Self::from_ranks(ranks.map(|rank| rank.min(MAX_RANK))))
    }

    /// Halves the tiles above the highest missing one, which changes no merge, until a rank is free for the largest
    /// to merge into.
    fn halved(mut ranks: [u8; 16]) -> Option<Self> {
        while let Some(highest) = ranks.iter().copied().max().filter(|&highest| highest >= MAX_RANK) {
            // A gap among the smallest tiles stays, or a tile would merge with one that is newly dealt.
            let missing = (4..highest).rev().find(|rank| !ranks.contains(rank))?;
            ranks.iter_mut().filter(|rank| **rank > missing).for_each(|rank| *rank -= 1);
        }
        Some(Self::from_ranks(ranks))
    }

    /// The same with 32768 halved away, where it can be.
    #[inline]
    pub fn below_32768(self) -> Self {
        let pairs = self.0 & self.0 >> 2;
        if pairs & pairs >> 1 & LOWEST_BITS == 0 { self } else { Self::halved(self.ranks()).unwrap_or(self) }
    }

    pub fn rank(self, cell: usize) -> u8 {
        (self.0 >> (4 * cell) & 15) as u8
    }

    pub fn ranks(self) -> [u8; 16] {
        std::array::from_fn(|cell| self.rank(cell))
    }

    pub fn from_ranks(ranks: [u8; 16]) -> Self {
        Self(ranks.iter().rev().fold(0, |bits, &rank| bits << 4 | u64::from(rank)))
    }

    /// What the tiles add up to.
    pub fn total(self) -> u32 {
        self.ranks().into_iter().map(|rank| (1 << rank) & !1).sum()
    }

    pub fn rows(self) -> [u16; 4] {
        [0, 16, 32, 48].map(|shift| (self.0 >> shift) as u16)
    }

    pub fn transposed(self) -> Self {
        let swap = |bits: u64, mask: u64, distance: u32| {
            let differing = (bits ^ bits >> distance) & mask;
            bits ^ differing ^ differing << distance
        };
        Self(swap(swap(self.0, 0x0000_f0f0_0000_f0f0, 12), 0x0000_0000_ff00_ff00, 24))
    }

    fn mirrored(self) -> Self {
        let bits = (self.0 & 0x0f0f_0f0f_0f0f_0f0f) << 4 | self.0 >> 4 & 0x0f0f_0f0f_0f0f_0f0f;
        Self((bits & 0x00ff_00ff_00ff_00ff) << 8 | bits >> 8 & 0x00ff_00ff_00ff_00ff)
    }

    fn flipped(self) -> Self {
        let bits = self.0.rotate_left(32);
        Self((bits & 0x0000_ffff_0000_ffff) << 16 | bits >> 16 & 0x0000_ffff_0000_ffff)
    }

    #[inline]
    pub fn symmetries(self) -> [Self; 8] {
        let [a, b] = [self, self.transposed()];
        let [c, d] = [a.mirrored(), b.mirrored()];
        [a, b, c, d, a.flipped(), b.flipped(), c.flipped(), d.flipped()]
    }

    /// The lowest bit of each empty cell.
    fn empty_bits(self) -> u64 {
        let pairs = self.0 | self.0 >> 2;
        !(pairs | pairs >> 1) & LOWEST_BITS
    }

    /// The highest bit of each cell that has at least this rank, which is from 8 to 15.
    pub fn cells_from(self, rank: u8) -> u64 {
        let highest_bits = LOWEST_BITS << 3;
        let carried = (self.0 & !highest_bits) + LOWEST_BITS * u64::from(16 - rank);
        carried & self.0 & highest_bits
    }

    pub fn with_random_tile(self, rng: &mut fastrand::Rng) -> Self {
        let rank = if rng.f32() < CHANCE_OF_FOUR { 2 } else { 1 };
        let chosen = rng.usize(..(self.empty_bits().count_ones() as usize).max(1));
        self.empty_cells().nth(chosen).map_or(self, |cell| self.with_tile(cell, rank))
    }
}

impl Node for Bitboard {
    #[inline]
    fn after(self, direction: Direction) -> Option<(Self, f32)> {
        let is_vertical = matches!(direction, Direction::Up | Direction::Down);
        let turned = |board: Self| if is_vertical { board.transposed() } else { board };
        let (table, mut bits, mut score) = (&SLID_ROWS[..1 << 16], 0, 0.0);
        for row in turned(self).rows().into_iter().rev() {
            let slid = table[usize::from(row)];
            let row = if matches!(direction, Direction::Up | Direction::Left) { slid.left } else { slid.right };
            (bits, score) = (bits << 16 | u64::from(row), score + slid.score);
        }
        let after = turned(Self(bits));
        (after != self).then_some((after, score))
    }

    fn empty_cells(self) -> impl Iterator<Item = usize> {
        let mut bits = self.empty_bits();
        std::iter::from_fn(move || {
            let cell = (bits != 0).then(|| bits.trailing_zeros() as usize / 4);
            bits &= bits.wrapping_sub(1);
            cell
        })
    }

    fn with_tile(self, cell: usize, rank: u8) -> Self {
        Self(self.0 | u64::from(rank) << (4 * cell))
    }

    fn key(self) -> u64 {
        self.0
    }

    /// Each tile from 128 up at least doubles the chance of losing soon.
    fn danger(self) -> f32 {
        let large = self.ranks().into_iter().filter(|&rank| rank >= 7).count();
        (1 << large.clamp(3, 8)) as f32 / 32.0
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::super::position::tests::position;
    use super::*;
    use crate::grid::Board;

    #[test]
    fn huge_tiles_are_halved_down_to_a_gap() {
        let huge = Bitboard::standing_for(&position("65536 32768 4096 2/0 0 0 0/0 0 0 0/0 0 0 4"));
        assert_eq!(huge, Bitboard::standing_for(&position("16384 8192 4096 2/0 0 0 0/0 0 0 0/0 0 0 4")));
        let mut ranks = [0; 16];
        ranks[..2].copy_from_slice(&[15, 3]);
        assert_eq!(Bitboard::from_ranks(ranks).below_32768().ranks()[..3], [14, 3, 0]);
        let no_gap = position("65536 32768 16384 8192/512 1024 2048 4096/256 128 64 32/0 4 8 16");
        assert_eq!(Bitboard::standing_for(&no_gap), None);
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn it_moves_as_the_plain_rules_do(ranks in prop::array::uniform16(0..5u32), way in 0..4usize) {
            let plain = Position::new(&Board::from_fn(Grid::FOUR, |cell| (1 << ranks[cell]) & !1)).unwrap();
            let (bits, direction) = (Bitboard::standing_for(&plain).unwrap(), Direction::ALL[way]);
            let expected = plain.after(direction).map(|(after, score)| (Bitboard::standing_for(&after).unwrap(), score));
            prop_assert_eq!(bits.after(direction), expected);
            prop_assert!(bits.empty_cells().eq(plain.empty_cells()));
        }
    }
}
