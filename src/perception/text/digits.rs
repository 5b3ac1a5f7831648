//! Reads lifted numbers with an ocrs recognition model, keeping the likelihood of every value.

use std::collections::BTreeMap;

use image::GrayImage;
use ocrs::{ImageSource, OcrEngine, OcrEngineParams};
use rten::{Dimension, Model};
use rten_imageproc::{Rect, RotatedRect};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use super::transcript::{BLANK, Transcript};
use crate::perception::model::{self, ModelError, ModelFault};

/// ocrs pads lines on the right with black to a multiple of this, and models are trained on that.
const WIDTH_STEP: usize = 50;
const BLACK: f32 = -0.5;
/// The CTC blank and our alphabet; or the blank and ocrs's default alphabet, which starts with a space.
const OUR_CLASSES: usize = 11;
const STOCK_CLASSES: usize = 97;

pub(crate) struct Digits {
    /// Prepares each line as the model expects.
    engine: OcrEngine,
    /// The same model again: the engine owns its copy, and gives text but no likelihoods.
    model: Model,
}

impl Digits {
    pub fn new() -> Result<Self, ModelError> {
        Self::with(|| model::embedded(include_bytes!("../../../models/digits.onnx")))
    }

    /// Takes any ocrs recognition model, as ONNX or `.rten`.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ModelError> {
        let digits = Self::with(|| Model::load(bytes.to_vec()).map_err(ModelError::of))?;
        digits.read(&[GrayImage::new(40, 24)]).map(|_| digits)
    }

    fn with(load: impl Fn() -> Result<Model, ModelError>) -> Result<Self, ModelError> {
        let model = load()?;
        // ocrs panics on an input of another shape.
        if !matches!(
            model.input_shape(0).as_deref(),
            Some([
                _,
                Dimension::Fixed(1) | Dimension::Symbolic(_),
                Dimension::Fixed(8..=256) | Dimension::Symbolic(_),
                _
            ])
        ) {
            return Err(ModelError(ModelFault::WrongInput));
        }
        let parameters = OcrEngineParams { recognition_model: Some(load()?), ..Default::default() };
        Ok(Self { engine: OcrEngine::new(parameters).map_err(ModelError::of)?, model })
    }

    pub fn read(&self, lines: &[GrayImage]) -> Result<Vec<Transcript>, ModelError> {
        let mut batches = BTreeMap::<[usize; 2], (Vec<usize>, Vec<f32>)>::new();
        for (index, line) in lines.iter().enumerate() {
            let prepared = self.prepare(line)?;
            let [height, width] = prepared.shape();
            let (indices, input) = batches.entry([height, width.next_multiple_of(WIDTH_STEP)]).or_default();
            indices.push(index);
            for row in prepared.to_vec().chunks(width) {
                input.extend(
                    row.iter().copied().chain(std::iter::repeat(BLACK)).take(width.next_multiple_of(WIDTH_STEP)),
                );
            }
        }
        let mut transcripts = vec![Transcript(Vec::new()); lines.len()];
        for ([height, width], (indices, input)) in batches {
            let output = model::run::<3>(&self.model, [indices.len(), 1, height, width], input)?;
            let [steps, batch, classes] = output.shape();
            if batch != indices.len() || ![OUR_CLASSES, STOCK_CLASSES].contains(&classes) {
                return Err(ModelError(ModelFault::WrongClasses(classes)));
            }
            let zero = if classes == OUR_CLASSES { 1 } else { 2 };
            for (place, index) in indices.into_iter().enumerate() {
                let chance = |step, class| output[[step, place, class]].exp();
                let step = |step| {
                    let blank = (0..zero).map(|class| chance(step, class)).sum();
                    std::array::from_fn(|label| if label == BLANK { blank } else { chance(step, zero + label) })
                };
                transcripts[index] = Transcript((0..steps).map(step).collect());
            }
        }
        Ok(transcripts)
    }

    fn prepare(&self, line: &GrayImage) -> Result<NdTensor<f32, 2>, ModelError> {
        let source = ImageSource::from_bytes(line, line.dimensions()).map_err(ModelError::of)?;
        let input = self.engine.prepare_input(source).map_err(ModelError::of)?;
        let whole = RotatedRect::from_rect(Rect::from_hw(line.height() as f32, line.width() as f32));
        self.engine.prepare_recognition_input(&input, &[whole]).map_err(ModelError::of)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ocrs_passes_a_lifted_line_through_unchanged() {
        let line = GrayImage::from_fn(37, 24, |x, y| [(5 * x + 3 * y) as u8].into());
        let prepared = Digits::new().unwrap().prepare(&line).unwrap();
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
