//! Whether a grid is a 2048 board, and which.

mod decode;
mod expected;
mod read;
mod symbols;

pub(super) use decode::{evidence, may_be_relative};
pub use read::NAME;
pub(super) use read::read;
pub(super) use symbols::guess;
