//! Plays sliding puzzles and 2048 on an Android phone, from screenshots.
//!
//! Each stage can be called alone: [`device`] captures and touches, [`vision`] reads a board from a
//! [`Screenshot`], and [`games`] finds the moves. [`agent`] joins them. A new game is written against
//! [`perception`] and [`games::Game`].
//!
//! The default `cli` feature builds the command line. A library user can turn it off.
//!
//! ```no_run
//! use tilepilot::{agent::Agent, device::AdbPhone, vision::Reader};
//!
//! for report in Agent::new(&mut AdbPhone::open(None)?, &Reader::new()?).play() {
//!     println!("{:?} after {} moves", report.outcome, report.moves);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Logs, profiles and training are reached only through the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

pub mod agent;
#[cfg(feature = "cli")]
mod cli;
mod clock;
pub mod device;
mod draw;
pub mod games;
pub mod grid;
mod journal;
mod messages;
pub mod perception;
mod profile;
mod screenshot;
mod stop;
mod store;
#[cfg(any(test, feature = "synth"))]
// Tests draw screens but write no training samples.
#[cfg_attr(not(feature = "synth"), allow(dead_code))]
mod synth;
pub mod vision;
mod web;

#[cfg(feature = "cli")]
pub use cli::run_command_line;
pub use clock::Clock;
pub use screenshot::{DecodeError, Screenshot};
pub use stop::Stop;
pub use store::FileError;

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded_cases(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(2048);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}
