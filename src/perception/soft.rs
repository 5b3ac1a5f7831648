//! A softer look at a board, in which the dots and bars of digital numerals join up.

use image::{RgbImage, imageops};

use crate::grid::{Area, Lattice};

/// The radius of the blur, as a share of a cell.
const BLUR: f32 = 0.024;

pub(crate) fn soften(image: &RgbImage, lattice: Lattice) -> RgbImage {
    let board = lattice.area.intersection(Area::of_size(image.dimensions())).rounded();
    let [left, top, right, bottom] = <[i32; 4]>::from(board).map(|edge| edge as u32);
    let part = imageops::crop_imm(image, left, top, right - left, bottom - top).to_image();
    let mut softened = image.clone();
    if !part.is_empty() {
        let blurred = imageops::fast_blur(&part, (BLUR * lattice.cell(0).shorter_side()).max(1.0));
        imageops::replace(&mut softened, &blurred, left.into(), top.into());
    }
    softened
}
