//! Values a board with no weights, by nneonneo's formula: empty cells and merges are good, disorder is bad.

use std::sync::LazyLock;

use super::bitboard::{Bitboard, row_ranks};
use super::position::Position;
use super::search::Judge;

/// Added for each line, so that any living board is worth more than a lost one.
const LINE_ALIVE: f32 = 200_000.0;

pub(super) struct Heuristic;

/// Each rank to the powers 4 and 3.5.
static POWERS: LazyLock<[(f32, f32); 32]> =
    LazyLock::new(|| std::array::from_fn(|rank| (rank.pow(4) as f32, rank.pow(3) as f32 * (rank as f32).sqrt())));

static ROW_VALUES: LazyLock<Vec<f32>> =
    LazyLock::new(|| (0..=u16::MAX).map(|row| line_value(row_ranks(row).into_iter())).collect());

fn line_value(ranks: impl Iterator<Item = u8>) -> f32 {
    let powers = &*POWERS;
    let (mut value, mut rise, mut fall) = (LINE_ALIVE, 0.0f32, 0.0f32);
    let (mut previous_height, mut run_rank, mut run_length) = (None, 0, 0);
    for rank in ranks {
        let (height, bulk) = powers[usize::from(rank) % 32];
        let step = height - previous_height.replace(height).unwrap_or(height);
        (rise, fall) = (rise + step.max(0.0), fall - step.min(0.0));
        value -= 11.0 * bulk;
        if rank == 0 {
            value += 270.0;
        } else if rank == run_rank {
            value += if run_length == 1 { 1400.0 } else { 700.0 };
            run_length += 1;
        } else {
            (run_rank, run_length) = (rank, 1);
        }
    }
    value - 47.0 * rise.min(fall)
}

/// Huge tiles push a living board's value below 0, and losing must stay worse than that.
fn lost(root_value: f32) -> f32 {
    (root_value - 4.0 * LINE_ALIVE).min(0.0)
}

impl Judge<Bitboard> for Heuristic {
    const POSITIONS_PER_MS: u64 = 60_000;

    fn value(&self, board: Bitboard) -> f32 {
        let values = &ROW_VALUES[..1 << 16];
        let sum = |board: Bitboard| board.rows().into_iter().map(|row| values[usize::from(row)]).sum::<f32>();
        sum(board) + sum(board.transposed())
    }

    fn lost(&self, root: Bitboard) -> f32 {
        lost(self.value(root))
    }
}

impl Judge<Position> for Heuristic {
    const POSITIONS_PER_MS: u64 = 4_000;

    fn value(&self, position: Position) -> f32 {
        position.lines().map(|line| line_value(line.map(|cell| position.ranks()[cell]))).sum()
    }

    fn lost(&self, root: Position) -> f32 {
        lost(self.value(root))
    }
}
