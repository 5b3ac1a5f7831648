//! One screenshot under the models: looking at all of it, looking closely, and surveying a lattice.

use std::cell::RefCell;
use std::sync::{Arc, OnceLock};

use image::RgbImage;

use super::buttons::{self, LabelledButton};
use super::cells::face::Face;
use super::cells::reader::FaceReader;
use super::cells::thumb::Thumb;
use super::locate::finder::{Finder, Maps};
use super::model::ModelError;
use super::stages::Stages;
use super::statistics::median;
use super::survey::Survey;
use super::text::digits::Digits;
use super::text::words::Words;
use crate::grid::{Area, Lattice};

/// A close look scales the cells of a 4x4 to about this many pixels, which is what the finder is best at.
const ZOOMED_PITCH: f32 = 40.0;
const USUAL_CELLS: f32 = 16.0;
/// With more cells each gets fewer pixels, by this power of their number, so that large grids stay quick.
const PITCH_FALL: f32 = 0.16;
/// A close look takes in the larger of these around the grid: a share of a cell, and a share of the grid.
const MARGIN_IN_CELLS: f32 = 0.7;
const MARGIN_OF_GRID: f32 = 0.14;
/// With fewer than one clear cell in this many, they do not show how the board's numbers are set.
const CLEAR_ONE_IN: usize = 3;

/// Failing that, this share of the cells must at least spell numbers.
const MOSTLY_SPELLED: f32 = 0.8;

/// The networks. Threads may share them.
pub(crate) struct Models {
    finder: Finder,
    faces: FaceReader,
    /// Loaded when a button is first wanted.
    words: OnceLock<Result<Words, ModelError>>,
}

impl Models {
    pub fn new(digits: Digits) -> Result<Self, ModelError> {
        Ok(Self { finder: Finder::new()?, faces: FaceReader::new(digits)?, words: OnceLock::new() })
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

    /// The finder's view of `area`, which holds about `cells`, and of a little around it.
    pub fn close_up(&self, area: Area, cells: usize) -> Result<Maps, ModelError> {
        let pitch = (area.size() / cells as f32).sqrt();
        let margin = (MARGIN_IN_CELLS * pitch).max(MARGIN_OF_GRID * area.shorter_side());
        let window = area.grown(margin, margin).intersection(self.screen());
        let zoomed_pitch = ZOOMED_PITCH * (USUAL_CELLS / cells as f32).powf(PITCH_FALL);
        self.map(window, window.size() * (zoomed_pitch / pitch).powi(2))
    }

    pub fn faces(&self, cells: &[Area]) -> Result<Vec<Arc<Face>>, ModelError> {
        self.models.faces.read(self.image, cells)
    }

    pub fn buttons(&self) -> Result<Vec<LabelledButton>, ModelError> {
        let words = self.models.words.get_or_init(Words::new).as_ref().map_err(Clone::clone)?;
        buttons::read_buttons(words, self.image)
    }

    pub fn thumbs(&self, lattice: Lattice) -> Vec<Arc<Thumb>> {
        lattice.cells().map(|cell| self.models.faces.thumb(self.image, cell)).collect()
    }

    pub fn survey(&self, lattice: Lattice) -> Result<Survey, ModelError> {
        let cells: Vec<Area> = lattice.cells().collect();
        Ok(Survey { lattice, faces: self.faces(&cells)? })
    }

    /// Reads the unclear cells again, cut as the clear ones were: the tiles of one board are all drawn alike.
    pub fn with_second_opinions(&self, mut survey: Survey) -> Result<Survey, ModelError> {
        let mut clear: Vec<&Face> = survey.faces().filter(|face| face.is_clear()).collect();
        if CLEAR_ONE_IN * clear.len() < survey.faces.len() {
            // The spotter takes numbers that are set far off centre for tiles in motion.
            clear = survey.faces().filter(|face| face.spelling().is_some()).collect();
            if (clear.len() as f32) < MOSTLY_SPELLED * survey.faces.len() as f32 {
                return Ok(survey);
            }
        }
        let cuts: Vec<Area> = [1, 2].into_iter().filter_map(|digits| usual_cut(&clear, digits)).collect();
        for cell in survey.cells_where(|_, face| !face.is_clear()) {
            let face =
                self.models.faces.cut_again(self.image, survey.lattice.cell(cell), &survey.faces[cell], &cuts)?;
            survey.faces[cell] = Arc::new(face);
        }
        Ok(survey)
    }
}

/// Where in their cells the numbers of this many digits lie. `None` if there are none.
fn usual_cut(faces: &[&Face], digits: u32) -> Option<Area> {
    let alike =
        faces.iter().filter(|face| face.best().or(face.spelling()).and_then(u32::checked_ilog10) == Some(digits - 1));
    let boxes: Vec<[f32; 4]> = alike.map(|face| face.spot.text.into()).collect();
    let edges = [0, 1, 2, 3].map(|edge| median(boxes.iter().map(|edges| edges[edge])));
    (!boxes.is_empty()).then(|| Area::from(edges))
}
