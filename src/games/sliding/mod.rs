//! The sliding puzzle: goals, solvability, and solvers for every size.
//!
//! ```
//! use tilepilot::games::sliding::{AutoSolver, Goal, Metric, Puzzle, Solver};
//! use tilepilot::grid::Direction;
//!
//! let puzzle = Puzzle::new("1 2 3/4 5 6/7 0 8".parse()?, &Goal::Classic)?;
//! let solution = AutoSolver::default().solve(&puzzle, Metric::Tiles)?;
//! assert_eq!(solution.moves, [Direction::Left]);
//! assert!(solution.optimal);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod controls;
pub mod dataset;
mod game;
mod goal;
mod layout;
mod learning;
mod options;
mod puzzle;
mod recognise;
mod round;
mod simulation;
mod solver;
mod solvers;
mod tiles;

pub(crate) use game::Sliding;
pub use goal::Goal;
pub(crate) use options::Options;
pub(crate) use puzzle::shuffled;
pub use puzzle::{Puzzle, SolveError};
pub use recognise::NAME;
pub(crate) use round::WrongSolution;
pub(crate) use simulation::SlidingApp;
pub use solver::{Metric, Solution, Solver};
#[cfg(feature = "synth")]
pub(crate) use solvers::train;
pub use solvers::{AutoSolver, Shortage};
pub(crate) use tiles::{blank_cell, check_tiles, slide};
