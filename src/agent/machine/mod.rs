//! The rules of play, as a pure step from a state and an observation to the next state and an action.
//!
//! Nothing here reads a clock, touches a device or runs a solver. docs/architecture.md draws the states.

mod between;
mod checking;
mod context;
mod finding;
mod gestures;
mod hidden;
mod pace;
mod presses;
mod progress;
mod protocol;
mod states;
#[cfg(test)]
mod tests;
mod thinking;
mod touching;
mod turn;
mod verifying;
mod wait;

pub(super) use context::{Abilities, Context};
pub(super) use protocol::{Action, Burst, Observation, Press};
pub(super) use states::Machine;

/// Goes up with any change that would make a logged run go differently. Older logs are then checked move by move.
pub(crate) const RULES_REVISION: u32 = 1;
