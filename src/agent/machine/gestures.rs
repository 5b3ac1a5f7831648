//! Where on the screen a touch goes.

use std::time::Duration;

use crate::device::Gesture;
use crate::games::Touch;
use crate::grid::{Area, Direction, Lattice};

/// A swipe starts this share of the board above its middle: far from the screen's edges, where it would mean Back,
/// and above where dialogs put their buttons.
const SWIPE_RAISE: f32 = 0.16;
/// Its length, as a share of the board.
const SWIPE_LENGTH: f32 = 0.3;

/// Why a touch cannot be made.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Unfit {
    /// It needs a place, and the board has none.
    NoPlace,
    Unseen(usize),
}

/// The gesture always starts on a cell that is not among the `unseen`.
pub(super) fn gesture(
    touch: Touch,
    lattice: Option<Lattice>,
    unseen: &[usize],
    duration: Duration,
) -> Result<Gesture, Unfit> {
    let swipe = |from: Area, direction: Direction, (across, down): (f32, f32)| {
        let (x, y) = direction.step();
        Gesture::Swipe { from: from.middle(), to: from.shifted(x as f32 * across, y as f32 * down).middle(), duration }
    };
    match (touch, lattice) {
        (Touch::Key(direction), _) => Ok(Gesture::Key(direction)),
        (_, None) => Err(Unfit::NoPlace),
        (Touch::Tap(cell) | Touch::Drag(cell, _), Some(lattice)) if cell >= lattice.grid.cell_count() => {
            Err(Unfit::NoPlace)
        }
        (Touch::Tap(cell) | Touch::Drag(cell, _), _) if unseen.contains(&cell) => Err(Unfit::Unseen(cell)),
        (Touch::Tap(cell), Some(lattice)) => Ok(Gesture::Tap(lattice.cell(cell).middle())),
        (Touch::Drag(cell, direction), Some(lattice)) => Ok(swipe(lattice.cell(cell), direction, lattice.pitch())),
        (Touch::Swipe(direction), Some(lattice)) => {
            let length = (SWIPE_LENGTH * lattice.area.width, SWIPE_LENGTH * lattice.area.height);
            Ok(swipe(swipe_start(lattice, unseen)?, direction, length))
        }
    }
}

fn swipe_start(lattice: Lattice, unseen: &[usize]) -> Result<Area, Unfit> {
    let usual = lattice.area.shifted(0.0, -SWIPE_RAISE * lattice.area.height);
    if unseen.is_empty() {
        return Ok(usual);
    }
    let usual_cell = lattice.cell_at(usual.middle()).unwrap_or(0);
    let seen = (0..lattice.grid.cell_count()).filter(|cell| !unseen.contains(cell));
    let nearest = seen.min_by_key(|&cell| lattice.grid.distance(cell, usual_cell));
    nearest.map(|cell| lattice.cell(cell)).ok_or(Unfit::Unseen(usual_cell))
}
