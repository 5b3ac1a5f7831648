//! The command line's grammar, and which command it names.

use std::io::Write;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use super::commands::{
    analyse, bench, calibrate, dataset, demo, devices, doctor, hint, play, profiles, read, replay, runs, solve, train,
    ui,
};
#[cfg(feature = "synth")]
use super::commands::{synth, train_endgames, train_sliding};
use super::help;
use super::output::{Output, Status};
use crate::messages::help as words;

#[derive(Parser)]
#[command(name = "tilepilot", version, about = words::TILEPILOT, max_term_width = 110, after_help = words::EXIT_CODES)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub command: Command,
    #[arg(long, global = true, help_heading = words::OUTPUT_HEADING, display_order = 90, help = words::JSON)]
    pub json: bool,
    #[arg(long, global = true, value_parser = ["en", "zh"], help_heading = words::OUTPUT_HEADING, display_order = 91, help = words::LANG)]
    lang: Option<String>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    #[command(about = words::UI, before_help = help::examples(&ui::EXAMPLES))]
    Ui(ui::Arguments),
    #[command(about = words::PLAY, before_help = help::examples(&play::EXAMPLES))]
    Play(Box<play::Arguments>),
    #[command(about = words::HINT, before_help = help::examples(&hint::EXAMPLES))]
    Hint(Box<hint::Arguments>),
    #[command(about = words::DEMO, before_help = help::examples(&demo::EXAMPLES))]
    Demo(Box<demo::Arguments>),
    #[command(about = words::READ, before_help = help::examples(&read::EXAMPLES))]
    Read(read::Arguments),
    #[command(about = words::SOLVE, before_help = help::examples(&solve::EXAMPLES))]
    Solve(solve::Arguments),
    #[command(about = words::CALIBRATE, before_help = help::examples(&calibrate::EXAMPLES))]
    Calibrate(Box<calibrate::Arguments>),
    #[command(about = words::PROFILES)]
    Profiles(profiles::Arguments),
    #[command(about = words::RUNS)]
    Runs(runs::Arguments),
    #[command(about = words::REPLAY, before_help = help::examples(&replay::EXAMPLES))]
    Replay(replay::Arguments),
    #[command(about = words::ANALYSE, alias = "analyze", before_help = help::examples(&analyse::EXAMPLES))]
    Analyse(analyse::Arguments),
    #[command(about = words::DEVICES, before_help = help::examples(&devices::EXAMPLES))]
    Devices(devices::Arguments),
    #[command(about = words::DOCTOR)]
    Doctor(doctor::Arguments),
    #[command(about = words::BENCH)]
    Bench(bench::Arguments),
    #[command(about = words::TRAIN, before_help = help::examples(&train::EXAMPLES))]
    Train(train::Arguments),
    #[command(about = words::DATASET, before_help = help::examples(&dataset::EXAMPLES))]
    Dataset(dataset::Arguments),
    #[command(about = words::COMPLETIONS)]
    Completions { shell: clap_complete::Shell },
    #[command(about = words::MAN)]
    Man,
    #[cfg(feature = "synth")]
    Synth(synth::Arguments),
    #[cfg(feature = "synth")]
    TrainEndgames(train_endgames::Arguments),
    #[cfg(feature = "synth")]
    TrainSliding(train_sliding::Arguments),
}

pub(super) fn run(command: Command, output: Output) -> Result<Status> {
    match command {
        Command::Ui(arguments) => ui::run(&arguments, output),
        Command::Play(arguments) => play::run(&arguments, output),
        Command::Hint(arguments) => hint::run(&arguments, output),
        Command::Demo(arguments) => demo::run(*arguments, output),
        Command::Read(arguments) => read::run(&arguments, output),
        Command::Solve(arguments) => solve::run(&arguments, output),
        Command::Calibrate(arguments) => calibrate::run(&arguments, output),
        Command::Profiles(arguments) => profiles::run(&arguments, output),
        Command::Runs(arguments) => runs::run(&arguments, output),
        Command::Replay(arguments) => replay::run(&arguments, output),
        Command::Analyse(arguments) => analyse::run(&arguments, output),
        Command::Devices(arguments) => devices::run(&arguments, output),
        Command::Doctor(arguments) => doctor::run(&arguments, output),
        Command::Bench(arguments) => bench::run(&arguments, output),
        Command::Train(arguments) => train::run(&arguments, output),
        Command::Dataset(arguments) => dataset::run(&arguments, output),
        Command::Completions { shell } => {
            // The generator panics if it cannot write, so it is not given stdout.
            let mut script = Vec::new();
            clap_complete::generate(
                shell,
                &mut help::translated(Arguments::command(), output.language),
                "tilepilot",
                &mut script,
            );
            Ok(std::io::stdout().write_all(&script).map(|()| Status::Done)?)
        }
        Command::Man => {
            Ok(help::write_man_page(help::translated(Arguments::command(), output.language), &mut std::io::stdout())
                .map(|()| Status::Done)?)
        }
        #[cfg(feature = "synth")]
        Command::Synth(arguments) => synth::run(&arguments, output),
        #[cfg(feature = "synth")]
        Command::TrainEndgames(arguments) => train_endgames::run(&arguments),
        #[cfg(feature = "synth")]
        Command::TrainSliding(arguments) => train_sliding::run(&arguments),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Splits at spaces, except between quotes.
    fn words(line: &str) -> impl Iterator<Item = &str> {
        line.split('"')
            .enumerate()
            .flat_map(|(index, part)| if index % 2 == 1 { vec![part] } else { part.split_whitespace().collect() })
    }

    #[test]
    fn every_example_in_the_help_parses() {
        Arguments::command().debug_assert();
        let all = [&play::EXAMPLES[..], &demo::EXAMPLES, &read::EXAMPLES, &solve::EXAMPLES, &calibrate::EXAMPLES];
        for example in all
            .concat()
            .into_iter()
            .chain(replay::EXAMPLES)
            .chain(analyse::EXAMPLES)
            .chain(devices::EXAMPLES)
            .chain(ui::EXAMPLES)
            .chain(train::EXAMPLES)
            .chain(dataset::EXAMPLES)
        {
            assert!(Arguments::try_parse_from(["tilepilot"].into_iter().chain(words(example))).is_ok(), "{example}");
        }
    }
}
