//! The best move from every position of a board with up to nine cells: 181,440 on 3x3.

use std::collections::HashMap;

use crate::games::sliding::Metric;
use crate::games::sliding::layout::Layout;
use crate::grid::{Direction, Grid};

/// The largest board that gets a table of every position.
pub(super) const MAX_CELLS: usize = 9;

/// A table for each kind of puzzle met so far. Filling one takes a few milliseconds.
#[derive(Default)]
pub(super) struct Tables(HashMap<(Grid, usize, Metric), Vec<PackedStep>>);

/// A direction in the low two bits, and above them how many tiles go that way.
type PackedStep = u8;
/// Marks a position that the search has not reached.
const UNSEEN: PackedStep = 0;
/// Marks the goal.
const SOLVED: PackedStep = 1;

impl Tables {
    /// The layout must be solvable.
    pub fn solve(&mut self, layout: &Layout, metric: Metric) -> Vec<Direction> {
        let key = (layout.grid, layout.blank_home(), metric);
        let table = self.0.entry(key).or_insert_with(|| fill(layout, metric));
        let (mut layout, mut moves) = (layout.clone(), Vec::new());
        while let step @ 4.. = table[rank(layout.homes.iter().copied())] {
            let direction = Direction::ALL[usize::from(step & 3)];
            for _ in 0..step >> 2 {
                layout.slide(direction);
                moves.push(direction);
            }
        }
        moves
    }
}

/// Breadth first from the goal, noting for each new position the step that leads back.
fn fill(layout: &Layout, metric: Metric) -> Vec<PackedStep> {
    let (count, sources) = (layout.homes.len(), layout.sources());
    let longest_run = if metric == Metric::Lines { count as u8 } else { 1 };
    let mut table = vec![UNSEEN; (1..=count).product()];
    table[0] = SOLVED;
    let mut queue = vec![(std::array::from_fn::<u8, MAX_CELLS, _>(|cell| cell as u8), layout.blank_home() as u8)];
    let mut next = 0;
    while let Some(&start) = queue.get(next) {
        next += 1;
        for direction in Direction::ALL {
            let (mut homes, mut blank) = start;
            for run in 1..=longest_run {
                let Some(from) = sources[usize::from(blank)][direction as usize] else { break };
                homes.swap(blank.into(), from.into());
                blank = from;
                let entry = &mut table[rank(homes[..count].iter().map(|&home| home.into()))];
                if *entry == UNSEEN {
                    *entry = run << 2 | direction.opposite() as u8;
                    queue.push((homes, blank));
                }
            }
        }
    }
    table
}

/// A permutation's place in dictionary order.
pub(super) fn rank(homes: impl ExactSizeIterator<Item = u16>) -> usize {
    let (mut rank, mut used) = (0, 0u32);
    for (choices, home) in (1..=homes.len()).rev().zip(homes) {
        rank = rank * choices + usize::from(home) - (used & ((1 << home) - 1)).count_ones() as usize;
        used |= 1 << home;
    }
    rank
}
