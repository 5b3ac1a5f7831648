//! `tilepilot train`

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use crate::cli::output::{self, Output, Status, note, printable, rounded};
use crate::games::twenty48::ntuple::{Network, Trainer, TrainingTally};
use crate::messages::Language;
use crate::messages::Phrase;
use crate::messages::help as words;
use crate::store;

pub(crate) const EXAMPLES: [&str; 1] = ["train --moves 200M --output my.weights"];
/// Few enough that Ctrl-C is heard within a second.
const MOVES_PER_THREAD: u64 = 500_000;
/// How many lines the learning curve has.
const CURVE_POINTS: u64 = 40;
/// The time between checkpoints.
const SAVE_INTERVAL: Duration = Duration::from_secs(300);

fn count(text: &str) -> Result<u64, Phrase> {
    let (digits, unit) = [('k', 1e3), ('M', 1e6), ('G', 1e9)]
        .iter()
        .find_map(|&(letter, unit)| Some((text.strip_suffix(letter)?, unit)))
        .unwrap_or((text, 1.0));
    let count = digits.parse().ok().map(|number: f64| number * unit).filter(|count| (1.0..1e15).contains(count));
    count.map(|count| count as u64).ok_or(Phrase(Language::give_a_count))
}

fn rate(text: &str) -> Result<f32, Phrase> {
    text.parse().ok().filter(|rate| *rate > 0.0 && *rate <= 1.0).ok_or(Phrase(Language::give_a_rate))
}

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, short, value_name = "FILE", default_value = "2048.weights", help = words::TRAIN_OUTPUT)]
    output: PathBuf,
    #[arg(long, value_name = "N", default_value = "1G", value_parser = count, help = words::TRAIN_MOVES)]
    moves: u64,
    #[arg(long, value_name = "FILE", help = words::TRAIN_CHECKPOINT)]
    checkpoint: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = words::TRAIN_START)]
    start: Option<PathBuf>,
    #[arg(long, value_name = "N", default_value = "14.2M", value_parser = count, help = words::TRAIN_KEEP)]
    keep: u64,
    #[arg(long, default_value = "1", value_parser = rate, help = words::TRAIN_RATE)]
    rate: f32,
    #[arg(long, value_name = "N", default_value_t = 0, help = words::TRAIN_SEED)]
    seed: u64,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let checkpoint =
        arguments.checkpoint.clone().unwrap_or_else(|| arguments.output.with_added_extension("checkpoint"));
    store::check_outputs([arguments.output.clone(), checkpoint.clone()], [])?;
    let start = arguments.start.as_deref().map(Network::load).transpose()?;
    // Only weights that an earlier stretch of this training may have written are replaced.
    let is_taken = arguments.output.metadata().is_ok_and(|found| found.is_file() && found.len() > 0);
    if is_taken && !(checkpoint.exists() && Network::load(&arguments.output).is_ok()) {
        bail!(output.language.would_overwrite(arguments.output.display()));
    }
    let stop = crate::cli::interrupt::stop_on_ctrl_c();
    let mut trainer = match start {
        _ if checkpoint.exists() => Trainer::resume(&checkpoint)?,
        Some(weights) => Trainer::starting_from(&weights)?,
        None => Trainer::new()?,
    };
    let bar = output::progress_bar(arguments.moves, output.language.training()).with_position(trainer.moves());
    let (threads, interval) = (rayon::current_num_threads() as u64, arguments.moves.div_ceil(CURVE_POINTS));
    let (mut saved_at, mut since, mut progress) =
        (Instant::now(), (Instant::now(), trainer.moves()), TrainingTally::default());
    while trainer.moves() < arguments.moves && !stop.is_requested() {
        progress = progress
            + trainer.learn(
                (threads * MOVES_PER_THREAD).min(arguments.moves - trainer.moves()),
                arguments.rate,
                arguments.seed,
            );
        bar.set_position(trainer.moves());
        if trainer.moves() - since.1 >= interval || trainer.moves() == arguments.moves {
            let pace = (trainer.moves() - since.1) as f64 / since.0.elapsed().as_secs_f64() / threads as f64;
            // With nobody reading the curve, the weights are still wanted.
            let _ = bar.suspend(|| print_point(output, trainer.moves(), pace, std::mem::take(&mut progress)));
            since = (Instant::now(), trainer.moves());
        }
        if saved_at.elapsed() > SAVE_INTERVAL {
            trainer.save(&checkpoint)?;
            saved_at = Instant::now();
        }
    }
    bar.finish_and_clear();
    note(&output.language.saving());
    trainer.save(&checkpoint)?;
    Network::save(&trainer.network(arguments.keep as usize)?, &arguments.output)?;
    let [weights, state] = [&arguments.output, &checkpoint].map(|path| printable(&path.to_string_lossy()));
    note(&output.language.weights_written(weights, state));
    Ok(if stop.is_requested() { Status::Interrupted } else { Status::Done })
}

/// One point of the learning curve. Its games are played with no search, so they score less than `play` will.
fn print_point(
    output: Output,
    moves: u64,
    pace: f64,
    TrainingTally { games, total_score, reached_2048, reached_16384, reached_32768 }: TrainingTally,
) -> std::io::Result<()> {
    let mean = total_score / games.max(1) as f64;
    let [small, large, huge] =
        [reached_2048, reached_16384, reached_32768].map(|count| 100.0 * count as f64 / games.max(1) as f64);
    let fields = json!({"moves": moves, "games": games, "mean_score": mean.round(), "moves_per_core_second": pace.round(),
        "reached": {"2048": rounded(small, 1), "16384": rounded(large, 1), "32768": rounded(huge, 1)}});
    let (millions, pace, curve) = (moves as f64 / 1e6, pace / 1e6, "#".repeat((mean / 1e4).round() as usize));
    output.result(&fields, || output.language.training_point(millions, pace, small, large, huge, mean, curve))
}
