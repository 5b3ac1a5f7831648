//! Numbers the placements of a group of tiles, in a way that is quick to follow from move to move.
//!
//! A placement is a *shape* and an *order*. The shape is the cells that the tiles take, and the region between them
//! that the blank is in. The order says which tile comes first, second and so on when the board is read like text.

use crate::games::sliding::solvers::table::rank;
use crate::grid::Grid;

/// A set of cells, one bit each.
pub(super) type Cells = u16;

/// A group has at most this many tiles, so that an order fits 16 bits.
const MAX_TILES: usize = 8;
/// Sixteen cells fall into at most eight regions.
const REGION_BITS: usize = 3;
/// An entry holds a region for each of 16 cells, and above them the number of its first shape.
const FIRST_SHAPE_SHIFT: usize = 16 * REGION_BITS;

/// How many bits each byte has set. Plain x86-64 has no instruction for that.
const ONES: [u8; 256] = {
    let mut ones = [0; 256];
    let mut byte = 0;
    while byte < ones.len() {
        ones[byte] = byte.count_ones() as u8;
        byte += 1;
    }
    ones
};

#[derive(Clone, Copy)]
pub(super) struct Shape {
    pub taken: Cells,
    pub region: Cells,
}

pub(super) struct Numbering {
    pub shapes: Vec<Shape>,
    /// For each set of taken cells: the region of each free cell, and above those the number of its first shape.
    regions: Vec<u64>,
    /// How many orders there are.
    orders: usize,
    /// By the place that a tile leaves in the order, the place that it takes, and the order before: the order after.
    reordered: Vec<u16>,
}

impl Numbering {
    pub fn new(grid: Grid, tiles: usize) -> Self {
        let all = ((1u32 << grid.cell_count()) - 1) as Cells;
        let neighbours = neighbours(grid);
        let mut shapes = Vec::new();
        let mut regions = vec![0; usize::from(all) + 1];
        for taken in (0..=all).filter(|taken| taken.count_ones() as usize == tiles) {
            let first = shapes.len();
            let mut entry = (first as u64) << FIRST_SHAPE_SHIFT;
            let mut free = all & !taken;
            while free != 0 {
                let region = first_region(free, &neighbours);
                entry |= each(region).map(|cell| ((shapes.len() - first) as u64) << (REGION_BITS * cell)).sum::<u64>();
                shapes.push(Shape { taken, region });
                free &= !region;
            }
            regions[usize::from(taken)] = entry;
        }
        let orders = (1..=tiles).product();
        Self { shapes, regions, orders, reordered: reorderings(tiles, orders) }
    }

    /// How many words hold one bit for each order of a shape.
    #[inline]
    pub fn words_per_shape(&self) -> usize {
        self.orders.div_ceil(64)
    }

    pub fn words(&self) -> usize {
        self.shapes.len() * self.words_per_shape()
    }

    pub fn placements(&self) -> u64 {
        (self.shapes.len() * self.orders) as u64
    }

    #[inline]
    pub fn shape(&self, taken: Cells, blank: usize) -> usize {
        let entry = self.regions[usize::from(taken)];
        let region = entry >> (REGION_BITS * blank) & ((1 << REGION_BITS) - 1);
        ((entry >> FIRST_SHAPE_SHIFT) + region) as usize
    }

    /// For each order, what it becomes when the tile in `from` moves to `to`.
    #[inline]
    pub fn reordering(&self, taken: Cells, from: usize, to: usize) -> &[u16] {
        let (leaves, takes) = places(taken, from, to);
        &self.reordered[(leaves * MAX_TILES + takes) * self.orders..][..self.orders]
    }
}

/// The taken cells and the order of tiles that stand in these cells.
pub(super) fn placement(cells_of_tiles: &[usize]) -> (Cells, u16) {
    let taken: Cells = cells_of_tiles.iter().map(|cell| 1 << cell).sum();
    let mut tiles: Vec<u16> = (0..cells_of_tiles.len() as u16).collect();
    tiles.sort_by_key(|&tile| cells_of_tiles[usize::from(tile)]);
    (taken, rank(tiles.into_iter()) as u16)
}

