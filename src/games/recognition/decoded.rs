//! The likeliest board that some digits spell, and whether it is sure enough to be a reading.

use super::reading::Reading;
use crate::grid::Board;
use crate::perception::{Cause, CellClass, Detail, GridCells, Refusal};

/// A board is read only if it is at least this sure.
pub(crate) const MIN_CONFIDENCE: f32 = 0.9;

#[derive(Clone, Debug)]
pub(crate) struct Decoded {
    pub board: Board,
    pub certainties: Vec<f32>,
    /// The cells that show part of a dialog, or a moving tile.
    pub blocked: Vec<usize>,
}

impl Decoded {
    /// `value` gives each cell's number and the chance that it is right, from the cell's place in the grid.
    pub fn from_cells(grid_cells: &GridCells, value: impl FnMut(usize) -> (u32, f32)) -> Self {
        let (values, mut certainties): (Vec<u32>, Vec<f32>) = (0..grid_cells.grid().cell_count()).map(value).unzip();
        let board = Board::from_fn(grid_cells.grid(), |cell| values[cell]);
        for cell in grid_cells.displaced(&board) {
            certainties[cell] = 0.0;
        }
        Self { board, certainties, blocked: grid_cells.cells_where(|_, face| face.looks(CellClass::Blocked)) }
    }

    /// The reading, if it is sure. One obstacle, such as a pointer, is allowed on a cell where `may_be_blocked` holds.
    pub fn check(
        self,
        game: &'static str,
        grid_cells: &GridCells,
        may_be_blocked: impl Fn(u32) -> bool,
    ) -> Result<Reading, Refusal> {
        let is_confident = self.certainties.iter().product::<f32>() >= MIN_CONFIDENCE;
        let is_harmless = |&cell: &usize| is_confident && may_be_blocked(self.board.cells()[cell]);
        if self.blocked.len() > 1 || !self.blocked.iter().all(is_harmless) {
            return Err(Refusal::of(grid_cells, Cause::Obstructed, self.blocked));
        }
        let reading = self.into_reading(game, grid_cells);
        if is_confident {
            return Ok(reading);
        }
        let refusal = Refusal::of(grid_cells, Cause::UnclearCells, reading.doubtful_cells());
        if refusal.doubtful.iter().any(|&cell| grid_cells.faces[cell].may_hold_tiny_number()) {
            return Err(refusal.with(Detail::TooSmall));
        }
        Err(refusal)
    }

    /// The reading of a board that does not read alone, but agrees with the moves that were sent.
    pub fn into_expected(mut self, game: &'static str, grid_cells: &GridCells, board: Board) -> Reading {
        self.board = board;
        // A tile that is still growing looks like a bubble, so it must not be touched.
        self.blocked.extend(grid_cells.cells_where(|cell, _| grid_cells.is_overlay(cell)));
        self.into_reading(game, grid_cells)
    }

    fn into_reading(self, game: &'static str, grid_cells: &GridCells) -> Reading {
        let Self { board, certainties, blocked } = self;
        let obscured =
            grid_cells.cells_where(|cell, _| blocked.contains(&cell) || !grid_cells.shows_tile_or_slot(cell, &board));
        Reading { certainties, obscured, ..Reading::new(game, grid_cells, |cell| board.cells()[cell]) }
    }
}
