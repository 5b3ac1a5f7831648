//! What the evaluation sees of a position. Its cost is the sum of one learned weight for each feature that it has.
//!
//! The features are each tile's distance from home, pairs of tiles in each other's way, and how the ways home of
//! neighbouring tiles fit together. None names a cell, so the same weights serve any grid and any goal.

use std::collections::HashMap;
use std::sync::LazyLock;

/// Each step of a distance has its own weight up to this one, which also serves those beyond.
pub(super) const STEPS: usize = 12;
/// The first feature for the tiles' distances from home.
pub(super) const TILE_STEPS: usize = 0;
/// The first feature for the blank's distance from home.
pub(super) const BLANK_STEPS: usize = TILE_STEPS + STEPS;
/// Two tiles in their home row or column, in the wrong order.
pub(super) const CONFLICT: usize = BLANK_STEPS + STEPS;
/// The first feature for pairs of neighbours.
const FIRST_PAIR: usize = CONFLICT + 1;

/// A tile's *heading* is its way home in rows and columns, each cut off at this.
const REACH: i32 = 3;
/// How many values a heading has along one axis.
const SPAN: i32 = 2 * REACH + 1;
/// The heading that stands for the blank.
pub(super) const BLANK: u8 = (SPAN * SPAN) as u8;
/// The heading that stands for the outside of the board.
pub(super) const WALL: u8 = BLANK + 1;
/// How many headings there are in all.
pub(super) const HEADINGS: usize = WALL as usize + 1;

/// Where a cell's neighbours are, in rows and columns.
pub(super) const AROUND: [[i32; 2]; 8] = [[-1, -1], [-1, 0], [-1, 1], [0, -1], [0, 1], [1, -1], [1, 0], [1, 1]];

/// By the neighbour's place in [`AROUND`], a cell's heading and the neighbour's: the feature.
static PAIRS: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mut numbers = HashMap::new();
    let mut pairs = Vec::new();
    for offset in AROUND {
        for own in 0..=WALL {
            for other in 0..=WALL {
                let next = (FIRST_PAIR + numbers.len()) as u16;
                pairs.push(*numbers.entry(first_image(offset, own, other)).or_insert(next));
            }
        }
    }
    pairs
});

pub(super) fn count() -> usize {
    PAIRS.iter().max().map_or(0, |&last| usize::from(last) + 1)
}

pub(super) fn heading(way_home: [i32; 2]) -> u8 {
    let [rows, cols] = way_home.map(|steps| steps.clamp(-REACH, REACH) + REACH);
    (rows * SPAN + cols) as u8
}

pub(super) fn pair(side: usize, own: u8, other: u8) -> usize {
    PAIRS[(side * HEADINGS + usize::from(own)) * HEADINGS + usize::from(other)].into()
}

/// One feature for each step of a way home. `first` is [`TILE_STEPS`] or [`BLANK_STEPS`].
pub(super) fn steps(first: usize, way_home: [i32; 2]) -> impl Iterator<Item = usize> {
    way_home.into_iter().flat_map(|steps| 0..steps.unsigned_abs() as usize).map(move |step| first + step.min(STEPS - 1))
}

/// Pairs that are turned, mirrored or seen from the other cell share a weight.
fn first_image(offset: [i32; 2], own: u8, other: u8) -> Option<([i32; 2], u8, u8)> {
    let images = (0..8).flat_map(|symmetry| {
        let [rows, cols] = image(offset, symmetry);
        let [own, other] = [own, other].map(|heading| image_of_heading(heading, symmetry));
        [([rows, cols], own, other), ([-rows, -cols], other, own)]
    });
    images.min()
}

fn image([rows, cols]: [i32; 2], symmetry: u8) -> [i32; 2] {
    let rows = if symmetry & 1 == 0 { rows } else { -rows };
    let cols = if symmetry & 2 == 0 { cols } else { -cols };
    if symmetry & 4 == 0 { [rows, cols] } else { [cols, rows] }
}

fn image_of_heading(own: u8, symmetry: u8) -> u8 {
    if own >= BLANK {
        return own;
    }
    heading(image([i32::from(own) / SPAN - REACH, i32::from(own) % SPAN - REACH], symmetry))
}
