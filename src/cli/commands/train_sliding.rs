//! `tilepilot train-sliding`, which makes `models/sliding.weights`. Not a stable interface.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::cli::output::{self, Status};
use crate::games::sliding;
use crate::store;

/// Progress is printed after this many batches.
const BATCHES_PER_REPORT: u64 = 50;

/// Learns the evaluation that the sliding puzzle's beam search uses
#[derive(Args)]
pub(crate) struct Arguments {
    /// Where to write the weights
    out: PathBuf,
    /// How many batches of boards to learn from, on the largest grids
    #[arg(long, default_value_t = 100)]
    batches: u64,
}

pub(crate) fn run(arguments: &Arguments) -> Result<Status> {
    let report = |set: &str, batch: u64, steps: f32| {
        if batch.is_multiple_of(BATCHES_PER_REPORT) {
            output::note(&format!("{set}, batch {batch}: {steps:.1} steps"));
        }
    };
    let weights = sliding::train(arguments.batches, &report);
    store::write_atomically(&arguments.out, |file| file.write_all(&weights))?;
    Ok(Status::Done)
}