/// A moving tile's place in the order, before and after.
#[inline]
pub(super) fn places(taken: Cells, from: usize, to: usize) -> (usize, usize) {
    let others = taken ^ 1 << from;
    let before = |cell: usize| {
        let [low, high] = (others & ((1 << cell) - 1)).to_le_bytes();
        usize::from(ONES[usize::from(low)] + ONES[usize::from(high)])
    };
    (before(from), before(to))
}

/// Each move of a tile into the blank's region: from which cell, and to which.
pub(super) fn moves(shape: Shape, neighbours: &[Cells]) -> impl Iterator<Item = (usize, usize)> {
    each(shape.taken).flat_map(move |from| each(neighbours[from] & shape.region).map(move |to| (from, to)))
}

/// For each cell, those next to it.
pub(super) fn neighbours(grid: Grid) -> Vec<Cells> {
    let cells = || 0..grid.cell_count();
    cells()
        .map(|cell| cells().filter(|&other| grid.distance(cell, other) == 1).map(|other| 1 << other).sum::<Cells>())
        .collect()
}

/// The places of the bits that are set.
#[inline]
pub(super) fn each(bits: impl Into<u64>) -> impl Iterator<Item = usize> {
    let mut left = bits.into();
    std::iter::from_fn(move || {
        let place = (left != 0).then(|| left.trailing_zeros() as usize)?;
        left &= left - 1;
        Some(place)
    })
}

/// The free cells that are connected to the first of them.
fn first_region(free: Cells, neighbours: &[Cells]) -> Cells {
    let mut region = 0;
    let mut edge: Cells = 1 << free.trailing_zeros();
    while edge != 0 {
        region |= edge;
        edge = each(edge).fold(0, |around, cell| around | neighbours[cell]) & free & !region;
    }
    region
}

/// A tile gets to its new place by swapping with one neighbour after another, so each table follows from a nearer one.
fn reorderings(tiles: usize, orders: usize) -> Vec<u16> {
    let swaps: Vec<Vec<u16>> = (1..tiles).map(|second| swaps(tiles, second, orders)).collect();
    let mut table = vec![0; tiles * MAX_TILES * orders];
    for leaves in 0..tiles {
        let start = |takes: usize| (leaves * MAX_TILES + takes) * orders;
        for order in 0..orders {
            table[start(leaves) + order] = order as u16;
        }
        let later = (leaves + 1..tiles).map(|takes| (takes, takes - 1));
        let earlier = (0..leaves).rev().map(|takes| (takes, takes + 1));
        for (takes, nearer) in later.chain(earlier) {
            let swap = &swaps[takes.min(nearer)];
            for order in 0..orders {
                table[start(takes) + order] = swap[usize::from(table[start(nearer) + order])];
            }
        }
    }
    table
}

/// For each order, what it becomes when the tile in place `second` swaps with the one before.
fn swaps(tiles: usize, second: usize, orders: usize) -> Vec<u16> {
    // An order's digits count, for each place, the lower tiles after it. A swap changes just two of them.
    let second_unit: usize = (1..tiles - second).product();
    let first_unit = second_unit * (tiles - second);
    let swapped = |order: usize| {
        let first_digit = order / first_unit % (tiles - second + 1);
        let second_digit = order % first_unit / second_unit;
        let rest = order - first_digit * first_unit - second_digit * second_unit;
        if first_digit > second_digit {
            rest + second_digit * first_unit + (first_digit - 1) * second_unit
        } else {
            rest + (second_digit + 1) * first_unit + first_digit * second_unit
        }
    };
    (0..orders).map(|order| swapped(order) as u16).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(32))]

        #[test]
        fn an_order_that_is_followed_equals_one_that_is_counted(tiles in 1..=MAX_TILES, seed: u64) {
            let numbering = Numbering::new(Grid::FOUR, tiles);
            let mut cells: Vec<usize> = (0..16).collect();
            crate::games::seeded_rng(seed).shuffle(&mut cells);
            let (taken, order) = placement(&cells[..tiles]);
            let followed = numbering.reordering(taken, cells[0], cells[15])[usize::from(order)];
            cells.swap(0, 15);
            prop_assert_eq!(followed, placement(&cells[..tiles]).1);
        }
    }
}
