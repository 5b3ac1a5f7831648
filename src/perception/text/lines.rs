//! Runs an ocrs recognition model on lifted lines of text, and keeps the chance of every character at every step.

use std::collections::BTreeMap;

use image::GrayImage;
use ocrs::{ImageSource, OcrEngine, OcrEngineParams};
use rten::{Dimension, Model};
use rten_imageproc::{Rect, RotatedRect};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use crate::perception::model::{self, ModelError, ModelFault};

const BLACK: f32 = -0.5;

/// For each step along a line, the chance of each class. Class 0 is the CTC blank.
pub(super) type Steps = Vec<Vec<f32>>;

pub(super) struct LineReader {
    /// Prepares each line as the model expects.
    engine: OcrEngine,
    /// The same model again: the engine owns its copy, and gives text but no likelihoods.
    model: Model,
    /// Lines are padded on the right with black, as in ocrs, to a multiple of this. It must be as in training.
    width_step: usize,
}

impl LineReader {
    pub fn new(width_step: usize, load: impl Fn() -> Result<Model, ModelError>) -> Result<Self, ModelError> {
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
        Ok(Self { engine: OcrEngine::new(parameters).map_err(ModelError::of)?, model, width_step })
    }

    /// Fails unless the model's number of classes is one of `class_counts`.
    pub fn read(&self, lines: &[GrayImage], class_counts: &[usize]) -> Result<Vec<Steps>, ModelError> {
        let mut batches = BTreeMap::<[usize; 2], (Vec<usize>, Vec<f32>)>::new();
        for (index, line) in lines.iter().enumerate() {
            let prepared = self.prepare(line)?;
            let [height, width] = prepared.shape();
            let padded = width.next_multiple_of(self.width_step);
            let (indices, input) = batches.entry([height, padded]).or_default();
            indices.push(index);
            for row in prepared.to_vec().chunks(width) {
                input.extend(row.iter().copied().chain(std::iter::repeat(BLACK)).take(padded));
            }
        }
        let mut results = vec![Steps::new(); lines.len()];
        for ([height, width], (indices, input)) in batches {
            let output = model::run::<3>(&self.model, [indices.len(), 1, height, width], input)?;
            let [steps, batch, classes] = output.shape();
            if batch != indices.len() || !class_counts.contains(&classes) {
                return Err(ModelError(ModelFault::WrongClasses(classes)));
            }
            for (place, index) in indices.into_iter().enumerate() {
                let chances = |step| (0..classes).map(|class| output[[step, place, class]].exp()).collect();
                results[index] = (0..steps).map(chances).collect();
            }
        }
        Ok(results)
    }

    pub fn prepare(&self, line: &GrayImage) -> Result<NdTensor<f32, 2>, ModelError> {
        let source = ImageSource::from_bytes(line, line.dimensions()).map_err(ModelError::of)?;
        let input = self.engine.prepare_input(source).map_err(ModelError::of)?;
        let whole = RotatedRect::from_rect(Rect::from_hw(line.height() as f32, line.width() as f32));
        self.engine.prepare_recognition_input(&input, &[whole]).map_err(ModelError::of)
    }
}
