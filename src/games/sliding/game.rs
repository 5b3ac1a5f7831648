//! The sliding puzzle as a [`Game`].

use std::collections::BTreeSet;

use super::recognise;
use super::round::SlidingRound;
use crate::games::{Game, GridView, Guess, ImageGrid, Reading, Round, Setup};
use crate::grid::Board;
use crate::perception::Refusal;

pub(crate) struct Sliding;

impl Game for Sliding {
    fn name(&self) -> &'static str {
        recognise::NAME
    }

    fn read(&self, view: &GridView<'_>) -> Result<Reading, Refusal> {
        recognise::read(view)
    }

    fn begin(&self, _: &Board, setup: &Setup) -> Box<dyn Round> {
        Box::new(SlidingRound::new(setup))
    }

    fn evidence(&self, view: &GridView<'_>) -> f32 {
        view.cells().map_or(f32::NEG_INFINITY, |cells| recognise::evidence(&cells))
    }

    fn guess(&self, images: &ImageGrid<'_>) -> Option<Guess> {
        recognise::guess(images)
    }

    fn fitting_tiles(&self, board: &Board) -> usize {
        let tiles = 1..board.cells().len() as u32;
        board.cells().iter().filter(|tile| tiles.contains(tile)).collect::<BTreeSet<_>>().len()
    }
}
