//! Proposes lattices: the finder looks at the whole screen, and then closely at any grid that is small on it.

use crate::games::MAX_SIDE;
use crate::grid::{Area, Grid, Lattice};
use crate::perception::locate::verifier::Judgement;
use crate::perception::locate::{fit, panel};
use crate::perception::{ModelError, Scene, close_up_scale};

/// The sizes at which the whole screen is looked at: the second finds small boards on large screens.
pub(super) const GLANCE_PIXELS: [f32; 2] = [74_000.0, 260_000.0];
const MAX_GRIDS: usize = 3;
const MAX_CLOSE_LOOKS: usize = 3;
/// Each close look is framed by the last, so two that overlap by this much were not swayed by the framing.
const SAME_FRAMING: f32 = 0.85;

/// The rough lattices on the whole screen, the largest first.
pub(super) fn glance(scene: Scene<'_>, pixels: f32) -> Result<Vec<Lattice>, ModelError> {
    let mut lattices = fit::lattices(&scene.map(scene.screen(), pixels)?);
    lattices.truncate(MAX_GRIDS);
    Ok(lattices)
}

/// A rough lattice from a glance at this size, refined unless a close look would show no more of it.
pub(super) fn after_glance(scene: Scene<'_>, rough: Lattice, pixels: f32) -> Result<Option<Lattice>, ModelError> {
    let scale = (pixels / scene.screen().size()).sqrt();
    // What seems oblong may be part of a square, which a close look is framed to show.
    if rough.grid.is_square() && scale >= close_up_scale(rough) {
        return Ok(Some(rough));
    }
    refine(scene, rough.area, rough.grid)
}

/// The lattice at `area`, which may have about this grid. `None` if a closer look shows none.
pub(super) fn refine(scene: Scene<'_>, area: Area, grid: Grid) -> Result<Option<Lattice>, ModelError> {
    let mut lattice = Lattice { grid, area };
    for _ in 0..MAX_CLOSE_LOOKS {
        let found = fit::lattices(&scene.close_up(lattice)?);
        let overlap = |found: &Lattice| found.area.overlap(lattice.area);
        let Some(found) = found.into_iter().max_by(|a, b| overlap(a).total_cmp(&overlap(b))) else { return Ok(None) };
        let is_settled = found.grid == lattice.grid && overlap(&found) > SAME_FRAMING;
        lattice = found;
        if is_settled {
            break;
        }
    }
    Ok(Some(lattice))
}

/// The verifier's view of a proposal, or of the larger grid that it sees run to the border of that view.
/// `None` if the grid is larger than any board.
pub(super) fn judge(scene: Scene<'_>, proposal: Lattice) -> Result<Option<Judgement>, ModelError> {
    let judgement = scene.judge(proposal)?;
    match judgement.as_ref().and_then(Judgement::extent_at_border) {
        Some(larger) => scene.judge(larger),
        None => Ok(judgement),
    }
}

/// A few tiles on a bare panel hardly show their pitch, so the panel's edges propose another lattice.
pub(super) fn by_panel(scene: Scene<'_>, lattice: Lattice) -> Result<Option<Lattice>, ModelError> {
    Ok(panel::around(scene.image, &scene.grid_cells(lattice)?, MAX_SIDE))
}
