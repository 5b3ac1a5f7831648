//! The commands, a file each.

pub(super) mod analyse;
pub(super) mod bench;
pub(super) mod calibrate;
pub(super) mod dataset;
pub(super) mod demo;
pub(super) mod devices;
pub(super) mod doctor;
pub(super) mod hint;
pub(super) mod play;
pub(super) mod profiles;
pub(super) mod read;
pub(super) mod replay;
pub(super) mod runs;
pub(super) mod solve;
#[cfg(feature = "synth")]
pub(super) mod synth;
pub(super) mod train;
#[cfg(feature = "synth")]
pub(super) mod train_endgames;
#[cfg(feature = "synth")]
pub(super) mod train_sliding;
pub(super) mod ui;
