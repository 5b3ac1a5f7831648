//! What is known of a board before it is read.

use image::RgbImage;

use crate::games::{GameName, TileTemplates};
use crate::grid::{Board, Grid, Rect};

/// What is known about the board beforehand. Whatever is left out is found.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hints {
    /// Which game it is.
    pub game: Option<GameName>,
    /// How many rows and columns it has.
    pub grid: Option<Grid>,
    /// Roughly where it is: a few percent off, or past the screen's edge, will do.
    pub bounds: Option<Rect>,
}

/// What is known of the tiles beforehand.
#[derive(Clone, Copy, Default)]
pub(crate) struct TileHints<'a> {
    /// What the board shows now.
    pub cells: Option<&'a Board>,
    pub picture: Option<&'a RgbImage>,
    pub templates: Option<&'a TileTemplates>,
    /// Whether a guess will do, since playing it will put it to the test.
    pub may_guess: bool,
}
