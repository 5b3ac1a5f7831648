//! What a game is given to read its board from, what it gives back, and the tools that the built-in games share.

mod cell_reader;
mod decoded;
mod image_grid;
mod reading;
mod templates;
mod view;

pub(crate) use cell_reader::{CellReader, ImageCells};
pub(crate) use decoded::{Decoded, MIN_CONFIDENCE};
pub use image_grid::ImageGrid;
pub use reading::Reading;
pub(crate) use reading::{LearnedTiles, Tone};
pub(crate) use templates::TileTemplates;
pub use view::GridView;
