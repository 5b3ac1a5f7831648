//! Fills the table of one group, breadth first from the goal.

use rayon::prelude::*;

use super::group::{Group, stored_bit};
use super::numbering::{self, Cells, Numbering, Shape};
use crate::Stop;

/// Besides the table, building holds this many sets of its size.
pub(super) const WORKING_SETS: u64 = 3;

/// `advance` is told of each batch of placements done. False if stopped.
pub(super) fn fill(group: &Group, table: &mut [u64], stop: &Stop, advance: &dyn Fn(u64)) -> bool {
    let numbering = &group.numbering;
    let words = numbering.words_per_shape();
    let mut seen = vec![0u64; table.len()];
    let mut frontier = Frontier::empty(numbering);
    let mut next = Frontier::empty(numbering);

    let (shape, order) = group.goal();
    seen[shape * words + order / 64] = 1 << (order % 64);
    frontier.orders[shape * words + order / 64] = 1 << (order % 64);
    frontier.counts[shape] = 1;
    for depth in 1.. {
        let found: u64 = frontier.counts.iter().sum();
        if found == 0 || stop.is_requested() {
            return found == 0;
        }
        advance(found);
        // Each shape gathers from those one move away, so no two threads write to the same place.
        let sets = (next.orders.par_chunks_mut(words), seen.par_chunks_mut(words), table.par_chunks_mut(words));
        (&numbering.shapes, &mut next.counts, sets).into_par_iter().for_each(|(&shape, count, (new, seen, table))| {
            if std::mem::take(count) > 0 {
                new.fill(0);
            }
            if !frontier.gather(numbering, &group.neighbours, shape, new) {
                return;
            }
            for ((new, seen), stored) in new.iter_mut().zip(seen).zip(table) {
                *new &= !*seen;
                *seen |= *new;
                *stored |= *new * stored_bit(depth);
                *count += u64::from(new.count_ones());
            }
        });
        std::mem::swap(&mut frontier, &mut next);
    }
    true
}

/// The placements at one distance from the goal.
struct Frontier {
    /// For each shape, one bit for each order.
    orders: Vec<u64>,
    /// For each shape, how many of those are set.
    counts: Vec<u64>,
}

impl Frontier {
    fn empty(numbering: &Numbering) -> Self {
        Self { orders: vec![0; numbering.words()], counts: vec![0; numbering.shapes.len()] }
    }

    /// Marks the orders of `shape` that are one move from the frontier. False if there is none.
    fn gather(&self, numbering: &Numbering, neighbours: &[Cells], shape: Shape, marked: &mut [u64]) -> bool {
        let mut has_any = false;
        for (from, to) in numbering::moves(shape, neighbours) {
            let taken = shape.taken ^ 1 << from ^ 1 << to;
            let source = numbering.shape(taken, from);
            if self.counts[source] == 0 {
                continue;
            }
            has_any = true;
            let orders = &self.orders[source * marked.len()..][..marked.len()];
            let (leaves, takes) = numbering::places(taken, to, from);
            if leaves == takes {
                marked.iter_mut().zip(orders).for_each(|(marked, orders)| *marked |= orders);
                continue;
            }
            for (&word, reordering) in orders.iter().zip(numbering.reordering(taken, to, from).chunks(64)) {
                for order in numbering::each(word).map(|bit| usize::from(reordering[bit])) {
                    marked[order / 64] |= 1 << (order % 64);
                }
            }
        }
        has_any
    }
}
