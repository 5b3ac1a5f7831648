//! Lower bounds on the steps that a position needs, which let a proof skip most positions.

use crate::games::sliding::Metric;
use crate::games::sliding::layout::Layout;
use crate::grid::Grid;

/// The largest board on which a proof is tried.
pub(super) const MAX_CELLS: usize = 256;

/// A lower bound on the steps left, kept up to date as tiles move.
pub(super) trait Bound: Sync {
    /// A position, with what is known of it.
    type State: Copy + Send + Sync;
    /// A position whose entries in the tables are on their way from memory.
    type Moving: Sync;

    fn start(&self, layout: &Layout) -> Self::State;
    fn begin_move(&self, state: &Self::State, from: usize, to: usize) -> Self::Moving;
    fn end_move(&self, moving: &Self::Moving) -> Self::State;
    /// 0 only when solved.
    fn steps(&self, state: &Self::State) -> usize;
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

#[derive(Clone, Copy)]
pub(super) struct Distances {
    homes: [u8; MAX_CELLS],
    sums: [usize; 2],
}

impl Bound for Manhattan {
    type State = Distances;
    type Moving = Distances;

    fn start(&self, layout: &Layout) -> Distances {
        let homes = std::array::from_fn(|cell| layout.homes.get(cell).map_or(0, |&home| home as u8));
        let sums = [0, 1].map(|axis| layout.tiles().map(|(cell, home)| self.apart(cell, home, axis)).sum());
        Distances { homes, sums }
    }

    #[inline]
    fn begin_move(&self, state: &Distances, from: usize, to: usize) -> Distances {
        let mut moved = *state;
        let home = state.homes[from].into();
        moved.homes.swap(from, to);
        moved.sums = [0, 1].map(|axis| state.sums[axis] + self.apart(to, home, axis) - self.apart(from, home, axis));
        moved
    }

    #[inline]
    fn end_move(&self, moving: &Distances) -> Distances {
        *moving
    }

    #[inline]
    fn steps(&self, state: &Distances) -> usize {
        state.sums[0].div_ceil(self.per_step[0]) + state.sums[1].div_ceil(self.per_step[1])
    }
}
