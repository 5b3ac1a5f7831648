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

/// What each cell shows of the boards that tiles are moving between, whether they are known by digits or by images.
/// Every cell that should be still must be right, and half the tiles must be read.
pub(super) fn in_motion(boards: &[Board], shows: impl Fn(usize, u32) -> bool) -> Option<Vec<Option<u32>>> {
    let mut shown = Vec::new();
    for cell in 0..boards.first()?.cells().len() {
        let values: Vec<u32> = boards.iter().map(|board| board.cells()[cell]).collect();
        let value = values.iter().copied().find(|&value| shows(cell, value));
        let is_still = values.windows(2).all(|pair| pair[0] == pair[1]);
        if value.is_none() && is_still {
            return None;
        }
        shown.push(value);
    }
    let tiles_read = shown.iter().flatten().filter(|&&value| value != 0).count();
    (2 * tiles_read + 1 >= shown.len()).then_some(shown)
}

/// The same for digits, of which none may spell a tile that cannot be there.
pub(super) fn digits_in_motion(grid_cells: &GridCells, boards: &[Board]) -> Option<Vec<Option<u32>>> {
    let shown = in_motion(boards, |cell, value| likelihood(&grid_cells.faces[cell], value) > EVEN)?;
    let is_stranger = |face: &Face| {
        face.best().is_some_and(|other| other != 0 && face.chance_of_number(other) > CONTRADICTS_IN_MOTION)
    };
    let strangers = grid_cells.cells_where(|cell, face| shown[cell].is_none() && is_stranger(face));
    strangers.is_empty().then_some(shown)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_cells_that_a_move_changes_may_be_unclear() {
        let boards = ["1 2 3/4 0 5", "1 2 3/4 5 0"].map(|board| board.parse::<Board>().unwrap());
        let with_unclear = |unclear: &[usize]| {
            in_motion(&boards, |cell, value| !unclear.contains(&cell) && boards[1].cells()[cell] == value)
        };
        assert_eq!(with_unclear(&[4, 5]), Some(vec![Some(1), Some(2), Some(3), Some(4), None, None]));
        assert_eq!(with_unclear(&[0]), None);
    }
}
