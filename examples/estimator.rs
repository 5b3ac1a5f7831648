//! A 2048 strategy of your own: `cargo run --release --example estimator`

use tilepilot::games::twenty48::{Estimator, Position, simulate};
use tilepilot::grid::{Direction, Grid};

/// Likes empty cells, and large tiles near the top left.
struct Cornerer;

impl Estimator for Cornerer {
    fn estimate(&mut self, _before: &Position, after: &Position, _direction: Direction, score: u64) -> f64 {
        let cols = after.grid().cols();
        let worth = |(cell, tile): (usize, u32)| match tile {
            0 => 16.0,
            _ => f64::from(tile) / (1 + cell / cols + cell % cols) as f64,
        };
        score as f64 + after.tiles().enumerate().map(worth).sum::<f64>()
    }
}

fn main() -> anyhow::Result<()> {
    // To play on a phone, pass it to `Agent::with_player` instead.
    for seed in 0..5 {
        let tally = simulate(&mut Cornerer, Grid::new(4, 4)?, seed, None)?;
        println!("game {seed}: score {}, best tile {}", tally.score, tally.best_tile);
    }
    Ok(())
}
