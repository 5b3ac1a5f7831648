//! What each cell shows: spotting its number, lifting its ink, and the face that results.

pub(crate) mod classifier;
pub(super) mod face;
pub(crate) mod ink;
pub(super) mod lettering;
pub(super) mod reader;
pub(super) mod thumbnail;
