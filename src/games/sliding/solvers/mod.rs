//! The built-in solvers, and the one that picks among them.

mod auto;
mod beam;
mod bound;
mod depth_first;
mod optimal;
mod patterns;
mod peel;
mod table;

pub use auto::AutoSolver;
#[cfg(feature = "synth")]
pub(crate) use beam::train;
pub use patterns::Shortage;
pub(crate) use peel::without_reversals;
