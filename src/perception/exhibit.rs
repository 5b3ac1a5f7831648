//! A grid whose faces did not read as numbers, as it is offered to a game.

use std::sync::Arc;

use image::RgbImage;

use super::cells::thumb::Thumb;
use super::locate::tiling::Tiling;
use super::survey::Survey;

/// It is opaque outside this crate.
pub struct Exhibit<'a> {
    pub(crate) image: &'a RgbImage,
    pub(crate) tiling: Tiling,
    pub(crate) survey: &'a Survey,
    pub(crate) thumbs: &'a [Arc<Thumb>],
    /// The finished picture, if the user gave it.
    pub(crate) picture: Option<&'a RgbImage>,
    /// Whether the user named the game.
    pub(crate) is_named: bool,
    /// Whether the finder takes it for a game, with nothing over it.
    pub(crate) looks_like_game: bool,
}
