//! Turns a number of any colour, on any background, into dark ink on light paper.

use image::{GrayImage, RgbImage};

use super::patch::Patch;
use crate::grid::Area;

pub(crate) const HEIGHT: usize = 24;
pub(crate) const MAX_WIDTH: usize = 100;
/// Paper around the number, in pixels of the result. Its outer part shows what the background is.
const MARGIN: usize = 4;
const RIM: usize = 2;

type Vector = [f32; 3];
type Matrix = [Vector; 3];

/// Cuts out the number in `text`, `HEIGHT` high.
pub(crate) fn lift(image: &RgbImage, text: Area) -> GrayImage {
    let ink_height = (HEIGHT - 2 * MARGIN) as f32;
    let ink_width = (ink_height * text.width / text.height).max(8.0);
    let text = Area::around(text.centre(), ink_width * text.height / ink_height, text.height);
    let width = (ink_width as usize).min(MAX_WIDTH - 2 * MARGIN);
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
    let paper = std::array::from_fn(|channel| quantile(rim.iter().map(|pixel| pixel[channel]).collect(), 0.5));
    let axis = ink_axis(spread(&inside, paper), spread(&rim, paper));
    let along = |pixel: &Vector| dot(axis, difference(*pixel, paper));

    // Ink is whichever way the inside departs further from the paper. This is the inversion.
    let sign = inside.iter().map(|pixel| along(pixel) * along(pixel).abs()).sum::<f32>().signum();
    let strengths: Vec<f32> = inside.iter().map(|pixel| sign * along(pixel)).collect();
    let darkest = quantile(strengths.clone(), 0.98).max(3.0);
    let lightest = quantile(strengths, 0.02).min(-0.15 * darkest);
    GrayImage::from_fn(patch.width as u32, HEIGHT as u32, |x, y| {
        let strength = sign * along(&patch.pixels[y as usize * patch.width + x as usize]);
        [(255.0 * (darkest - strength) / (darkest - lightest)) as u8].into()
    })
}

/// The direction in colour space along which the inside varies most for how little the rim does.
/// It keeps digits that differ only in hue, and cancels wood grain and gradients.
fn ink_axis(inside: Matrix, mut rim: Matrix) -> Vector {
    // Without a floor a clean rim would make the faintest tint, or a JPEG's blurred colour, look like ink.
    let floor = 1.0 + 0.2 * (inside[0][0] + inside[1][1] + inside[2][2]);
    (0..3).for_each(|channel| rim[channel][channel] += floor);
    let inverse = [cross(rim[1], rim[2]), cross(rim[2], rim[0]), cross(rim[0], rim[1])];
    let strongest = (0..3).max_by(|&a, &b| inside[a][a].total_cmp(&inside[b][b])).unwrap_or(0);
    (0..8).fold(unit(inside[strongest]), |axis, _| {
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

/// 0 for no values.
pub(super) fn quantile(mut values: Vec<f32>, share: f32) -> f32 {
    if values.is_empty() {
        return 0.0;
    }
    let rank = ((values.len() - 1) as f32 * share).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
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
