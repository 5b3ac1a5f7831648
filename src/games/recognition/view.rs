//! One grid on one screenshot, as a game is asked to read it.

use super::cell_reader::ImageCells;
use super::templates::TileTemplates;
use crate::grid::{Board, Lattice};
use crate::perception::{GridCells, Refusal, Scene};

/// A grid on the screen, and what is expected of it.
#[derive(Clone, Copy)]
pub struct GridView<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) lattice: Lattice,
    /// How the tiles looked earlier in this game, if they are not read as digits.
    pub(crate) templates: Option<&'a TileTemplates>,
    pub(crate) expected: &'a [Board],
    pub(crate) is_moving: bool,
    /// Its cells, if they have been read and the verifier has said which are hidden.
    pub(crate) judged_cells: Option<&'a GridCells>,
    /// Whether the board will be followed through a game, and not only read once.
    pub(crate) begins_play: bool,
}

impl<'a> GridView<'a> {
    /// With nothing expected.
    pub(crate) fn new(scene: Scene<'a>, lattice: Lattice) -> Self {
        Self {
            scene,
            lattice,
            templates: None,
            expected: &[],
            is_moving: false,
            judged_cells: None,
            begins_play: false,
        }
    }

    /// With cells that have been read already.
    pub(crate) fn of_cells(scene: Scene<'a>, grid_cells: &'a GridCells) -> Self {
        Self { judged_cells: Some(grid_cells), ..Self::new(scene, grid_cells.lattice) }
    }

    /// What each cell looks like: its colour, and the numbers that it may show.
    pub fn cells(&self) -> Result<GridCells, Refusal> {
        match self.judged_cells {
            Some(grid_cells) => Ok(grid_cells.clone()),
            None => Ok(self.scene.grid_cells(self.lattice)?),
        }
    }

    /// `None` if its tiles are read as digits.
    pub(crate) fn image_cells(&self) -> Option<ImageCells<'a>> {
        let (lattice, templates) = (self.lattice, self.templates?);
        Some(ImageCells { lattice, templates, thumbnails: self.scene.thumbnails(lattice) })
    }

    /// The boards that the moves sent can have led to. There are none before a game has begun.
    pub fn expected(&self) -> &[Board] {
        self.expected
    }

    /// Whether moves are being made, so that a tile may be between two cells.
    pub fn is_moving(&self) -> bool {
        self.is_moving
    }
}
