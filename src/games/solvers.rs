//! The solvers that a program can replace.

use super::sliding::{AutoSolver, Solver};
use super::twenty48::CachedPlayer;
use crate::Stop;

/// What [`Agent::with_solver`](crate::agent::Agent::with_solver) and
/// [`with_player`](crate::agent::Agent::with_player) were given. A game that brings its own solver has no use for it.
pub struct Solvers<'a> {
    pub(crate) sliding: Box<dyn Solver + Send + 'a>,
    pub(crate) twenty48: CachedPlayer<'a>,
}

impl Default for Solvers<'_> {
    fn default() -> Self {
        Self { sliding: Box::new(AutoSolver::default()), twenty48: CachedPlayer::default() }
    }
}

impl Solvers<'_> {
    /// Lets this stop end any search early.
    pub(crate) fn set_stop(&mut self, stop: &Stop) {
        self.sliding.set_stop(stop);
        self.twenty48.set_stop(stop);
    }
}
