//! Players that look one move ahead.

use super::player::Player;
use super::position::Position;
use crate::grid::Direction::{self, Down, Left, Right, Up};

/// Values a move. Every estimator is a [`Player`] that makes its best-valued move.
pub trait Estimator {
    /// `after` is the board once the tiles have slid, before the new one appears. `score` is the move's points.
    fn estimate(&mut self, before: &Position, after: &Position, direction: Direction, score: u64) -> f64;

    /// Among equally valued moves, the earliest here is made.
    fn tie_order(&self) -> [Direction; 4] {
        Direction::ALL
    }
}

impl<E: Estimator> Player for E {
    fn choose(&mut self, position: &Position) -> Option<Direction> {
        let valued = self.tie_order().into_iter().filter_map(|direction| {
            let (after, score) = position.slide(direction)?;
            Some((direction, self.estimate(position, &after, direction, score)))
        });
        valued.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(direction, _)| direction)
    }
}

pub(super) struct Random(pub fastrand::Rng);

impl Estimator for Random {
    fn estimate(&mut self, _: &Position, _: &Position, _: Direction, _: u64) -> f64 {
        self.0.f64()
    }
}

/// For each row and column, its neighbouring tiles in pairs.
fn pairs_by_line(position: &Position) -> impl Iterator<Item = impl Iterator<Item = (f64, f64)> + Clone> {
    position.lines().map(move |line| {
        let tiles = line.map(move |cell| f64::from(position.tile(cell)));
        tiles.clone().zip(tiles.skip(1))
    })
}

pub(super) struct Monotonic;

impl Estimator for Monotonic {
    fn estimate(&mut self, _: &Position, after: &Position, _: Direction, score: u64) -> f64 {
        let lines = pairs_by_line(after).map(|pairs| {
            let slope: f64 = pairs.clone().map(|(a, b)| if b > a { a + b } else { -a - b }).sum();
            0.3 * slope.abs() + pairs.filter(|(a, b)| a == b).map(|(a, _)| a).sum::<f64>()
        });
        score as f64 + lines.sum::<f64>()
    }
}

pub(super) struct Weighted;

impl Estimator for Weighted {
    fn estimate(&mut self, _: &Position, after: &Position, _: Direction, _: u64) -> f64 {
        let cells = after.tiles().enumerate().map(|(cell, tile)| {
            let weight = 4usize.saturating_sub(after.grid().distance(0, cell)).max(1);
            if tile == 0 { 200.0 } else { 50.0 * f64::from(tile) * weight as f64 }
        });
        let pairs =
            pairs_by_line(after).flatten().map(|(a, b)| 60.0 * a * f64::from(a == b) + 20.0 * f64::from(a >= b));
        100.0 * f64::from(after.best_tile()) + cells.sum::<f64>() + pairs.sum::<f64>()
    }

    fn tie_order(&self) -> [Direction; 4] {
        [Up, Right, Down, Left]
    }
}

#[cfg(test)]
mod tests {
    use super::super::position::tests::position;
    use super::*;

    #[test]
    fn the_baselines_follow_their_formulas() {
        let after = position("4 4 2 0/0 0 0 0/0 0 0 0/0 0 0 0");
        // The row slopes by 8 + 6 + 2 and the columns by 4, 4 and 2; one pair of fours.
        assert!((Monotonic.estimate(&after, &after, Left, 8) - (8.0 + 0.3 * 26.0 + 4.0)).abs() < 1e-9);
        let expected = 200 * 13 + 100 * 4 + 50 * (16 + 12 + 4) + 30 * 8 + 20 * 24;
        assert_eq!(Weighted.estimate(&after, &after, Left, 8), f64::from(expected));
    }
}
