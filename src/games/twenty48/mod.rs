//! 2048: the rules, and players from random moves to a learned network under search.
//!
//! ```
//! use tilepilot::games::twenty48::{Position, Strategy};
//! use tilepilot::grid::Direction;
//!
//! let position = Position::new(&"2 4 8/4 8 16/0 0 0".parse()?)?;
//! let mut player = Strategy::Expectimax.player(std::time::Duration::from_millis(1), 0);
//! assert_eq!(player.choose(&position), Some(Direction::Down));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitboard;
mod estimators;
mod heuristic;
pub(crate) mod ntuple;
mod position;
mod search;
mod strategy;

pub use estimators::Estimator;
pub(crate) use position::MAX_SIDE;
pub use position::Position;
pub use strategy::{Player, Strategy};

use crate::grid::Grid;

/// How a game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The sum of every tile that a merge made.
    pub score: u64,
    /// The highest tile at the end.
    pub best_tile: u32,
    /// How many moves were made.
    pub moves: u64,
}

/// Plays a game with no screen, until it is over or has the tile `until`. The seed decides the tiles dealt.
///
/// Fails if the grid is larger than 8x8.
pub fn simulate(
    player: &mut dyn Player,
    grid: Grid,
    seed: u64,
    until: Option<u32>,
) -> Result<Tally, super::IllegalBoard> {
    let mut dice = super::dice(seed);
    let mut position = Position::dealt(grid, &mut dice)?;
    let (mut score, mut moves) = (0, 0);
    while until.is_none_or(|tile| position.best_tile() < tile)
        && let Some((after, points)) = player.choose(&position).and_then(|direction| position.slide(direction))
    {
        (position, score, moves) = (after.with_random_tile(&mut dice), score + points, moves + 1);
    }
    Ok(Tally { score, best_tile: position.best_tile(), moves })
}
