//! Fits lattices to the finder's maps.

use std::f32::consts::TAU;

use super::finder::Maps;
use crate::grid::{Area, Grid, Lattice};
use crate::perception::statistics::EVEN;

/// A smaller region is noise.
const MIN_BLOCKS: usize = 9;
/// A line of blocks with less than this share of the fullest one's weight is a ragged edge, and not the grid.
const FULL_LINE: f32 = 0.4;
/// The network's pitch is tried this many steps up and down.
const PITCH_STEPS: i32 = 80;
/// Each step changes the pitch by this share.
const PITCH_STEP: f32 = 0.003;

/// A lattice for each region that is marked as a grid, the largest first.
pub(crate) fn lattices(maps: &Maps) -> Vec<Lattice> {
    let mut found: Vec<Lattice> = regions(maps).iter().filter_map(|region| lattice(maps, region)).collect();
    found.sort_by(|a, b| b.area.size().total_cmp(&a.area.size()));
    found
}

/// The connected groups of blocks that are inside a grid.
fn regions(maps: &Maps) -> Vec<Vec<[usize; 2]>> {
    let [width, height] = maps.size;
    let mut unclaimed: Vec<bool> = maps.blocks.iter().map(|block| block.inside > EVEN).collect();
    let mut claim = |[x, y]: [usize; 2]| x < width && y < height && std::mem::take(&mut unclaimed[y * width + x]);
    let mut regions = Vec::new();
    for seed in (0..width * height).map(|index| [index % width, index / width]) {
        let (mut region, mut next) = (Vec::from_iter(claim(seed).then_some(seed)), 0);
        while let Some(&[x, y]) = region.get(next) {
            let around = [[x.wrapping_sub(1), y], [x + 1, y], [x, y.wrapping_sub(1)], [x, y + 1]];
            region.extend(around.into_iter().filter(|&place| claim(place)));
            next += 1;
        }
        regions.extend((region.len() >= MIN_BLOCKS).then_some(region));
    }
    regions
}

/// Evenly spaced lines along one axis, in blocks.
struct Ruling {
    origin: f32,
    pitch: f32,
    coherence: f32,
    /// Where the region starts and ends.
    span: [f32; 2],
}

fn ruling(maps: &Maps, region: &[[usize; 2]], axis: usize) -> Ruling {
    let mut waves = vec![[0.0; 2]; maps.size[axis]];
    let mut weights = vec![0.0; maps.size[axis]];
    let mut log_pitch = 0.0;
    for place in region {
        let block = &maps.blocks[place[1] * maps.size[0] + place[0]];
        let wave = &mut waves[place[axis]];
        *wave = [0, 1].map(|part| wave[part] + block.inside * block.phase[axis][part]);
        weights[place[axis]] += block.inside;
        log_pitch += block.inside * block.pitch[axis].ln();
    }
    let (total, fullest) = (weights.iter().sum::<f32>(), weights.iter().copied().fold(0.0, f32::max));
    let is_full = |weight: &f32| *weight >= FULL_LINE * fullest;
    let span = [weights.iter().position(is_full).unwrap_or(0), weights.iter().rposition(is_full).unwrap_or(0) + 1];
    // The pitch that the network states is rough. The true one makes the phases of all blocks add up.
    let trials = (-PITCH_STEPS..=PITCH_STEPS).map(|step| {
        let pitch = (log_pitch / total + PITCH_STEP * step as f32).exp();
        let (real, imaginary) = (0..).zip(&waves).fold((0.0, 0.0), |(real, imaginary), (place, [cos, sin])| {
            let (turn_sin, turn_cos) = (TAU * (place as f32 + 0.5) / pitch).sin_cos();
            (real + cos * turn_cos + sin * turn_sin, imaginary + sin * turn_cos - cos * turn_sin)
        });
        let (origin, coherence) = (-f32::atan2(imaginary, real) * pitch / TAU, real.hypot(imaginary) / total);
        Ruling { origin, pitch, coherence, span: span.map(|edge| edge as f32) }
    });
    let unruled = Ruling { origin: 0.0, pitch: 1.0, coherence: 0.0, span: [0.0, 1.0] };
    trials.fold(unruled, |best, trial| if trial.coherence > best.coherence { trial } else { best })
}

impl Ruling {
    /// Where the run of whole cells that is nearest the region starts, and how many cells it has.
    fn cells(&self) -> (f32, usize) {
        let [first, last] = self.span.map(|edge| ((edge - self.origin) / self.pitch).round());
        (self.origin + first * self.pitch, ((last - first) as usize).max(2))
    }
}

fn lattice(maps: &Maps, region: &[[usize; 2]]) -> Option<Lattice> {
    let [across, down] = [0, 1].map(|axis| ruling(maps, region, axis));
    let ((left, cols), (top, rows)) = (across.cells(), down.cells());
    let area = maps.to_screen(Area::new(left, top, cols as f32 * across.pitch, rows as f32 * down.pitch));
    Some(Lattice { grid: Grid::new(rows, cols).ok()?, area })
}
