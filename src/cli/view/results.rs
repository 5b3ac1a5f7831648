//! What is printed when a game ends.

use std::borrow::Cow;
use std::io;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::json;

use super::board::board_text;
use crate::Stop;
use crate::agent::{Outcome, Report};
use crate::cli::cause::{Cause, is_device_failure};
use crate::cli::output::{Output, Status, note, printable, rounded};
use crate::games::sliding::Goal;
use crate::games::{Controls, TileStyle, sliding};
use crate::grid::Board;
use crate::messages::{Language, Words};

/// What a result says besides the report.
pub(crate) struct ResultContext<'a> {
    pub log: Option<&'a Path>,
    /// The plan of a dry run.
    pub plan: Option<&'a str>,
    /// Which phone, when several play.
    pub serial: Option<&'a str>,
    /// `None` if the user named none.
    pub goal: Option<&'a Goal>,
}

/// One game's line of JSON.
#[derive(Serialize)]
struct GameResult<'a> {
    outcome: Outcome,
    confirmed: bool,
    game: Option<&'a str>,
    moves: u64,
    gestures: u64,
    seconds: f64,
    cells: Option<&'a Board>,
    log: Option<Cow<'a, str>>,
    #[serde(flatten)]
    details: Details<'a>,
}

/// The fields that appear only where they apply.
#[derive(Default, Serialize)]
struct Details<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    faces: Option<TileStyle>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<u64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    estimated: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_tile: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    page_score: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    controls: Option<Controls>,
    #[serde(skip_serializing_if = "Option::is_none")]
    goal: Option<Goal>,
    #[serde(skip_serializing_if = "Option::is_none")]
    plan: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    serial: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cause: Option<Cause>,
}

impl<'a> GameResult<'a> {
    fn of(report: &'a Report, context: &ResultContext<'a>) -> Self {
        let details = Details {
            faces: report.game.is_some().then_some(report.faces),
            rule: report.rule.as_deref(),
            score: report.score,
            estimated: report.is_estimated,
            best_tile: report.score.and(report.board.as_ref()).map(Board::highest),
            page_score: report.page_score,
            controls: report.controls,
            goal: has_goal(report).then(|| context.goal.cloned().unwrap_or_default()),
            plan: context.plan,
            serial: context.serial,
            error: report.problem.as_deref(),
            cause: report.reason.as_ref().map(Cause::from),
        };
        Self {
            outcome: report.outcome,
            confirmed: report.confirmed,
            game: report.game,
            moves: report.moves,
            gestures: report.gestures,
            seconds: rounded(report.time.as_secs_f64(), 2),
            cells: report.board.as_ref(),
            log: context.log.map(Path::to_string_lossy),
            details,
        }
    }

    fn unplayed(outcome: Outcome, serial: Option<&'a str>) -> Self {
        let details = Details { serial, ..Details::default() };
        Self {
            outcome,
            confirmed: false,
            game: None,
            moves: 0,
            gestures: 0,
            seconds: 0.0,
            cells: None,
            log: None,
            details,
        }
    }
}

/// A picture has only one order.
fn has_goal(report: &Report) -> bool {
    report.game == Some(sliding::NAME) && report.faces != TileStyle::Picture
}

/// What starts a line about one phone of several.
pub(crate) fn prefix(serial: Option<&str>) -> String {
    serial.map(|serial| printable(serial) + ": ").unwrap_or_default()
}

pub(crate) fn print(output: Output, report: &Report, context: &ResultContext<'_>) -> io::Result<()> {
    let ResultContext { log, serial, goal, .. } = *context;
    let prefix = prefix(serial);
    let board = match (&report.board, report.game) {
        (Some(board), Some(game)) if serial.is_none() && report.moves > 0 => board_text(board, game) + "\n",
        _ => String::new(),
    };
    let text = || format!("{board}{prefix}{}", describe(report, output.language));
    let printed = output.result(&GameResult::of(report, context), text);
    if report.outcome == Outcome::Solved && has_goal(report) && goal.is_none() && !report.is_acknowledged {
        note(&output.language.goal_assumed());
    }
    if let Some(problem) = &report.reason {
        output.complain(&format!("{prefix}{}", problem.words(output.language)));
        if !report.labels.is_empty() {
            note(&output.language.buttons_on_view(printable(&report.labels.join("”, “"))));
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
    let result = GameResult::unplayed(outcome, serial);
    if outcome == Outcome::Interrupted {
        output.result(&result, || outcome.words(output.language))?;
    } else {
        output.fail(&error, json!(result));
    }
    Ok(outcome.into())
}

pub(crate) fn verdict(outcome: Outcome, confirmed: bool, language: Language) -> String {
    let is_hidden = !confirmed && outcome.is_finished();
    let outcome = outcome.words(language);
    if is_hidden { language.probably(outcome) } else { outcome }
}

pub(crate) fn describe(report: &Report, language: Language) -> String {
    let outcome = verdict(report.outcome, report.confirmed, language);
    if report.outcome == Outcome::DryRun {
        return outcome;
    }
    let score = report.score.zip(report.board.as_ref());
    let score = score.map(|(score, board)| language.with_score(score, board.highest()));
    let moves = language.count_moves(report.moves);
    let doubt = if report.is_estimated { language.estimated() } else { String::new() };
    language.game_result(outcome, moves, language.duration(report.time), score.unwrap_or_default()) + &doubt
}
