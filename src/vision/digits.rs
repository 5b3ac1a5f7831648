//! Reads lifted numbers with an ocrs recognition model, keeping the likelihood of every value.

use std::collections::BTreeMap;

use image::GrayImage;
use ocrs::{ImageSource, OcrEngine, OcrEngineParams};
use rten::{Dimension, Model};
use rten_imageproc::{Rect, RotatedRect};
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use super::model::{self, ModelError};
use crate::language::tr;

/// ocrs pads lines on the right with black to a multiple of this, and models are trained on that.
const WIDTH_STEP: usize = 50;
const BLACK: f32 = -0.5;
const BLANK: usize = 10;
/// The CTC blank and our alphabet; or the blank and ocrs's default alphabet, which starts with a space.
const OUR_CLASSES: usize = 11;
const STOCK_CLASSES: usize = 97;

/// For each step along a line, the probability of each digit and of none.
#[derive(Clone, Debug)]
pub(super) struct Transcript(Vec<[f32; 11]>);

impl Transcript {
    /// The probability that the line spells `value`, summed over all the ways to lay it along the steps (CTC).
    pub fn likelihood(&self, value: u32) -> f32 {
        let mut labels = vec![BLANK];
        value.to_string().bytes().for_each(|digit| labels.extend([usize::from(digit - b'0'), BLANK]));
        let mut reached = vec![0.0; labels.len()];
        reached[0] = 1.0;
        for step in &self.0 {
            for place in (0..labels.len()).rev() {
                let skips_blank = place >= 2 && labels[place] != labels[place - 2];
                let sources = place.saturating_sub(1 + usize::from(skips_blank))..=place;
                reached[place] = step[labels[place]] * reached[sources].iter().sum::<f32>();
            }
        }
        reached.iter().rev().take(2).sum()
    }

    /// The probability that the line holds no digits.
    pub fn likelihood_of_nothing(&self) -> f32 {
        self.0.iter().map(|step| step[BLANK]).product()
    }

    /// The number that it reads as with no rules to help.
    pub fn best(&self) -> Option<u32> {
        let likeliest = |step: &[f32; 11]| (0..=BLANK).max_by(|&a, &b| step[a].total_cmp(&step[b]));
        let mut labels: Vec<usize> = self.0.iter().filter_map(likeliest).collect();
        labels.dedup();
        labels.iter().filter(|&&label| label != BLANK).map(usize::to_string).collect::<String>().parse().ok()
    }
}

pub(super) struct Digits {
    /// Prepares each line as the model expects.
    engine: OcrEngine,
    /// The same model again: the engine owns its copy, and gives text but no likelihoods.
    model: Model,
}

impl Digits {
    pub fn new() -> Result<Self, ModelError> {
        Self::with(|| model::embedded(include_bytes!("../../models/digits.onnx")))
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
            return Err(ModelError(tr!(
                "its input is not [batch, 1, height, width]: give an ocrs recognition model",
                "它的输入不是 [batch, 1, height, width]：请给出 ocrs 的识别模型"
            )));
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
                return Err(ModelError(tr!(
                    "it gives {classes} classes: give an ocrs recognition model for the digits 0-9, or for ocrs's default alphabet",
                    "它输出 {classes} 个类别：请给出识别数字 0-9 或 ocrs 默认字母表的识别模型"
                )));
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
    fn a_repeated_digit_needs_a_blank_between() {
        let step = |one: f32| std::array::from_fn(|label| [0.0, one, 0., 0., 0., 0., 0., 0., 0., 0., 1.0 - one][label]);
        let transcript = Transcript(vec![step(1.0), step(0.25), step(1.0)]);
        assert_eq!([1, 11, 2].map(|value| transcript.likelihood(value)), [0.25, 0.75, 0.0]);
        assert_eq!(transcript.best(), Some(11));
    }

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
        assert!(Digits::from_bytes(include_bytes!("../../models/digits.onnx")).is_ok());
        assert!(Digits::from_bytes(include_bytes!("../../models/finder.onnx")).is_err());
        assert!(Digits::from_bytes(b"not a model").is_err());
    }
}
