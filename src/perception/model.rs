//! Running a network with rten.

use std::ops::Range;

use rten::{Model, Value};
use rten_tensor::{NdTensor, Tensor};

use super::patch::Patch;

/// The networks that take colour begin with the mean around each pixel, and call it this.
const LOCAL_MEANS: &str = "/AveragePool_output_0";

/// A model that could not be loaded or run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModelError(pub(crate) ModelFault);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ModelFault {
    /// In the words of rten or ocrs.
    Failed(String),
    WrongInput,
    WrongClasses(usize),
}

impl ModelError {
    pub(super) fn of(error: impl ToString) -> Self {
        Self(ModelFault::Failed(error.to_string()))
    }
}

pub(super) fn embedded(bytes: &'static [u8]) -> Result<Model, ModelError> {
    Model::load_static_slice(bytes).map_err(ModelError::of)
}

/// Each of a pixel's four levels in turn for all pixels, from -1 to 1.
pub(super) fn planes(pixels: &[[u8; 4]]) -> Vec<f32> {
    let plane = |channel: usize| pixels.iter().map(move |pixel| f32::from(pixel[channel]) / 128.0 - 1.0);
    (0..4).flat_map(plane).collect()
}

pub(super) fn run<const N: usize>(
    model: &Model,
    shape: [usize; 4],
    input: Vec<f32>,
) -> Result<NdTensor<f32, N>, ModelError> {
    let input = Tensor::try_from_data(&shape, input).map_err(ModelError::of)?;
    model.run_one(input.into(), None).map_err(ModelError::of)?.try_into().map_err(ModelError::of)
}

/// Runs a network on patches of one size. Its first layer is worked out here, since in rten that alone takes a
/// seventh of the time to read a screen.
pub(super) fn run_on_colour<const N: usize>(model: &Model, patches: &[Patch]) -> Result<NdTensor<f32, N>, ModelError> {
    let (width, height) = patches.first().map_or((1, 1), |patch| (patch.width, patch.height));
    let mut planes = Vec::with_capacity(patches.len() * 3 * height * width);
    patches.iter().for_each(|patch| patch.write_planes(&mut planes));
    let means = local_means(&planes, width, height);
    let shape = [patches.len(), 3, height, width];
    let [output] = run_named(model, [("input", shape, planes), (LOCAL_MEANS, shape, means)])?;
    output.try_into().map_err(ModelError::of)
}

/// Runs a network on two inputs, each with its name and its shape.
pub(super) fn run_named<const OUTPUTS: usize>(
    model: &Model,
    inputs: [(&str, [usize; 4], Vec<f32>); 2],
) -> Result<[Value; OUTPUTS], ModelError> {
    let mut nodes = Vec::new();
    for (name, shape, values) in inputs {
        let tensor = Tensor::try_from_data(&shape, values).map_err(ModelError::of)?;
        nodes.push((model.node_id(name).map_err(ModelError::of)?, tensor.into()));
    }
    let outputs = model.run(nodes, model.output_ids(), None).map_err(ModelError::of)?;
    outputs.try_into().map_err(|_| ModelError(ModelFault::WrongInput))
}

/// The mean of the 3x3 values around each, or of as many of them as lie within its plane.
fn local_means(planes: &[f32], width: usize, height: usize) -> Vec<f32> {
    let mut means = Vec::with_capacity(planes.len());
    let columns: Vec<f32> = (0..width).map(|x| around(x, width).len() as f32).collect();
    // The sums of each column, with a zero at either end.
    let mut sums = vec![0.0; width + 2];
    for plane in planes.chunks(width * height) {
        for rows in (0..height).map(|y| around(y, height)) {
            sums.fill(0.0);
            for row in plane[rows.start * width..rows.end * width].chunks(width) {
                sums[1..].iter_mut().zip(row).for_each(|(sum, value)| *sum += value);
            }
            let mean =
                |(three, columns): (&[f32], &f32)| (three[0] + three[1] + three[2]) / (columns * rows.len() as f32);
            means.extend(sums.windows(3).zip(&columns).map(mean));
        }
    }
    means
}

fn around(place: usize, length: usize) -> Range<usize> {
    place.saturating_sub(1)..(place + 2).min(length)
}

#[cfg(test)]
mod tests {
    use rten_tensor::prelude::*;

    use super::*;

    #[test]
    fn a_network_gives_the_same_as_when_it_works_out_its_own_means() {
        let model = embedded(include_bytes!("../../models/finder.onnx")).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let pixels = (0..64 * 32).map(|_| [(); 3].map(|()| 255.0 * rng.f32())).collect();
        let patch = Patch { width: 64, height: 32, pixels };
        let mut planes = Vec::new();
        patch.write_planes(&mut planes);
        let alone = run::<4>(&model, [1, 3, 32, 64], planes).unwrap();
        let helped = run_on_colour::<4>(&model, &[patch]).unwrap();
        assert_eq!(alone.shape(), helped.shape());
        assert!(alone.iter().zip(helped.iter()).all(|(a, b)| (a - b).abs() < 1e-3));
    }
}
