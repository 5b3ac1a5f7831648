//! A speck on a cell that is otherwise plain. It may be a number that is too small to read.

use crate::perception::colour::{self, Colour};
use crate::perception::statistics::quantile;

/// A sample of a mark differs from the background by at least this many levels.
const MIN_INK: f32 = 6.0;
/// It also differs by at least this multiple of the background's noise.
const INK_OVER_GRAIN: f32 = 5.0;
/// The grain is the difference that this share of the samples stay within.
const GRAIN_SHARE: f32 = 0.8;
/// With more of the middle marked than this share, the ground is not plain, and a speck means nothing.
const MAX_MARKED: f32 = 0.25;
/// A line of digits is at least this many times as wide as high.
const LINE_SHAPE: f32 = 1.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    Dot,
    Line,
}

/// `middle` is a square of samples.
pub(super) fn find(middle: &[Colour], ground: Colour) -> Option<Mark> {
    let side = middle.len().isqrt();
    let differences: Vec<f32> = middle.iter().map(|&sample| colour::distance(sample, ground)).collect();
    let least = MIN_INK.max(INK_OVER_GRAIN * quantile(differences.clone(), GRAIN_SHARE));
    let marked = (0..middle.len()).filter(|&index| differences[index] > least);
    let (xs, ys): (Vec<usize>, Vec<usize>) = marked.map(|index| (index % side, index / side)).unzip();
    let length = |places: &[usize]| Some(places.iter().max()? + 1 - places.iter().min()?);
    let (width, height) = (length(&xs)?, length(&ys)?);
    let is_speck = (width * height) as f32 <= MAX_MARKED * middle.len() as f32;
    is_speck.then_some(if width as f32 >= LINE_SHAPE * height as f32 { Mark::Line } else { Mark::Dot })
}
