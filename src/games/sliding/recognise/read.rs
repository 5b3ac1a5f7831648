//! Reads a puzzle whose place is known. Every tile is there once, so the others show what a hidden one is.

use super::decode::decode;
use super::expected::{confirms, in_motion};
use super::images::arrange;
use super::pieces::as_pieces;
use crate::games::sliding::tiles::{blank_cell, place_left_out};
use crate::games::{CellReader, GridView, ImageCells, Reading};
use crate::grid::Board;
use crate::perception::{Cause, Detail, Refusal};

/// The game's name.
pub const NAME: &str = "sliding";

pub(crate) fn read(view: &GridView<'_>) -> Result<Reading, Refusal> {
    match view.image_cells() {
        Some(cells) if view.is_moving => read_in_motion(&cells, view.expected),
        Some(cells) => read_images(&cells, view.expected),
        None if view.is_moving => read_in_motion(&view.cells()?, view.expected),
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

fn read_images(cells: &ImageCells<'_>, expected: &[Board]) -> Result<Reading, Refusal> {
    let unfamiliar = |doubtful| Refusal::of_images(cells.lattice, Detail::Unfamiliar, doubtful);
    let board = arrange(cells, expected.first()).map_err(unfamiliar)?;
    let blank = blank_cell(&board);
    let obscured = if cells.plainly_shows(blank, 0) { Vec::new() } else { vec![blank] };
    Ok(Reading { obscured, ..cells.reading(NAME, board) })
}

fn read_in_motion(cells: &dyn CellReader, expected: &[Board]) -> Result<Reading, Refusal> {
    let shown = in_motion(cells, expected).ok_or(Cause::Obstructed)?;
    let is_obscured = |&cell: &usize| !shown[cell].is_some_and(|value| cells.plainly_shows(cell, value));
    let obscured = (0..shown.len()).filter(is_obscured).collect();
    let board = Board::from_fn(cells.grid(), |cell| shown[cell].unwrap_or(0));
    Ok(Reading { obscured, ..cells.reading(NAME, board) })
}
