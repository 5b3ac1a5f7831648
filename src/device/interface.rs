//! What every device offers.

use std::error::Error;
use std::time::Duration;

use super::frame::{Foreground, Frame};
use super::gesture::Gesture;
use super::request::Request;
use crate::perception::Role;
use crate::{Clock, Screenshot, Stop};

/// A device failed. The message names the cause and the next step.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DeviceError {
    /// It may pass by itself, as a pulled cable or a cut frame does. Gestures may or may not have landed.
    #[error("{0}")]
    Transient(String),
    /// Trying again will not help.
    #[error("{0}")]
    Fatal(String),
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
        if self.may_pass() { DeviceError::Transient(text) } else { DeviceError::Fatal(text) }
    }
}

/// What a device can do. The default is a plain touch screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(default)]
pub struct Capabilities {
    /// Whether games on it may listen to arrow keys.
    pub has_keys: bool,
    /// Whether it is mainly touched, so that keys are the last thing to try.
    pub is_touch_screen: bool,
    /// Whether it can make a request's [gestures](Request::gestures) during the capture.
    pub can_overlap: bool,
}

impl Default for Capabilities {
    fn default() -> Self {
        Self { has_keys: false, is_touch_screen: true, can_overlap: false }
    }
}

/// A screen that can be captured and touched. Only the first two methods are needed.
pub trait Device: Send {
    /// What the screen shows now.
    fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError>;

    /// Makes the gestures in order, and returns when the last has been delivered.
    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError>;

    /// What it can do.
    fn capabilities(&self) -> Capabilities {
        Capabilities::default()
    }

    /// Presses a button that the device can find for itself. Returns whether there was one.
    fn press(&mut self, _role: Role) -> Result<bool, DeviceError> {
        Ok(false)
    }

    /// Hears whether the gestures since the last call made exactly the moves that were expected of them.
    ///
    /// A device that has several ways to touch learns from this which of them work.
    fn confirm(&mut self, _has_landed: bool) {}

    /// Gets ready to send, and says whether there is still time. It is asked right before every gesture and press.
    ///
    /// After a no, the agent checks what became of its touches so far, so a device can ask for that this way too.
    fn is_ready_by(&mut self, deadline: Duration, clock: &Clock) -> bool {
        clock.now() <= deadline
    }

    /// From now on, calls that wait should end early when this stop is requested. It replaces any set before.
    fn set_stop(&mut self, _stop: &Stop) {}
}

/// A picture of the whole screen, and what was in front.
pub(crate) fn whole_screen(device: &mut dyn Device) -> Result<(Screenshot, Foreground), DeviceError> {
    let frame = device.capture(&Request::default())?;
    let foreground = frame.foreground().clone();
    let screenshot = frame.into_screenshot().ok_or(DeviceError::Fatal("the device gave no picture".to_owned()))?;
    Ok((screenshot, foreground))
}
