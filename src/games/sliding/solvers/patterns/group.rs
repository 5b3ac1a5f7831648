//! One group of tiles, and how to read its distance from home out of its table.
//!
//! A move of one of its tiles takes a group exactly one nearer or further. Those two distances differ in their second
//! bit, so the table holds only that bit, and a distance follows from the one before.

use super::numbering::{self, Cells, Numbering};
use crate::games::sliding::layout::Layout;
use crate::grid::Grid;

/// No group is further from home than this.
const MAX_DISTANCE: u8 = 200;

pub(super) fn stored_bit(distance: u8) -> u64 {
    u64::from(distance >> 1 & 1)
}

/// Where a group's tiles stand.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    pub taken: Cells,
    pub order: u16,
}

/// One bit of a table.
#[derive(Clone, Copy)]
pub(super) struct TableBit<'a> {
    pub word: &'a u64,
    place: u8,
}

impl TableBit<'_> {
    #[inline(always)]
    fn bit(self) -> u64 {
        self.word >> (self.place % 64) & 1
    }

    /// Whether it is nearer home than a placement one move away, whose distance is known.
    #[inline(always)]
    pub fn is_nearer(self, known: u8) -> bool {
        self.bit() != stored_bit(known.wrapping_add(1))
    }
}

pub(super) struct Group {
    pub homes: Vec<usize>,
    pub numbering: Numbering,
    pub neighbours: Vec<Cells>,
    blank_home: usize,
}

impl Group {
    pub fn new(grid: Grid, homes: Vec<usize>, blank_home: usize) -> Self {
        let numbering = Numbering::new(grid, homes.len());
        Self { homes, numbering, neighbours: numbering::neighbours(grid), blank_home }
    }

    pub fn table_bytes(&self) -> u64 {
        (self.numbering.words() * size_of::<u64>()) as u64
    }

    /// The shape and order that it has when solved.
    pub fn goal(&self) -> (usize, usize) {
        let (taken, order) = numbering::placement(&self.homes);
        (self.numbering.shape(taken, self.blank_home), order.into())
    }

    #[inline(always)]
    pub fn moved(&self, before: Placement, from: usize, to: usize) -> Placement {
        // Sideways, a tile passes no other.
        let order = if from.abs_diff(to) == 1 {
            before.order
        } else {
            self.numbering.reordering(before.taken, from, to)[usize::from(before.order)]
        };
        Placement { taken: before.taken ^ 1 << from ^ 1 << to, order }
    }

    #[inline(always)]
    pub fn entry<'a>(&self, table: &'a [u64], placement: Placement, blank: usize) -> TableBit<'a> {
        let first = self.numbering.shape(placement.taken, blank) * self.numbering.words_per_shape();
        TableBit { word: &table[first + usize::from(placement.order / 64)], place: placement.order as u8 }
    }

    /// Its placement and distance. With no distance to follow from, this walks the group home and counts the moves.
    pub fn measure(&self, table: &[u64], layout: &Layout) -> (Placement, u8) {
        let cells: Vec<usize> = self.homes.iter().map(|&home| layout.cell_of(home)).collect();
        let (taken, order) = numbering::placement(&cells);
        let start = Placement { taken, order };

        // Any guess that is right modulo 4 tells nearer from further.
        let tiles = cells.iter().zip(&self.homes);
        let parity = tiles.map(|(&cell, &home)| layout.grid.distance(cell, home)).sum::<usize>() % 2;
        let guess = MAX_DISTANCE + 2 * self.entry(table, start, layout.blank).bit() as u8 + parity as u8;

        let goal = self.goal();
        let (mut placement, mut blank) = (start, layout.blank);
        for walked in 0..MAX_DISTANCE {
            let shape = self.numbering.shape(placement.taken, blank);
            let nearer = numbering::moves(self.numbering.shapes[shape], &self.neighbours)
                .map(|(from, to)| (self.moved(placement, from, to), from))
                .find(|&(next, blank)| self.entry(table, next, blank).is_nearer(guess - walked));
            match nearer {
                Some(nearer) if (shape, placement.order.into()) != goal => (placement, blank) = nearer,
                _ => return (start, walked),
            }
        }
        (start, 0)
    }
}
