//! Turns a number of any colour, on any background, into dark ink on light paper.

use image::{GrayImage, RgbImage};

use crate::grid::Area;
use crate::perception::colour;
use crate::perception::patch::Patch;
use crate::perception::statistics::quantile;

/// The height of the digit model's input, in pixels.
pub(crate) const HEIGHT: usize = 24;
/// The widest input of the digit model, in pixels.
pub(crate) const MAX_WIDTH: usize = 100;
/// Paper around the number, in pixels of the result.
pub(super) const MARGIN: usize = 4;
/// The outer part of the margin, from which the background's colour is taken.
const RIM: usize = 2;
/// A lone 1 is widened to this many pixels, so that it keeps some paper around it.
const MIN_INK_WIDTH: f32 = 8.0;
/// This share of the pixels at each end of the range is clipped, so that a speck does not set the scale.
const CLIPPED: f32 = 0.02;
/// Ink weaker than this many levels is noise, and is not stretched to black.
const MIN_STRENGTH: f32 = 3.0;
/// Paper stays this share of the ink's strength below white, which leaves room for an outline.
const HEADROOM: f32 = 0.15;
/// The rim is taken to vary by at least this share of what the inside does.
const RIM_FLOOR: f32 = 0.2;
/// Enough rounds of power iteration for the axis to settle.
const AXIS_ROUNDS: usize = 8;

type Vector = [f32; 3];
type Matrix = [Vector; 3];

/// Cuts out the number in `text`, `HEIGHT` high.
pub(crate) fn lift(image: &RgbImage, text: Area) -> GrayImage {
    lift_within(image, text, MAX_WIDTH)
}

/// The same for any line of text, which is squeezed if it is longer than `max_width`.
pub(crate) fn lift_within(image: &RgbImage, text: Area, max_width: usize) -> GrayImage {
    let ink_height = (HEIGHT - 2 * MARGIN) as f32;
    let ink_width = (ink_height * text.width / text.height).max(MIN_INK_WIDTH);
    let text = Area::around(text.centre(), ink_width * text.height / ink_height, text.height);
    let width = (ink_width as usize).min(max_width - 2 * MARGIN);
    let window = text.grown(text.width * MARGIN as f32 / width as f32, text.height * MARGIN as f32 / ink_height);
    let patch = Patch::cut(image, window, (width + 2 * MARGIN, HEIGHT));

    let depth = |index: usize| {
        let (x, y) = (index % patch.width, index / patch.width);
        x.min(y).min(patch.width - 1 - x).min(HEIGHT - 1 - y)
    };
    let part = |keep: fn(usize) -> bool| -> Vec<Vector> {
        patch.pixels.iter().enumerate().filter(|&(index, _)| keep(depth(index))).map(|(_, pixel)| *pixel).collect()
    };
    let (rim, inside) = (part(|depth| depth < RIM), part(|depth| depth >= MARGIN));
    let paper = colour::usual(&rim);
    let axis = ink_axis(spread(&inside, paper), spread(&rim, paper));
    let along = |pixel: &Vector| dot(axis, difference(*pixel, paper));

    // Ink is whichever way the inside departs further from the paper. This is the inversion.
    let sign = inside.iter().map(|pixel| along(pixel) * along(pixel).abs()).sum::<f32>().signum();
    let strengths: Vec<f32> = inside.iter().map(|pixel| sign * along(pixel)).collect();
    let darkest = quantile(strengths.clone(), 1.0 - CLIPPED).max(MIN_STRENGTH);
    let lightest = quantile(strengths, CLIPPED).min(-HEADROOM * darkest);
    GrayImage::from_fn(patch.width as u32, HEIGHT as u32, |x, y| {
        let strength = sign * along(&patch.pixels[y as usize * patch.width + x as usize]);
        [(255.0 * (darkest - strength) / (darkest - lightest)) as u8].into()
    })
}

/// The direction in colour space along which the inside varies most for how little the rim does.
/// It keeps digits that differ only in hue, and cancels wood grain and gradients.
fn ink_axis(inside: Matrix, mut rim: Matrix) -> Vector {
    // Without a floor a clean rim would make the faintest tint, or a JPEG's blurred colour, look like ink.
    let floor = 1.0 + RIM_FLOOR * (inside[0][0] + inside[1][1] + inside[2][2]);
    (0..3).for_each(|channel| rim[channel][channel] += floor);
    let inverse = [cross(rim[1], rim[2]), cross(rim[2], rim[0]), cross(rim[0], rim[1])];
    let strongest = (0..3).max_by(|&a, &b| inside[a][a].total_cmp(&inside[b][b])).unwrap_or(0);
    (0..AXIS_ROUNDS).fold(unit(inside[strongest]), |axis, _| {
        let pulled = unit(inside.map(|row| dot(row, axis)));
        unit(inverse.map(|row| dot(row, pulled)))
    })
}

fn spread(pixels: &[Vector], centre: Vector) -> Matrix {
    let mut sums = [[0.0; 3]; 3];
    for offset in pixels.iter().map(|pixel| difference(*pixel, centre)) {
        for (row, scale) in sums.iter_mut().zip(offset) {
            *row = std::array::from_fn(|col| row[col] + scale * offset[col]);
        }
    }
    sums.map(|row| row.map(|sum| sum / pixels.len() as f32))
}

fn difference(a: Vector, b: Vector) -> Vector {
    std::array::from_fn(|channel| a[channel] - b[channel])
}

fn dot(a: Vector, b: Vector) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: Vector, b: Vector) -> Vector {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

fn unit(vector: Vector) -> Vector {
    let length = dot(vector, vector).sqrt().max(1e-12);
    vector.map(|part| part / length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ink_comes_out_dark_whatever_its_colour() {
        // The last pair is equally bright.
        for (paper, ink) in [([250; 3], [20; 3]), ([30, 30, 60], [255; 3]), ([200, 60, 60], [60, 131, 60])] {
            let stroke = |x, y| (28..36).contains(&x) && (16..48).contains(&y);
            let image = RgbImage::from_fn(64, 64, |x, y| if stroke(x, y) { ink } else { paper }.into());
            let lifted = lift(&image, Area::new(22.0, 16.0, 20.0, 32.0));
            assert!(lifted[(lifted.width() / 2, 12)][0] < 20 && lifted[(1, 1)][0] > 200, "{ink:?} on {paper:?}");
        }
    }
}
