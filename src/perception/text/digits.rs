//! Reads lifted numbers with an ocrs recognition model, keeping the likelihood of every value.

use image::GrayImage;
use rten::Model;

use super::lines::LineReader;
use super::transcript::{BLANK, Transcript};
use crate::perception::model::{self, ModelError};

/// The CTC blank and our alphabet; or the blank and ocrs's default alphabet, which starts with a space.
const OUR_CLASSES: usize = 11;
const STOCK_CLASSES: usize = 97;

pub(crate) struct Digits(LineReader);

impl Digits {
    pub fn new() -> Result<Self, ModelError> {
        LineReader::new(|| model::embedded(include_bytes!("../../../models/digits.onnx"))).map(Self)
    }

    /// Takes any ocrs recognition model, as ONNX or `.rten`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let digits = Self(LineReader::new(|| Model::load(bytes.to_vec()).map_err(ModelError::of))?);
        digits.read(&[GrayImage::new(40, 24)]).map(|_| digits)
    }

    pub fn read(&self, lines: &[GrayImage]) -> Result<Vec<Transcript>, ModelError> {
        let lines = self.0.read(lines, &[OUR_CLASSES, STOCK_CLASSES])?;
        Ok(lines.iter().map(|steps| Transcript(steps.iter().map(|step| digit_chances(step)).collect())).collect())
    }
}

fn digit_chances(classes: &[f32]) -> [f32; 11] {
    let zero = if classes.len() == OUR_CLASSES { 1 } else { 2 };
    std::array::from_fn(|label| if label == BLANK { classes[..zero].iter().sum() } else { classes[zero + label] })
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
