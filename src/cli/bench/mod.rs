//! `tilepilot bench`

mod sliding;
mod twenty48;
mod vision;

use std::time::Instant;

use anyhow::Result;
use clap::{Args, Subcommand};

use super::output::{Output, Status};
use crate::language::tr;

#[derive(Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    subject: Subject,
}

#[derive(Subcommand)]
enum Subject {
    #[command(about = tr!("Solve seeded boards of each size: moves, nodes and time", "求解各尺寸的固定随机棋盘：步数、节点数和时间"))]
    Sliding(sliding::Arguments),
    #[command(name = "2048", about = tr!("Play seeded games with each strategy: score, tiles and time", "用各策略玩固定随机对局：得分、数字块和时间"))]
    Twenty48(twenty48::Arguments),
    #[command(about = tr!("Find and read a 1080x2400 screen", "在 1080x2400 的屏幕上寻找并识别棋盘"))]
    Vision(vision::Arguments),
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    match &arguments.subject {
        Subject::Sliding(arguments) => sliding::run(arguments, output),
        Subject::Twenty48(arguments) => twenty48::run(arguments, output),
        Subject::Vision(arguments) => vision::run(arguments, output),
    }
    .map(|()| Status::Done)
}

/// The work's result, and the milliseconds that it took.
fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let began = Instant::now();
    (work(), began.elapsed().as_secs_f64() * 1e3)
}
