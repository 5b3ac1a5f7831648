//! A square board that draws no empty cells, found from the panel that its tiles lie on.

use std::ops::{Range, RangeInclusive};

use image::RgbImage;

use crate::grid::{Area, Grid, Lattice};
use crate::perception::grid_cells::GridCells;
use crate::perception::patch::Patch;

/// The screen is looked at with this many samples to a cell, and all lengths here are in samples.
const PITCH: f32 = 24.0;
/// A line is an edge if, in most of its parts, a colour channel changes across it by this much.
const CONTRAST: f32 = 4.0;
/// A line is tested for an edge in this many parts.
const PARTS: usize = 8;
/// Fewer tiles fix no pitch, and among more, their own sides look like the panel's.
const TILES: RangeInclusive<usize> = 2..=24;
/// How many edges are tried on each side.
const MAX_EDGES: usize = 8;
/// The widest margin between the panel's edge and its cells.
const MAX_MARGIN: usize = 10;
/// The fewest rows and columns that are tried.
const MIN_SIDE: usize = 3;
/// The width of a square board over its height.
const SQUARE: Range<f32> = 0.92..1.09;
/// The pitch that fits the panel over the pitch that was first found.
const SAME_PITCH: Range<f32> = 0.88..1.13;
/// Two fits that overlap by more than this are the same board.
const SAME_BOARD: f32 = 0.85;
/// The panel's edge lies at least this far from a number.
const EDGE_CLEARANCE: f32 = 0.35 * PITCH;
/// The panel's edge runs at least this far past the outer numbers.
const EDGE_REACH: f32 = 0.25 * PITCH;
/// An app may set its numbers off centre by this share of a cell.
const OFF_CENTRE: f32 = 0.15;
/// The numbers' offsets from their centres agree to within this share of a cell.
const SCATTER: f32 = 0.07;

/// The square board whose panel encloses the numbered tiles. `None` unless just one grid fits.
pub(crate) fn around(image: &RgbImage, grid_cells: &GridCells, largest_side: usize) -> Option<Lattice> {
    // Its cells are square, whatever the finder made of so few tiles.
    let pitch = grid_cells.lattice.cell(0).size().sqrt();
    let reach = largest_side as f32 - 1.0;
    let window =
        grid_cells.lattice.area.grown(reach * pitch, reach * pitch).intersection(Area::of_size(image.dimensions()));
    let size = [window.width / pitch, window.height / pitch].map(|cells| (cells * PITCH).round().max(4.0));
    let samples = Area::new(0.0, 0.0, size[0], size[1]);
    let numbers: Vec<(f32, f32)> = (grid_cells.lattice.cells().zip(grid_cells.faces()))
        .filter(|(_, cell)| cell.is_sure_number())
        .map(|(area, cell)| cell.spot.text_in(area).mapped(window, samples).centre())
        .collect();
    if !TILES.contains(&numbers.len()) {
        return None;
    }
    let patch = Patch::cut(image, window, (size[0] as usize, size[1] as usize));
    let (xs, ys) = numbers.into_iter().unzip();
    let [x, y] = [(xs, false), (ys, true)].map(|(numbers, is_down)| Axis { patch: &patch, is_down, numbers });

    let (mut boards, heights) = (Vec::new(), y.spans(&x));
    for width in x.spans(&y) {
        for height in heights.iter().filter(|height| x.is_closed(&width, height) && y.is_closed(height, &width)) {
            for side in MIN_SIDE..=largest_side {
                if let Some([left, right]) = x.cells_within(&width, height, side)
                    && let Some([top, bottom]) = y.cells_within(height, &width, side)
                    && SQUARE.contains(&((right - left) / (bottom - top)))
                    && !(x.is_screen(&width) && y.is_screen(height))
                {
                    let area = Area::from([left, top, right, bottom]).mapped(samples, window);
                    boards.push(Lattice { grid: Grid::new(side, side).ok()?, area });
                }
            }
        }
    }
    let first = *boards.first()?;
    boards.iter().all(|other| other.grid == first.grid && other.area.overlap(first.area) > SAME_BOARD).then_some(first)
}

/// The samples as seen along one axis.
struct Axis<'a> {
    patch: &'a Patch,
    is_down: bool,
    /// Where the tiles' numbers are centred.
    numbers: Vec<f32>,
}

