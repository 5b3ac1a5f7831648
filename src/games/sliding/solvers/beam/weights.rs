//! The learned weights: a set for each metric and family of grids, and in it a row for each stage of a solution.

use super::features;
use crate::games::sliding::Metric;
use crate::grid::Grid;

/// Little-endian 16-bit numbers: the sets by metric and then by family.
const BUILT_IN: &[u8] = include_bytes!("../../../../../models/sliding.weights");

/// Each stage of a solution has its own weights.
pub(super) const STAGES: usize = 8;
/// The most cells of a small grid.
const SMALL_CELLS: usize = 20;
/// The most cells of a medium grid.
const MEDIUM_CELLS: usize = 42;

/// Grids that share their weights.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum GridFamily {
    Small,
    Medium,
    Large,
    /// More than twice as long as wide.
    Strip,
}

impl GridFamily {
    pub const ALL: [Self; 4] = [Self::Small, Self::Medium, Self::Large, Self::Strip];

    pub fn of(grid: Grid) -> Self {
        match grid.cell_count() {
            _ if grid.longer_side() > 2 * grid.rows().min(grid.cols()) => Self::Strip,
            cells if cells <= SMALL_CELLS => Self::Small,
            cells if cells <= MEDIUM_CELLS => Self::Medium,
            _ => Self::Large,
        }
    }
}

pub(super) struct Weights(pub Vec<i16>);

impl Weights {
    pub fn built_in(grid: Grid, metric: Metric) -> Self {
        let set = usize::from(metric == Metric::Lines) * GridFamily::ALL.len() + GridFamily::of(grid) as usize;
        let length = STAGES * features::count();
        let (numbers, _) = BUILT_IN.as_chunks();
        Self(numbers[set * length..][..length].iter().map(|&bytes| i16::from_le_bytes(bytes)).collect())
    }

    pub fn of_stage(&self, stage: usize) -> &[i16] {
        let length = self.0.len() / STAGES;
        &self.0[stage * length..][..length]
    }
}

/// The last stage is a shuffled board, and stage 0 is nearly solved. `distance` is the sum over the tiles.
pub(super) fn stage(grid: Grid, distance: f32) -> usize {
    let mean_apart = |side: usize| (side * side - 1) as f32 / (3 * side) as f32;
    let when_shuffled = grid.cell_count() as f32 * (mean_apart(grid.rows()) + mean_apart(grid.cols()));
    // The last steps are the hardest, so the root gives them more of the stages.
    ((STAGES as f32 * (distance / when_shuffled).sqrt()) as usize).min(STAGES - 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_file_has_every_set() {
        assert_eq!(BUILT_IN.len(), 2 * GridFamily::ALL.len() * STAGES * features::count() * size_of::<i16>());
    }
}
