//! Real browsers, on local files and loopback. `tests/browser/run` installs what these need and runs them.
#![cfg(target_os = "linux")]
#![allow(clippy::unwrap_used, clippy::panic)]

#[allow(dead_code, reason = "the command-line tests use the rest")]
#[path = "../cli/adb_server.rs"]
mod adb_server;
#[allow(dead_code, reason = "the command-line tests use the rest")]
#[path = "../cli/android.rs"]
mod android;
mod games;
mod marking;
mod playing;
mod remote;
mod report;
mod solving;
#[path = "../support/mod.rs"]
mod support;
mod test_phone;
