//! A badge on a button's corner, found by its colour where it is too small to spoil the outline.

use image::RgbImage;

use crate::grid::Area;
use crate::perception::colour;
use crate::perception::patch::Patch;

/// The button is sampled this many times from top to bottom, and that many more all round.
const ROWS: usize = 24;
const MARGIN: usize = 7;
/// A corner reaches this many samples in from the side of the window, and that many down.
const CORNER: (usize, usize) = (MARGIN + 14, MARGIN + 7);
/// A badge has at least this many samples that differ by that much from all within so many of their mirror images.
const LEAST_SAMPLES: usize = 8;
const OTHER_COLOUR: f32 = 34.0;
const SLACK: usize = 1;

/// A button's corners are alike across or down, whichever way its face is shaded.
pub(super) fn is_on_corner(image: &RgbImage, face: Area, label: Area) -> bool {
    let step = face.height / ROWS as f32;
    let window = face.grown(MARGIN as f32 * step, MARGIN as f32 * step);
    let (width, height) = (((window.width / step) as usize).max(2 * CORNER.0), ROWS + 2 * MARGIN);
    let patch = Patch::cut(image, window, (width, height));
    let label = label.grown(step, step).mapped(window, Area::new(0.0, 0.0, width as f32, height as f32));
    let is_near = |colour, x: usize, y: usize| {
        let around = |place: usize, limit: usize| place.saturating_sub(SLACK)..(place + SLACK + 1).min(limit);
        around(y, height)
            .any(|y| around(x, width).any(|x| colour::distance(patch.pixels[y * width + x], colour) < OTHER_COLOUR))
    };
    let is_odd = |&(x, y): &(usize, usize)| {
        let colour = patch.pixels[y * width + x];
        let is_label = Area::new(x as f32, y as f32, 1.0, 1.0).overlap(label) > 0.0;
        !is_label && !is_near(colour, width - 1 - x, y) && !is_near(colour, x, height - 1 - y)
    };
    [0, width - CORNER.0].into_iter().any(|left| {
        let samples = (0..CORNER.1).flat_map(|y| (left..left + CORNER.0).map(move |x| (x, y)));
        samples.filter(is_odd).count() >= LEAST_SAMPLES
    })
}
