//! Synthetic screens with known contents, for training the vision models and for seeded tests.

mod chrome;
mod content;
pub(crate) mod dialog;
mod dice;
mod fonts;
mod hindrance;
mod kit;
mod labels;
#[cfg(feature = "synth")]
pub(crate) mod samples;
mod scene;
mod surface;
mod symbols;
mod theme;
pub(crate) mod trial;
mod truth;

pub(crate) use fonts::Fonts;
pub(crate) use kit::Kit;
