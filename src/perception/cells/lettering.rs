//! The place, height and colour that the numbers of one board share.
//!
//! On a picture, a cell alone hardly shows which of its lines are the number. The cells that read clearly do.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{Hash, Hasher};

use image::{GenericImageView, GrayImage, RgbImage, imageops};

use super::classifier::CellClass;
use super::face::Face;
use super::ink::{HEIGHT, MARGIN};
use crate::grid::Area;
use crate::perception::colour::{self, Colour};
use crate::perception::patch::Patch;
use crate::perception::statistics::{median, quantile};

/// Fewer numbers do not tell their own colour from their background's.
const MIN_NUMBERS: usize = 3;
/// Thin strokes keep their colour only in a sample that is this much finer than the digit model's input.
const FINE: usize = 3;
/// Colours are counted in bins of this many levels.
const BIN: f32 = 16.0;
/// A number of two digits lies within this many heights across, however it is aligned.
const WIDEST: f32 = 2.4;
/// Ink covers less than this share of that place. The pixels that are further from its colour are background.
const INK_SHARE: f32 = 0.3;
/// The background gets this level, which is about what it has in any lifted number.
const PAPER: f32 = 222.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lettering {
    /// Where a number may be, with the cell as the unit square.
    place: Area,
    ink: Colour,
}

impl Lettering {
    /// `None` if all cells read clearly, or if they are no puzzle's. 2048 writes each tile in its own way.
    pub fn of(image: &RgbImage, cells: &[(Area, &Face)]) -> Option<Self> {
        let (clear, unclear): (Vec<_>, Vec<_>) = cells.iter().copied().partition(|(_, face)| face.is_sure_number());
        let values: BTreeSet<u32> = clear.iter().filter_map(|(_, face)| face.best()).collect();
        let tiles = values.range(..=cells.len() as u32).count();
        // One may be misread.
        let is_puzzle = tiles >= MIN_NUMBERS && tiles + 1 >= clear.len();
        if !is_puzzle || unclear.iter().all(|(_, face)| face.looks(CellClass::Empty)) {
            return None;
        }
        let numbers: Vec<(Area, Area)> = clear.iter().map(|&(cell, face)| (cell, face.spot.text_in(cell))).collect();
        let usual = |measure: fn(Area, Area) -> f32| median(numbers.iter().map(|&(cell, text)| measure(cell, text)));
        let x = usual(|cell, text| (text.centre().0 - cell.left) / cell.width);
        let y = usual(|cell, text| (text.centre().1 - cell.top) / cell.height);
        let width = WIDEST * usual(|cell, text| text.height / cell.width);
        let height = usual(|cell, text| text.height / cell.height);
        let place = Area::around((x, y), width, height).intersection(Area::around((0.5, y), 1.0, height));
        let ink = common_ink(image, numbers.iter().map(|&(_, text)| text))?;
        (place.size() > 0.0).then_some(Self { place, ink })
    }

    /// What has the ink's colour at the numbers' place, as the digit model takes it, and where in the cell that is.
    pub fn lift(&self, image: &RgbImage, cell: Area) -> Option<(GrayImage, Area)> {
        let text = self.place.mapped(Area::of_size((1, 1)), cell);
        let pixel = text.height / (HEIGHT - 2 * MARGIN) as f32;
        let width = (text.width / pixel).ceil() as usize;
        let patch = Patch::cut(image, text.grown(0.0, MARGIN as f32 * pixel), (FINE * width, FINE * HEIGHT));
        let distances: Vec<f32> = patch.pixels.iter().map(|&pixel| colour::distance(pixel, self.ink)).collect();
        let background = quantile(distances.clone(), INK_SHARE).max(colour::SAME);
        let fine = GrayImage::from_fn(patch.width as u32, patch.height as u32, |x, y| {
            let distance = distances[y as usize * patch.width + x as usize];
            [(PAPER * (distance / background).min(1.0)) as u8].into()
        });
        let line = imageops::thumbnail(&fine, width as u32, HEIGHT as u32);

        let is_dark = |x: u32, y: usize| f32::from(line[(x, y as u32)][0]) < PAPER / 2.0;
        // What runs on above or below the number is a tile's border, or part of the picture.
        let runs_on = |x: u32| is_dark(x, 0) || is_dark(x, HEIGHT - 1);
        let has_ink = |&x: &u32| (MARGIN..HEIGHT - MARGIN).any(|y| is_dark(x, y)) && !runs_on(x);
        let (first, last) = ((0..line.width()).find(has_ink)?, (0..line.width()).rfind(has_ink)?);
        let inked = imageops::crop_imm(&line, first, 0, last + 1 - first, line.height());
        let mut lifted = GrayImage::from_pixel(inked.width() + 2 * MARGIN as u32, line.height(), [PAPER as u8].into());
        imageops::replace(&mut lifted, &*inked, MARGIN as i64, 0);
        let columns = Area::new(first as f32, 0.0, inked.width() as f32, 1.0);
        Some((lifted, columns.mapped(Area::of_size((line.width(), 1)), self.place)))
    }
}

impl Hash for Lettering {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (<[f32; 4]>::from(self.place).map(f32::to_bits), self.ink.map(f32::to_bits)).hash(hasher);
    }
}

/// The colour that is commonest within the numbers, for how rare it is just above and below them.
fn common_ink(image: &RgbImage, numbers: impl Iterator<Item = Area>) -> Option<Colour> {
    let (mut within, mut surplus) = (Vec::new(), BTreeMap::new());
    let bin = |pixel: &Colour| pixel.map(|level| (level / BIN) as u8);
    for text in numbers {
        let patch = Patch::cut(image, text.grown(0.0, text.height / 2.0), (FINE * HEIGHT / 2, FINE * HEIGHT));
        let quarter = patch.pixels.len() / 4;
        for (index, pixel) in patch.pixels.iter().enumerate() {
            let is_within = (quarter..3 * quarter).contains(&index);
            *surplus.entry(bin(pixel)).or_insert(0) += if is_within { 1 } else { -1 };
            within.extend(is_within.then_some(*pixel));
        }
    }
    let (commonest, _) = surplus.into_iter().max_by_key(|&(_, count)| count)?;
    within.retain(|pixel| bin(pixel) == commonest);
    Some(colour::usual(&within))
}
