//! The rules of play, as a pure step from a state and an observation to the next state and an action.
//!
//! Nothing here reads a clock, touches a device or runs a solver. docs/architecture.md draws the states.

mod checking;
mod context;
mod ending;
mod finding;
mod following;
mod game_state;
mod gestures;
mod pace;
mod presses;
mod protocol;
mod states;
#[cfg(test)]
mod tests;
mod thinking;
mod touching;
mod transition;
mod verifying;
mod wait;

pub(crate) use context::Context;
pub(crate) use protocol::{Action, Burst, Observation, Press};
pub(crate) use states::Machine;

/// Goes up with any change that would make a logged run go differently. The samples in `tests/formats/rules` check that.
pub(crate) const RULES_REVISION: u32 = 2;
