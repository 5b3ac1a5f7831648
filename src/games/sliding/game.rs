//! The sliding puzzle as a [`Game`].

use std::collections::BTreeSet;

use super::recognise;
use super::round::{Options, SlidingRound};
use crate::games::{Decoded, Game, Guess, Round, Setup};
use crate::grid::{Board, Lattice};
use crate::perception::{Candidate, Exhibit, ModelError, Survey};

pub(crate) struct Sliding<'a>(Options<'a>);

impl<'a> Sliding<'a> {
    pub fn new(options: Options<'a>) -> Self {
        Self(options)
    }
}

impl Game for Sliding<'_> {
    fn name(&self) -> &'static str {
        "sliding"
    }

    fn decode(&self, survey: &Survey) -> Decoded {
        recognise::decode(survey)
    }

    fn begin(&self, setup: Setup) -> Box<dyn Round + '_> {
        Box::new(SlidingRound::new(&self.0, setup))
    }

    fn fitting_tiles(&self, board: &Board) -> usize {
        let tiles = 1..board.cells().len() as u32;
        board.cells().iter().filter(|tile| tiles.contains(tile)).collect::<BTreeSet<_>>().len()
    }

    fn is_self_checking(&self) -> bool {
        true
    }

    fn extents(&self, candidate: &Candidate<'_>) -> Result<Vec<Lattice>, ModelError> {
        Ok(recognise::extents(candidate))
    }

    fn is_impostor(&self, candidate: &Candidate<'_>, board: &Board, is_part: bool) -> Result<bool, ModelError> {
        recognise::is_impostor(candidate, board, is_part)
    }

    fn guess(&self, exhibit: &Exhibit<'_>) -> Vec<Guess> {
        recognise::guess(exhibit)
    }

    fn complete(&self, survey: &Survey, expected: &Board) -> Option<Board> {
        recognise::confirms(survey, expected).then(|| expected.clone())
    }

    fn in_passing(&self, survey: &Survey, boards: &[Board]) -> Option<Vec<Option<u32>>> {
        recognise::in_passing(survey, boards)
    }
}
