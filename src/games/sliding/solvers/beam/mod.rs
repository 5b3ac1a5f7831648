//! Short solutions for large boards: keep the most promising positions at each depth, as many as the budget allows.
//!
//! A learned evaluation says which are promising. The answer depends on the board and the budget, and on nothing else.

mod evaluation;
mod features;
mod geometry;
mod layer;
mod run;
mod selection;
mod stretches;
#[cfg(any(test, feature = "synth"))]
mod training;
mod weights;

#[cfg(feature = "synth")]
pub(crate) use training::train;

use self::run::Beam;
use self::weights::Weights;
use super::peel::{self, without_reversals};
use crate::Stop;
use crate::games::sliding::Metric;
use crate::games::sliding::layout::Layout;
use crate::grid::{Direction, Grid};

/// A larger board is first made smaller by putting rows and columns in place.
const MAX_CELLS: usize = 144;
/// On a longer strip the beam stalls.
const MAX_SIDE: usize = 24;
/// About half of the positions are kept, at four bytes each until the search ends.
const MAX_POSITIONS: u64 = 140_000_000;
/// The width of the first run, whose cost shows how wide a run the budget allows.
const FIRST_WIDTH: usize = 50;
/// After a stall, rows and columns are put in place until this share of the cells is left.
const SHARE_AFTER_STALL: f32 = 0.8;
/// A board with no more cells than this is not made smaller after a stall.
const MIN_CELLS: usize = 9;
/// The share of the budget that is kept for solving stretches again.
const STRETCH_SHARE: f64 = 0.1;

/// The most cells that the beam takes on, of a board with this grid.
pub(super) fn max_cells(grid: Grid) -> usize {
    MAX_CELLS.min(MAX_SIDE * grid.rows().min(grid.cols()))
}

/// The shortest solution found in about this many positions. `finish` gives some solution of any board.
pub(super) fn search(
    layout: &Layout,
    metric: Metric,
    positions: u64,
    stop: &Stop,
    finish: &dyn Fn(&Layout) -> Vec<Direction>,
) -> Vec<Direction> {
    let weights = &Weights::built_in(layout.grid, metric);
    let mut best = finish(layout);
    // Gives the number of positions that it took.
    let mut try_width = |width: usize| {
        let beam = Beam { weights, metric, width, max_steps: metric.count(&best), stop };
        let mut generated = 0;
        let moves = solve(layout, &beam, finish, &mut generated);
        if metric.count(&moves) < metric.count(&best) {
            best = moves;
        }
        generated as f64
    };

    // A narrow beam shows what each unit of width costs on this board.
    let mut left = positions.min(MAX_POSITIONS) as f64;
    let first_cost = try_width(FIRST_WIDTH);
    left -= first_cost;
    let cost_of_width = first_cost.max(1.0) / FIRST_WIDTH as f64;
    let width = ((1.0 - STRETCH_SHARE) * left / cost_of_width) as usize;
    if width > FIRST_WIDTH {
        left -= try_width(width);
    }

    // Stretches overlap by half, so each move is solved twice.
    let width = (left / cost_of_width / 2.0) as usize;
    if width < FIRST_WIDTH {
        return best;
    }
    stretches::shorten(layout, best, &Beam { weights, metric, width, max_steps: 0, stop })
}

/// A beam stalls on a few stray tiles far from the blank. Peeling fetches those at the edge, and the beam goes on.
fn solve(
    layout: &Layout,
    beam: &Beam<'_>,
    finish: &dyn Fn(&Layout) -> Vec<Direction>,
    generated: &mut usize,
) -> Vec<Direction> {
    let moves = beam.run(layout, &mut |layer, _| *generated += layer.child_count());
    let rest = layout.after(&moves);
    let cells = (SHARE_AFTER_STALL * layout.homes.len() as f32) as usize;
    let max_steps = beam.max_steps.saturating_sub(beam.metric.count(&moves));
    let later_moves = if rest.is_solved() {
        Vec::new()
    } else if cells <= MIN_CELLS {
        finish(&rest)
    } else {
        peel::solve(&rest, cells, |smaller| solve(smaller, &Beam { max_steps, ..*beam }, finish, generated))
    };
    without_reversals([moves, later_moves].concat())
}
