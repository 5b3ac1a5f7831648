//! One screenshot under the models: looking at all of it, looking closely, and reading the cells of a lattice.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use image::RgbImage;

use super::buttons::{ButtonReader, LabelledButton};
use super::cells::face::Face;
use super::cells::lettering::Lettering;
use super::cells::reader::FaceReader;
use super::cells::thumbnail::Thumbnail;
use super::grid_cells::GridCells;
use super::locate::finder::{Finder, Maps};
use super::locate::verifier::{self, Judgement, Verifier};
use super::model::ModelError;
use super::stages::Stages;
use super::text::digits::Digits;
use crate::grid::{Area, Lattice};

/// A close look scales the cells of a 4x4 to about this many pixels, which is what the finder is best at.
const ZOOMED_PITCH: f32 = 40.0;
/// The cells of a 4x4, at which the pitch is exactly `ZOOMED_PITCH`.
const USUAL_CELLS: f32 = 16.0;
/// With more cells each gets fewer pixels, by this power of their number, so that large grids stay quick.
const PITCH_FALL: f32 = 0.16;
/// A close look takes in at least this share of a cell around the grid.
const MARGIN_IN_CELLS: f32 = 0.7;
/// A close look takes in at least this share of the grid around it.
const MARGIN_OF_GRID: f32 = 0.14;

/// The networks. Threads may share them.
pub(crate) struct Models {
    finder: Finder,
    verifier: Verifier,
    faces: FaceReader,
    /// Loaded when a button is first wanted.
    buttons: OnceLock<Result<ButtonReader, ModelError>>,
}

impl Models {
    pub fn new(digits: Digits) -> Result<Self, ModelError> {
        Ok(Self {
            finder: Finder::new()?,
            verifier: Verifier::new()?,
            faces: FaceReader::new(digits)?,
            buttons: OnceLock::new(),
        })
    }

    /// Forgets the faces that it has seen, so that a benchmark measures recognising them.
    pub fn forget(&self) {
        self.faces.forget();
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub models: &'a Models,
    pub image: &'a RgbImage,
    /// Where to keep a picture of each stage, if they are wanted.
    pub stages: Option<&'a RefCell<Stages>>,
    /// How the numbers of the grid in question are written, if some of them need that to be read.
    pub lettering: Option<Lettering>,
}

impl Scene<'_> {
    pub fn screen(&self) -> Area {
        Area::of_size(self.image.dimensions())
    }

    /// The finder's view of `window`, resampled to about `pixels` in all.
    pub fn map(&self, window: Area, pixels: f32) -> Result<Maps, ModelError> {
        let maps = self.models.finder.map(self.image, window, pixels)?;
        if let Some(stages) = self.stages {
            stages.borrow_mut().add_maps(&maps);
        }
        Ok(maps)
    }

    /// The finder's view of a lattice, and of a little around it.
    pub fn close_up(&self, lattice: Lattice) -> Result<Maps, ModelError> {
        let (Lattice { grid, area }, pitch) = (lattice, mean_pitch(lattice));
        let margin = (MARGIN_IN_CELLS * pitch).max(MARGIN_OF_GRID * area.shorter_side());
        // Nearly every board is square, so what seems oblong may be part of one.
        let lacking = pitch * (grid.rows() as f32 - grid.cols() as f32);
        let window = area.grown(margin.max(lacking), margin.max(-lacking)).intersection(self.screen());
        self.map(window, window.size() * close_up_scale(lattice).powi(2))
    }

    /// The verifier's view of a lattice and what surrounds it. `None` if the lattice is larger than any board.
    pub fn judge(&self, lattice: Lattice) -> Result<Option<Judgement>, ModelError> {
        let Some(window) = verifier::input::window_around(lattice) else { return Ok(None) };
        let judgement = self.models.verifier.judge(self.image, window)?;
        if let Some(stages) = self.stages {
            stages.borrow_mut().add_judgement(self.image, &judgement);
        }
        Ok(Some(judgement))
    }

    pub fn buttons(&self) -> Result<Vec<LabelledButton>, ModelError> {
        self.models.buttons.get_or_init(ButtonReader::new).as_ref().map_err(Clone::clone)?.read(self.image)
    }

    pub fn thumbnails(&self, lattice: Lattice) -> Vec<Arc<Thumbnail>> {
        lattice.cells().map(|cell| self.models.faces.thumbnail(self.image, cell)).collect()
    }

    pub fn grid_cells(&self, lattice: Lattice) -> Result<GridCells, ModelError> {
        let cells: Vec<Area> = lattice.cells().collect();
        Ok(GridCells::new(lattice, self.models.faces.read(self.image, &cells, self.lettering)?))
    }

    /// The same scene, in which the clear numbers of this grid help to read any that are not.
    pub fn with_lettering_of(self, lattice: Lattice) -> Result<Self, ModelError> {
        let grid_cells = self.grid_cells(lattice)?;
        let cells: Vec<(Area, &Face)> = lattice.cells().zip(grid_cells.faces()).collect();
        let lettering = Lettering::of(self.image, &cells);
        if let Some((stages, lettering)) = self.stages.zip(lettering) {
            stages.borrow_mut().add_lettering(self.image, lattice, lettering);
        }
        Ok(Self { lettering, ..self })
    }
}

/// The pixels of a close look at a lattice, for each pixel along the screen.
pub(crate) fn close_up_scale(lattice: Lattice) -> f32 {
    let zoomed_pitch = ZOOMED_PITCH * (USUAL_CELLS / lattice.grid.cell_count() as f32).powf(PITCH_FALL);
    zoomed_pitch / mean_pitch(lattice)
}

fn mean_pitch(lattice: Lattice) -> f32 {
    (lattice.area.size() / lattice.grid.cell_count() as f32).sqrt()
}
