//! The rules of 2048, on any grid.

use std::hash::BuildHasher;

use super::node::{CHANCE_OF_FOUR, Node};
use crate::games::{IllegalBoard, Illegality};
use crate::grid::{Board, Direction, Grid};

/// The most rows or columns of a 2048 board.
pub(crate) const MAX_SIDE: usize = 8;
/// The largest tile that a `u32` holds, so it does not merge.
const MAX_RANK: u8 = 31;

/// A 2048 board: at most 8x8, each cell empty or a power of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    grid: Grid,
    /// Each tile's exponent, with 0 for an empty cell.
    ranks: [u8; MAX_SIDE * MAX_SIDE],
}

impl Position {
    /// Fails if the grid is too large or a tile is not a power of two.
    pub fn new(board: &Board) -> Result<Self, IllegalBoard> {
        let grid = board.grid();
        if grid.longer_side() > MAX_SIDE {
            return Err(IllegalBoard(Illegality::TooLarge(grid)));
        }
        let mut ranks = [0; MAX_SIDE * MAX_SIDE];
        for (rank, &tile) in ranks.iter_mut().zip(board.cells()).filter(|(_, tile)| **tile != 0) {
            if tile == 1 || !tile.is_power_of_two() {
                return Err(IllegalBoard(Illegality::NotATile(tile)));
            }
            *rank = tile.ilog2() as u8;
        }
        Ok(Self { grid, ranks })
    }

    /// A new game, with its two tiles.
    pub(crate) fn dealt(grid: Grid, rng: &mut fastrand::Rng) -> Result<Self, IllegalBoard> {
        Ok(Self::new(&Board::from_fn(grid, |_| 0))?.with_random_tile(rng).with_random_tile(rng))
    }

    /// Its shape.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Each cell's number, row by row, with 0 for an empty one.
    pub fn tiles(&self) -> impl Iterator<Item = u32> {
        self.ranks().iter().map(|&rank| face(rank))
    }

    /// The same numbers as a plain board.
    pub fn board(&self) -> Board {
        Board::from_fn(self.grid, |cell| self.tile(cell))
    }

    /// The highest tile.
    pub fn best_tile(&self) -> u32 {
        self.tiles().max().unwrap_or(0)
    }

    /// The position after the move and before a new tile appears, and the points scored. `None` if nothing moves.
    pub fn slide(&self, direction: Direction) -> Option<(Self, u64)> {
        let (rows, cols) = (self.grid.rows() as isize, self.grid.cols() as isize);
        let (lines, length, corner, next_line, next_cell) = match direction {
            Direction::Left => (rows, cols, 0, cols, 1),
            Direction::Right => (rows, cols, cols - 1, cols, -1),
            Direction::Up => (cols, rows, 0, 1, cols),
            Direction::Down => (cols, rows, (rows - 1) * cols, 1, -cols),
        };
        let (mut after, mut score) = (Self { ranks: [0; _], ..*self }, 0);
        for line in 0..lines {
            let cell = |place: isize| (corner + line * next_line + place * next_cell) as usize;
            let (mut filled, mut mergeable) = (0, 0);
            for rank in (0..length).map(|place| self.ranks[cell(place)]).filter(|&rank| rank != 0) {
                if rank == mergeable && rank < MAX_RANK {
                    after.ranks[cell(filled - 1)] += 1;
                    (score, mergeable) = (score + (2 << rank), 0);
                } else {
                    after.ranks[cell(filled)] = rank;
                    (filled, mergeable) = (filled + 1, rank);
                }
            }
        }
        (after.ranks != self.ranks).then_some((after, score))
    }

    /// Whether no move changes anything.
    pub fn is_over(&self) -> bool {
        Direction::ALL.into_iter().all(|direction| self.slide(direction).is_none())
    }

    /// Every position that dealing one tile of this rank can give.
    pub(crate) fn deals(self, rank: u8) -> impl Iterator<Item = Self> {
        self.empty_cells().map(move |cell| self.with_tile(cell, rank))
    }

    pub(crate) fn with_random_tile(self, rng: &mut fastrand::Rng) -> Self {
        let rank = if rng.f32() < CHANCE_OF_FOUR { 2 } else { 1 };
        let empty: Vec<usize> = self.empty_cells().collect();
        rng.choice(empty).map_or(self, |cell| self.with_tile(cell, rank))
    }

    pub(super) fn ranks(&self) -> &[u8] {
        &self.ranks[..self.grid.cell_count()]
    }

    pub(super) fn tile(&self, cell: usize) -> u32 {
        face(self.ranks[cell])
    }

    /// The cells of each row, then of each column.
    pub(super) fn lines(&self) -> impl Iterator<Item = impl Iterator<Item = usize> + Clone + use<>> + use<> {
        let (rows, cols) = (self.grid.rows(), self.grid.cols());
        let across = (0..rows).map(move |row| (row * cols..(row + 1) * cols).step_by(1));
        across.chain((0..cols).map(move |col| (col..rows * cols).step_by(cols)))
    }
}

fn face(rank: u8) -> u32 {
    (1 << rank) & !1
}

impl Node for Position {
    fn after(self, direction: Direction) -> Option<(Self, f32)> {
        self.slide(direction).map(|(after, score)| (after, score as f32))
    }

    fn empty_cells(self) -> impl Iterator<Item = usize> {
        (0..self.grid.cell_count()).filter(move |&cell| self.ranks[cell] == 0)
    }

    fn with_tile(mut self, cell: usize, rank: u8) -> Self {
        self.ranks[cell] = rank;
        self
    }

    fn key(self) -> u64 {
        rustc_hash::FxBuildHasher.hash_one(self.ranks())
    }
}

#[cfg(test)]
pub(super) mod tests {
    use proptest::prelude::*;

    use super::*;

    pub fn position(text: &str) -> Position {
        Position::new(&text.parse().unwrap()).unwrap()
    }

    #[test]
    fn tiles_merge_once_from_the_leading_edge() {
        let start = position("2 2 2 0/4 4 8 8/0 65536 0 65536");
        assert_eq!(start.slide(Direction::Left), Some((position("4 2 0 0/8 16 0 0/131072 0 0 0"), 131_100)));
        assert_eq!(start.slide(Direction::Right).unwrap().0, position("0 0 2 4/0 0 8 16/0 0 0 131072"));
        assert_eq!(start.slide(Direction::Down), Some((position("0 2 0 0/2 4 2 8/4 65536 8 65536"), 0)));
    }

    #[test]
    fn a_full_board_is_over_only_without_a_pair() {
        assert!(position("2 4/4 2").is_over());
        assert!(!position("2 4/2 8").is_over());
    }

    #[test]
    fn other_numbers_are_refused() {
        for text in ["2 6/0 0", "1 2/0 0", "2 2 2 2 2 2 2 2 2/0 0 0 0 0 0 0 0 0"] {
            assert!(Position::new(&text.parse().unwrap()).is_err(), "{text}");
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn a_move_keeps_the_sum(rows in 2..9usize, cols in 2..9usize, seed: u64, way in 0..4usize) {
            let mut rng = fastrand::Rng::with_seed(seed);
            let before = Position::new(&Board::from_fn(Grid::new(rows, cols).unwrap(), |_| face(rng.u8(..4)))).unwrap();
            if let Some((after, score)) = before.slide(Direction::ALL[way]) {
                prop_assert_eq!(after.tiles().sum::<u32>(), before.tiles().sum::<u32>());
                prop_assert_eq!(score > 0, after.empty_cells().count() > before.empty_cells().count());
            }
        }
    }
}
