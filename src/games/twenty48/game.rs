//! 2048 as a [`Game`].

use super::options::Options;
use super::position::{MAX_SIDE, Position};
use super::recognise;
use super::round::Twenty48Round;
use super::rule::Rule;
use crate::Stop;
use crate::games::{Decoded, Game, Guess, Round, Setup};
use crate::grid::{Board, Lattice};
use crate::perception::{Candidate, Exhibit, ModelError, Survey};

pub(crate) struct Twenty48<'a>(Options<'a>);

impl<'a> Twenty48<'a> {
    pub fn new(options: Options<'a>) -> Self {
        Self(options)
    }
}

impl Game for Twenty48<'_> {
    fn name(&self) -> &'static str {
        "2048"
    }

    fn decode(&self, survey: &Survey) -> Decoded {
        recognise::decode(survey)
    }

    fn begin(&self, setup: Setup) -> Box<dyn Round + '_> {
        Box::new(Twenty48Round::new(&self.0, setup))
    }

    fn think_ahead(&self, expected: &Board, done: &Stop) {
        if let Ok(after) = Position::new(expected) {
            self.0.think_ahead(after, done);
        }
    }

    fn largest_side(&self) -> usize {
        MAX_SIDE
    }

    fn needs_look_after_each_move(&self) -> bool {
        true
    }

    fn fitting_tiles(&self, board: &Board) -> usize {
        let rule = typed_rule(board);
        board.cells().iter().filter(|&&tile| tile != 0 && rule.rank(tile).is_some()).count()
    }

    fn extents(&self, candidate: &Candidate<'_>) -> Result<Vec<Lattice>, ModelError> {
        recognise::extents(candidate)
    }

    fn complete(&self, survey: &Survey, expected: &Board) -> Option<Board> {
        recognise::complete(survey, expected)
    }

    fn guess(&self, exhibit: &Exhibit<'_>) -> Vec<Guess> {
        Vec::from_iter(recognise::guess(exhibit))
    }

    fn is_impostor(&self, candidate: &Candidate<'_>, board: &Board, _: bool) -> Result<bool, ModelError> {
        Ok(recognise::is_impostor(candidate, board))
    }
}

pub(crate) fn is_position(board: &Board) -> bool {
    typed_rule(board).check(board).is_ok()
}

/// The rarer rules allow nearly any few small numbers, such as a small sliding puzzle's.
fn typed_rule(board: &Board) -> Rule {
    Rule::fitting(board).next().filter(|_| recognise::may_be_relative(board.grid())).unwrap_or_default()
}
