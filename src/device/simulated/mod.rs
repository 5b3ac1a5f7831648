//! A phone in software that draws real pixels and takes real gestures.

mod built_in;
mod phone;
mod screen;

pub use phone::SimulatedPhone;
