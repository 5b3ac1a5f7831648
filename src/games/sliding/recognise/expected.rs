//! Faces that do not read alone, compared with what the moves should have led to.

use crate::grid::Board;
use crate::perception::{CellClass, EVEN, Face, GridCells};

/// A face at rest that shows another value this surely contradicts the prediction.
const CONTRADICTS: f32 = 0.9;
/// The same while tiles are moving, when parts of two can spell a third.
const CONTRADICTS_IN_MOTION: f32 = 0.99;

/// The blank may hold a picture.
fn likelihood(face: &Face, value: u32) -> f32 {
    if value == 0 { face.chance_of_empty() + face.chance_of_picture() } else { face.chance_of_number(value) }
}

/// One tile that reads as nothing else may be taken on trust.
pub(crate) fn confirms(grid_cells: &GridCells, expected: &Board) -> bool {
    if expected.grid() != grid_cells.grid() {
        return false;
    }
    match grid_cells.cells_where(|cell, face| likelihood(face, expected.cells()[cell]) < EVEN)[..] {
        [] => true,
        [cell] => expected.cells()[cell] != 0 && is_only_unclear(&grid_cells.faces[cell]),
        _ => false,
    }
}

fn is_only_unclear(face: &Face) -> bool {
    let is_contradicted = face.best().is_some_and(|seen| likelihood(face, seen) > CONTRADICTS);
    !is_contradicted && !face.looks(CellClass::Blocked)
}

/// Every cell that should be still must be right, none may show a stranger, and half the tiles must be read.
pub(crate) fn in_motion(grid_cells: &GridCells, boards: &[Board]) -> Option<Vec<Option<u32>>> {
    let mut shown = Vec::new();
    for (cell, face) in grid_cells.faces().enumerate() {
        let values: Vec<u32> = boards.iter().map(|board| board.cells()[cell]).collect();
        let value = values.iter().copied().find(|&value| likelihood(face, value) > EVEN);
        let is_still = values.windows(2).all(|pair| pair[0] == pair[1]);
        let is_stranger = |other: u32| other != 0 && face.chance_of_number(other) > CONTRADICTS_IN_MOTION;
        if value.is_none() && (is_still || face.best().is_some_and(is_stranger)) {
            return None;
        }
        shown.push(value);
    }
    let tiles_read = shown.iter().flatten().filter(|&&value| value != 0).count();
    (2 * tiles_read >= shown.len() - 1).then_some(shown)
}
