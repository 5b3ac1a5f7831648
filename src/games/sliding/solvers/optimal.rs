//! Shortest solutions, by iterative-deepening A*.

use std::time::Instant;

use crate::Stop;
use crate::games::sliding::Metric;
use crate::games::sliding::layout::Layout;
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
    let mut search = Search { bound, limits, sources, homes: [0; _], moves: Vec::new(), nodes: 0, next_check: 1 << 14 };
    search.homes.iter_mut().zip(&layout.homes).for_each(|(short, &home)| *short = home as u8);
    // Every solution moves the same number of tiles modulo 2, and so does every bound here.
    let stride = if metric == Metric::Tiles { 2 } else { 1 };
    for allowed in (bound.steps(&state)..MAX_STEPS).step_by(stride) {
        let end = match metric {
            _ if allowed == 0 => Some(End::Solved),
            Metric::Tiles => search.descend::<false>(&state, layout.blank, Trail(0), allowed),
            Metric::Lines => search.descend::<true>(&state, layout.blank, Trail(0), allowed),
        };
        if let Some(end) = end {
            search.moves.reverse();
            return ((end == End::Solved).then_some(search.moves), search.nodes);
        }
    }
    (None, search.nodes)
}

/// The latest moves, three bits each with the newest lowest. 0 is no move.
#[derive(Clone, Copy)]
struct Trail(u32);

impl Trail {
    const fn then(self, direction: Direction) -> Self {
        Self(self.0 << 3 | 4 | direction as u32)
    }

    fn ends_with(self, direction: Direction) -> bool {
        self.0 & 7 == 4 | direction as u32
    }

    /// Undoing a move is never needed. Nor are six moves round a square that start across it, since the six
    /// the other way round end the same; but counted in lines, those two may differ.
    fn rules_out(self, direction: Direction, by_lines: bool) -> bool {
        // Opposite directions differ in their lowest bit.
        const OPPOSITES: u32 = 0o1111;
        let moves = self.then(direction).0;
        let goes_round = (moves ^ moves >> 6) & 0o7777 == OPPOSITES && moves & 0o66 == 0o64;
        self.ends_with(direction.opposite()) || goes_round && !by_lines
    }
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
    next_check: u64,
}

impl<B: Bound> Search<'_, B> {
    fn descend<const LINES: bool>(
        &mut self,
        state: &B::State,
        blank: usize,
        trail: Trail,
        allowed: usize,
    ) -> Option<End> {
        if self.nodes >= self.next_check {
            self.next_check = self.nodes + (1 << 14);
            if self.nodes >= self.limits.nodes || self.limits.is_time_up() {
                return Some(End::GaveUp);
            }
        }
        // All the children are looked up before any is judged, so that their waits for memory overlap.
        let (mut children, mut count) = ([(*state, Direction::Up, 0); 4], 0);
        for (direction, from) in Direction::ALL.into_iter().zip(self.sources[blank]) {
            if let Some(from) = from.map(usize::from).filter(|_| !trail.rules_out(direction, LINES)) {
                children[count] = (self.bound.moved(state, self.homes[from].into(), from, blank), direction, from);
                count += 1;
            }
        }
        self.nodes += count as u64;
        for &(ref next, direction, from) in &children[..count] {
            let steps = self.bound.steps(next);
            let Some(left) = allowed.checked_sub(usize::from(!LINES || !trail.ends_with(direction))) else { continue };
            let end = match steps {
                0 => Some(End::Solved),
                // The run in hand may go on for nothing.
                _ if steps - usize::from(LINES) > left => None,
                _ => {
                    let home = self.homes[from];
                    self.homes[blank] = home;
                    let end = self.descend::<LINES>(next, from, trail.then(direction), left);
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
