//! Whatever shows a game and takes gestures: a phone over adb, a browser, or the simulated phone.

pub(crate) mod adb;
pub mod browser;
mod deadline;
mod frame;
mod gesture;
mod interface;
mod request;
mod simulated;

pub use adb::{AdbPhone, Capture, Input};
pub use browser::Browser;
pub(crate) use frame::Content;
pub use frame::{Foreground, Frame, PageBoard};
pub use gesture::Gesture;
pub use interface::{Capabilities, Device, DeviceError};
pub(crate) use interface::{Wording, whole_screen};
pub use request::{Needs, Request};
pub use simulated::SimulatedPhone;
