//! Boards that read only because a move was just made: with a new tile that is still growing, a trail over a cell,
//! or long numbers that spill over their tiles.

use super::decode::{decode, rule_of};
use crate::games::{Decoded, MIN_CONFIDENCE};
use crate::grid::{Board, Direction};
use crate::perception::{Face, GridCells, colour};

/// From here on a number may be too long for its tile.
const LONG_TILE: u32 = 100;
const MAX_NEW_TILES: usize = 2;

pub(crate) fn complete(grid_cells: &GridCells, expected: &Board) -> Option<Board> {
    if expected.grid() != grid_cells.grid() {
        return None;
    }
    let decoded = decode(grid_cells);
    with_growing_tile(grid_cells, &decoded).or_else(|| with_unclear_cells(grid_cells, &decoded, expected))
}

/// The board, if its only doubtful cell clearly shows a tile that is dealt, on less than the whole cell.
fn with_growing_tile(grid_cells: &GridCells, decoded: &Decoded) -> Option<Board> {
    let is_doubtful = |cell: usize| decoded.certainties[cell] < MIN_CONFIDENCE || decoded.blocked.contains(&cell);
    let [cell] = grid_cells.cells_where(|cell, _| is_doubtful(cell))[..] else { return None };
    let is_dealt = rule_of(grid_cells).deals().iter().any(|&(tile, _)| tile == decoded.board.cells()[cell]);
    (is_dealt && grid_cells.is_overlay(cell) && grid_cells.faces[cell].is_sure_number()).then(|| decoded.board.clone())
}

/// `expected` with its new tiles, if every cell that reads agrees with it. The others must seem empty, spell their
/// tile, or be long tiles or beside one.
fn with_unclear_cells(grid_cells: &GridCells, decoded: &Decoded, expected: &Board) -> Option<Board> {
    let is_long = |cell: usize| expected.cells()[cell] >= LONG_TILE;
    let is_clear = |cell: usize| decoded.certainties[cell] >= MIN_CONFIDENCE && !decoded.blocked.contains(&cell);
    let is_new = |cell: usize| expected.cells()[cell] == 0 && decoded.board.cells()[cell] != 0;
    let new_tiles =
        grid_cells.cells_where(|cell, _| is_clear(cell) && is_new(cell) && !lacks_tile(grid_cells, expected, cell));
    let agrees = |cell: usize, face: &Face| {
        let (read, wanted) = (decoded.board.cells()[cell], expected.cells()[cell]);
        let sides = [Direction::Left, Direction::Right].map(|side| grid_cells.grid().neighbour(cell, side));
        let is_spilled_into = sides.into_iter().flatten().any(is_long);
        let seems_empty = face.best() == Some(0);
        match wanted {
            0 if lacks_tile(grid_cells, expected, cell) => true,
            _ if is_clear(cell) => read == wanted || wanted == 0,
            // It may hold the new tile, unless that shows elsewhere.
            0 => read == 0 && (seems_empty || is_spilled_into) || is_spilled_into && !new_tiles.is_empty(),
            _ => !seems_empty && (face.spells(wanted) || is_long(cell) || is_spilled_into),
        }
    };
    let fits =
        new_tiles.len() <= MAX_NEW_TILES && grid_cells.faces().enumerate().all(|(cell, face)| agrees(cell, face));
    let source = |cell| if new_tiles.contains(&cell) { &decoded.board } else { expected };
    fits.then(|| Board::from_fn(expected.grid(), |cell| source(cell).cells()[cell]))
}

