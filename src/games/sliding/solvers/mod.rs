//! The built-in solvers, and the one that picks among them.

mod auto;
mod beam;
mod optimal;
mod patterns;
mod peel;
mod table;

pub use auto::AutoSolver;
pub(crate) use auto::OutOfReach;
pub(crate) use peel::without_reversals;
