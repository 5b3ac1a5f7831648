//! Whatever shows a game and takes gestures: a phone over adb, a browser, or the simulated phone.

pub(crate) mod adb;
pub(crate) mod browser;
mod deadline;
mod simulated;

use std::time::Duration;

pub use adb::AdbPhone;
pub use simulated::SimulatedPhone;

use crate::Screenshot;
use crate::grid::{Board, Direction, Point, Rect};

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
    /// An arrow key. It is sent only to a device that [has keys](Device::has_keys).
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
}

/// What a device knows of its screen besides the pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foreground {
    /// It cannot tell.
    #[default]
    Unknown,
    /// The screen is off.
    Dark,
    /// The lock screen is up.
    Locked,
    /// This app's window has the focus, as `package/activity`.
    App(String),
}

/// A 2048 game as a web page states it, with no pixels involved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// The tiles.
    pub board: Board,
    /// The page's own score.
    pub score: Option<u64>,
    /// Whether its win dialog is up.
    pub is_won: bool,
}

/// A device failed. The message names the cause and the next step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// It may pass by itself, as a pulled cable or a cut frame does. Gestures may or may not have landed.
    #[error("{0}")]
    Passing(String),
    /// Trying again will not help.
    #[error("{0}")]
    Lasting(String),
}

/// A screen that can be captured and touched. Only the first two methods are needed.
pub trait Device: Send {
    /// What the screen shows now.
    fn capture(&mut self) -> Result<Screenshot, DeviceError>;

    /// Makes the gestures in order, and returns when the last has been delivered.
    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError>;

    /// Does both, at the same time if it can. The frame is from no earlier than the start of the call.
    fn send_and_capture(&mut self, gestures: &[Gesture]) -> Result<Screenshot, DeviceError> {
        self.send(gestures)?;
        self.capture()
    }

    /// Whether [`send_and_capture`](Self::send_and_capture) is quicker than one after the other.
    fn can_overlap(&self) -> bool {
        false
    }

    /// Says that only this part of later captures will be looked at, or with `None` all of it.
    fn watch(&mut self, _part: Option<Rect>) {}

    /// What was in front at the last capture.
    fn foreground(&self) -> Foreground {
        Foreground::Unknown
    }

    /// Whether games on it may listen to arrow keys.
    fn has_keys(&self) -> bool {
        false
    }

    /// The game as the device itself knows it. With `None` it is read from a capture.
    fn statement(&mut self) -> Result<Option<Statement>, DeviceError> {
        Ok(None)
    }

    /// Presses a button that the device can find for itself. Returns whether there was one.
    fn press(&mut self, _button: Button) -> Result<bool, DeviceError> {
        Ok(false)
    }
}
