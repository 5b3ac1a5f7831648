//! Running a network with rten.

use rten::Model;
use rten_tensor::{NdTensor, Tensor};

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

pub(super) fn run<const N: usize>(
    model: &Model,
    shape: [usize; 4],
    input: Vec<f32>,
) -> Result<NdTensor<f32, N>, ModelError> {
    let input = Tensor::try_from_data(&shape, input).map_err(ModelError::of)?;
    model.run_one(input.into(), None).map_err(ModelError::of)?.try_into().map_err(ModelError::of)
}
