//! The mean colour of any part of an image, at a constant cost.

use image::RgbImage;

use crate::grid::Area;
use crate::perception::colour::Colour;
use crate::perception::patch::Patch;

/// A larger image is scaled down to this many pixels.
const MAX_PIXELS: f32 = 600_000.0;

/// Each entry is the sum of all pixels above it and to its left.
pub(super) struct Sums {
    entries: Vec<[u32; 3]>,
    width: usize,
    height: usize,
    scale: f32,
    pub whole: Area,
}

impl Sums {
    pub fn of(image: &RgbImage) -> Self {
        let whole = Area::of_size(image.dimensions());
        let scale = (MAX_PIXELS / whole.size()).sqrt().min(1.0);
        let [width, height] = [whole.width, whole.height].map(|length| ((length * scale) as usize).max(1));
        let patch = Patch::cut(image, whole, (width, height));
        let mut entries = vec![[0; 3]; (width + 1) * (height + 1)];
        for (y, row) in patch.pixels.chunks(width).enumerate() {
            let mut in_row = [0; 3];
            for (x, pixel) in row.iter().enumerate() {
                in_row = [0, 1, 2].map(|channel| in_row[channel] + pixel[channel].round() as u32);
                let above = entries[y * (width + 1) + x + 1];
                entries[(y + 1) * (width + 1) + x + 1] = [0, 1, 2].map(|channel| above[channel] + in_row[channel]);
            }
        }
        Self { entries, width, height, scale, whole }
    }

    pub fn mean(&self, area: Area) -> Colour {
        let span = |from: f32, to: f32, limit: usize| {
            let from = ((from * self.scale + 0.5) as usize).min(limit - 1);
            (from, ((to * self.scale + 0.5) as usize).clamp(from + 1, limit))
        };
        let (left, right) = span(area.left, area.right(), self.width);
        let (top, bottom) = span(area.top, area.bottom(), self.height);
        let [a, b, c, d] = [(left, top), (right, top), (left, bottom), (right, bottom)]
            .map(|(x, y)| self.entries[y * (self.width + 1) + x]);
        let count = ((right - left) * (bottom - top)) as f32;
        [0, 1, 2].map(|channel| (d[channel] + a[channel] - b[channel] - c[channel]) as f32 / count)
    }
}
