//! 2048 as a [`Game`].

use super::recognise;
use super::round::Twenty48Round;
use super::rule::Rule;
use crate::games::{Game, GridView, Guess, ImageGrid, Reading, Round, Setup};
use crate::grid::Board;
use crate::perception::Refusal;

pub(crate) struct Twenty48;

impl Game for Twenty48 {
    fn name(&self) -> &'static str {
        recognise::NAME
    }

    fn read(&self, view: &GridView<'_>) -> Result<Reading, Refusal> {
        recognise::read(view)
    }

    fn begin(&self, board: &Board, setup: &Setup) -> Box<dyn Round> {
        Box::new(Twenty48Round::new(board, setup))
    }

    fn evidence(&self, view: &GridView<'_>) -> f32 {
        view.cells().map_or(f32::NEG_INFINITY, |cells| recognise::evidence(&cells))
    }

    fn guess(&self, images: &ImageGrid<'_>) -> Option<Guess> {
        recognise::guess(images)
    }

    fn fitting_tiles(&self, board: &Board) -> usize {
        let rule = typed_rule(board);
        board.cells().iter().filter(|&&tile| tile != 0 && rule.rank(tile).is_some()).count()
    }
}

pub(crate) fn is_position(board: &Board) -> bool {
    typed_rule(board).check(board).is_ok()
}

fn typed_rule(board: &Board) -> Rule {
    // The rarer rules allow nearly any few small numbers, such as a small sliding puzzle's.
    if !recognise::may_be_relative(board.grid()) {
        return Rule::Classic;
    }
    Rule::fitting(board).next().unwrap_or_default()
}
