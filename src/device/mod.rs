//! Whatever shows a game and takes gestures: a phone over adb, a browser, the simulated phone, or a recording.

pub(crate) mod adb;
pub mod browser;
mod deadline;
mod frame;
mod gesture;
mod interface;
pub(crate) mod recorded;
mod simulated;

pub use adb::{AdbPhone, Capture};
pub use browser::Browser;
pub(crate) use frame::{Content, Recollection};
pub use frame::{Foreground, Frame, Statement};
pub use gesture::{Button, Gesture};
pub(crate) use interface::Wording;
pub use interface::{Device, DeviceError, Needs};
pub use simulated::SimulatedPhone;
