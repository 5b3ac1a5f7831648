//! `tilepilot train-endgames`, which makes `models/2048.endgames`. Not a stable interface.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::output::Status;
use crate::games::twenty48::endgame;
use crate::store;

/// Solves the endgames of 2048, and keeps the boards that best play meets
#[derive(Args)]
pub(crate) struct Arguments {
    /// Where to write the tables
    out: PathBuf,
    /// Keep a board that is met in at least this share of endgames
    #[arg(long, default_value_t = 2e-6)]
    min_visits: f32,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    store::write_atomically(&arguments.out, |file| endgame::write_tables(file, arguments.min_visits))?;
    Ok(Status::Done)
}
