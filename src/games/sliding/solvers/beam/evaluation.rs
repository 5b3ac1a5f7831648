//! One stage's weights, laid out so that a position's cost follows quickly from move to move.

use super::features::{self, AROUND, CONFLICT, WALL};
use super::geometry::Geometry;
use crate::grid::Direction;

/// Room for every heading. With a power of two, look-ups need no check.
const SLOTS: usize = 64;

/// What is known of a position, apart from its board.
#[derive(Clone, Copy)]
pub(super) struct BeamPosition {
    pub hash: u64,
    /// Lower is more promising.
    pub cost: i32,
    /// The sum of the tiles' distances from home, which is 0 when solved.
    pub distance: u16,
    pub blank: u8,
}

pub(super) struct Evaluation<'a> {
    geometry: &'a Geometry,
    /// By cell and home: the cost of that distance.
    singles: Vec<[i32; 256]>,
    /// By a neighbour's side, its heading and the cell's own.
    pairs: Box<[[[i16; SLOTS]; SLOTS]; AROUND.len()]>,
    conflict: i32,
}

impl<'a> Evaluation<'a> {
    pub fn new(geometry: &'a Geometry, weights: &[i16]) -> Self {
        let cells = geometry.grid.cell_count();
        let mut singles = vec![[0; 256]; cells];
        for (cell, costs) in singles.iter_mut().enumerate() {
            for (home, cost) in (0..).zip(&mut costs[..cells]) {
                *cost = geometry.steps(cell, home).map(|feature| i32::from(weights[feature])).sum();
            }
        }
        let mut pairs = Box::new([[[0; SLOTS]; SLOTS]; AROUND.len()]);
        for (side, by_other) in pairs.iter_mut().enumerate() {
            for (other, by_own) in (0..=WALL).zip(by_other) {
                for (own, weight) in (0..=WALL).zip(by_own) {
                    *weight = weights[features::pair(side, own, other)];
                }
            }
        }
        Self { geometry, singles, pairs, conflict: weights[CONFLICT].into() }
    }

    /// A board's whole cost.
    pub fn cost(&self, board: &[u8]) -> i32 {
        let geometry = self.geometry;
        let outside = geometry.grid.cell_count();
        // Pairs and conflicts are met from both of their cells, so all else is counted twice too.
        let mut doubled = 0;
        for (cell, &home) in board[..outside].iter().enumerate() {
            doubled += 2 * self.singles[cell][usize::from(home)];
            let own = usize::from(geometry.headings[cell][usize::from(home)]);
            for (by_other, neighbour) in self.pairs.iter().zip(geometry.neighbours[cell].map(usize::from)) {
                let other = usize::from(geometry.headings[neighbour][usize::from(board[neighbour])]);
                doubled += i32::from(by_other[other % SLOTS][own % SLOTS]) << u8::from(neighbour == outside);
            }
            if home != geometry.blank_home {
                let conflicts = geometry.conflicts(board, home, cell, 0) + geometry.conflicts(board, home, cell, 1);
                doubled += conflicts * self.conflict;
            }
        }
        doubled / 2
    }

    /// Slides the tile in `from` into the blank.
    #[inline]
    pub fn slide(&self, board: &mut [u8], before: BeamPosition, from: u8, direction: Direction) -> BeamPosition {
        let geometry = self.geometry;
        let (left, entered) = (usize::from(from), usize::from(before.blank));
        let home = board[left];
        // A slide changes no order along its own line.
        let across = direction as usize / 2;
        let conflicts =
            geometry.conflicts(board, home, entered, across) - geometry.conflicts(board, home, left, across);
        let entering = self.replace(board, before.blank, home);
        let leaving = self.replace(board, from, geometry.blank_home);
        BeamPosition {
            hash: before.hash ^ geometry.key(left, home) ^ geometry.key(entered, home),
            cost: before.cost + conflicts * self.conflict + entering + leaving,
            distance: before.distance + geometry.distance(entered, home) - geometry.distance(left, home),
            blank: from,
        }
    }

    /// Puts another tile in a cell, and gives the change in cost apart from conflicts.
    #[inline(always)]
    fn replace(&self, board: &mut [u8], cell: u8, home: u8) -> i32 {
        let cell = usize::from(cell);
        let headings = &self.geometry.headings;
        let old_home = usize::from(std::mem::replace(&mut board[cell], home));
        let home = usize::from(home);
        let [old, new] = [old_home, home].map(|home| usize::from(headings[cell][home]) % SLOTS);
        let mut change = self.singles[cell][home] - self.singles[cell][old_home];
        for (by_other, &neighbour) in self.pairs.iter().zip(&self.geometry.neighbours[cell]) {
            let neighbour = usize::from(neighbour);
            let by_own = &by_other[usize::from(headings[neighbour][usize::from(board[neighbour])]) % SLOTS];
            change += i32::from(by_own[new]) - i32::from(by_own[old]);
        }
        change
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::sliding::layout::Layout;
    use crate::grid::Grid;

    proptest! {
        #![proptest_config(crate::seeded_cases(32))]

        #[test]
        fn a_cost_that_is_followed_is_the_sum_over_the_features(rows in 2..9usize, cols in 2..9usize, seed: u64) {
            let mut rng = crate::games::seeded_rng(seed);
            let layout = Layout::shuffled(Grid::new(rows, cols).unwrap(), &mut rng);
            let weights: Vec<i16> = (0..features::count()).map(|_| rng.i16(..)).collect();
            let geometry = Geometry::new(&layout);
            let evaluation = Evaluation::new(&geometry, &weights);
            let mut board = Geometry::board(&layout);
            let mut position = BeamPosition { hash: 0, cost: evaluation.cost(&board), distance: 999, blank: layout.blank as u8 };
            for direction in (0..40).map(|_| Direction::ALL[rng.usize(..4)]) {
                if let Some(from) = geometry.sources[usize::from(position.blank)][direction as usize] {
                    position = evaluation.slide(&mut board, position, from, direction);
                }
                let mut sum = 0;
                geometry.features(&board, |feature| sum += i32::from(weights[feature]));
                prop_assert_eq!((position.cost, evaluation.cost(&board)), (sum, sum));
            }
        }
    }
}
