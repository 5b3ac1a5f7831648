//! The exact edges of a grid's tiles, from the lines that run straight across it.
//!
//! The finder is right to a few percent of a cell. That will do for reading a number, but not for matching pictures.

use std::ops::Range;

use image::RgbImage;

use crate::grid::{Area, Lattice};
use crate::perception::statistics::median;

/// Edges are sought within this share of a cell of where the finder put them.
const REACH: f32 = 0.22;
/// A number in a corner is about this share of a cell off its middle.
const CORNER_SHIFT: f32 = 0.28;
/// A lattice that is shifted so far must have edges this many times as clear.
const CLEARER: f32 = 1.5;
/// The pitch is tried within this share of the finder's, in steps that move the last edge by half a pixel.
const PITCH_REACH: f32 = 0.12;
/// The widest gap between tiles, as a share of a cell.
const MAX_GAP: f32 = 0.35;
/// Edges closer than this many pixels are one.
const MIN_GAP: usize = 3;
/// A change of colour counts for no more than this, so that a line must be long and not only strong.
const FULL_CHANGE: u8 = 48;
/// This many lines of pixels are sampled across the board.
const LINES: f32 = 160.0;
/// An edge changes colour at least this many times as much as is usual near it.
const EDGE_OVER_USUAL: f32 = 1.25;
/// The usual change of colour is measured within this many pixels.
const NEIGHBOURHOOD: usize = 8;
/// Added to the usual change, so that noise on a flat screen makes no edge.
const MIN_EDGE: f32 = 1.0;
/// An edge at the board's side counts for this much, since it may be the panel's.
const OUTER_EDGE: f32 = 0.5;
/// Over all gaps, the fainter side is at least this share as clear as the other.
const BOTH_SIDES: f32 = 0.5;
/// In any one gap, the fainter side is at least this share as clear as the other.
const FAINTER_SIDE: f32 = 0.1;
/// A tile's frame or shadow reaches no further in than this share of it.
const MAX_FRAME: f32 = 0.06;
/// Smoothing blurs an edge over this many pixels.
const BLUR: f32 = 1.0;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    pub lattice: Lattice,
    /// The part of the first cell that shows its tile's own face. The others follow at the lattice's pitch.
    inside: Area,
    /// How clear the weakest kind of edge is. It is 0 if one was not found.
    pub strength: f32,
}

impl Tiling {
    pub fn fit(image: &RgbImage, rough: Lattice) -> Self {
        let [across, down] = [false, true].map(|is_down| EdgeStrengths::of(image, rough, is_down).fit());
        let area = Area::from([across.cells.start, down.cells.start, across.cells.end, down.cells.end]);
        let inside = Area::from([across.inside.start, down.inside.start, across.inside.end, down.inside.end]);
        Self { lattice: Lattice { area, ..rough }, inside, strength: across.strength.min(down.strength) }
    }

    /// The tiles that have these cells' middles on them. The finder may centre its cells on numbers in tiles' corners.
    pub fn under(image: &RgbImage, cells: Lattice) -> Self {
        let (across, down) = cells.pitch();
        let shifted = |(x, y): (f32, f32)| {
            let area = cells.area.shifted(x * CORNER_SHIFT * across, y * CORNER_SHIFT * down);
            Self::fit(image, Lattice { area, ..cells })
        };
        let in_place = Self::fit(image, cells);
        let corners = [(1.0, 1.0), (-1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)].map(shifted);
        let clearest = corners.into_iter().max_by(|a, b| a.strength.total_cmp(&b.strength));
        clearest.filter(|tiling| tiling.strength > CLEARER * in_place.strength).unwrap_or(in_place)
    }

    /// Where the tiles have no edges to fit, the finder's lattice must do.
    pub fn lattice_or(&self, rough: Lattice) -> Lattice {
        if self.strength > 0.0 { self.lattice } else { rough }
    }

