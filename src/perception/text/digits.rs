//! Reads lifted numbers with an ocrs recognition model, keeping the likelihood of every value.

use image::GrayImage;
use rten::Model;

use super::lines::{LineReader, Steps};
use super::transcript::{ALPHABET, Transcript};
use crate::perception::model::{self, ModelError};

/// After the CTC blank, a model has our alphabet, the digits alone, or ocrs's default one, which starts with a space.
const OUR_CLASSES: usize = 1 + ALPHABET.len();
const DIGIT_CLASSES: usize = 11;
const STOCK_CLASSES: usize = 97;
/// Lines are padded to a multiple of this. A lone digit fits into one step.
pub(crate) const WIDTH_STEP: usize = 25;

pub(crate) struct Digits(LineReader);

impl Digits {
    pub fn new() -> Result<Self, ModelError> {
        LineReader::new(WIDTH_STEP, || model::embedded(include_bytes!("../../../models/digits.onnx"))).map(Self)
    }

    /// Takes any ocrs recognition model, as ONNX or `.rten`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let digits = Self(LineReader::new(WIDTH_STEP, || Model::load(bytes.to_vec()).map_err(ModelError::of))?);
        digits.read(&[GrayImage::new(40, 24)]).map(|_| digits)
    }

    pub fn read(&self, lines: &[GrayImage]) -> Result<Vec<Transcript>, ModelError> {
        let lines = self.0.read(lines, &[OUR_CLASSES, DIGIT_CLASSES, STOCK_CLASSES])?;
        let transcript = |steps: Steps| Transcript::new(&steps.into_iter().map(in_our_classes).collect::<Vec<_>>());
        Ok(lines.into_iter().map(transcript).collect())
    }
}

/// Of the default alphabet only the digits are kept, and its space counts as a blank.
fn in_our_classes(mut chances: Vec<f32>) -> Vec<f32> {
    if chances.len() == STOCK_CLASSES {
        let space = chances.remove(1);
        chances[0] += space;
        chances.truncate(DIGIT_CLASSES);
    }
    chances
}

#[cfg(test)]
mod tests {
    use rten_tensor::prelude::*;

    use super::*;

    #[test]
    fn ocrs_passes_a_lifted_line_through_unchanged() {
        let line = GrayImage::from_fn(37, 24, |x, y| [(5 * x + 3 * y) as u8].into());
        let prepared = Digits::new().unwrap().0.prepare(&line).unwrap();
        assert_eq!(prepared.shape(), [24, 37]);
        assert!(
            prepared.iter().zip(line.iter()).all(|(seen, &level)| (seen + 0.5 - f32::from(level) / 255.0).abs() < 1e-3)
        );
    }

    #[test]
    fn another_kind_of_model_is_refused() {
        assert!(Digits::from_bytes(include_bytes!("../../../models/digits.onnx")).is_ok());
        assert!(Digits::from_bytes(include_bytes!("../../../models/finder.onnx")).is_err());
        assert!(Digits::from_bytes(b"not a model").is_err());
    }
}
