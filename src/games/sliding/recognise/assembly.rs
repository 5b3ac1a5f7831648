//! Puts pieces together: a beam search that fills the places row by row.

use crate::grid::Grid;
use crate::perception::median;
use crate::perception::picture::{Placings, Seam, Seams};

/// How many partial arrangements are kept at each place.
const BEAM: usize = 1000;
/// What a piece's match with the finished picture counts for, beside one seam.
const PLACING_WEIGHT: f32 = 3.0;

/// The cell whose piece goes in each place.
#[derive(Clone)]
pub(super) struct Arrangement {
    pub cells: Vec<usize>,
    pub cost: f32,
    used: u64,
}

pub(super) struct Assembly<'a> {
    pub grid: Grid,
    pub seams: &'a Seams,
    pub placings: Option<&'a Placings>,
}

impl Assembly<'_> {
    /// The cheapest arrangements that put the cell `blank` in the place `hole`. There are at most 64 cells.
    pub fn search(&self, blank: usize, hole: usize) -> Vec<Arrangement> {
        let count = self.grid.cell_count();
        let mut beam = vec![Arrangement { cells: Vec::new(), cost: 0.0, used: 0 }];
        for place in 0..count {
            let mut steps: Vec<(f32, usize, usize)> = Vec::new();
            for (index, partial) in beam.iter().enumerate() {
                let cells =
                    (0..count).filter(|&cell| partial.used >> cell & 1 == 0 && (cell == blank) == (place == hole));
                steps.extend(cells.map(|cell| (partial.cost + self.cost(&partial.cells, cell, blank), index, cell)));
            }
            if steps.len() > BEAM {
                steps.select_nth_unstable_by(BEAM, |a, b| a.0.total_cmp(&b.0));
                steps.truncate(BEAM);
            }
            let extended = |(cost, index, cell): (f32, usize, usize)| {
                let Arrangement { cells, used, .. } = &beam[index];
                Arrangement { cells: [cells, &[cell][..]].concat(), cost, used: used | 1 << cell }
            };
            beam = steps.into_iter().map(extended).collect();
        }
        beam
    }

    /// How much better than chance the usual seam between two pieces fits.
    pub fn usual_fit(&self, cells: &[usize], blank: usize) -> f32 {
        let seams = (0..cells.len()).flat_map(|place| self.new_seams(&cells[..place], cells[place], blank));
        -median(seams.flatten().map(|seam| seam.fit))
    }

    fn cost(&self, placed: &[usize], cell: usize, blank: usize) -> f32 {
        let placing = match self.placings {
            Some(Placings(errors)) if cell != blank => errors[cell][placed.len()],
            _ => 0.0,
        };
        PLACING_WEIGHT * placing
            + self.new_seams(placed, cell, blank).into_iter().flatten().map(|seam| seam.cost).sum::<f32>()
    }

    /// Those to the left of the next place, and above it.
    fn new_seams(&self, placed: &[usize], cell: usize, blank: usize) -> [Option<Seam>; 2] {
        let cols = self.grid.cols();
        let left = if placed.len().is_multiple_of(cols) { None } else { placed.last() };
        let above = placed.len().checked_sub(cols).map(|place| &placed[place]);
        let seam = |seams: &[Vec<Seam>], other: Option<&usize>| {
            other.filter(|&&other| other != blank && cell != blank).map(|&other| seams[other][cell])
        };
        [seam(&self.seams.across, left), seam(&self.seams.down, above)]
    }
}
