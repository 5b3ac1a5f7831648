//! What can be done to a screen.

use std::fmt;
use std::time::Duration;

use crate::grid::{Direction, Point};

/// One input, in screenshot pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Gesture {
    /// A tap or a click.
    Tap(Point),
    /// A swipe or a drag.
    Swipe {
        /// Where the finger goes down.
        from: Point,
        /// Where it lifts.
        to: Point,
        /// How long that takes.
        duration: Duration,
    },
    /// An arrow key. It is sent only to a device that [has keys](super::Capabilities::has_keys).
    Key(Direction),
}

/// As run logs have it.
impl fmt::Display for Gesture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tap(point) => write!(f, "tap {point}"),
            Self::Swipe { from, to, duration } => write!(f, "swipe {from} {to} {}", duration.as_millis()),
            Self::Key(direction) => write!(f, "key {direction}"),
        }
    }
}
