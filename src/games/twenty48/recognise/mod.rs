//! Whether faces are a 2048 board, and where it ends.

mod decode;
mod extent;

pub(super) use decode::{decode, is_impostor, is_tile};
pub(super) use extent::extents;