    pub fn inside(&self, cell: usize) -> Area {
        let (first, this) = (self.lattice.cell(0), self.lattice.cell(cell));
        self.inside.shifted(this.left - first.left, this.top - first.top)
    }
}

/// The fit along one axis, in pixels.
struct Fit {
    cells: Range<f32>,
    inside: Range<f32>,
    strength: f32,
}

/// How much more than usual the colour changes between each line of pixels and the one before.
struct EdgeStrengths {
    excess: Vec<f32>,
    start: f32,
    pitch: f32,
    count: usize,
}

impl EdgeStrengths {
    fn of(image: &RgbImage, rough: Lattice, is_down: bool) -> Self {
        let seen = rough.area.intersection(Area::of_size(image.dimensions()));
        let (length, from, span) =
            if is_down { (image.height(), seen.left, seen.width) } else { (image.width(), seen.top, seen.height) };
        let (start, pitch, count) = if is_down {
            (rough.area.top, rough.pitch().1, rough.grid.rows())
        } else {
            (rough.area.left, rough.pitch().0, rough.grid.cols())
        };
        let lines: Vec<u32> = (0..LINES as u32).map(|line| (from + span * line as f32 / LINES) as u32).collect();
        let pixel = |along: u32, line: u32| {
            if is_down { image.get_pixel_checked(line, along) } else { image.get_pixel_checked(along, line) }
        };
        let change = |along: u32| {
            let on_line = |&line: &u32| {
                let (before, here) = (pixel(along.checked_sub(1)?, line)?, pixel(along, line)?);
                (0..3)
                    .map(|channel| f32::from(before[channel].abs_diff(here[channel]).min(FULL_CHANGE)))
                    .reduce(f32::max)
            };
            lines.iter().filter_map(on_line).sum::<f32>() / LINES
        };
        let near = start - pitch..start + (count + 1) as f32 * pitch;
        let changes: Vec<f32> =
            (0..length).map(|along| if near.contains(&(along as f32)) { change(along) } else { 0.0 }).collect();
        let excess = |place: usize| {
            let around = &changes[place.saturating_sub(NEIGHBOURHOOD)..changes.len().min(place + NEIGHBOURHOOD + 1)];
            (changes[place] - EDGE_OVER_USUAL * median(around.iter().copied()) - MIN_EDGE).max(0.0)
        };
        let excess = (0..changes.len()).map(excess).collect();
        Self { excess, start, pitch, count }
    }

    /// An edge may fall on either side of a pixel, so its neighbours count a little less.
    fn at(&self, place: f32) -> f32 {
        let excess = |offset: isize| {
            (place.round() as usize)
                .checked_add_signed(offset)
                .and_then(|at| self.excess.get(at))
                .map_or(0.0, |&excess| excess)
        };
        if place < 0.0 { 0.0 } else { excess(0).max(0.7 * excess(-1).max(excess(1))) }
    }

    /// The roots favour an edge on every tile over a strong one on a few. `outer` is the one at the board's side.
    fn comb(&self, first: f32, pitch: f32, outer: usize) -> f32 {
        let weight = |index: usize| if index == outer { OUTER_EDGE } else { 1.0 };
        (0..self.count).map(|index| weight(index) * self.at(first + index as f32 * pitch).sqrt()).sum()
    }

