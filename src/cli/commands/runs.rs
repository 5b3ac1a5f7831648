//! `tilepilot runs`

use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};

use crate::cli::output::{Output, Status, note, printable, rounded};
use crate::cli::view::results;
use crate::journal::{Summary, folder};
use crate::messages::Language;
use crate::messages::help as words;
use crate::store::{FileError, Folder};

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(value_name = "DIR", help = words::RUNS_FOLDER)]
    folder: Option<PathBuf>,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let parent = arguments.folder.clone().unwrap_or_else(|| Folder::Runs.path());
    let runs = folder::runs(&parent).map_err(|error| FileError::reading(&parent, &error))?;
    let mut status = Status::Done;
    for run in &runs {
        // Only the usual folder's runs can be replayed by name alone.
        let name = if arguments.folder.is_some() { run } else { run.strip_prefix(&parent).unwrap_or(run) };
        let name = name.to_string_lossy();
        match Summary::read(run) {
            Ok(summary) => output.result(&fields(&name, run, &summary), || line(&name, &summary, output.language))?,
            Err(error) => status = output.fail(&error.into(), json!({"name": name, "log": run.to_string_lossy()})),
        }
    }
    if runs.is_empty() {
        let is_usual = arguments.folder.is_none();
        note(&if is_usual { output.language.no_run_yet() } else { output.language.no_run_here() });
    }
    Ok(status)
}

pub(crate) fn fields(name: &str, run: &Path, summary: &Summary) -> Value {
    let (outcome, confirmed) = summary.ending.unzip();
    json!({
        "name": name,
        "log": run.to_string_lossy(),
        "started": summary.started,
        "device": summary.device,
        "by_hand": summary.is_played_by_hand,
        "game": summary.game,
        "games": summary.games,
        "outcome": outcome,
        "confirmed": confirmed,
        "moves": summary.moves,
        "best_score": summary.best_score,
        "seconds": rounded(summary.time.as_secs_f64(), 2),
        "bytes": summary.bytes,
        "expires": summary.expires,
    })
}

fn line(name: &str, summary: &Summary, language: Language) -> String {
    let ending = summary.ending.map(|(outcome, confirmed)| results::verdict(outcome, confirmed, language));
    let facts = [
        summary.game.as_deref().map(|game| language.logged_game(game)),
        summary.is_played_by_hand.then(|| language.run_by_hand()),
        (summary.games > 1).then(|| language.count_games(summary.games)),
        Some(ending.unwrap_or_else(|| language.run_cut_short())),
        Some(language.count_moves(summary.moves)),
        summary.best_score.map(|score| language.run_best_score(score)),
        summary.ending.is_some().then(|| language.duration(summary.time)),
        Some(format!("{:.1} MB", summary.bytes as f64 / f64::from(1 << 20))),
        summary.expires.then(|| language.run_expires()),
    ];
    printable(&format!("{name}: {}", facts.into_iter().flatten().collect::<Vec<_>>().join(", ")))
}
