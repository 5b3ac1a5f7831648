//! A real phone over adb: frames from `screencap` or `screenrecord`, and touches by `input` or `uinput`.

mod benchmark;
mod diagnosis;
mod fault;
mod focus;
mod identity;
mod key;
mod link;
mod methods;
mod parse;
mod phone;
mod recorder;
mod screencap;
mod sdk;
pub(crate) mod search;
pub(crate) mod server;
mod shell_input;
mod stream;
mod touch;
mod trust;
mod uinput;
mod virtual_screen;
mod window;

pub(crate) use fault::{AdbFault, FrameFlaw, LinkFailure, Remedy, StreamFlaw, VirtualScreenFlaw};
pub(crate) use link::Route;
pub(crate) use methods::Method;
pub use phone::AdbPhone;
pub use stream::Capture;
pub use touch::Input;
