//! Rules and solvers. Nothing here knows of pixels or devices.

pub mod sliding;
mod touch;
pub mod twenty48;

pub use touch::Controls;
pub(crate) use touch::{Landing, Touch};

/// A board that the game's rules do not allow. The message names the cell or the limit.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct IllegalBoard(pub(crate) String);

/// Mixes the seed first, so that games with neighbouring seeds have nothing in common.
pub(crate) fn dice(seed: u64) -> fastrand::Rng {
    fastrand::Rng::with_seed(seed).fork()
}
