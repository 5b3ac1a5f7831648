//! Cuts a screen into smooth surfaces and the edges between them. Each lies within one other, like a letter on a
//! button on a dialog.

use std::ops::Range;

use image::{GrayImage, RgbImage};

use crate::grid::Area;

/// Edges are traced at each of these changes of colour: the first finds faint outlines, the last gets past grain.
pub(crate) const EDGE_CHANGES: [u8; 3] = [12, 28, 56];

/// A connected group of pixels that are all edge, or all smooth.
pub(crate) struct Region {
    pub is_edge: bool,
    /// The region that surrounds it. `None` if it reaches the top of the screen.
    pub parent: Option<usize>,
    pub children: Vec<usize>,
    pub area: Area,
    runs: Vec<Run>,
}

/// Pixels of one region that lie side by side.
struct Run {
    row: usize,
    columns: Range<usize>,
}

impl Run {
    fn area(&self) -> Area {
        Area::new(self.columns.start as f32, self.row as f32, self.columns.len() as f32, 1.0)
    }
}

impl Region {
    /// What interrupts the region's rows, from the top down. Each gap is one pixel high.
    pub fn gaps(&self) -> Vec<Area> {
        let mut runs: Vec<&Run> = self.runs.iter().collect();
        runs.sort_unstable_by_key(|run| (run.row, run.columns.start));
        let neighbours = runs.windows(2).filter(|pair| pair[0].row == pair[1].row);
        neighbours
            .map(|pair| Run { row: pair[0].row, columns: pair[0].columns.end..pair[1].columns.start }.area())
            .collect()
    }
}

/// An edge is where `changes` reach `min_change`. A parent comes before its children.
pub(crate) fn find(changes: &GrayImage, min_change: u8) -> Vec<Region> {
    let width = changes.width() as usize;
    let edges: Vec<bool> = changes.iter().map(|&change| change >= min_change).collect();
    let mut owners: Vec<Option<u32>> = vec![None; edges.len()];
    let mut regions: Vec<Region> = Vec::new();
    for seed in 0..edges.len() {
        if owners[seed].is_some() {
            continue;
        }
        let index = regions.len();
        let parent = seed.checked_sub(width).and_then(|above| owners[above]).map(|owner| owner as usize);
        let runs = fill(&edges, &mut owners, width, seed, index as u32);
        let area = runs.iter().map(Run::area).reduce(Area::union).unwrap_or_default();
        if let Some(parent) = parent {
            regions[parent].children.push(index);
        }
        regions.push(Region { is_edge: edges[seed], parent, children: Vec::new(), area, runs });
    }
    regions
}

/// For each pixel, the most that a channel changes within two pixels of it. It is 0 on the image's border.
pub(crate) fn changes(image: &RgbImage) -> GrayImage {
    let mut changes = GrayImage::new(image.width(), image.height());
    let width = image.width() as usize;
    if width < 3 {
        return changes;
    }
    let rows: Vec<&[u8]> = image.as_raw().chunks(3 * width).collect();
    let mut channels = vec![0u8; 3 * (width - 2)];
    for (rows, changes) in rows.windows(3).zip(changes.chunks_mut(width).skip(1)) {
        let [above, here, below] = [0, 1, 2].map(|row| &rows[row][3..]);
        let (left, right) = (rows[1], &rows[1][6..]);
        channels.fill(0);
        // A hairline has the same colour on both sides, so the pixel itself is compared too.
        for (one, other) in [(left, right), (above, below), (here, right), (here, below)] {
            for (change, (one, other)) in channels.iter_mut().zip(one.iter().zip(other)) {
                *change = one.abs_diff(*other).max(*change);
            }
        }
        for (change, [red, green, blue]) in changes[1..].iter_mut().zip(channels.as_chunks().0) {
            *change = *red.max(green).max(blue);
        }
    }
    changes
}

/// Gives `owner` every pixel that joins `seed`, which is the first of them. Returns its runs.
fn fill(edges: &[bool], owners: &mut [Option<u32>], width: usize, seed: usize, owner: u32) -> Vec<Run> {
    let mut runs = Vec::new();
    let mut pending = vec![seed];
    while let Some(place) = pending.pop() {
        if owners[place].is_some() {
            continue;
        }
        let row_start = place - place % width;
        let is_other = |other: &usize| edges[*other] != edges[seed];
        let start = (row_start..place).rfind(is_other).map_or(row_start, |other| other + 1);
        let end = (place..row_start + width).find(is_other).unwrap_or(row_start + width);
        owners[start..end].fill(Some(owner));
        runs.push(Run { row: place / width, columns: start - row_start..end - row_start });
        for first in [start.checked_sub(width), Some(start + width).filter(|&below| below < edges.len())] {
            let Some(first) = first else { continue };
            let starts_run = |other: &usize| !is_other(other) && (*other == first || is_other(&(other - 1)));
            pending.extend((first..first + end - start).filter(starts_run).filter(|&other| owners[other].is_none()));
        }
    }
    runs
}
