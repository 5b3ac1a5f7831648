//! Whether a grid of faces that are no numbers may be a 2048 board. Only playing it can tell for sure.

use std::ops::RangeInclusive;

use crate::games::twenty48::position::MAX_SIDE;
use crate::games::{FIRST_UNNAMED, Faces, Guess};
use crate::grid::Board;
use crate::perception::{Exhibit, Sight};

/// Unless the user names the game, the board must be square with such a side: a 3x3 is too often noughts and crosses.
const USUAL_SIDES: RangeInclusive<usize> = 4..=6;
/// It must also have this many empty cells.
const LEAST_EMPTIES: usize = 3;

pub(crate) fn guess(exhibit: &Exhibit<'_>) -> Option<Guess> {
    let (grid, thumbs) = (exhibit.survey.grid(), exhibit.thumbs);
    // Each cell's kind is the first cell that looks like it.
    let kinds: Vec<usize> =
        thumbs.iter().map(|thumb| thumbs.iter().position(|other| other.matches(thumb))).collect::<Option<_>>()?;
    let copies = |kind: usize| kinds.iter().filter(|&&other| other == kind).count();
    let empty = exhibit
        .survey
        .cells_where(|cell, face| kinds[cell] == cell && face.looks(Sight::Empty))
        .into_iter()
        .max_by_key(|&kind| copies(kind))?;
    let tiles = exhibit.survey.cells_where(|cell, _| kinds[cell] != empty);
    let is_usual = exhibit.looks_like_game
        && grid.is_square()
        && USUAL_SIDES.contains(&grid.rows())
        && copies(empty) >= LEAST_EMPTIES;
    // Plain colours could be any board game, and a board with numbers on it must read as numbers.
    let numbers = tiles.iter().filter(|&&cell| exhibit.survey.faces[cell].is_sure_number()).count();
    let has_symbols = !tiles.iter().all(|&cell| thumbs[cell].is_plain()) && numbers == 0;
    let is_credible = exhibit.is_named && 2 * numbers < tiles.len() || is_usual && has_symbols;
    if tiles.is_empty() || grid.longer_side() > MAX_SIDE || !is_credible {
        return None;
    }
    let board =
        Board::from_fn(grid, |cell| if kinds[cell] == empty { 0 } else { FIRST_UNNAMED + 2 * kinds[cell] as u32 });
    Some(Guess { board, faces: Faces::Symbols, blank: None, is_sure: false })
}
