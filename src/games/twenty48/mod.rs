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

pub(crate) mod analysis;
mod bitboard;
mod block;
mod cached_player;
mod dealer;
pub(crate) mod endgame;
mod estimators;
mod game;
mod heuristic;
mod hurry;
mod knowledge;
mod lines;
mod merges;
mod node;
pub(crate) mod ntuple;
mod numbers;
mod options;
mod player;
mod position;
mod recognise;
pub(crate) mod record;
pub(crate) mod relatives;
mod round;
mod rule;
mod search;
mod simulation;
mod strategy;
mod swipe_learner;
mod symbols;

pub(crate) use cached_player::CachedPlayer;
pub use estimators::Estimator;
pub(crate) use game::{Twenty48, is_position};
pub(crate) use merges::{LARGE_MERGES, gets_through};
pub(crate) use options::Options;
pub use player::Player;
pub(crate) use position::MAX_SIDE;
pub use position::Position;
pub use recognise::NAME;
pub use rule::Rule;
pub use simulation::{Tally, simulate};
pub(crate) use simulation::{Twenty48App, simulate_by, simulate_in_a_hurry};
pub use strategy::Strategy;
pub(crate) use strategy::USUAL_THINK;
