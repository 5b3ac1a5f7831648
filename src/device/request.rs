//! What a device is asked for when it is looked at.

use super::gesture::Gesture;
use crate::Clock;
use crate::grid::Rect;

/// One request for a frame. The default asks for a picture of the whole screen.
///
/// A device may ignore `part`, `may_stream`, `may_read_page` and `needs`. They only let it be quicker.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Request<'a> {
    /// Only this part of the picture will be looked at, so the rest may be left black.
    pub part: Option<Rect>,
    /// Whether a small frame from a stream will do. An ending is never judged on one.
    pub may_stream: bool,
    /// Whether a [`PageBoard`](super::PageBoard) will do in place of a picture.
    pub may_read_page: bool,
    /// What the game needs, once one is being played.
    pub needs: Option<Needs>,
    /// To be made during the capture. There are none unless the device [can overlap](super::Capabilities::can_overlap).
    pub gestures: &'a [Gesture],
    /// The clock that the frame's time is to be read from.
    pub clock: Clock,
}

impl Default for Request<'_> {
    fn default() -> Self {
        Self { part: None, may_stream: false, may_read_page: false, needs: None, gestures: &[], clock: Clock::real() }
    }
}

/// What a game needs of the frames.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Needs {
    /// The shorter side of a cell, in pixels.
    pub cell_side: u32,
    /// Whether tiles are told apart by their pictures, which takes more pixels than digits do.
    pub knows_tiles_by_looks: bool,
    /// Whether every move has to be seen before the next can be chosen.
    pub looks_after_each_move: bool,
}
