//! Whether a grid is a sliding puzzle, and which.

mod assembly;
mod assignment;
mod decode;
mod expected;
mod images;
mod picture;
mod pieces;
mod read;

pub(super) use decode::evidence;
pub(super) use picture::guess;
pub use read::NAME;
pub(super) use read::read;
