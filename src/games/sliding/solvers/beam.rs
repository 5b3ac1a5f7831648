//! Short solutions for large boards: keep the most promising positions at each depth, as many as time allows.

use std::time::Instant;

use rayon::prelude::*;

use super::optimal::Limits;
use crate::games::sliding::Metric;
use crate::games::sliding::layout::Layout;
use crate::grid::Direction;

pub(super) const MAX_CELLS: usize = 144;
/// Each position kept costs four bytes until its search ends. This is for all threads together.
const MAX_POSITIONS: usize = 60_000_000;
const FIRST_WIDTH: usize = 50;
/// The cost of a tile that is one cell from home.
const UNIT: f32 = 16.0;

/// The shortest solution found by the deadline. `finish` takes over from a beam that stalls short of the goal.
pub(super) fn search(
    layout: &Layout,
    metric: Metric,
    limits: Limits<'_>,
    finish: &(dyn Fn(&Layout) -> Vec<Direction> + Sync),
) -> Vec<Direction> {
    let threads = rayon::current_num_threads();
    let seconds_left =
        || limits.deadline.map_or(0.0, |end| end.saturating_duration_since(Instant::now()).as_secs_f32());
    // Beams with different tastes, one to a core, beat one beam that is wider.
    let best_of_thread = |thread: usize| {
        let (mut best, mut width) = (finish(layout), FIRST_WIDTH);
        for round in 0.. {
            let began = Instant::now();
            let ranking = Ranking::new(layout, (round * threads + thread) as u64);
            let mut moves = Beam::new(layout, &ranking, metric).run(width, metric.count(&best), limits);
            let (steps, mut rest) = (metric.count(&moves).max(1), layout.clone());
            moves.iter().for_each(|&direction| rest.slide(direction));
            moves = super::peel::without_reversals(moves.into_iter().chain(finish(&rest)));
            best = std::cmp::min_by_key(best, moves, |moves| metric.count(moves));
            // A short second round measures the pace well enough for the third to take nearly all that is left.
            let share = if round == 0 { 0.06 } else { 0.85 };
            let affordable = width as f32 * share * seconds_left() / began.elapsed().as_secs_f32();
            if limits.is_time_up() || round >= 1 && affordable < width as f32 / 8.0 {
                break;
            }
            width = (affordable as usize).min(MAX_POSITIONS / threads / steps).max(FIRST_WIDTH);
        }
        best
    };
    (0..threads).into_par_iter().map(best_of_thread).min_by_key(|moves| metric.count(moves)).unwrap_or_default()
}

/// Ranks a position by how far its tiles are from home, counting long ways for more, and by pairs in each other's way.
struct Ranking {
    cols: usize,
    cells: usize,
    places: Vec<[u8; 2]>,
    /// By home and cell: the cost, and a random number for the position's hash.
    entries: Vec<(i32, u64)>,
    pair_cost: i32,
    /// How far a position competes only with those whose blank is in the same cell, from 0 to 1. Without this the
    /// blank never crosses a solved region to fetch a stray tile, and large boards stall.
    roaming: f32,
}

impl Ranking {
    fn new(layout: &Layout, seed: u64) -> Self {
        let (grid, mut dice) = (layout.grid, crate::games::dice(seed));
        let cells = grid.cell_count();
        // These were tuned from 5x5, at 0, to 10x10, at 1.
        let largeness = ((cells as f32).sqrt() / 5.0 - 1.0).clamp(0.0, 1.0);
        let power = 1.5 + 0.4 * largeness + 0.2 * dice.f32();
        let places: Vec<[u8; 2]> =
            (0..cells).map(|cell| <[usize; 2]>::from(grid.row_col(cell)).map(|n| n as u8)).collect();
        let entry = |index: usize| {
            let (home, cell) = (places[index / cells], places[index % cells]);
            let cost: f32 = (0..2).map(|axis| f32::from(home[axis].abs_diff(cell[axis])).powf(power)).sum();
            ((UNIT * cost) as i32, dice.u64(..))
        };
        let entries = (0..cells * cells).map(entry).collect();
        let (pair_cost, roaming) = ((UNIT * (2.5 + 2.5 * largeness)) as i32, (0.4 + 0.7 * largeness).min(0.75));
        Self { cols: grid.cols(), cells, places, entries, pair_cost, roaming }
    }

