//! One way to ask what a cell shows, whether its tile is known by digits or by a learned image.

use std::sync::Arc;

use super::reading::Reading;
use super::templates::TileTemplates;
use crate::grid::{Board, Grid, Lattice};
use crate::perception::{GridCells, Thumbnail};

/// The cells of one grid on one screenshot. The value 0 is an empty cell.
pub(crate) trait CellReader {
    fn grid(&self) -> Grid;

    /// How likely the cell is to show this value. Above an even chance, it reads as that.
    fn chance_of(&self, cell: usize, value: u32) -> f32;

    /// Whether it shows this value with nothing lying on it.
    fn plainly_shows(&self, cell: usize, value: u32) -> bool;

    /// The reading of these cells as this board, all in plain view.
    fn reading(&self, game: &'static str, board: Board) -> Reading;
}

impl CellReader for GridCells {
    fn grid(&self) -> Grid {
        self.lattice.grid
    }

    fn chance_of(&self, cell: usize, value: u32) -> f32 {
        let face = &self.faces[cell];
        match value {
            // Where tiles have numbers, a picture marks a gap.
            0 => face.chance_of_empty() + face.chance_of_picture(),
            _ => face.chance_of_number(value),
        }
    }

    fn plainly_shows(&self, cell: usize, value: u32) -> bool {
        GridCells::plainly_shows(self, cell, value)
    }

    fn reading(&self, game: &'static str, board: Board) -> Reading {
        Reading::new(game, self, |cell| board.cells()[cell])
    }
}

/// Cells that are compared with the images of their game's tiles.
pub(crate) struct ImageCells<'a> {
    pub lattice: Lattice,
    pub templates: &'a TileTemplates,
    pub thumbnails: Vec<Arc<Thumbnail>>,
}

impl ImageCells<'_> {
    /// Games light up the tile that was last touched.
    pub fn shows_in_other_light(&self, cell: usize, value: u32) -> bool {
        self.templates.looks_of(value).any(|look| look.matches_in_other_light(&self.thumbnails[cell]))
    }

    fn distance(&self, cell: usize, value: u32) -> f32 {
        let distances = self.templates.looks_of(value).map(|look| look.distance(&self.thumbnails[cell]));
        distances.fold(f32::INFINITY, f32::min)
    }
}

impl CellReader for ImageCells<'_> {
    fn grid(&self) -> Grid {
        self.lattice.grid
    }

    /// It halves with each unit of distance, so it is even where two images cease to match.
    fn chance_of(&self, cell: usize, value: u32) -> f32 {
        (-self.distance(cell, value)).exp2()
    }

    fn plainly_shows(&self, cell: usize, value: u32) -> bool {
        self.templates.looks_of(value).any(|look| look.matches(&self.thumbnails[cell]))
    }

    fn reading(&self, game: &'static str, board: Board) -> Reading {
        Reading::by_templates(game, self.lattice, board, self.templates.faces)
    }
}
