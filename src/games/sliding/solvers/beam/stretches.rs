//! Shortens a solution by solving stretches of it again.

use super::run::Beam;
use crate::games::sliding::layout::Layout;
use crate::games::sliding::solvers::peel::without_reversals;
use crate::grid::Direction;

/// A beam solves stretches of about this many moves better than it does whole large boards.
const LENGTH: usize = 100;

/// Each stretch starts in the middle of the one before.
pub(super) fn shorten(layout: &Layout, mut moves: Vec<Direction>, beam: &Beam<'_>) -> Vec<Direction> {
    let length = LENGTH.min(moves.len() * 2 / 3).max(2);
    let mut first = 0;
    while first + length / 2 < moves.len() && !beam.stop.is_requested() {
        let stretch = first..moves.len().min(first + length);
        let old = &moves[stretch.clone()];
        let start = layout.after(&moves[..first]);
        let puzzle = start.towards(&start.after(old));
        let new = Beam { max_steps: beam.metric.count(old), ..*beam }.run(&puzzle, &mut |_, _| {});
        if puzzle.after(&new).is_solved() {
            let changed = without_reversals([&moves[..first], &new, &moves[stretch.end..]].concat());
            if beam.metric.count(&changed) < beam.metric.count(&moves) {
                moves = changed;
            }
        }
        first += length / 2;
    }
    moves
}
