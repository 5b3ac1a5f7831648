//! Reads a puzzle whose place is known. Every tile is there once, so the others show what a hidden one is.

use super::decode::decode;
use super::expected::{confirms, digits_in_motion, in_motion};
use super::pieces::as_pieces;
use crate::games::sliding::tiles::place_left_out;
use crate::games::{GridView, Reading, TileTemplates};
use crate::grid::Board;
use crate::perception::{Cause, Detail, Refusal};

/// The game's name.
pub const NAME: &str = "sliding";

pub(crate) fn read(view: &GridView<'_>) -> Result<Reading, Refusal> {
    match view.templates {
        Some(templates) if view.is_moving => read_moving_images(view, templates),
        Some(templates) => read_images(view, templates),
        None if view.is_moving => read_moving_digits(view),
        None => read_digits(view),
    }
}

fn read_digits(view: &GridView<'_>) -> Result<Reading, Refusal> {
    let grid_cells = view.cells()?;
    let decoded = decode(&grid_cells);
    let mut reading = match decoded.clone().check(NAME, &grid_cells, |_| true) {
        Ok(reading) => reading,
        Err(refusal) => {
            let board = view.expected.iter().find(|board| confirms(&grid_cells, board)).ok_or(refusal)?;
            return Ok(decoded.into_expected(NAME, &grid_cells, board.clone()));
        }
    };
    // A flat dialog passes for the blank, so that follows from the rules only when every tile is in view.
    let tiles = grid_cells.cells_where(|cell, _| reading.board.cells()[cell] != 0);
    let are_in_view = tiles.iter().all(|&cell| !grid_cells.is_hidden(cell) && !reading.obscured.contains(&cell));
    reading.implied = if are_in_view { grid_cells.cells_where(|_, _| true) } else { tiles };
    reading.blank = place_left_out(&reading.board);
    let pieces = if view.begins_play { as_pieces(view.scene, &reading) } else { None };
    Ok(pieces.unwrap_or(reading))
}

fn read_moving_digits(view: &GridView<'_>) -> Result<Reading, Refusal> {
    let grid_cells = view.cells()?;
    let shown = digits_in_motion(&grid_cells, view.expected).ok_or(Cause::Obstructed)?;
    let obscured =
        grid_cells.cells_where(|cell, _| !shown[cell].is_some_and(|value| grid_cells.plainly_shows(cell, value)));
    Ok(Reading { obscured, ..Reading::new(NAME, &grid_cells, |cell| shown[cell].unwrap_or(0)) })
}

fn read_images(view: &GridView<'_>, templates: &TileTemplates) -> Result<Reading, Refusal> {
    let thumbnails = view.scene.thumbnails(view.lattice);
    let values = templates.arrange(&thumbnails, view.expected.first());
    let values = values.map_err(|doubtful| Refusal::of_images(view.lattice, Detail::Unfamiliar, doubtful))?;
    let board = Board::from_fn(view.lattice.grid, |cell| values[cell]);
    let is_filled_blank = |&cell: &usize| values[cell] == 0 && !templates.shows(&thumbnails[cell], 0);
    let obscured = (0..values.len()).filter(is_filled_blank).collect();
    Ok(Reading { obscured, ..Reading::by_templates(NAME, view.lattice, board, templates.faces) })
}

fn read_moving_images(view: &GridView<'_>, templates: &TileTemplates) -> Result<Reading, Refusal> {
    let thumbnails = view.scene.thumbnails(view.lattice);
    let shown = in_motion(view.expected, |cell, value| templates.shows(&thumbnails[cell], value));
    let shown = shown.ok_or(Cause::Obstructed)?;
    let obscured = (0..shown.len()).filter(|&cell| shown[cell].is_none()).collect();
    let board = Board::from_fn(view.lattice.grid, |cell| shown[cell].unwrap_or(0));
    Ok(Reading { obscured, ..Reading::by_templates(NAME, view.lattice, board, templates.faces) })
}
