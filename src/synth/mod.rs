//! Synthetic screens with known contents, for training the vision models and for seeded tests.

mod button;
mod card;
mod chrome;
mod content;
pub(crate) mod dialog;
mod dice;
mod displays;
mod face;
mod fonts;
mod hindrance;
mod kit;
mod labels;
mod layout;
mod lookalike;
#[cfg(feature = "synth")]
pub(crate) mod samples;
mod scene;
mod surface;
mod symbols;
mod theme;
pub(crate) mod trial;
mod truth;
mod wear;

pub(crate) use fonts::Fonts;
pub(crate) use kit::Kit;
