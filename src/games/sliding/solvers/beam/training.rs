//! Learns the weights from the beam's own solutions.
//!
//! At each depth of a narrow beam, one position turns out to lie on the solution. Its cost is lowered, and that of a
//! rival from the same layer is raised. Rivals are drawn by how promising they looked, so this is gradient descent on
//! the likelihood of the right position under a softmax of the costs.

use rayon::prelude::*;

use super::features::{self, CONFLICT, STEPS, TILE_STEPS};
use super::geometry::Geometry;
use super::layer::BeamLayer;
use super::run::Beam;
use super::weights::{STAGES, Weights};
use crate::Stop;
use crate::games::sliding::Metric;
use crate::games::sliding::layout::Layout;
use crate::grid::Grid;

/// A position that costs this much more than another is e times less likely to lead to the solution.
const UNIT: f32 = 256.0;
/// The width of the beam that solves the training boards.
const WIDTH: usize = 200;
/// The weights change after this many boards.
const BATCH: u64 = 16;
/// The size of a weight's first change. Later ones shrink, as in Adagrad.
const RATE: f32 = 0.1 * UNIT;

/// How much more often each feature of each stage was in a rival than in the right position.
type Contrast = Vec<i32>;

/// The bytes of `models/sliding.weights`. `report` is told of each batch, and of the mean steps in it.
#[cfg(feature = "synth")]
pub(crate) fn train(batches: u64, report: &dyn Fn(&str, u64, f32)) -> Vec<u8> {
    use super::weights::GridFamily;

    let mut bytes = Vec::new();
    for metric in [Metric::Tiles, Metric::Lines] {
        for family in GridFamily::ALL {
            // Small boards are quick, and each teaches less.
            let (sides, rounds): (&[[usize; 2]], u64) = match family {
                GridFamily::Small => (&[[4, 4], [4, 4], [4, 5], [3, 5]], 6),
                GridFamily::Medium => (&[[5, 5], [6, 6]], 4),
                GridFamily::Large => (&[[8, 8], [10, 10]], 1),
                GridFamily::Strip => (&[[2, 8], [3, 8], [2, 14], [3, 14]], 1),
            };
            let grids: Vec<Grid> = sides.iter().flat_map(|&[rows, cols]| Grid::new(rows, cols)).collect();
            let name = format!("{metric:?} {family:?}");
            let weights = train_set(&grids, metric, rounds * batches, &|batch, steps| report(&name, batch, steps));
            bytes.extend(weights.0.iter().flat_map(|weight| weight.to_le_bytes()));
        }
    }
    bytes
}

fn train_set(grids: &[Grid], metric: Metric, batches: u64, report: &dyn Fn(u64, f32)) -> Weights {
    let mut exact = first_weights().repeat(STAGES);
    let mut squares = vec![1.0f32; exact.len()];
    let rounded = |exact: &[f32]| Weights(exact.iter().map(|weight| weight.round() as i16).collect());
    for batch in 0..batches {
        let weights = rounded(&exact);
        let study = |seed: u64| study(grids[seed as usize % grids.len()], metric, &weights, seed);
        let lessons: Vec<_> = (batch * BATCH..(batch + 1) * BATCH).into_par_iter().map(study).collect();
        // Fading out at the end takes the noise out of the last weights.
        let rate = RATE * (2.0 - 2.0 * batch as f32 / batches as f32).min(1.0);
        for (feature, (weight, square)) in exact.iter_mut().zip(&mut squares).enumerate() {
            let contrast = lessons.iter().map(|(contrast, _)| contrast[feature]).sum::<i32>() as f32;
            *square += contrast * contrast;
            *weight += rate * contrast / square.sqrt();
        }
        report(batch, lessons.iter().map(|&(_, steps)| steps).sum::<usize>() as f32 / BATCH as f32);
    }
    rounded(&exact)
}

/// Long ways home count for more than their length, and tiles should not be in each other's way.
fn first_weights() -> Vec<f32> {
    /// The untrained cost of a tile's first step from home.
    const STEP_COST: f32 = 0.25 * UNIT;
    /// The untrained cost grows with this power of the distance, so that far tiles come home first.
    const POWER: f32 = 1.8;
    let mut weights = vec![0.0; features::count()];
    for step in 0..STEPS {
        weights[TILE_STEPS + step] = STEP_COST * ((step as f32 + 1.0).powf(POWER) - (step as f32).powf(POWER));
    }
    weights[CONFLICT] = 4.0 * STEP_COST;
    weights
}

/// Solves one random board. Gives what it teaches, and the steps taken.
fn study(grid: Grid, metric: Metric, weights: &Weights, seed: u64) -> (Contrast, usize) {
    // Far from the seeds that benchmarks use.
    let mut rng = crate::games::seeded_rng(!seed);
    let mut layout = Layout::shuffled(grid, &mut rng);
    let geometry = Geometry::new(&layout);
    let mut rivals = Vec::new();
    let beam = Beam { weights, metric, width: WIDTH, max_steps: usize::MAX, stop: &Stop::default() };
    let moves = beam.run(&layout, &mut |layer, stage| rivals.push((stage, draw_rival(layer, &mut rng).to_vec())));

    let mut contrast = vec![0; weights.0.len()];
    let length = contrast.len() / STAGES;
    let steps = moves.chunk_by(|first, second| metric == Metric::Lines && first == second);
    for (step, (stage, rival)) in steps.zip(rivals) {
        let of_stage = &mut contrast[stage * length..][..length];
        geometry.features(&rival, |feature| of_stage[feature] += 1);
        geometry.features(&Geometry::board(&layout), |feature| of_stage[feature] -= 1);
        step.iter().for_each(|&direction| layout.slide(direction));
    }
    (contrast, metric.count(&moves))
}

fn draw_rival<'a>(layer: &'a BeamLayer, rng: &mut fastrand::Rng) -> &'a [u8] {
    let costs = || layer.kept.iter().map(|kept| kept.position.cost);
    let least = costs().min().unwrap_or(0);
    let chances: Vec<f32> = costs().map(|cost| ((least - cost) as f32 / UNIT).exp()).collect();
    let mut left = rng.f32() * chances.iter().sum::<f32>();
    let drawn = chances.iter().position(|chance| {
        left -= chance;
        left <= 0.0
    });
    let size = layer.boards.len() / layer.kept.len();
    &layer.boards[drawn.unwrap_or(0) * size..][..size]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn training_shortens_solutions_and_the_built_in_weights_have_had_more() {
        let grid = Grid::new(6, 6).unwrap();
        let steps =
            |weights: Weights| (1000..1032).map(|seed| study(grid, Metric::Tiles, &weights, seed).1).sum::<usize>();
        let [untrained, trained] = [0, 10].map(|batches| steps(train_set(&[grid], Metric::Tiles, batches, &|_, _| {})));
        let built_in = steps(Weights::built_in(grid, Metric::Tiles));
        assert!(built_in < trained && trained < untrained, "{built_in} {trained} {untrained}");
    }
}