    fn fit(&self) -> Fit {
        let reach = (REACH * self.pitch) as usize;
        let pitch_steps = (2.0 * PITCH_REACH * self.pitch) as i32 * self.count as i32 / 2;
        let mut best = (0.0, self.start, self.pitch, self.pitch);
        for step in -pitch_steps..=pitch_steps {
            let pitch = self.pitch + step as f32 / self.count as f32;
            // The middle of the board stays where the finder put it.
            let start = (self.start + self.count as f32 * (self.pitch - pitch) / 2.0).round();
            let firsts = || (0..=2 * reach).map(|offset| start + offset as f32 - reach as f32);
            let [lefts, rights] = [(0.0, 0), (pitch, self.count - 1)].map(|(shift, outer)| {
                firsts().map(|first| self.comb(first + shift, pitch, outer)).collect::<Vec<f32>>()
            });
            for (index, left) in firsts().enumerate().filter(|&(index, _)| lefts[index] > 0.0) {
                let touching = lefts[index] + OUTER_EDGE * self.at(left + self.count as f32 * pitch).sqrt();
                let gaps = (MIN_GAP..=index.min((MAX_GAP * pitch) as usize))
                    .filter(|gap| {
                        rights[index - gap] > BOTH_SIDES * lefts[index]
                            && lefts[index] > BOTH_SIDES * rights[index - gap]
                    })
                    .map(|gap| (lefts[index] + rights[index - gap], gap))
                    .filter(|&(score, gap)| score > best.0 && self.has_gaps(left, pitch, gap as f32));
                let (score, gap) = gaps.fold((touching, 0), |best, next| if next.0 > best.0 { next } else { best });
                if score > best.0 {
                    best = (score, left, pitch, pitch - gap as f32);
                }
            }
        }
        let (_, left, pitch, tile) = best;
        let start = left - (pitch - tile) / 2.0;
        let inside = left + self.frame(left, pitch, 1.0)..left + tile - self.frame(left + tile, pitch, -1.0);
        let strength = (1..self.count).map(|index| {
            let edge = left + index as f32 * pitch;
            self.at(edge).max(self.at(edge - pitch + tile))
        });
        Fit { cells: start..start + self.count as f32 * pitch, inside, strength: strength.fold(f32::MAX, f32::min) }
    }

    /// Whether most lines between tiles have both sides. A panel's edges and the seams of touching tiles can pass for
    /// wider tiles with gaps, but each such gap has only one.
    fn has_gaps(&self, left: f32, pitch: f32, gap: f32) -> bool {
        let has_both_sides = |index: &usize| {
            let [near, far] = [gap, 0.0].map(|before| self.at(left + *index as f32 * pitch - before));
            near.min(far) > FAINTER_SIDE * near.max(far)
        };
        2 * (1..self.count).filter(has_both_sides).count() > self.count - 1
    }

    /// How far in from these edges the last line lies that most tiles have.
    fn frame(&self, edge: f32, pitch: f32, inwards: f32) -> f32 {
        let has_line = |depth: &usize| {
            let places = (0..self.count).map(|index| edge + index as f32 * pitch + inwards * *depth as f32);
            2 * places
                .filter(|&place| self.excess.get(place.round() as usize).is_some_and(|&excess| excess > 0.0))
                .count()
                > self.count
        };
        (0..(MAX_FRAME * pitch) as usize).rfind(has_line).unwrap_or(0) as f32 + BLUR
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;

    #[test]
    fn touching_tiles_are_fitted_inside_their_panel_even_from_their_corners() {
        let image = RgbImage::from_fn(1080, 1080, |x, y| {
            let within = |range: Range<u32>| range.contains(&x) && range.contains(&y);
            match (within(42..1038), within(28..1052)) {
                (true, _) => [150 + 25 * (((x - 42) / 332 + (y - 42) / 332) % 2) as u8; 3].into(),
                (false, true) => [175; 3].into(),
                (false, false) => [20; 3].into(),
            }
        });
        let rough = Lattice { grid: Grid::THREE, area: Area::new(24.0, 30.0, 1030.0, 1015.0) };
        let on_corners = Lattice { area: Area::new(-75.0, -75.0, 996.0, 996.0), ..rough };
        for tiling in [Tiling::fit(&image, rough), Tiling::under(&image, on_corners)] {
            let edges: [f32; 4] = tiling.lattice.area.into();
            let true_edges = [42.0, 42.0, 1038.0, 1038.0];
            assert!(edges.iter().zip(true_edges).all(|(found, wanted)| (found - wanted).abs() <= 2.0), "{edges:?}");
        }
    }
}
