//! One beam search, of a given width.

use super::evaluation::Evaluation;
use super::geometry::Geometry;
use super::layer::{BeamLayer, Expander, ParentLink};
use super::selection::Selection;
use super::weights::{self, STAGES, Weights};
use crate::Stop;
use crate::games::sliding::Metric;
use crate::games::sliding::layout::Layout;
use crate::grid::Direction;

/// A beam has stalled when it gets no nearer in this many steps.
const PATIENCE: usize = 40;
/// The further steps that it is given for each cell of the board.
const PATIENCE_PER_CELL: usize = 2;

pub(super) struct Beam<'a> {
    pub weights: &'a Weights,
    pub metric: Metric,
    pub width: usize,
    pub max_steps: usize,
    pub stop: &'a Stop,
}

impl Beam<'_> {
    /// Moves to the goal, or to the nearest position met if the beam stalls or runs out of steps.
    ///
    /// `watch` is shown each layer, with its stage.
    pub fn run(&self, layout: &Layout, watch: &mut dyn FnMut(&BeamLayer, usize)) -> Vec<Direction> {
        let geometry = &Geometry::new(layout);
        let patience = PATIENCE + PATIENCE_PER_CELL * layout.homes.len();
        let mut selection = Selection::new(self.width.min(ParentLink::MAX_PARENTS / 2));
        let mut parents = BeamLayer::before(layout);
        let mut layer = BeamLayer { kept: parents.kept.clone(), ..BeamLayer::default() };
        let mut stage = STAGES;
        let mut evaluation = Evaluation::new(geometry, self.weights.of_stage(0));
        // The links of every layer, and the nearest position with the number of layers before it.
        let mut links: Vec<Vec<ParentLink>> = Vec::new();
        let (mut nearest, mut nearest_depth) = (layer.kept[0], 0);
        while nearest.position.distance > 0
            && !layer.kept.is_empty()
            && links.len() < self.max_steps.min(nearest_depth + patience)
            && !self.stop.is_requested()
        {
            let reached = weights::stage(layout.grid, layer.mean_distance());
            let is_new_stage = reached < stage;
            if is_new_stage {
                stage = reached;
                evaluation = Evaluation::new(geometry, self.weights.of_stage(stage));
            }
            let expander = Expander { geometry, evaluation: &evaluation, metric: self.metric, is_new_stage };
            layer.expand(&parents.boards, &expander);
            watch(&layer, stage);
            links.push(layer.kept.iter().map(|kept| kept.link).collect());
            for child in layer.children.iter().filter_map(|part| part.nearest) {
                if child.position.distance < nearest.position.distance {
                    (nearest, nearest_depth) = (child, links.len());
                }
            }
            std::mem::swap(&mut parents, &mut layer);
            let patience_spent = (links.len() - nearest_depth) as f32 / patience as f32;
            selection.pick(&parents.children, patience_spent, &mut layer.kept);
        }
        trace(&links[..nearest_depth], nearest.link)
    }
}

/// The moves that lead through the layers to `last`.
fn trace(layers: &[Vec<ParentLink>], last: ParentLink) -> Vec<Direction> {
    let mut moves = Vec::new();
    let mut link = last;
    for layer in layers.iter().rev() {
        moves.extend(std::iter::repeat_n(link.direction(), link.tiles()));
        link = layer[link.parent()];
    }
    moves.reverse();
    moves
}
