//! `tilepilot bench`

mod sliding;
mod timing;
mod twenty48;
mod vision;

use anyhow::Result;
use clap::{Args, Subcommand};

use crate::cli::output::{Output, Status};
use crate::messages::help as words;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    subject: Subject,
}

#[derive(Subcommand)]
enum Subject {
    #[command(about = words::BENCH_SLIDING)]
    Sliding(sliding::Arguments),
    #[command(name = "2048", about = words::BENCH_TWENTY48)]
    Twenty48(twenty48::Arguments),
    #[command(about = words::BENCH_VISION)]
    Vision(vision::Arguments),
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    match &arguments.subject {
        Subject::Sliding(arguments) => sliding::run(arguments, output),
        Subject::Twenty48(arguments) => twenty48::run(arguments, output),
        Subject::Vision(arguments) => vision::run(arguments, output),
    }
    .map(|()| Status::Done)
}
