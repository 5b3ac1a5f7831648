//! Whether faces are a 2048 board, and where it ends.

mod decode;
mod extent;
mod symbols;

pub(super) use decode::{decode, is_impostor};
pub(super) use extent::extents;
pub(super) use symbols::guess;
