//! A badge on a button's corner, found by its colour where it is too small to spoil the outline.

use image::RgbImage;

use crate::grid::Area;
use crate::perception::colour;
use crate::perception::patch::Patch;

/// The button is sampled this many times from top to bottom.
const ROWS: usize = 24;
/// This many more samples lie all round it.
const MARGIN: usize = 7;
/// The width and height of a corner of that window, in samples.
const CORNER: (usize, usize) = (MARGIN + 14, MARGIN + 7);
/// A sample is odd if its colour is this far from that of each mirror image.
const OTHER_COLOUR: f32 = 34.0;
/// A mirror image may be off by this many samples.
const SLACK: usize = 1;
/// A badge has at least this many odd samples.
const MIN_SAMPLES: usize = 8;
/// At least this many of them lie on the face.
const MIN_SAMPLES_ON_FACE: usize = 3;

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
        let odd: Vec<(usize, usize)> = samples.filter(is_odd).collect();
        // What lies only beside the face is a neighbour, or the game behind the dialog.
        let is_on_face = |&&(x, y): &&(usize, usize)| x.min(width - 1 - x).min(y) > MARGIN;
        odd.len() >= MIN_SAMPLES && odd.iter().filter(is_on_face).count() >= MIN_SAMPLES_ON_FACE
    })
}
