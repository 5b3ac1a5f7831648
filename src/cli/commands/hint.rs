//! `tilepilot hint`: the agent, with a person making the moves.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::agent::{Agent, Event, Outcome, Problem, Report, Settings};
use crate::cli::adviser::Advice;
use crate::cli::cause::{Cause, NegativeResult};
use crate::cli::chosen_profile::ChosenProfile;
use crate::cli::options::{self, BoardOptions, SolverOptions};
use crate::cli::output::{Output, Status, note, printable};
use crate::cli::session::expire_old_runs;
use crate::cli::target::PhoneOptions;
use crate::cli::view::steps;
use crate::games::{GameName, Plan, twenty48};
use crate::grid::Board;
use crate::journal::{Frames, Journal, RunSettings};
use crate::messages::help as words;
use crate::messages::{Language, Words};

pub(crate) const EXAMPLES: [&str; 2] = ["hint", "hint --metric lines"];

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, value_name = "SECONDS", value_parser = options::seconds, help = words::PATIENCE)]
    patience: Option<Duration>,
    #[arg(long, value_name = "DIR", help = words::LOG)]
    log: Option<PathBuf>,
    #[arg(long, value_name = "PART", default_value = "board", help = words::LOG_FRAMES)]
    log_frames: Frames,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    solver: SolverOptions,
    #[command(flatten)]
    phone: PhoneOptions,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let (options, language) = (&arguments.solver, output.language);
    let vision = arguments.board.load(language)?;
    let stop = crate::cli::interrupt::stop_on_ctrl_c();
    let player = options.chosen_player(options.load_weights(language)?, &stop);
    let solver = options.hint_solver(&stop, language);
    let (mut phone, serial) = arguments.phone.open(&stop, output)?;
    let profile = ChosenProfile::choose(&vision, &mut phone, language)?.in_play;
    let settings =
        Settings { is_played_by_hand: true, patience: arguments.patience, ..vision.settings(options, &profile) };

    if arguments.log.is_none() {
        expire_old_runs(language);
    }
    let warn_of_log = |error: std::io::Error| note(&language.log_unwritable(&error));
    // The seed decides only the delays between touches, and there are none.
    let logged = RunSettings::new(&settings, &phone, 0);
    let in_chinese = |problem: &Problem| problem.words(Language::Chinese);
    let journal = Journal::create(arguments.log.as_deref(), &serial, arguments.log_frames, &logged, in_chinese);
    let mut journal = journal.map_err(warn_of_log).ok();

    let mut current = None;
    let mut show = |event: &Event| match (event, &mut current) {
        (Event::Began { game, board }, _) => current = Some((*game, board.clone())),
        (Event::Moved { board, .. }, Some((_, shown))) => shown.clone_from(board),
        (Event::Planned { plan, .. }, Some((game, board))) => {
            let printed = print(output, board, game, &Advice::of_plan(plan, board, game, options));
            // Once nobody reads the hints, none are wanted.
            if printed.is_err() {
                stop.request();
            }
        }
        (Event::Waiting(problem), _) => note(&language.waiting(printable(&problem.words(language)))),
        _ => {}
    };
    let agent = Agent::new(&mut phone, &vision.reader).with_solver(Box::new(solver)).with_player(player);
    let reports = agent.with_settings(settings).with_stop(stop.clone()).play_with_events(|event| {
        show(event);
        if let Some(journal) = &mut journal {
            journal.record(event);
        }
    });
    if let Some(journal) = journal {
        let run = journal.folder.clone();
        match journal.finish() {
            Ok(()) => point_to_analysis(&reports, arguments.log.is_some().then_some(&run), language),
            Err(error) => warn_of_log(error),
        }
    }
    reports.into_iter().next().map_or(Ok(Status::Done), |report| conclude(report, options, output))
}

/// `run` is `None` for one in the usual folder.
fn point_to_analysis(reports: &[Report], run: Option<&Path>, language: Language) {
    if reports.iter().any(|report| report.game == Some(twenty48::NAME) && report.moves > 0) {
        let run = run.map_or("last".to_owned(), |run| format!("\"{}\"", run.display()));
        note(&language.see_analysis(printable(&run)));
    }
}

fn print(output: Output, board: &Board, game: GameName, advice: &Advice) -> std::io::Result<()> {
    let mut fields = advice.fields();
    fields["cells"] = json!(board);
    let picture = steps::board_with_arrow(board, game, advice).join("\n");
    output.result(&fields, || format!("{picture}\n{}\n", steps::next_step(board, advice, output.language)))
}

fn conclude(report: Report, options: &SolverOptions, output: Output) -> Result<Status> {
    match (report.outcome, report.board.zip(report.game), report.reason) {
        (Outcome::Solved, Some((board, game)), _) => {
            let no_moves = Plan { is_optimal: true, ..Plan::new(Vec::new()) };
            print(output, &board, game, &Advice::of_plan(&no_moves, &board, game, options))?;
        }
        (Outcome::GameOver, Some((board, game)), _) => {
            output.result(&json!({"game": game, "moves": "", "cells": board}), || output.language.no_move_left())?;
        }
        // The game offers a new one, so there is nothing left to advise on.
        _ if report.is_acknowledged => return Ok(Status::Done),
        (_, _, Some(Problem::Device(error))) => return Err(error.into()),
        (_, _, Some(problem)) => {
            return Err(NegativeResult(Cause::from(&problem), problem.words(output.language)).into());
        }
        _ => {}
    }
    Ok(report.outcome.into())
}
