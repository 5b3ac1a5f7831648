//! Past runs: their list, each one's report, and the analysis of a person's own 2048.

use std::path::{Path, PathBuf};

use anyhow::Result;
use serde_json::{Value, json};

use super::http::Response;
use crate::cli::commands::{analyse, replay, runs};
use crate::cli::output::Status;
use crate::cli::view::results;
use crate::games::twenty48::analysis::GameAnalysis;
use crate::journal::{Summary, folder};
use crate::messages::{Language, Phrase, Text};
use crate::store::Folder;

/// Each log is read to be listed, so only the latest are.
const MAX_RUNS: usize = 100;
/// A report holds its own script and style, and a policy for them.
const REPORT_POLICY: &str = "frame-ancestors 'none'";

/// The newest first. A log that cannot be read is left out.
pub(super) fn list() -> Vec<Value> {
    let folders = folder::runs(&Folder::Runs.path()).unwrap_or_default();
    folders.iter().rev().filter_map(|run| describe(run)).take(MAX_RUNS).collect()
}

fn describe(run: &Path) -> Option<Value> {
    let summary = Summary::read(run).ok()?;
    let mut fields = runs::fields(&run.file_name()?.to_string_lossy(), run, &summary);
    fields["is_success"] = json!(summary.ending.map(|(outcome, _)| Status::from(outcome) == Status::Done));
    fields["verdict"] = json!(Text::of(|language| match summary.ending {
        Some((outcome, confirmed)) => results::verdict(outcome, confirmed, language),
        None => language.run_cut_short(),
    }));
    Some(fields)
}

pub(super) fn report(name: &str, language: Language) -> Result<Response> {
    let page = replay::report_page(&find(name)?, language)?;
    Ok(Response { content_policy: REPORT_POLICY, ..Response::of("text/html; charset=utf-8", page) })
}

pub(super) fn analyse(name: &str) -> Result<Vec<GameAnalysis>> {
    let games = analyse::analyse_run(&find(name)?)?;
    if games.is_empty() {
        return Err(Phrase(Language::no_move_to_analyse).into());
    }
    Ok(games)
}

fn find(name: &str) -> Result<PathBuf, Phrase> {
    folder::named(Path::new(name)).ok_or(Phrase(Language::run_is_gone))
}
