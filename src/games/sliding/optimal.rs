//! Shortest solutions, by iterative-deepening A*.

use std::time::Instant;

use super::Metric;
use super::layout::Layout;
use crate::Stop;
use crate::grid::{Direction, Grid};

pub(super) const MAX_CELLS: usize = 256;
/// Nothing longer can be proven, and the search recurses once for each move.
const MAX_STEPS: usize = 250;

/// A lower bound on the steps left, kept up to date as tiles move.
pub(super) trait Bound {
    type State: Copy;

    fn start(&self, layout: &Layout) -> Self::State;
    fn moved(&self, state: &Self::State, home: usize, from: usize, to: usize) -> Self::State;
    /// 0 only when solved.
    fn steps(&self, state: &Self::State) -> usize;
}

/// When a search must give up.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub nodes: u64,
    pub deadline: Option<Instant>,
    pub stop: &'a Stop,
}

impl Limits<'_> {
    pub fn is_time_up(&self) -> bool {
        self.stop.is_requested() || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }
}

/// The solution, unless a limit came first, and the number of positions generated.
pub(super) fn search(
    layout: &Layout,
    bound: &impl Bound,
    metric: Metric,
    limits: Limits<'_>,
) -> (Option<Vec<Direction>>, u64) {
    let (state, sources) = (bound.start(layout), layout.sources());
    let mut search = Search { bound, limits, sources, homes: [0; _], moves: Vec::new(), nodes: 0 };
    search.homes.iter_mut().zip(&layout.homes).for_each(|(short, &home)| *short = home as u8);
    // Every solution moves the same number of tiles modulo 2, and so does every bound here.
    let stride = if metric == Metric::Tiles { 2 } else { 1 };
    for allowed in (bound.steps(&state)..MAX_STEPS).step_by(stride) {
        let end = match metric {
            _ if allowed == 0 => Some(End::Solved),
            Metric::Tiles => search.descend::<false>(&state, layout.blank, None, allowed),
            Metric::Lines => search.descend::<true>(&state, layout.blank, None, allowed),
        };
        if let Some(end) = end {
            search.moves.reverse();
            return ((end == End::Solved).then_some(search.moves), search.nodes);
        }
    }
    (None, search.nodes)
}

#[derive(PartialEq)]
enum End {
    Solved,
    GaveUp,
}

struct Search<'a, B> {
    bound: &'a B,
    limits: Limits<'a>,
    sources: Vec<[Option<u8>; 4]>,
    homes: [u8; MAX_CELLS],
    /// Filled backwards, once the goal is found.
    moves: Vec<Direction>,
    nodes: u64,
}

impl<B: Bound> Search<'_, B> {
    fn descend<const LINES: bool>(
        &mut self,
        state: &B::State,
        blank: usize,
        last: Option<Direction>,
        allowed: usize,
    ) -> Option<End> {
        for (direction, from) in Direction::ALL.into_iter().zip(self.sources[blank]) {
            let Some(from) = from.map(usize::from).filter(|_| last != Some(direction.opposite())) else { continue };
            let Some(left) = allowed.checked_sub(usize::from(!LINES || last != Some(direction))) else { continue };
            self.nodes += 1;
            if self.nodes.is_multiple_of(1 << 14) && (self.nodes >= self.limits.nodes || self.limits.is_time_up()) {
                return Some(End::GaveUp);
            }
            let home = self.homes[from];
            let next = self.bound.moved(state, home.into(), from, blank);
            let end = match self.bound.steps(&next) {
                0 => Some(End::Solved),
                // The run in hand may go on for nothing.
                steps if steps - usize::from(LINES) > left => None,
                _ => {
                    self.homes[blank] = home;
                    let end = self.descend::<LINES>(&next, from, Some(direction), left);
                    self.homes[from] = home;
                    end
                }
            };
            if end.is_some() {
                self.moves.push(direction);
                return end;
            }
        }
        None
    }
}

/// How far the tiles are from home, down and across. It needs no table, so it serves any grid.
pub(super) struct Manhattan {
    places: Vec<[usize; 2]>,
    /// The most that one step can bring each sum down.
    per_step: [usize; 2],
}

impl Manhattan {
    pub fn new(grid: Grid, metric: Metric) -> Self {
        let places = (0..grid.cell_count()).map(|cell| grid.row_col(cell).into()).collect();
        Self { places, per_step: if metric == Metric::Lines { [grid.rows() - 1, grid.cols() - 1] } else { [1, 1] } }
    }

    fn apart(&self, cell: usize, home: usize, axis: usize) -> usize {
        self.places[cell][axis].abs_diff(self.places[home][axis])
    }
}

impl Bound for Manhattan {
    type State = [usize; 2];

    fn start(&self, layout: &Layout) -> [usize; 2] {
        [0, 1].map(|axis| layout.tiles().map(|(cell, home)| self.apart(cell, home, axis)).sum())
    }

    fn moved(&self, sums: &[usize; 2], home: usize, from: usize, to: usize) -> [usize; 2] {
        [0, 1].map(|axis| sums[axis] + self.apart(to, home, axis) - self.apart(from, home, axis))
    }

    fn steps(&self, sums: &[usize; 2]) -> usize {
        sums[0].div_ceil(self.per_step[0]) + sums[1].div_ceil(self.per_step[1])
    }
}
