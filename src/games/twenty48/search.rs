//! Expectimax, deepened until a budget of positions is spent. No clock is read, so a seed fixes the game.

use std::time::Duration;

use rayon::prelude::*;

use super::node::{CHANCE_OF_FOUR, Node};
use crate::Stop;
use crate::grid::Direction;

/// The search stops deepening here, however much budget is left.
const MAX_DEPTH: u8 = 24;
/// Past this many positions in a lane, more lanes gain more from cores than they lose in shared positions.
const POSITIONS_PER_LANE: u64 = 200_000;
/// The most lanes that a search is split into.
const MAX_LANES: u64 = 8;
/// Fewer positions than this are searched sooner than threads can be woken.
const WORTH_SHARING: u64 = 4_000;
/// The move to be played matters most, so none is given up before this depth.
const FAIR_HEARING: u8 = 3;
/// Few enough to stay in the processor's cache.
const CACHED_VALUES: usize = 1 << 12;

/// Values the boards at the end of the search.
pub(super) trait Judge<N>: Sync {
    /// Roughly what one desktop core searches, which turns a time into a budget.
    const POSITIONS_PER_MS: u64;
    /// What each move made on the way is worth.
    const MOVE_REWARD: f32 = 0.0;
    /// How much depth a spawned 4 uses up. It is rare, so 2 saves work where values compare across depths.
    const DEPTH_OF_FOUR: u8 = 1;
    /// A move that falls short of the best by this share of its value is searched no deeper.
    const HOPELESS: f32 = f32::INFINITY;
    /// Whether a value costs more than looking it up in a small cache.
    const IS_COSTLY: bool = false;

    fn value(&self, after: N) -> f32;
    fn lost(&self, root: N) -> f32;
}

#[derive(Clone, Copy, Default)]
struct CacheEntry {
    key: u64,
    value: f32,
    search: u16,
    depth: u8,
}

/// A share of one move's spawns. It has a table of its own, so its result does not depend on other threads.
#[derive(Default)]
struct Lane {
    table: Vec<CacheEntry>,
    /// Keys and their boards' values, which hold from one search to the next.
    values: Vec<(u64, f32)>,
    search: u16,
    positions: u64,
}

struct Branch<N> {
    direction: Direction,
    after: N,
    value: f32,
}

pub(super) struct Search {
    think: Duration,
    lanes: Vec<Lane>,
    pub stop: Stop,
    /// How many positions all searches so far have visited.
    pub positions: u64,
    /// Each move's value in the last search, as deep as it was followed.
    pub values: [Option<f32>; 4],
}

impl Search {
    pub fn new(think: Duration) -> Self {
        Self { think, lanes: Vec::new(), stop: Stop::default(), positions: 0, values: [None; 4] }
    }

    pub fn best_move<N: Node, J: Judge<N>>(&mut self, root: N, judge: &J) -> Option<Direction> {
        self.best_move_with_effort(root, judge, root.danger())
    }

    /// `effort` is a multiple of the usual budget.
    pub fn best_move_with_effort<N: Node, J: Judge<N>>(
        &mut self,
        root: N,
        judge: &J,
        effort: f32,
    ) -> Option<Direction> {
        let budget = (self.think.as_secs_f64() * 1e3 * J::POSITIONS_PER_MS as f64) as u64;
        let lanes_each = (budget / POSITIONS_PER_LANE).clamp(1, MAX_LANES) as usize;
        self.lanes.resize_with(4 * lanes_each, Lane::default);
        let entries = (budget / 4 / lanes_each as u64).clamp(1 << 10, 1 << 18).next_power_of_two();
        self.lanes.iter_mut().for_each(|lane| lane.begin(entries as usize));
        let budget = (budget as f32 * effort) as u64;

        let mut branches = Direction::ALL.map(|direction| {
            let (after, _) = root.after(direction)?;
            Some(Branch { direction, after, value: judge.value(after) })
        });
        self.values = branches.each_ref().map(|branch| branch.as_ref().map(|branch| branch.value));
        let context = SearchContext { judge, lost: judge.lost(root), stop: &self.stop };
        let (mut spent, mut cost_each, mut growth) = (0, 1.0, 8.0);
        for depth in 1..=MAX_DEPTH {
            let open = branches.iter().flatten().count() as f32;
            let expected = (open * cost_each * growth) as u64;
            // Overshooting by half and stopping short by half even out over a game.
            if open < 2.0 || spent + expected / 2 > budget || self.stop.is_requested() {
                break;
            }
            let search_lane = |(index, lane): (usize, &mut Lane)| {
                branches[index / lanes_each].as_ref().map_or(0.0, |branch| {
                    let cells = branch.after.empty_cells().skip(index % lanes_each).step_by(lanes_each);
                    cells.map(|cell| lane.spawn_value(&context, branch.after, cell, depth)).sum()
                })
            };
            let sums: Vec<f32> = if expected < WORTH_SHARING {
                self.lanes.iter_mut().enumerate().map(search_lane).collect()
            } else {
                self.lanes.par_iter_mut().enumerate().map(search_lane).collect()
            };
            for (branch, sums) in branches.iter_mut().zip(sums.chunks(lanes_each)) {
                if let Some(branch) = branch {
                    branch.value = sums.iter().sum::<f32>() / branch.after.empty_cells().count() as f32;
                    self.values[branch.direction as usize] = Some(branch.value);
                }
            }
            let total: u64 = self.lanes.iter().map(|lane| lane.positions).sum();
            let cost = (total - spent) as f32 / open;
            (spent, cost_each, growth) = (total, cost, (cost / cost_each).max(2.0));
            if depth >= FAIR_HEARING {
                let best = branches.iter().flatten().map(|branch| branch.value).fold(f32::MIN, f32::max);
                for branch in &mut branches {
                    branch.take_if(|branch| is_hopeless(branch.value, best, J::HOPELESS));
                }
            }
        }
        self.positions += spent;
        branches.into_iter().flatten().max_by(|a, b| a.value.total_cmp(&b.value)).map(|branch| branch.direction)
    }
}