    /// What the tile in `cell` adds by being in its home row (axis 0) or column (1) in the wrong order with others.
    #[inline]
    fn pairs(&self, homes: &[u8], blank_home: u8, home: u8, cell: usize, axis: usize) -> i32 {
        let (place, goal) = (self.places[cell], self.places[usize::from(home)]);
        if place[axis] != goal[axis] {
            return 0;
        }
        let (stride, length) = if axis == 0 { (1, self.cols) } else { (self.cols, self.cells / self.cols) };
        let (first, mut count) = (cell - stride * usize::from(place[1 - axis]), 0);
        for other_cell in (0..length).map(|along| first + along * stride) {
            let other = homes[other_cell];
            let is_rival =
                (self.places[usize::from(other)][axis] == goal[axis]) & (other != blank_home) & (other_cell != cell);
            count += i32::from(is_rival & ((other_cell < cell) != (other < home)));
        }
        count * self.pair_cost
    }
}

#[derive(Clone, Copy)]
struct Candidate {
    hash: u64,
    cost: i32,
    blank: u8,
    /// The parent's place in its layer, above two bits of direction and five of run length.
    link: u32,
}

fn unpack(link: u32) -> (usize, Direction, usize) {
    ((link >> 7) as usize, Direction::ALL[(link >> 5 & 3) as usize], (link & 31) as usize)
}

struct Beam<'a> {
    ranking: &'a Ranking,
    sources: Vec<[Option<u8>; 4]>,
    longest_run: u32,
    blank_home: u8,
    /// The positions of the current layer, end to end, each followed by its blank's cell.
    boards: Vec<u8>,
    layer: Vec<Candidate>,
}

impl<'a> Beam<'a> {
    fn new(layout: &Layout, ranking: &'a Ranking, metric: Metric) -> Self {
        let boards: Vec<u8> = layout.homes.iter().map(|&home| home as u8).chain([layout.blank as u8]).collect();
        let blank_home = layout.blank_home() as u8;
        let (distances, pairs) = layout.tiles().fold((0, 0), |(distances, pairs), (cell, home)| {
            let rivals: i32 = (0..2).map(|axis| ranking.pairs(&boards, blank_home, home as u8, cell, axis)).sum();
            (distances + ranking.entries[home * ranking.cells + cell].0, pairs + rivals)
        });
        let layer = vec![Candidate { hash: 1 << 63, blank: layout.blank as u8, cost: distances + pairs / 2, link: 0 }];
        let longest_run = if metric == Metric::Lines { 31 } else { 1 };
        Self { ranking, sources: layout.sources(), longest_run, blank_home, boards, layer }
    }

    /// Moves to the goal, or to the best position met if the beam stalls or gets no further in `most_steps`.
    fn run(mut self, mut width: usize, most_steps: usize, limits: Limits<'_>) -> Vec<Direction> {
        let patience = 40 + 2 * self.ranking.cells;
        let (mut links, mut candidates) = (Vec::<Vec<u32>>::new(), Vec::new());
        let mut seen = vec![0u32; (width * 16).clamp(1 << 14, 1 << 22).next_power_of_two()];
        let (mut least_cost, mut best_depth, mut best_place) = (self.layer[0].cost, 0, 0);
        while least_cost > 0 && links.len() < most_steps.min(best_depth + patience) && !limits.stop.is_requested() {
            if width > FIRST_WIDTH && limits.is_time_up() {
                width = (width / 2).max(FIRST_WIDTH);
            }
            self.expand(&mut candidates);
            self.advance(&candidates, width, &mut seen);
            links.push(self.layer.iter().map(|candidate| candidate.link).collect());
            let Some((place, best)) = self.layer.iter().enumerate().min_by_key(|(_, best)| best.cost) else { break };
            if best.cost < least_cost {
                (least_cost, best_depth, best_place) = (best.cost, links.len(), place);
            }
        }
        let mut moves = Vec::new();
        for layer in links[..best_depth].iter().rev() {
            let (parent, direction, run) = unpack(layer[best_place]);
            moves.extend(std::iter::repeat_n(direction, run));
            best_place = parent;
        }
        moves.reverse();
        moves
    }

