//! Whether faces are a sliding puzzle, and which.

mod assembly;
mod decode;
mod expected;
mod impostor;
mod picture;

pub(super) use decode::{decode, extents};
pub(super) use expected::{confirms, in_passing};
pub(super) use impostor::is_impostor;
pub(super) use picture::guess;
