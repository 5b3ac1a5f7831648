//! What can be done to a screen.

use std::fmt;
use std::time::Duration;

use crate::grid::{Direction, Point};
use crate::perception::Role;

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
    /// An arrow key. It is sent only to a device that [has keys](super::Device::has_keys).
    Key(Direction),
}

/// A place off the board that may be touched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Button {
    /// Starts a new game.
    Restart,
    /// Dismisses 2048's win dialog.
    Continue,
    /// Deals the board in a game that waits for it.
    Start,
    /// Closes the game's own alert.
    Dismiss,
}

impl From<Role> for Button {
    fn from(role: Role) -> Self {
        match role {
            Role::Start => Self::Start,
            Role::Restart => Self::Restart,
            Role::Continue => Self::Continue,
            Role::Dismiss => Self::Dismiss,
        }
    }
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
