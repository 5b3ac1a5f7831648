//! Shortest solutions, by iterative-deepening A* on all cores.
//!
//! Each round allows more steps than the last. Its tree is cut into branches, which threads take in order. The answer
//! and the node count are those that one thread would give.

use std::ops::Range;
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicU64, AtomicUsize};

use rayon::prelude::*;

use super::bound::Bound;
use super::depth_first::{Tree, Walk};
use crate::Stop;
use crate::games::sliding::Metric;
use crate::games::sliding::layout::Layout;
use crate::grid::Direction;

/// Nothing longer can be proven.
const MAX_STEPS: usize = 250;
/// The tree is cut into branches where it is this many positions wide, so that threads share it evenly.
const WIDTH_AT_CUT: usize = 256;
/// Each branch starts from this many positions.
const BRANCH_WIDTH: usize = 8;

#[derive(PartialEq)]
enum BranchEnd {
    Solved(Vec<Direction>),
    Exhausted,
    GaveUp,
}

/// The solution, unless it takes more than `max_nodes` or a stop comes first, and the number of positions generated.
pub(super) fn search<B: Bound>(
    layout: &Layout,
    bound: &B,
    metric: Metric,
    max_nodes: u64,
    stop: &Stop,
) -> (Option<Vec<Direction>>, u64) {
    let tree = Tree::new(layout, bound, metric);
    let least = tree.least_steps();
    if least == 0 {
        return (Some(Vec::new()), 0);
    }
    // Every solution moves the same number of tiles modulo 2, and so does every bound here.
    let stride = if metric == Metric::Tiles { 2 } else { 1 };
    let mut nodes = 0;
    for allowed in (least..MAX_STEPS).step_by(stride) {
        for (end, branch_nodes) in round(tree.walk(allowed), max_nodes.saturating_sub(nodes), stop) {
            nodes += branch_nodes;
            match end {
                _ if nodes > max_nodes => return (None, max_nodes),
                BranchEnd::Solved(moves) => return (Some(moves), nodes),
                BranchEnd::GaveUp => return (None, nodes),
                BranchEnd::Exhausted => {}
            }
        }
    }
    (None, nodes)
}

/// How the top of the tree and each branch end, and their node counts, in order. Those after the first that settles
/// the round may be missing.
fn round<B: Bound>(mut top: Walk<'_, B>, max_nodes: u64, stop: &Stop) -> Vec<(BranchEnd, u64)> {
    let cut = top.spread(WIDTH_AT_CUT);
    if let Some(goal) = top.goal {
        return vec![(BranchEnd::Solved(top.trace(goal).1), top.nodes)];
    }
    let branches: Vec<_> =
        cut.clone().step_by(BRANCH_WIDTH).map(|first| first..cut.end.min(first + BRANCH_WIDTH)).collect();
    let next = AtomicUsize::new(0);
    let last_needed = AtomicUsize::new(usize::MAX);
    let spent = AtomicU64::new(0);
    let explore_next = || {
        // Read before a branch is taken, this counts only earlier branches.
        let nodes_left = max_nodes.saturating_sub(spent.load(SeqCst));
        let place = next.fetch_add(1, SeqCst);
        let is_needless = || place > last_needed.load(SeqCst);
        if is_needless() {
            return None;
        }
        let branch = branches.get(place)?;
        let (end, nodes) =
            explore(&top, branch.clone(), |nodes| nodes > nodes_left || is_needless() || stop.is_requested());
        spent.fetch_add(nodes, SeqCst);
        if end != BranchEnd::Exhausted {
            last_needed.fetch_min(place, SeqCst);
        }
        Some((place, end, nodes))
    };
    let threads = (0..rayon::current_num_threads().min(branches.len())).into_par_iter();
    let mut results: Vec<_> = threads.flat_map_iter(|_| std::iter::from_fn(explore_next)).collect();
    results.sort_unstable_by_key(|&(place, ..)| place);
    let ends = results.into_iter().map(|(_, end, nodes)| (end, nodes));
    [(BranchEnd::Exhausted, top.nodes)].into_iter().chain(ends).collect()
}

/// How a branch ends, and its node count. `should_give_up` is told the count after each batch.
fn explore<B: Bound>(
    top: &Walk<'_, B>,
    branch: Range<usize>,
    should_give_up: impl Fn(u64) -> bool,
) -> (BranchEnd, u64) {
    let mut walk = top.below(branch.clone());
    while !walk.is_over() {
        if should_give_up(walk.nodes) {
            return (BranchEnd::GaveUp, walk.nodes);
        }
        walk.advance();
    }
    let Some(goal) = walk.goal else { return (BranchEnd::Exhausted, walk.nodes) };
    let (start, later_moves) = walk.trace(goal);
    let (_, first_moves) = top.trace(branch.start + start);
    (BranchEnd::Solved([first_moves, later_moves].concat()), walk.nodes)
}
