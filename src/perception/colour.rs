//! Comparing the colours of parts of a screen.

use image::RgbImage;

use super::patch::Patch;
use super::statistics::median;
use crate::grid::Area;

/// Red, green and blue, from 0 to 255.
pub(crate) type Colour = [f32; 3];

/// Colours closer than this are the same, allowing for dither and JPEG.
pub(crate) const SAME: f32 = 6.0;
/// A view with less contrast than this is blank.
const BLANK: f32 = 0.5;
/// An area is sampled this many times in each direction.
const SAMPLES: usize = 16;

/// The largest difference in any channel.
pub(crate) fn distance(a: Colour, b: Colour) -> f32 {
    (0..3).map(|channel| (a[channel] - b[channel]).abs()).fold(0.0, f32::max)
}

/// The median of each channel.
pub(crate) fn usual(pixels: &[Colour]) -> Colour {
    [0, 1, 2].map(|channel| median(pixels.iter().map(|pixel| pixel[channel])))
}

pub(crate) fn mean(pixels: &[Colour]) -> Colour {
    [0, 1, 2].map(|channel| pixels.iter().map(|pixel| pixel[channel]).sum::<f32>() / pixels.len().max(1) as f32)
}

/// How far the pixels lie from their mean, as a standard deviation.
pub(crate) fn contrast(pixels: &[Colour]) -> f32 {
    let count = pixels.len().max(1) as f32;
    let variance = |channel: usize| {
        let mean = pixels.iter().map(|pixel| pixel[channel]).sum::<f32>() / count;
        pixels.iter().map(|pixel| (pixel[channel] - mean).powi(2)).sum::<f32>() / count
    };
    ((0..3).map(variance).sum::<f32>() / 3.0).sqrt()
}

pub(crate) fn sample(image: &RgbImage, area: Area) -> Vec<Colour> {
    Patch::cut(image, area, (SAMPLES, SAMPLES)).pixels
}

/// From -1 to 1, and 0 if either view is blank.
pub(crate) fn correlation(a: &[Colour], b: &[Colour]) -> f32 {
    let (contrast_a, contrast_b) = (contrast(a), contrast(b));
    if contrast_a.min(contrast_b) < BLANK {
        return 0.0;
    }
    let sums: Vec<Colour> = a.iter().zip(b).map(|(a, b)| [0, 1, 2].map(|channel| a[channel] + b[channel])).collect();
    let covariance = (contrast(&sums).powi(2) - contrast_a.powi(2) - contrast_b.powi(2)) / 2.0;
    covariance / (contrast_a * contrast_b)
}
