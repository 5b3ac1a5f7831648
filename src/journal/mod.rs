//! A run on disk: `run.jsonl`, a line for each thing that happened, and a PNG for each frame.

pub(crate) mod animation;
mod audit;
mod disk;
mod entry;
pub(crate) mod folder;
mod log;
pub(crate) mod page;
mod replay;
mod rerun;
mod terms;
mod verdict;
mod writer;

pub(crate) use log::{FILE_NAME, Log, LogFault, is_run};
pub(crate) use replay::replay;
pub(crate) use terms::Terms;
pub(crate) use verdict::{Difference, Replayed};
pub(crate) use writer::{Frames, Journal};
