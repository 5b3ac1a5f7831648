//! Tells what a cell holds, and where in it the number is.

use image::RgbImage;
use rten::Model;

use crate::grid::Area;
use crate::perception::model::{self, ModelError};
use crate::perception::patch::Patch;

/// The width and height of the network's input, in pixels.
pub(crate) const SIDE: usize = 48;
/// The model sees a little of the neighbours, so that a rough boundary still shows the whole tile.
const WINDOW: f32 = 1.1;
/// The smallest box that a number is given, as shares of the cell's width and height.
const MIN_TEXT_SIZE: (f32, f32) = (0.02, 0.04);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum CellClass {
    Empty,
    /// Any writing on a tile. The digit model tells whether it spells a number.
    Number,
    Picture,
    /// Part of a dialog, or a tile on the move.
    Blocked,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct CellScores {
    chances: [f32; 4],
    /// Where the number is, with the cell as the unit square.
    pub text: Area,
}

impl CellScores {
    #[cfg(test)]
    pub fn sure_of(sight: CellClass) -> Self {
        let chances = std::array::from_fn(|place| f32::from(place == sight as usize));
        Self { chances, text: Area::new(0.3, 0.3, 0.4, 0.4) }
    }

    pub fn chance(&self, sight: CellClass) -> f32 {
        self.chances[sight as usize]
    }

    /// With a number at this place, whatever the picture behind it looks like.
    pub fn with_number_at(self, text: Area) -> Self {
        // A touch lands in the middle, so only a number that shows there rules out an obstacle.
        let is_in_middle = (text.left..text.right()).contains(&0.5) && (text.top..text.bottom()).contains(&0.5);
        let blocked = if is_in_middle { 0.0 } else { self.chance(CellClass::Blocked) };
        let empty = self.chance(CellClass::Empty);
        Self { chances: [empty, 1.0 - empty - blocked, 0.0, blocked], text }
    }

    pub fn text_in(&self, cell: Area) -> Area {
        self.text.mapped(Area::of_size((1, 1)), cell)
    }
}

pub(crate) fn window(cell: Area) -> Area {
    cell.scaled(WINDOW)
}

/// A cell as the model takes it.
pub(crate) fn cut(image: &RgbImage, cell: Area) -> Patch {
    Patch::cut(image, window(cell), (SIDE, SIDE))
}

pub(crate) struct CellClassifier(Model);

impl CellClassifier {
    pub fn new() -> Result<Self, ModelError> {
        model::embedded(include_bytes!("../../../models/classifier.onnx")).map(Self)
    }

    pub fn spot(&self, cells: &[Patch]) -> Result<Vec<CellScores>, ModelError> {
        let output = model::run_on_colour::<2>(&self.0, cells)?.into_data();
        let unit = Area::of_size((1, 1));
        let spot = |&[empty, number, picture, blocked, left, top, right, bottom]: &[f32; 8]| {
            let text = Area::from([left, top, right, bottom]).mapped(unit, window(unit));
            let text = Area::around(text.centre(), text.width.max(MIN_TEXT_SIZE.0), text.height.max(MIN_TEXT_SIZE.1));
            CellScores { chances: [empty, number, picture, blocked].map(f32::exp), text }
        };
        Ok(output.as_chunks().0.iter().map(spot).collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_number_in_a_corner_does_not_show_that_a_cell_is_free_to_touch() {
        let blocked = |text| CellScores::sure_of(CellClass::Blocked).with_number_at(text).chance(CellClass::Blocked);
        assert_eq!([Area::new(0.3, 0.3, 0.4, 0.4), Area::new(0.05, 0.05, 0.2, 0.2)].map(blocked), [0.0, 1.0]);
    }
}
