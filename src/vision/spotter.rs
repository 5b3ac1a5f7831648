//! Tells what a cell holds, and where in it the number is.

use image::RgbImage;
use rten::Model;

use super::model::{self, ModelError};
use super::patch::Patch;
use crate::grid::Area;

pub(crate) const SIDE: usize = 48;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sight {
    Empty,
    Number,
    Picture,
    /// A word, the edge of a dialog, or a tile on the move.
    Blocked,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    chances: [f32; 4],
    /// Where the number is, with the cell as the unit square.
    pub text: Area,
}

impl Spot {
    pub fn chance(&self, sight: Sight) -> f32 {
        self.chances[sight as usize]
    }

    /// With its chance of being blocked given to its being a number.
    pub fn unblocked(self) -> Self {
        let [empty, number, picture, blocked] = self.chances;
        Self { chances: [empty, number + blocked, picture, 0.0], ..self }
    }

    pub fn text_in(&self, cell: Area) -> Area {
        self.text.mapped(Area::of_size((1, 1)), cell)
    }
}

/// The model sees a little of the neighbours, so that a rough boundary still shows the whole tile.
pub(crate) fn window(cell: Area) -> Area {
    cell.scaled(1.1)
}

pub(super) struct Spotter(Model);

impl Spotter {
    pub fn new() -> Result<Self, ModelError> {
        model::embedded(include_bytes!("../../models/spotter.onnx")).map(Self)
    }

    pub fn spot(&self, image: &RgbImage, cells: &[Area]) -> Result<Vec<Spot>, ModelError> {
        let mut input = Vec::with_capacity(cells.len() * 3 * SIDE * SIDE);
        cells.iter().for_each(|&cell| input.extend(Patch::cut(image, window(cell), (SIDE, SIDE)).planes()));
        let output = model::run::<2>(&self.0, [cells.len(), 3, SIDE, SIDE], input)?.into_data();
        let unit = Area::of_size((1, 1));
        let spot = |&[empty, number, picture, blocked, left, top, right, bottom]: &[f32; 8]| {
            let text = Area::from([left, top, right, bottom]).mapped(unit, window(unit));
            let text = Area::around(text.centre(), text.width.max(0.02), text.height.max(0.04));
            Spot { chances: [empty, number, picture, blocked].map(f32::exp), text }
        };
        Ok(output.as_chunks().0.iter().map(spot).collect())
    }
}
