//! Whether faces are a sliding puzzle, and which.

mod decode;
mod expected;
mod impostor;

pub(super) use decode::{decode, extents};
pub(super) use expected::{confirms, in_passing};
pub(super) use impostor::is_impostor;
