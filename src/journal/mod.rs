//! A run on disk: `run.jsonl`, a line for each thing that happened, and a PNG for each frame.

pub(crate) mod animation;
mod boards;
mod disk;
mod ending;
mod entry;
mod expiry;
mod findings;
mod fold;
pub(crate) mod folder;
mod idle;
mod log;
pub(crate) mod page;
mod replay;
mod reread;
mod summary;
#[cfg(test)]
mod tests;
mod writer;

pub(crate) use boards::twenty48_boards;
pub(crate) use ending::LoggedEnding;
pub(crate) use entry::RunSettings;
pub(crate) use expiry::expire_old_runs;
pub(crate) use findings::{Difference, Findings, Unchecked};
pub(crate) use log::{FILE_NAME, Log, LogFault, is_run};
pub(crate) use replay::replay;
pub(crate) use summary::Summary;
pub(crate) use writer::{Frames, Journal};
