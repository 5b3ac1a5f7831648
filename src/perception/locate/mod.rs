//! Where on the screen the grids of tiles are.

pub(crate) mod finder;
pub(crate) mod fit;
pub(crate) mod panel;
pub(crate) mod tiling;
pub(crate) mod verifier;
