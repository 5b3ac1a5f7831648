//! Cells that do not read alone, compared with what the moves should have led to.

use crate::games::CellReader;
use crate::grid::Board;
use crate::perception::{CellClass, EVEN, GridCells};

/// A cell at rest that shows another value this surely contradicts the prediction.
const CONTRADICTS: f32 = 0.9;
/// The same while tiles are moving, when parts of two can look like a third.
const CONTRADICTS_IN_MOTION: f32 = 0.99;

/// One tile that reads as nothing else may be taken on trust.
pub(crate) fn confirms(grid_cells: &GridCells, expected: &Board) -> bool {
    if expected.grid() != grid_cells.grid() {
        return false;
    }
    match grid_cells.cells_where(|cell, _| grid_cells.chance_of(cell, expected.cells()[cell]) < EVEN)[..] {
        [] => true,
        [cell] => expected.cells()[cell] != 0 && is_only_unclear(grid_cells, cell),
        _ => false,
    }
}

fn is_only_unclear(grid_cells: &GridCells, cell: usize) -> bool {
    let face = &grid_cells.faces[cell];
    let is_contradicted = face.best().is_some_and(|seen| grid_cells.chance_of(cell, seen) > CONTRADICTS);
    !is_contradicted && !face.looks(CellClass::Blocked)
}

/// What each cell shows of the boards that tiles are moving between. Every cell that should be still must be right,
/// none may show a tile that cannot be there, and half the tiles must be read.
pub(super) fn in_motion(cells: &dyn CellReader, boards: &[Board]) -> Option<Vec<Option<u32>>> {
    let count = boards.first()?.cells().len();
    let mut shown = Vec::new();
    for cell in 0..count {
        let values: Vec<u32> = boards.iter().map(|board| board.cells()[cell]).collect();
        let value = values.iter().copied().find(|&value| cells.chance_of(cell, value) > EVEN);
        let is_still = values.windows(2).all(|pair| pair[0] == pair[1]);
        let shows_any_tile = || (1..=count as u32).any(|tile| cells.chance_of(cell, tile) > CONTRADICTS_IN_MOTION);
        if value.is_none() && (is_still || shows_any_tile()) {
            return None;
        }
        shown.push(value);
    }
    let tiles_read = shown.iter().flatten().filter(|&&value| value != 0).count();
    (2 * tiles_read + 1 >= count).then_some(shown)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::grid::{Area, Lattice};
    use crate::perception::Face;

    /// What is seen while the 5 moves, if some cells look otherwise than after the move.
    fn seen_with(others: &[(usize, Face)]) -> Option<Vec<Option<u32>>> {
        let boards = ["1 2 3/4 0 5", "1 2 3/4 5 0"].map(|board| board.parse::<Board>().unwrap());
        let mut faces: Vec<Face> = (1..=5).map(number).chain([Face::bare([0.0; 3])]).collect();
        for (cell, face) in others {
            faces[*cell] = face.clone();
        }
        let lattice = Lattice { grid: boards[0].grid(), area: Area::of_size((300, 200)) };
        in_motion(&GridCells::new(lattice, faces.into_iter().map(Arc::new).collect()), &boards)
    }

    fn number(value: u32) -> Face {
        Face::showing(value, 1.0, [0.0; 3])
    }

    #[test]
    fn only_cells_that_a_move_changes_may_be_unclear() {
        let unclear = |cell| (cell, Face::spelling_no_number());
        assert_eq!(seen_with(&[unclear(4), unclear(5)]), Some(vec![Some(1), Some(2), Some(3), Some(4), None, None]));
        assert_eq!(seen_with(&[unclear(0)]), None);
    }

    #[test]
    fn a_cell_that_a_move_changes_may_not_show_another_tile() {
        assert_eq!(seen_with(&[(4, number(2))]), None);
    }
}
