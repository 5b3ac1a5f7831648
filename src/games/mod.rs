//! The games: their rules, which faces are their boards, their controls, solvers and simulations.
//!
//! Each game is a folder that implements [`Game`]. Nothing here knows of devices.

mod controls;
mod error;
mod faces;
mod game;
mod kind;
mod round;
mod simulation;
pub mod sliding;
mod table;
mod touch;
pub mod twenty48;

pub use controls::Controls;
pub(crate) use error::Illegality;
pub use error::{GameError, IllegalBoard};
pub use faces::Faces;
pub(crate) use faces::{FIRST_UNNAMED, Guess};
pub use game::{Decoded, Game, Setup};
pub(crate) use game::{LARGEST_SIDE, LEAST_CONFIDENCE};
pub use kind::GameKind;
pub use round::{Choice, Ending, Limits, Plan, Prospect, Round, Verdict};
pub use simulation::Simulation;
pub(crate) use simulation::dice;
pub use touch::{Landing, Move, Touch};

use crate::Stop;
use crate::grid::Board;

/// How each built-in game is to be played.
#[derive(Default)]
pub(crate) struct Options<'a> {
    pub sliding: sliding::Options<'a>,
    pub twenty48: twenty48::Options<'a>,
}

impl Options<'_> {
    /// Lets this stop end any search early.
    pub fn set_stop(&mut self, stop: &Stop) {
        self.sliding.set_stop(stop);
        self.twenty48.set_stop(stop);
    }
}

/// The only list of games.
pub(crate) fn built_in(options: Options<'_>) -> Vec<Box<dyn Game + '_>> {
    vec![Box::new(sliding::Sliding::new(options.sliding)), Box::new(twenty48::Twenty48::new(options.twenty48))]
}

/// The game that most of a typed board's tiles fit, so that an error can name the mistake in it.
pub(crate) fn likeliest<'a>(games: &'a [Box<dyn Game + 'a>], board: &Board) -> Option<&'a dyn Game> {
    games.iter().map(Box::as_ref).max_by_key(|game| game.fitting_tiles(board))
}

/// Whether a typed board is a position of any of them.
pub(crate) fn is_position(board: &Board) -> bool {
    sliding::check_tiles(board).is_ok() || twenty48::is_position(board)
}
