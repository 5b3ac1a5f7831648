//! What every device offers.

use std::error::Error;
use std::time::Duration;

use super::frame::{Content, Foreground, Frame, Statement};
use super::gesture::{Button, Gesture};
use crate::grid::Rect;
use crate::{Clock, Screenshot, Stop};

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

/// Puts a typed fault into words, since that is what a [`DeviceError`] holds. The default is English.
#[derive(Clone, Copy)]
pub(crate) struct Wording(pub fn(&(dyn Error + 'static)) -> String);

impl Default for Wording {
    fn default() -> Self {
        Self(|fault| fault.to_string())
    }
}

/// The typed failure of a built-in device.
pub(crate) trait Fault: Error + Sized + 'static {
    fn may_pass(&self) -> bool;

    fn worded(self, wording: Wording) -> DeviceError {
        let text = (wording.0)(&self);
        if self.may_pass() { DeviceError::Passing(text) } else { DeviceError::Lasting(text) }
    }
}

/// What a game needs of the frames.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Needs {
    /// The shorter side of a cell, in pixels.
    pub(crate) cell_side: u32,
    pub(crate) knows_tiles_by_looks: bool,
    pub(crate) looks_after_each_move: bool,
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

    /// Lets a built-in device get a stream ready. It is no part of the public interface.
    #[doc(hidden)]
    fn begin_game(&mut self, _needs: Needs) {}

    /// Says whether later frames may come from a stream. An ending is never judged on one.
    fn allow_stream(&mut self, _is_allowed: bool) {}

    /// What was in front at the last capture.
    fn foreground(&self) -> Foreground {
        Foreground::Unknown
    }

    /// Whether games on it may listen to arrow keys.
    fn has_keys(&self) -> bool {
        false
    }

    /// Whether it is mainly touched, so that keys are the last thing to try.
    fn is_touch_screen(&self) -> bool {
        !self.has_keys()
    }

    /// The game as the device itself knows it. With `None` it is read from a capture.
    fn statement(&mut self) -> Result<Option<Statement>, DeviceError> {
        Ok(None)
    }

    /// Presses a button that the device can find for itself. Returns whether there was one.
    fn press(&mut self, _button: Button) -> Result<bool, DeviceError> {
        Ok(false)
    }

    /// The screen and the time when it was taken, with any gestures made meanwhile. This is how the agent looks.
    ///
    /// It is built on the methods above. A device that knows the true age of its frames can say so here.
    fn frame(&mut self, gestures: &[Gesture], clock: &Clock) -> Result<Frame, DeviceError> {
        let taken_at = clock.now();
        if !gestures.is_empty() {
            let screenshot = self.send_and_capture(gestures)?;
            return Ok(Frame::new(screenshot, taken_at, self.foreground()));
        }
        if let Some(statement) = self.statement()? {
            return Ok(Frame {
                taken_at,
                foreground: Foreground::Unknown,
                is_streamed: false,
                content: Content::Stated(statement),
            });
        }
        let screenshot = self.capture()?;
        Ok(Frame::new(screenshot, taken_at, self.foreground()))
    }

    /// Gets ready to send, and says whether there is still time. It is asked right before every gesture and press.
    fn is_ready_by(&mut self, deadline: Duration, clock: &Clock) -> bool {
        clock.now() <= deadline
    }

    /// From now on, calls that wait should end early when this stop is requested. It replaces any set before.
    fn set_stop(&mut self, _stop: &Stop) {}
}