    fn expand(&self, candidates: &mut Vec<Candidate>) {
        let ranking = self.ranking;
        candidates.clear();
        for ((place, parent), homes) in (0u32..).zip(&self.layer).zip(self.boards.chunks_exact(ranking.cells + 1)) {
            let (_, last, last_run) = unpack(parent.link);
            for direction in Direction::ALL {
                if last_run > 0 && (direction == last.opposite() || direction == last && self.longest_run > 1) {
                    continue;
                }
                let (axis, mut child, mut to) = (direction as usize / 2, *parent, usize::from(homes[ranking.cells]));
                // A slide changes no order along its own line and no other cell across it, so `homes` stays valid.
                for run in 1..=self.longest_run {
                    let Some(from) = self.sources[to][direction as usize].map(usize::from) else { break };
                    let home = homes[from];
                    let [before, after] =
                        [from, to].map(|cell| ranking.entries[usize::from(home) * ranking.cells + cell]);
                    let pairs = |cell| ranking.pairs(homes, self.blank_home, home, cell, axis);
                    child.cost += after.0 - before.0 + pairs(to) - pairs(from);
                    child.hash ^= before.1 ^ after.1;
                    candidates.push(Candidate {
                        blank: from as u8,
                        link: place << 7 | (direction as u32) << 5 | run,
                        ..child
                    });
                    to = from;
                }
            }
        }
    }

    /// Makes the next layer of about the `width` cheapest candidates, leaving out those seen lately.
    fn advance(&mut self, candidates: &[Candidate], width: usize, seen: &mut [u32]) {
        let mut floors = [i32::MAX / 2; 256];
        for candidate in candidates {
            let floor = &mut floors[usize::from(candidate.blank)];
            *floor = candidate.cost.min(*floor);
        }
        let least = floors.into_iter().min().unwrap_or(0);
        let floors = floors.map(|floor| least + (self.ranking.roaming * (floor - least) as f32) as i32);
        let excess = |candidate: &Candidate| (candidate.cost - floors[usize::from(candidate.blank)]).min(1023) as usize;
        let mut counts = [0; 1024];
        candidates.iter().for_each(|candidate| counts[excess(candidate)] += 1);
        let (mut limit, mut room_at_limit) = (0, width);
        while limit < 1023 && counts[limit] < room_at_limit {
            (limit, room_at_limit) = (limit + 1, room_at_limit - counts[limit]);
        }

        let size = self.ranking.cells + 1;
        let mut boards = Vec::with_capacity(width.min(candidates.len()) * size);
        self.layer.clear();
        for candidate in candidates {
            if excess(candidate) + usize::from(room_at_limit == 0) > limit {
                continue;
            }
            let check = (candidate.hash >> 32) as u32;
            if std::mem::replace(&mut seen[candidate.hash as usize & (seen.len() - 1)], check) == check {
                continue;
            }
            room_at_limit -= usize::from(excess(candidate) == limit);
            let ((parent, direction, run), start) = (unpack(candidate.link), boards.len());
            boards.extend_from_slice(&self.boards[parent * size..][..size]);
            let homes = &mut boards[start..];
            for _ in 0..run {
                let blank = homes[size - 1];
                homes[size - 1] = self.sources[usize::from(blank)][direction as usize].unwrap_or(blank);
                homes.swap(blank.into(), homes[size - 1].into());
            }
            self.layer.push(*candidate);
        }
        self.boards = boards;
    }
}
