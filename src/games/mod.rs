//! The games: their rules, which faces are their boards, their controls, solvers and simulations.
//!
//! Each game is a folder that implements [`Game`]. Nothing here knows of devices.

mod controls;
mod error;
mod game;
mod recognition;
mod round;
mod setup;
mod simulation;
pub mod sliding;
mod solvers;
mod table;
mod tile_style;
mod touch;
pub mod twenty48;

pub use controls::Controls;
pub(crate) use error::Illegality;
pub use error::{GameError, IllegalBoard};
pub(crate) use game::MAX_SIDE;
pub use game::{Game, GameName};
pub(crate) use recognition::{CellReader, Decoded, ImageCells, LearnedTiles, MIN_CONFIDENCE, TileTemplates, Tone};
pub use recognition::{GridView, ImageGrid, Reading};
pub use round::{Ending, Limits, Outlook, Plan, Round, Steps, Summary, Verdict};
pub use setup::Setup;
pub use simulation::Simulation;
pub(crate) use simulation::seeded_rng;
pub use solvers::Solvers;
pub(crate) use tile_style::FIRST_UNNAMED;
pub use tile_style::{Guess, TileStyle};
pub use touch::{Move, Touch, TouchResult};

use crate::grid::{Board, Mistake, NotationError, text};

/// The only list of games.
pub(crate) const BUILT_IN: [&dyn Game; 2] = [&sliding::Sliding, &twenty48::Twenty48];

/// The built-in game of this name, as a person would type it.
pub(crate) fn named(name: &str) -> Result<GameName, NotationError> {
    let plain = text::plain(name).to_lowercase();
    let known = BUILT_IN.into_iter().map(|game| game.name()).find(|known| *known == plain);
    known.ok_or_else(|| NotationError(Mistake::NotAGame(name.to_owned())))
}

/// The game that most of a typed board's tiles fit, so that an error can name the mistake in it.
pub(crate) fn likeliest(board: &Board) -> &'static dyn Game {
    BUILT_IN.into_iter().max_by_key(|game| game.fitting_tiles(board)).unwrap_or(BUILT_IN[0])
}

/// Whether a typed board is a position of any of them.
pub(crate) fn is_position(board: &Board) -> bool {
    sliding::check_tiles(board).is_ok() || twenty48::is_position(board)
}
