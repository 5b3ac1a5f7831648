//! Keypads and menus that obey the puzzle's rules by accident.

use std::ops::Range;

use super::decode::likelihood;
use crate::grid::{Area, Board, Direction, Grid};
use crate::perception::{Candidate, ModelError, median};

/// Above this the finder takes a grid for a game, and a face for its number.
const LIKELY: f32 = 0.5;
/// A key below the grid belongs to it if its number is this high, as a share of the others' height.
const SAME_LETTERING: Range<f32> = 0.7..1.4;
const CALCULATOR: [u32; 9] = [7, 8, 9, 4, 5, 6, 1, 2, 3];

pub(crate) fn is_impostor(candidate: &Candidate<'_>, board: &Board, is_part: bool) -> Result<bool, ModelError> {
    // The first rows of any menu or calendar are a puzzle that is in order.
    if is_part && board.cells().iter().filter(|&&tile| tile != 0).is_sorted() {
        return Ok(true);
    }
    let tile = |cell: usize| board.cells()[cell];
    let weak = candidate.survey.cells_where(|cell, face| tile(cell) != 0 && likelihood(face, tile(cell)) < LIKELY);
    let follows = |key: &dyn Fn(usize) -> u32| {
        (0..board.cells().len()).all(|cell| tile(cell) == 0 || tile(cell) == key(cell) || weak.contains(&cell))
    };
    // With its last key hidden, a menu or a phone's keypad is a solved puzzle, and a calculator's a shuffled one.
    let is_menu = follows(&|cell| cell as u32 + 1);
    let is_calculator = board.grid() == Grid::THREE && follows(&|cell| CALCULATOR[cell]);
    let looks_like_game = candidate.game_chance() >= LIKELY;
    if !is_menu && !is_calculator {
        // Only what looks like a game is given the benefit of the doubt about a tile.
        return Ok(!looks_like_game && !candidate.told.game && !weak.is_empty());
    }
    // A solved puzzle ends in a gap, where a menu has a locked level, and has nothing below it.
    let ends_in_gap = is_menu
        && board.grid().is_square()
        && candidate.survey.faces.last().is_some_and(|face| face.plainly_shows(0) && face.mark.is_none());
    let is_credible = looks_like_game || candidate.told.bounds || ends_in_gap && is_alone(candidate)?;
    if !weak.is_empty() || !is_credible {
        return Ok(true);
    }
    has_keys_below(candidate, board)
}

fn is_alone(candidate: &Candidate<'_>) -> Result<bool, ModelError> {
    let below: Vec<Area> = candidate.survey.lattice.beyond(Direction::Down).collect();
    Ok(candidate.scene.faces(&below)?.iter().all(|face| face.plainly_shows(0)))
}

/// Below a keypad comes its 0, and below a menu its next row.
fn has_keys_below(candidate: &Candidate<'_>, board: &Board) -> Result<bool, ModelError> {
    let below: Vec<Area> = candidate.survey.lattice.beyond(Direction::Down).collect();
    let height = median(candidate.survey.faces().map(|face| face.spot.text.height));
    let next_keys = board.highest() + 2..;
    Ok(candidate.scene.faces(&below)?.iter().zip(next_keys).any(|(face, next_key)| {
        let is_alike = SAME_LETTERING.contains(&(face.spot.text.height / height));
        is_alike && face.chance_of_number(0).max(face.chance_of_number(next_key)) > LIKELY
    }))
}