struct SearchContext<'a, J> {
    judge: &'a J,
    lost: f32,
    stop: &'a Stop,
}

impl Lane {
    fn begin(&mut self, entries: usize) {
        (self.search, self.positions) = (self.search.wrapping_add(1), 0);
        self.values.resize(CACHED_VALUES, (0, 0.0));
        if self.search == 0 || self.table.len() != entries {
            (self.table, self.search) = (vec![CacheEntry::default(); entries], 1);
        }
    }

    /// The expected value of a new tile in `cell`.
    fn spawn_value<N: Node, J: Judge<N>>(
        &mut self,
        context: &SearchContext<'_, J>,
        after: N,
        cell: usize,
        depth: u8,
    ) -> f32 {
        let two = self.move_value(context, after.with_tile(cell, 1), depth - 1);
        let four = self.move_value(context, after.with_tile(cell, 2), depth.saturating_sub(J::DEPTH_OF_FOUR));
        (1.0 - CHANCE_OF_FOUR) * two + CHANCE_OF_FOUR * four
    }

    #[inline]
    fn move_value<N: Node, J: Judge<N>>(&mut self, context: &SearchContext<'_, J>, board: N, depth: u8) -> f32 {
        let (mut best, mut moves) = (f32::MIN, [None; 4]);
        for direction in Direction::ALL {
            if let Some((after, _)) = board.after(direction) {
                self.positions += 1;
                let is_judged = depth == 0 || J::HOPELESS.is_finite();
                let at_a_glance = if is_judged { self.value(context.judge, after) } else { f32::MAX };
                (best, moves[direction as usize]) = (best.max(at_a_glance), Some((after, at_a_glance)));
            }
        }
        if depth > 0 {
            let hopeful = moves.into_iter().flatten().filter(|&(_, value)| !is_hopeless(value, best, J::HOPELESS));
            best = hopeful.map(|(after, _)| self.expectation(context, after, depth)).fold(f32::MIN, f32::max);
        }
        (J::MOVE_REWARD + best).max(context.lost)
    }

    #[inline]
    fn value<N: Node, J: Judge<N>>(&mut self, judge: &J, after: N) -> f32 {
        if !J::IS_COSTLY {
            return judge.value(after);
        }
        let cached = &mut self.values[slot(after.key(), CACHED_VALUES)];
        if cached.0 != after.key() {
            *cached = (after.key(), judge.value(after));
        }
        cached.1
    }

    fn expectation<N: Node, J: Judge<N>>(&mut self, context: &SearchContext<'_, J>, after: N, depth: u8) -> f32 {
        let key = after.key();
        let slot = slot(key, self.table.len());
        let entry = self.table[slot];
        if entry.key == key && entry.search == self.search && entry.depth >= depth || context.stop.is_requested() {
            return entry.value;
        }
        let (mut sum, mut count) = (0.0, 0.0);
        for cell in after.empty_cells() {
            (sum, count) = (sum + self.spawn_value(context, after, cell, depth), count + 1.0);
        }
        self.table[slot] = CacheEntry { key, value: sum / count, search: self.search, depth };
        sum / count
    }
}

/// `entries` is a power of two.
fn slot(key: u64, entries: usize) -> usize {
    ((key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 40) as usize & (entries - 1)
}

fn is_hopeless(value: f32, best: f32, share: f32) -> bool {
    best - value > share * best.abs()
}
