//! The surroundings of a label, as the context model takes them.
//!
//! The window is fine at the label and coarser with distance. So one small picture has both the small print beside
//! a label and a button at the far side of its dialog.

use std::ops::Range;

use image::{GrayImage, Rgb, RgbImage};

use crate::grid::Area;
use crate::perception::patch::{Patch, Step};

pub(crate) const WIDTH: usize = 128;
pub(crate) const HEIGHT: usize = 64;
/// The label itself takes this many columns and rows.
const LABEL_SIZE: (usize, usize) = (24, 8);
/// The length of the first step away from the label, in heights of the label.
const FIRST_STEP: f32 = 0.14;
/// Each further column and row is this much longer than the last. They reach 23 and 11 heights of the label.
const GROWTH: (f32, f32) = (1.04, 1.07);
/// An edge with this change of colour has half the strength of the hardest, so that faint ones count.
const HALF_STRENGTH: u16 = 20;

pub(crate) struct Window {
    pub columns: Vec<Step>,
    pub rows: Vec<Step>,
}

impl Window {
    pub fn around(label: Area) -> Self {
        let first = FIRST_STEP * label.height;
        Self {
            columns: widened(Step::even(label.left, label.width, LABEL_SIZE.0), WIDTH, first, GROWTH.0),
            rows: widened(Step::even(label.top, label.height, LABEL_SIZE.1), HEIGHT, first, GROWTH.1),
        }
    }

    /// Each pixel's mean colour, and then its strongest edge, which keeps a thin or faint stroke in view.
    /// `changes` are those of `image`.
    pub fn pixels(&self, image: &RgbImage, changes: &GrayImage) -> Vec<[u8; 4]> {
        let colours = Patch::cut_in_steps(image, &self.columns, &self.rows).to_image();
        let strength = |change: u16| (255 * change / (change + HALF_STRENGTH)) as u8;
        let pixel = |(colour, change): (&Rgb<u8>, u8)| [colour[0], colour[1], colour[2], strength(change.into())];
        colours.pixels().zip(self.strongest(changes)).map(pixel).collect()
    }

    fn strongest(&self, changes: &GrayImage) -> Vec<u8> {
        let (width, height) = (changes.width() as usize, changes.height() as usize);
        let mut strongest = Vec::with_capacity(WIDTH * HEIGHT);
        for &row in &self.rows {
            let mut line = vec![0; width];
            for y in whole_pixels(row, height) {
                for (most, &change) in line.iter_mut().zip(&changes.as_raw()[y * width..]) {
                    *most = change.max(*most);
                }
            }
            let in_column = |&column: &Step| line[whole_pixels(column, width)].iter().copied().max().unwrap_or(0);
            strongest.extend(self.columns.iter().map(in_column));
        }
        strongest
    }
}

/// Adds ever longer steps at both ends, until there are `count`.
fn widened(mut steps: Vec<Step>, count: usize, first_length: f32, growth: f32) -> Vec<Step> {
    let mut length = first_length;
    while steps.len() < count
        && let [first, .., last] = steps[..]
    {
        steps.insert(0, Step { centre: first.centre - (first.length + length) / 2.0, length });
        steps.push(Step { centre: last.centre + (last.length + length) / 2.0, length });
        length *= growth;
    }
    steps
}

fn whole_pixels(step: Step, limit: usize) -> Range<usize> {
    let (from, to) = step.within(limit);
    from as usize..to.ceil() as usize
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::perception::buttons::regions;

    #[test]
    fn a_faint_hairline_far_from_the_label_keeps_its_strength() {
        let image = RgbImage::from_fn(700, 400, |x, _| [if x == 40 { 240 } else { 250 }; 3].into());
        let pixels = Window::around(Area::new(400.0, 190.0, 60.0, 20.0)).pixels(&image, &regions::changes(&image));
        assert_eq!(pixels.len(), WIDTH * HEIGHT);
        let middle_row = &pixels[WIDTH * HEIGHT / 2..][..WIDTH];
        assert!(middle_row.iter().all(|pixel| pixel[0] >= 249));
        assert_eq!(middle_row[..WIDTH / 2].iter().map(|pixel| pixel[3]).max(), Some(85));
        assert_eq!(middle_row[WIDTH / 2..].iter().map(|pixel| pixel[3]).max(), Some(0));
    }
}
