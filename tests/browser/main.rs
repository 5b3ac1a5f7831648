//! Real browsers, on local files and loopback. `tests/browser/run` installs what these need and runs them.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, clippy::panic)]

mod games;
mod pages;
mod remote;
#[path = "../support/mod.rs"]
mod support;
