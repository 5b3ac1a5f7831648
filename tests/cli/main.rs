//! The program, run as people and scripts run it.
#![allow(clippy::unwrap_used, clippy::panic)]

mod adb_server;
mod android;
mod connecting;
mod direct;
mod fast_paths;
mod faults;
mod files;
mod hints;
mod journal;
mod outputs;
mod playing;
mod solving;
#[path = "../support/mod.rs"]
mod support;
mod window;