impl Axis<'_> {
    fn length(&self) -> usize {
        if self.is_down { self.patch.height } else { self.patch.width }
    }

    /// From `room` before the first number to `room` after the last.
    fn tiled(&self, room: f32) -> Range<usize> {
        let first = self.numbers.iter().copied().fold(f32::MAX, f32::min);
        let last = self.numbers.iter().copied().fold(0.0, f32::max);
        (first - room) as usize..((last + room) as usize).min(self.length())
    }

    fn is_screen(&self, span: &Range<usize>) -> bool {
        *span == (0..self.length())
    }

    /// How much the colour changes at `place` in each part of `line`, least first. The screen's end is sharpest.
    fn changes(&self, place: usize, line: &Range<usize>) -> [f32; PARTS] {
        if place == 0 || place >= self.length() {
            return [f32::MAX; PARTS];
        }
        let colour = |place: usize, along: usize| {
            let (x, y) = if self.is_down { (along, place) } else { (place, along) };
            self.patch.pixels[y * self.patch.width + x]
        };
        let mut changes: [f32; PARTS] = std::array::from_fn(|part| {
            let [from, to] = [part, part + 1].map(|part| line.start + part * line.len() / PARTS);
            let after = (place + 1).min(self.length() - 1);
            let change = |channel: usize| -> f32 {
                (from..to).map(|along| colour(after, along)[channel] - colour(place - 1, along)[channel]).sum()
            };
            (0..3).map(|channel| change(channel).abs()).fold(0.0, f32::max) / (to - from).max(1) as f32
        });
        changes.sort_by(f32::total_cmp);
        changes
    }

    /// Every pairing of an edge before the tiles with one after them.
    fn spans(&self, other: &Self) -> Vec<Range<usize>> {
        let (inner, line) = (self.tiled(EDGE_CLEARANCE), other.tiled(EDGE_REACH));
        let contrasts: Vec<f32> = (0..=self.length()).map(|place| self.changes(place, &line)[PARTS / 4]).collect();
        let is_peak = |&place: &usize| {
            let near = &contrasts[place.saturating_sub(1)..(place + 2).min(contrasts.len())];
            contrasts[place] >= near.iter().copied().fold(CONTRAST, f32::max)
        };
        let ends: Vec<usize> = (inner.end..=self.length()).filter(is_peak).take(MAX_EDGES).collect();
        let starts = (0..=inner.start.min(self.length())).rev().filter(is_peak).take(MAX_EDGES);
        starts.flat_map(|start| ends.iter().map(move |&end| start..end)).collect()
    }

    /// No part may be missing, or the sides of a few tiles in a line would do.
    fn is_unbroken(&self, place: usize, line: &Range<usize>) -> bool {
        let changes = self.changes(place, line);
        changes[0] >= CONTRAST / 2.0 && changes[PARTS / 4] >= CONTRAST
    }

    fn is_closed(&self, span: &Range<usize>, line: &Range<usize>) -> bool {
        self.is_unbroken(span.start, line) && self.is_unbroken(span.end, line)
    }

    /// Where `count` cells start and end within a panel, if that puts every number in the middle of one.
    fn cells_within(&self, panel: &Range<usize>, line: &Range<usize>, count: usize) -> Option<[f32; 2]> {
        let misfit = |[start, end]: [f32; 2]| {
            let pitch = (end - start) / count as f32;
            let offsets = self.numbers.iter().map(|number| ((number - start) / pitch).rem_euclid(1.0) - 0.5);
            let (least, most) = offsets.fold((1.0f32, -1.0f32), |(least, most), at| (least.min(at), most.max(at)));
            let fits = SAME_PITCH.contains(&(pitch / PITCH)) && most - least < SCATTER && most.max(-least) < OFF_CENTRE;
            fits.then_some(most - least + most.max(-least))
        };
        let within = (0..=MAX_MARGIN).map(|margin| [(panel.start + margin) as f32, panel.end as f32 - margin as f32]);
        let (_, [start, end]) =
            within.filter_map(|cells| Some((misfit(cells)?, cells))).min_by(|a, b| a.0.total_cmp(&b.0))?;
        // A line right across is a drawn cell's border or the panel's true edge, and then this is not the panel.
        let mut inside = (start + 0.5 * PITCH) as usize..(end - 0.5 * PITCH) as usize;
        (!inside.any(|place| self.is_unbroken(place, line))).then_some([start, end])
    }
}