/// Whether a cell has the colour of an empty one, and not that of any tile that is known to be there.
fn lacks_tile(grid_cells: &GridCells, expected: &Board, cell: usize) -> bool {
    let ground = grid_cells.faces[cell].ground;
    let alike = grid_cells.cells_where(|_, face| colour::distance(face.ground, ground) < colour::SAME);
    alike.iter().any(|&other| grid_cells.faces[other].best() == Some(0))
        && alike.iter().all(|&other| expected.cells()[other] == 0)
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::grid::{Area, Grid, Lattice};
    use crate::perception::cells::classifier::{CellClass, CellScores};

    const SLOT: [f32; 3] = [200.0, 190.0, 180.0];
    const TILE: [f32; 3] = [240.0, 230.0, 120.0];

    /// What the last cell is taken for when it shows a small tile, with a 2 and a 4 at rest in the first two.
    fn last_cell(digit: u32, chance: f32) -> Option<u32> {
        let mut faces = vec![Face::bare(SLOT); 16];
        faces[0] = Face::showing(2, 1.0, TILE);
        faces[1] = Face::showing(4, 1.0, TILE);
        faces[15] = Face::showing(digit, chance, TILE);
        faces[15].rim = SLOT;
        let lattice = Lattice { grid: Grid::FOUR, area: Area::of_size((400, 400)) };
        let grid_cells = GridCells::new(lattice, faces.into_iter().map(Arc::new).collect());
        with_growing_tile(&grid_cells, &decode(&grid_cells)).map(|board| board.cells()[15])
    }

    #[test]
    fn a_tile_that_a_long_number_spills_into_is_taken_from_the_prediction() {
        let expected: Board = "0 8 128/8 2 0/0 0 0".parse().unwrap();
        let completed = |unclear: usize| {
            let face = |(cell, &tile): (usize, &u32)| match tile {
                _ if cell == unclear => Face::showing(81, 0.6, TILE),
                0 if cell == 8 => Face::showing(2, 1.0, TILE),
                0 => Face::bare(SLOT),
                _ => Face::showing(tile, 1.0, TILE),
            };
            let faces = expected.cells().iter().enumerate().map(face).map(Arc::new).collect();
            let lattice = Lattice { grid: expected.grid(), area: Area::of_size((300, 300)) };
            complete(&GridCells::new(lattice, faces), &expected).map(|board| board.to_string())
        };
        assert_eq!([1, 3].map(completed), [Some("0 8 128/8 2 0/0 0 2".to_owned()), None]);
    }

    #[test]
    fn a_trail_over_an_empty_cell_is_no_tile() {
        let expected: Board = "2 0/0 0".parse().unwrap();
        let completed = |ground| {
            let trail = Face::showing(1, 0.9, ground);
            let faces = [Face::showing(2, 1.0, TILE), trail, Face::bare(SLOT), Face::showing(4, 1.0, TILE)];
            let lattice = Lattice { grid: expected.grid(), area: Area::of_size((200, 200)) };
            complete(&GridCells::new(lattice, faces.map(Arc::new).into()), &expected).map(|board| board.to_string())
        };
        assert_eq!([SLOT, TILE].map(completed), [Some("2 0/0 4".to_owned()), None]);
    }

    #[test]
    fn a_tile_under_a_pointer_counts_only_if_it_spells_what_is_expected() {
        let expected: Board = "2 8/0 0".parse().unwrap();
        let completed = |spelled| {
            let mut covered = Face::showing(spelled, 1.0, TILE);
            covered.spot = CellScores::sure_of(CellClass::Blocked);
            let faces = [Face::showing(2, 1.0, TILE), covered, Face::bare(SLOT), Face::showing(4, 1.0, TILE)];
            let lattice = Lattice { grid: expected.grid(), area: Area::of_size((200, 200)) };
            complete(&GridCells::new(lattice, faces.map(Arc::new).into()), &expected).map(|board| board.to_string())
        };
        assert_eq!([8, 4].map(completed), [Some("2 8/0 4".to_owned()), None]);
    }

    #[test]
    fn a_growing_tile_is_read_only_if_it_is_clear_and_can_be_dealt() {
        assert_eq!(last_cell(4, 1.0), Some(4));
        assert_eq!(last_cell(8, 1.0), None);
        assert_eq!(last_cell(4, 0.6), None);
    }
}
