//! The rules: what is a position, and what a move does.

use crate::games::{IllegalBoard, Illegality};
use crate::grid::{Board, Direction};

/// The lowest number that the board should hold and does not.
pub(super) fn missing_tile(board: &Board) -> Option<usize> {
    let mut is_there = vec![false; board.cells().len()];
    for &tile in board.cells() {
        if let Some(is_there) = is_there.get_mut(tile as usize) {
            *is_there = true;
        }
    }
    is_there.iter().position(|&is_there| !is_there)
}

/// Some games number every place, and take out another tile than the last. This is the place of that tile.
pub(crate) fn place_left_out(board: &Board) -> Option<usize> {
    let count = board.cells().len();
    let missing = missing_tile(board).filter(|&missing| missing > 0)?;
    let has_the_rest = (missing + 1..=count).all(|tile| board.cells().contains(&(tile as u32)));
    has_the_rest.then_some(missing - 1)
}

pub(crate) fn check_tiles(board: &Board) -> Result<(), IllegalBoard> {
    match missing_tile(board) {
        None => Ok(()),
        Some(missing) => {
            let cells = board.cells();
            let is_extra = |&cell: &usize| cells[cell] as usize >= cells.len() || cells[..cell].contains(&cells[cell]);
            let instead = (0..cells.len()).find(is_extra).map_or(0, |cell| cells[cell]);
            Err(IllegalBoard(Illegality::MissingTile { missing, instead, grid: board.grid() }))
        }
    }
}

pub(crate) fn blank_cell(board: &Board) -> usize {
    board.cells().iter().position(|&tile| tile == 0).unwrap_or(0)
}

pub(crate) fn slide(board: &mut Board, direction: Direction) -> bool {
    let blank = blank_cell(board);
    let from = board.grid().neighbour(blank, direction.opposite());
    from.inspect(|&from| board.cells_mut().swap(blank, from)).is_some()
}
