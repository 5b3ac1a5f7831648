//! What a round is told as it begins.

use super::controls::Controls;
use super::tile_style::TileStyle;
use super::{sliding, twenty48};
use crate::grid::Board;

/// The device, the tiles, and what earlier rounds have learned.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Setup {
    /// Whether the device has arrow keys.
    pub has_keys: bool,
    /// Whether it is mainly touched, so that keys are the last thing to try.
    pub is_touch_screen: bool,
    /// Whether a person makes the moves, so that boards change with no touch sent.
    pub is_played_by_hand: bool,
    /// What the tiles show.
    pub faces: TileStyle,
    /// The blank's place in a finished picture.
    pub blank: Option<usize>,
    /// For a picture whose order is only guessed: the boards that may show it finished, the likeliest first.
    pub goals: Vec<Board>,
    /// What an earlier round learned.
    pub controls: Option<Controls>,
    pub(crate) sliding: sliding::Options,
    pub(crate) twenty48: twenty48::Options,
}
