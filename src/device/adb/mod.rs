//! A real phone: `screencap` and `input`, over adb.

mod camera;
mod fault;
mod front;
mod identity;
mod key;
mod link;
mod methods;
mod parse;
mod phone;
mod race;
mod recorder;
mod sdk;
pub(crate) mod search;
pub(crate) mod server;
mod stream;

pub(crate) use fault::{AdbFault, FrameFlaw, LinkFailure, Remedy};
pub(crate) use methods::Method;
pub use phone::AdbPhone;
pub use stream::Capture;
