//! Keypads and menus that obey a game's rules by accident.

use super::locate::Locator;
use super::{ModelError, Reading, Survey, ink};
use crate::grid::{Area, GameKind, Grid};

/// `game_chance` is what the finder makes of the grid's looks.
pub(super) fn is_one(
    locator: &Locator<'_>,
    survey: &Survey,
    reading: &Reading,
    game_chance: f32,
) -> Result<bool, ModelError> {
    let (board, lattice) = (&reading.board, reading.lattice);
    if reading.game == GameKind::Twenty48 {
        let tiles = board.cells().iter().filter(|&&tile| tile != 0).count();
        // A game always holds the 2 or 4 that was dealt last. So few tiles without one were more likely misread.
        let is_undealt = tiles < 4 && !board.cells().iter().any(|tile| matches!(tile, 2 | 4));
        return Ok(locator.hints.game.is_none() && (is_undealt || game_chance < 0.5 && tiles < 2));
    }
    // With its last key hidden, a menu or a phone's keypad is a solved puzzle, and a calculator's a shuffled one.
    let tiles = || board.cells().iter().map(|&tile| tile as usize).enumerate().filter(|&(_, tile)| tile != 0);
    let is_weak = |cell: usize| survey.cells[cell].of_number(board.cells()[cell]) < 0.5;
    let follows = |key: &dyn Fn(usize) -> usize| tiles().all(|(cell, tile)| tile == key(cell) || is_weak(cell));
    let is_calculator = lattice.grid == Grid::THREE && follows(&|cell| 7 - cell / 3 * 3 + cell % 3);
    if !is_calculator && !follows(&|cell| cell + 1) {
        // Only what looks like a game is given the benefit of the doubt about a tile.
        return Ok(game_chance < 0.5 && locator.hints.game.is_none() && tiles().any(|(cell, _)| is_weak(cell)));
    }
    if tiles().any(|(cell, _)| is_weak(cell)) || game_chance < 0.5 && locator.hints.bounds.is_none() {
        return Ok(true);
    }
    // Below a keypad comes its 0, and below a menu its next row.
    let below: Vec<Area> =
        (0..lattice.grid.cols() as i32).map(|col| lattice.at(lattice.grid.rows() as i32, col)).collect();
    let height = ink::quantile(survey.cells.iter().map(|cell| cell.spot.text.height).collect(), 0.5);
    Ok(locator.reader.cells.read(&locator.screenshot.0, &below)?.iter().zip(0..).any(|(cell, col)| {
        let is_alike = (0.7..1.4).contains(&(cell.spot.text.height / height));
        is_alike && cell.of_number(0).max(cell.of_number(board.highest() + 2 + col)) > 0.5
    }))
}
