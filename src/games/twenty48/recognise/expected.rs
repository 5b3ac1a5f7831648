//! Long numbers that do not read, such as those that spill over their tiles, filled in from what the move must have made.

use super::decode::decode;
use crate::games::LEAST_CONFIDENCE;
use crate::grid::{Board, Direction};
use crate::perception::Survey;

/// From here on a number may be too long for its tile.
const LONG_TILE: u32 = 100;
const MOST_NEW_TILES: usize = 2;

/// `expected` with its new tiles, if every cell that reads agrees with it and the others are long tiles or beside one.
pub(crate) fn complete(survey: &Survey, expected: &Board) -> Option<Board> {
    if expected.grid() != survey.grid() {
        return None;
    }
    let decoded = decode(survey);
    let is_long = |cell: usize| expected.cells()[cell] >= LONG_TILE;
    let mut board = expected.clone();
    let mut new_tiles = 0;
    for (cell, face) in survey.faces().enumerate() {
        let (read, wanted) = (decoded.board.cells()[cell], expected.cells()[cell]);
        let is_clear = decoded.certainties[cell] >= LEAST_CONFIDENCE && !decoded.blocked.contains(&cell);
        let sides = [Direction::Left, Direction::Right].map(|side| survey.grid().neighbour(cell, side));
        let is_spilled_into = sides.into_iter().flatten().any(is_long);
        if is_clear && wanted == 0 && read != 0 {
            board.cells_mut()[cell] = read;
            new_tiles += 1;
            continue;
        }
        let agrees = read == wanted && (is_clear || is_spilled_into);
        let is_unread_tile = !is_clear && face.best() != Some(0) && is_long(cell);
        if !agrees && !is_unread_tile {
            return None;
        }
    }
    (new_tiles <= MOST_NEW_TILES).then_some(board)
}
