//! Tiles that are pieces of one picture: how well their edges join, and where each lies in the whole.

mod reference;
mod seams;
mod sums;

pub(crate) use reference::Placings;
pub(crate) use seams::{Seam, Seams};
