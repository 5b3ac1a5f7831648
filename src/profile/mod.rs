//! What calibration stores: where a board is in one app, and how it is played.

mod choice;
mod file;

pub(crate) use choice::{find_matching, fit_asked_for, saved_for_apps};
pub(crate) use file::{Named, Profile, ProfileFault, load, names, path_of, to_be_replaced};
