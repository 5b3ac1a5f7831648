//! Whether faces are a 2048 board, and where it ends.

mod decode;
mod expected;
mod extent;
mod symbols;

pub(super) use decode::{decode, is_impostor, may_be_relative};
pub(super) use expected::complete;
pub(super) use extent::extents;
pub(super) use symbols::guess;
