//! A part of a screenshot, resampled to the size that a model takes.

use image::RgbImage;

use crate::grid::Area;

/// Rows are mixed in these parts of a whole. Sums then fit 16 bits, of which a processor adds many at once.
const PARTS: f32 = 256.0;

/// Colours from 0 to 255, row by row.
#[derive(Clone)]
pub(crate) struct Patch {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[f32; 3]>,
}

impl Patch {
    /// Averages when shrinking and interpolates when enlarging. Past the image's edge, the edge repeats.
    pub fn cut(image: &RgbImage, window: Area, (width, height): (usize, usize)) -> Self {
        let columns = Step::even(window.left, window.width, width);
        let rows = Step::even(window.top, window.height, height);
        Self::cut_in_steps(image, &columns, &rows)
    }

    /// The same with columns and rows of any lengths.
    pub fn cut_in_steps(image: &RgbImage, columns: &[Step], rows: &[Step]) -> Self {
        let (width, height) = (columns.len(), rows.len());
        let mut patch = Self { width, height, pixels: Vec::with_capacity(width * height) };
        if image.is_empty() {
            patch.pixels.resize(width * height, [0.0; 3]);
            return patch;
        }
        let across = Taps::along(columns, image.width() as usize);
        let down = Taps::along(rows, image.height() as usize);
        let first = across.iter().map(|taps| taps.first).min().unwrap_or(0);
        let end = across.iter().map(|taps| taps.first + taps.weights.len()).max().unwrap_or(0);
        let (bytes, stride) = (image.as_raw(), 3 * image.width() as usize);
        let mut line = vec![[0u16; 3]; end - first];
        for taps in &down {
            line.fill([0; 3]);
            for (row, parts) in (taps.first..).zip(taps.in_parts()) {
                let source = &bytes[row * stride + 3 * first..row * stride + 3 * end];
                for (sum, &value) in line.as_flattened_mut().iter_mut().zip(source) {
                    *sum = sum.wrapping_add(parts.wrapping_mul(u16::from(value)));
                }
            }
            patch.pixels.extend(across.iter().map(|taps| taps.mix(&line[taps.first - first..])));
        }
        patch
    }

    /// The pixels of its middle, which spans this share of its width and of its height.
    pub fn middle(&self, share: f32) -> Vec<[f32; 3]> {
        let margin = |length: usize| (length as f32 * (1.0 - share) / 2.0).round() as usize;
        let (left, top) = (margin(self.width), margin(self.height));
        let rows = self.pixels.chunks(self.width).take(self.height - top).skip(top);
        rows.flat_map(|row| &row[left..self.width - left]).copied().collect()
    }

    /// The outermost pixels of that middle.
    pub fn ring(&self, share: f32) -> Vec<[f32; 3]> {
        let margin = (self.width.min(self.height) as f32 * (1.0 - share) / 2.0).round() as usize;
        let depth = |x: usize, y: usize| x.min(y).min(self.width - 1 - x).min(self.height - 1 - y);
        let on_ring = (0..self.pixels.len()).filter(|index| depth(index % self.width, index / self.width) == margin);
        on_ring.map(|index| self.pixels[index]).collect()
    }

    /// Appends the red, green and blue planes in turn, from 0 to 1.
    pub fn write_planes(&self, planes: &mut Vec<f32>) {
        for channel in 0..3 {
            planes.extend(self.pixels.iter().map(|pixel| pixel[channel] / 255.0));
        }
    }

    pub fn to_image(&self) -> RgbImage {
        RgbImage::from_fn(self.width as u32, self.height as u32, |x, y| {
            self.pixels[y as usize * self.width + x as usize].map(|value| (value + 0.5) as u8).into()
        })
    }
}

/// The stretch of a screenshot that one column or row of a patch stands for.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub centre: f32,
    pub length: f32,
}

impl Step {
    pub fn even(start: f32, length: f32, count: usize) -> Vec<Self> {
        let length = length / count as f32;
        (0..count).map(|index| Self { centre: start + (index as f32 + 0.5) * length, length }).collect()
    }

    /// Where it starts and ends on an image that is `limit` pixels long. Past the edge, it takes the last pixel.
    pub fn within(self, limit: usize) -> (f32, f32) {
        let centre = self.centre.max(0.5).min(limit as f32 - 0.5);
        let reach = self.length.max(1.0) / 2.0;
        ((centre - reach).max(0.0), (centre + reach).min(limit as f32))
    }
}

/// The source pixels behind one resampled pixel.
struct Taps {
    first: usize,
    weights: Vec<f32>,
}

impl Taps {
    fn along(steps: &[Step], limit: usize) -> Vec<Self> {
        let taps = |step: &Step| {
            let (from, to) = step.within(limit);
            let first = (from as usize).min(limit - 1);
            let share = |pixel: usize| (to.min(pixel as f32 + 1.0) - from.max(pixel as f32)) / (to - from);
            Self { first, weights: (first..(to.ceil() as usize).min(limit)).map(share).collect() }
        };
        steps.iter().map(taps).collect()
    }

    /// The weights as whole numbers that add up to `PARTS`.
    fn in_parts(&self) -> impl Iterator<Item = u16> {
        let (mut total, mut given) = (0.0, 0);
        self.weights.iter().map(move |weight| {
            total += weight * PARTS;
            let due = (total.min(PARTS) + 0.5) as u16;
            due.saturating_sub(std::mem::replace(&mut given, due))
        })
    }

    /// `pixels` are in parts, and start at the first tap.
    fn mix(&self, pixels: &[[u16; 3]]) -> [f32; 3] {
        let mut sum = [0.0; 3];
        for (pixel, weight) in pixels.iter().zip(&self.weights) {
            for (sum, &level) in sum.iter_mut().zip(pixel) {
                *sum += weight * f32::from(level);
            }
        }
        sum.map(|sum| sum / PARTS)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_averages_and_the_edge_repeats() {
        let image = RgbImage::from_fn(4, 2, |x, _| [(x * 40) as u8; 3].into());
        let reds = |window, width| -> Vec<f32> {
            Patch::cut(&image, window, (width, 1)).pixels.iter().map(|pixel| pixel[0]).collect()
        };
        assert_eq!(reds(Area::new(0.0, 0.0, 4.0, 2.0), 2), [20.0, 100.0]);
        assert_eq!(reds(Area::new(3.0, -9.0, 3.0, 1.0), 3), [120.0; 3]);
    }
}
