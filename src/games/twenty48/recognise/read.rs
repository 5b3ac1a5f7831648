//! Reads a 2048 board. Any tile may be anywhere, so each cell must read by itself.

use super::decode::decode;
use super::expected::complete;
use crate::games::twenty48::position::MAX_SIDE;
use crate::games::{CellReader, GridView, ImageCells, Reading};
use crate::grid::Board;
use crate::perception::{Cause, Detail, Refusal};

/// The game's name.
pub const NAME: &str = "2048";

pub(crate) fn read(view: &GridView<'_>) -> Result<Reading, Refusal> {
    if view.lattice.grid.longer_side() > MAX_SIDE {
        return Err(Refusal::at(view.lattice, Cause::WrongGrid));
    }
    if let Some(cells) = view.image_cells() {
        return read_images(&cells);
    }
    let grid_cells = view.cells()?;
    let decoded = decode(&grid_cells);
    // An obstacle on a cell that reads as empty may hide a tile.
    decoded.clone().check(NAME, &grid_cells, |tile| tile != 0).or_else(|refusal| {
        let board = view.expected.iter().find_map(|expected| complete(&grid_cells, expected)).ok_or(refusal)?;
        Ok(decoded.into_expected(NAME, &grid_cells, board))
    })
}

fn read_images(cells: &ImageCells<'_>) -> Result<Reading, Refusal> {
    let values = cells.templates.look_up(&cells.thumbnails);
    let values = values.map_err(|doubtful| Refusal::of_images(cells.lattice, Detail::Unlearned, doubtful))?;
    Ok(cells.reading(NAME, Board::from_fn(cells.grid(), |cell| values[cell])))
}
