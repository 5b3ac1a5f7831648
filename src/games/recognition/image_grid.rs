//! A grid whose tiles did not read as digits, as it is offered to a game.

use std::sync::Arc;

use image::RgbImage;

use crate::grid::Grid;
use crate::perception::locate::tiling::Tiling;
use crate::perception::locate::verifier::Judgement;
use crate::perception::{GridCells, Thumbnail};

/// A grid of pictures, words or colours.
pub struct ImageGrid<'a> {
    pub(crate) image: &'a RgbImage,
    pub(crate) tiling: Tiling,
    pub(crate) judgement: &'a Judgement,
    pub(crate) grid_cells: &'a GridCells,
    pub(crate) thumbnails: &'a [Arc<Thumbnail>],
    /// The finished picture, if the user gave it.
    pub(crate) picture: Option<&'a RgbImage>,
    /// Whether the user named the game.
    pub(crate) is_named: bool,
}

impl ImageGrid<'_> {
    /// Its shape.
    pub fn grid(&self) -> Grid {
        self.grid_cells.grid()
    }

    /// For each cell, the first cell that looks the same.
    pub fn kinds(&self) -> Vec<usize> {
        let first_alike = |(cell, thumbnail): (usize, &Arc<Thumbnail>)| {
            self.thumbnails.iter().position(|other| other.matches(thumbnail)).unwrap_or(cell)
        };
        self.thumbnails.iter().enumerate().map(first_alike).collect()
    }
}
