//! What each release promised: its flags, JSON and exit codes, and the files that it stored.
//!
//! Nothing here may be changed to make it pass. A later release adds files beside these.
#![allow(clippy::unwrap_used, clippy::panic)]

mod commands;
mod files;
#[path = "../support/mod.rs"]
mod support;
