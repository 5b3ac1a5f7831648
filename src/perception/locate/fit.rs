//! Fits lattices to the finder's maps.

use std::f32::consts::TAU;

use super::finder::Maps;
use crate::grid::{Area, Grid, Lattice};

/// A block is inside a grid above this chance.
const INSIDE: f32 = 0.5;
/// A smaller region is noise.
const LEAST_BLOCKS: usize = 9;
/// A line of blocks with less than this share of the fullest one's weight is a ragged edge, and not the grid.
const FULL_LINE: f32 = 0.4;
/// The stated pitch is tried this many steps up and down, each changing it by that share.
const PITCH_STEPS: i32 = 80;
const PITCH_STEP: f32 = 0.003;
/// The maps are blurred at a grid's edge, so this share of each side of a line of cells is not asked.
const BLURRED: f32 = 0.2;
/// Other extents whose support falls short of the best by more than this are not worth reading.
const PLAUSIBLE: f32 = 0.85;

/// A grid of tiles on the screen, and how its edges might lie.
pub(crate) struct Proposal {
    /// The blocks that are marked as inside it.
    pub area: Area,
    /// How well its blocks agree on where the cells fall, from 0 to 1.
    pub coherence: f32,
    /// The best supported first, each with how far its support falls short of the first's.
    pub lattices: Vec<(Lattice, f32)>,
}

impl Proposal {
    pub fn best(&self) -> Option<Lattice> {
        self.lattices.first().map(|(lattice, _)| *lattice)
    }
}

/// The grid that best matches an area of the screen.
pub(crate) fn proposal_at(maps: &Maps, area: Area) -> Option<Proposal> {
    proposals(maps).into_iter().max_by(|a, b| a.area.overlap(area).total_cmp(&b.area.overlap(area)))
}

/// The largest first.
pub(crate) fn proposals(maps: &Maps) -> Vec<Proposal> {
    let mut found: Vec<Proposal> = regions(maps).iter().map(|region| propose(maps, region)).collect();
    found.sort_by(|a, b| b.area.size().total_cmp(&a.area.size()));
    found
}

/// The connected groups of blocks that are inside a grid.
fn regions(maps: &Maps) -> Vec<Vec<[usize; 2]>> {
    let [width, height] = maps.size;
    let mut unclaimed: Vec<bool> = maps.blocks.iter().map(|block| block.inside > INSIDE).collect();
    let mut claim = |[x, y]: [usize; 2]| x < width && y < height && std::mem::take(&mut unclaimed[y * width + x]);
    let mut regions = Vec::new();
    for seed in (0..width * height).map(|index| [index % width, index / width]) {
        let (mut region, mut next) = (Vec::from_iter(claim(seed).then_some(seed)), 0);
        while let Some(&[x, y]) = region.get(next) {
            let around = [[x.wrapping_sub(1), y], [x + 1, y], [x, y.wrapping_sub(1)], [x, y + 1]];
            region.extend(around.into_iter().filter(|&place| claim(place)));
            next += 1;
        }
        regions.extend((region.len() >= LEAST_BLOCKS).then_some(region));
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

/// Runs of whole cells about as long as the region: start, count, and support.
fn extents(ruling: &Ruling, inside: impl Fn(f32, f32) -> f32) -> Vec<(f32, usize, f32)> {
    let line = |index: i32| ruling.origin + index as f32 * ruling.pitch;
    let [first, last] = ruling.span.map(|edge| ((edge - ruling.origin) / ruling.pitch).round() as i32);
    let runs = (first - 1..=first + 1).flat_map(|from| (last - 1..=last + 1).map(move |to| (from, to)));
    let supported = runs.filter(|(from, to)| (2..=Grid::MAX_SIDE as i32).contains(&(to - from))).map(|(from, to)| {
        let middle = |index| inside(line(index) + BLURRED * ruling.pitch, (1.0 - 2.0 * BLURRED) * ruling.pitch);
        let support = (from..to).map(|index| 2.0 * middle(index) - 1.0).sum();
        (line(from), (to - from) as usize, support)
    });
    supported.collect()
}

fn propose(maps: &Maps, region: &[[usize; 2]]) -> Proposal {
    let [across, down] = [0, 1].map(|axis| ruling(maps, region, axis));
    let blocks = Area::from([across.span[0], down.span[0], across.span[1], down.span[1]]);
    let inside = |strip: Area| maps.mean(maps.to_screen(strip), |block| block.inside);
    let rows = extents(&down, |top, height| inside(Area { top, height, ..blocks }));
    let mut lattices = Vec::new();
    for (left, cols, support) in extents(&across, |left, width| inside(Area { left, width, ..blocks })) {
        for &(top, rows, more_support) in &rows {
            let area = maps.to_screen(Area::new(left, top, cols as f32 * across.pitch, rows as f32 * down.pitch));
            lattices.extend(Grid::new(rows, cols).ok().map(|grid| (Lattice { grid, area }, support + more_support)));
        }
    }
    lattices.sort_by(|a, b| b.1.total_cmp(&a.1));
    let best = lattices.first().map_or(0.0, |(_, support)| *support);
    lattices.iter_mut().for_each(|(_, support)| *support = best - *support);
    lattices.retain(|(_, shortfall)| *shortfall < PLAUSIBLE);
    Proposal { area: maps.to_screen(blocks), coherence: across.coherence.min(down.coherence), lattices }
}
