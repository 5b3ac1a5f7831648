//! What is printed when a game ends.

use std::io;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use serde_json::json;

use super::board::board_text;
use crate::Stop;
use crate::agent::{Outcome, Report};
use crate::cli::output::{Output, Status, is_device_failure, note, printable, rounded};
use crate::games::Faces;
use crate::games::sliding::Goal;
use crate::grid::GameKind;
use crate::messages::{Language, Words};

/// What a result says besides the report.
pub(crate) struct Circumstances<'a> {
    pub log: Option<&'a Path>,
    /// The plan of a dry run.
    pub plan: Option<&'a str>,
    /// Which phone, when several play.
    pub serial: Option<&'a str>,
    /// `None` if the user named none.
    pub goal: Option<&'a Goal>,
}

pub(crate) fn print(output: Output, report: &Report, circumstances: &Circumstances<'_>) -> io::Result<()> {
    let Circumstances { log, plan, serial, goal } = *circumstances;
    let mut fields = json!({
        "outcome": report.outcome, "confirmed": report.confirmed, "game": report.game_name, "moves": report.moves,
        "gestures": report.gestures, "seconds": rounded(report.time.as_secs_f64(), 2), "cells": report.board,
        "log": log.map(Path::to_string_lossy),
    });
    let best_tile = report.score.and(report.board.as_ref()).map(|board| board.highest());
    let has_goal = report.game == Some(GameKind::Sliding) && report.faces != Faces::Picture;
    let optional = json!({
        "faces": report.game.map(|_| report.faces), "rule": report.rule,
        "score": report.score,
    "estimated": report.is_estimated.then_some(true), "best_tile": best_tile, "page_score": report.page_score, "controls": report.controls,
        "goal": has_goal.then(|| goal.cloned().unwrap_or_default()), "plan": plan, "serial": serial, "error": report.problem,
    });
    for (key, value) in optional.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null()) {
        fields[key] = value.clone();
    }
    let prefix = serial.map(|serial| printable(serial) + ": ").unwrap_or_default();
    let board = report.board.as_ref().zip(report.game).filter(|_| serial.is_none() && report.moves > 0);
    let board = board.map(|(board, game)| board_text(board, game) + "\n").unwrap_or_default();
    let printed = output.result(&fields, || format!("{board}{prefix}{}", describe(report, output.language)));
    if report.outcome == Outcome::Solved && report.moves == 0 {
        note(&output.language.may_await_start());
    } else if has_goal && goal.is_none() && report.outcome == Outcome::Solved && report.confirmed {
        note(&output.language.goal_assumed());
    }
    if let Some(problem) = &report.reason {
        output.complain(&format!("{prefix}{}", problem.words(output.language)));
        if !report.labels.is_empty() {
            note(&output.language.buttons_on_view(report.labels.join("”, “")));
        }
        if let Some(log) = log.map(|log| printable(&log.to_string_lossy())) {
            note(&output.language.see_replay(log));
        }
    }
    printed
}

/// A device that failed before any game began still gets its line of results.
pub(crate) fn unplayed(output: Output, stop: &Stop, error: anyhow::Error, serial: Option<&str>) -> Result<Status> {
    if !is_device_failure(&error) {
        return Err(error);
    }
    let outcome = if stop.is_requested() { Outcome::Interrupted } else { Outcome::DeviceError };
    let mut fields = json!({
        "outcome": outcome, "confirmed": false, "game": null, "moves": 0, "gestures": 0, "seconds": 0.0, "cells": null,
        "log": null,
    });
    if let Some(serial) = serial {
        fields["serial"] = serial.into();
    }
    if outcome == Outcome::Interrupted {
        output.result(&fields, || outcome.words(output.language))?;
    } else {
        output.fail(&error, fields);
    }
    Ok(outcome.into())
}

pub(crate) fn verdict(outcome: Outcome, confirmed: bool, language: Language) -> String {
    let is_hidden = !confirmed && outcome.is_finished();
    let outcome = outcome.words(language);
    if is_hidden { language.probably(outcome) } else { outcome }
}

fn describe(report: &Report, language: Language) -> String {
    let outcome = verdict(report.outcome, report.confirmed, language);
    if report.outcome == Outcome::DryRun {
        return outcome;
    }
    let score = report.score.zip(report.board.as_ref());
    let score = score.map(|(score, board)| language.with_score(score, board.highest()));
    let (moves, seconds, score) =
        (language.count_moves(report.moves), report.time.as_secs_f32(), score.unwrap_or_default());
    let doubt = if report.is_estimated { language.estimated() } else { String::new() };
    language.game_result(outcome, moves, seconds, score) + &doubt
}

pub(crate) fn summary(reports: &[Report], language: Language) -> String {
    let games = reports.len();
    let finished = reports.iter().filter(|report| report.outcome.is_finished()).count();
    let moves: u64 = reports.iter().map(|report| report.moves).sum();
    let seconds = reports.iter().map(|report| report.time).sum::<Duration>().as_secs_f32();
    let scores: Vec<u64> = reports.iter().filter_map(|report| report.score).collect();
    let mean = scores.iter().sum::<u64>() / scores.len().max(1) as u64;
    let scores = scores.iter().max().map(|best| language.with_mean_score(mean, best)).unwrap_or_default();
    language.games_summary(finished, games, moves, seconds, scores)
}
