//! Reads a 2048 board. Any tile may be anywhere, so each cell must read by itself.

use super::decode::decode;
use super::expected::complete;
use crate::games::twenty48::position::MAX_SIDE;
use crate::games::{GridView, Reading, TileTemplates};
use crate::grid::Board;
use crate::perception::{Cause, Detail, Refusal};

/// The game's name.
pub const NAME: &str = "2048";

pub(crate) fn read(view: &GridView<'_>) -> Result<Reading, Refusal> {
    if view.lattice.grid.longer_side() > MAX_SIDE {
        return Err(Refusal::at(view.lattice, Cause::WrongGrid));
    }
    if let Some(templates) = view.templates {
        return read_images(view, templates);
    }
    let grid_cells = view.cells()?;
    let decoded = decode(&grid_cells);
    // An obstacle on a cell that reads as empty may hide a tile.
    decoded.clone().check(NAME, &grid_cells, |tile| tile != 0).or_else(|refusal| {
        let board = view.expected.iter().find_map(|expected| complete(&grid_cells, expected)).ok_or(refusal)?;
        Ok(decoded.into_expected(NAME, &grid_cells, board))
    })
}

fn read_images(view: &GridView<'_>, templates: &TileTemplates) -> Result<Reading, Refusal> {
    let values = templates.look_up(&view.scene.thumbnails(view.lattice));
    let values = values.map_err(|doubtful| Refusal::of_images(view.lattice, Detail::Unlearned, doubtful))?;
    let board = Board::from_fn(view.lattice.grid, |cell| values[cell]);
    Ok(Reading::by_templates(NAME, view.lattice, board, templates.faces))
}
