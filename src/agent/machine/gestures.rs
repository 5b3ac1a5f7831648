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
const LONG_SWIPE: f32 = 0.64;
/// A drag inwards from the screen's side means Back, so in an outer column it starts this share of a cell further in.
const CLEAR_OF_SIDE: f32 = 0.28;
/// A phone may draw a swipe's trail, so one that starts in a given cell runs this share of a cell beside the numbers.
const CLEAR_OF_NUMBERS: f32 = 0.4;
/// Several frames of any game, and well short of a long press.
pub(crate) const HOLD: Duration = Duration::from_millis(120);

/// Why a touch cannot be made.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Unfit {
    /// It needs a place, and the board has none.
    NoPlace,
    Obscured(usize),
}

/// The gesture always starts on a cell that is not among the `obscured`.
pub(super) fn gesture(
    touch: Touch,
    lattice: Option<Lattice>,
    obscured: &[usize],
    duration: Duration,
) -> Result<Gesture, Unfit> {
    let swipe = |from: Area, direction: Direction, (across, down): (f32, f32)| {
        let (x, y) = direction.step();
        Gesture::Swipe { from: from.middle(), to: from.shifted(x as f32 * across, y as f32 * down).middle(), duration }
    };
    match (touch, lattice) {
        (Touch::Key(direction), _) => Ok(Gesture::Key(direction)),
        (_, None) => Err(Unfit::NoPlace),
        (Touch::Tap(cell) | Touch::Hold(cell) | Touch::Drag(cell, _), Some(lattice))
            if cell >= lattice.grid.cell_count() =>
        {
            Err(Unfit::NoPlace)
        }
        (Touch::Tap(cell) | Touch::Hold(cell) | Touch::Drag(cell, _), _) if obscured.contains(&cell) => {
            Err(Unfit::Obscured(cell))
        }
        (Touch::Tap(cell), Some(lattice)) => Ok(Gesture::Tap(lattice.cell(cell).middle())),
        (Touch::Drag(cell, direction), Some(lattice)) => {
            let is_at_side = matches!(direction, Direction::Left | Direction::Right)
                && lattice.grid.neighbour(cell, direction.opposite()).is_none();
            let inwards = if is_at_side { direction.step().0 as f32 * CLEAR_OF_SIDE * lattice.pitch().0 } else { 0.0 };
            Ok(swipe(lattice.cell(cell).shifted(inwards, 0.0), direction, lattice.pitch()))
        }
        (Touch::Hold(cell), Some(lattice)) => {
            let place = lattice.cell(cell).middle();
            Ok(Gesture::Swipe { from: place, to: place, duration: HOLD })
        }
        (Touch::LongSwipe(direction), Some(lattice)) => {
            let (x, y) = direction.step();
            let length = (LONG_SWIPE * lattice.area.width, LONG_SWIPE * lattice.area.height);
            let start = lattice.area.shifted(-x as f32 * length.0 / 2.0, -y as f32 * length.1 / 2.0);
            Ok(swipe(seen_start(lattice, start, direction, obscured)?, direction, length))
        }
        (Touch::Swipe(direction), Some(lattice)) => {
            let length = (SWIPE_LENGTH * lattice.area.width, SWIPE_LENGTH * lattice.area.height);
            let start = lattice.area.shifted(0.0, -SWIPE_RAISE * lattice.area.height);
            Ok(swipe(seen_start(lattice, start, direction, obscured)?, direction, length))
        }
    }
}

fn seen_start(lattice: Lattice, usual: Area, direction: Direction, obscured: &[usize]) -> Result<Area, Unfit> {
    if obscured.is_empty() {
        return Ok(usual);
    }
    let usual_cell = lattice.cell_at(usual.middle()).unwrap_or(0);
    let seen = (0..lattice.grid.cell_count()).filter(|cell| !obscured.contains(cell));
    let nearest = seen.min_by_key(|&cell| lattice.grid.distance(cell, usual_cell));
    let cell = nearest.ok_or(Unfit::Obscured(usual_cell))?;
    let is_across = |side: &Direction| ![direction, direction.opposite()].contains(side);
    let is_seen = |side: &Direction| lattice.grid.neighbour(cell, *side).is_some_and(|next| !obscured.contains(&next));
    let (x, y) = Direction::ALL.into_iter().filter(is_across).find(is_seen).map_or((0, 0), Direction::step);
    let (across, down) = lattice.pitch();
    Ok(lattice.cell(cell).shifted(x as f32 * CLEAR_OF_NUMBERS * across, y as f32 * CLEAR_OF_NUMBERS * down))
}
