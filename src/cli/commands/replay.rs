//! `tilepilot replay`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde_json::{Value, json};

use super::read;
use crate::agent::Outcome;
use crate::cli::adviser::Adviser;
use crate::cli::cause::Cause;
use crate::cli::options::{BoardOptions, SolverOptions, Vision};
use crate::cli::output::{Output, Status, note, printable};
use crate::cli::view::results;
use crate::journal::page::{EndingWords, PageOptions};
use crate::journal::{self, Findings, Log, LoggedEnding, folder};
use crate::messages::help as words;
use crate::messages::{Language, Phrase, Words};
use crate::screenshot;
use crate::store::{self, FileError};

pub(crate) const EXAMPLES: [&str; 3] =
    ["replay last", "replay last --html run.html --gif run.gif", "replay screenshots/"];
#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(required = true, value_name = "PATH", help = words::REPLAY_PATHS)]
    paths: Vec<PathBuf>,
    #[arg(long, value_name = "FILE", help = words::REPLAY_HTML)]
    html: Option<PathBuf>,
    #[arg(long, requires = "html", help = words::REPLAY_WHOLE_FRAMES)]
    whole_frames: bool,
    #[arg(long, value_name = "FILE", help = words::REPLAY_GIF)]
    gif: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    mind: SolverOptions,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    crate::cli::interrupt::exit_on_ctrl_c();
    let (vision, mut adviser) =
        (arguments.board.load(output.language)?, Adviser::new(&arguments.mind, output.language)?);
    let (mut status, mut items) = (Status::Done, Vec::new());
    for path in &arguments.paths {
        match expand(path, output.language) {
            Ok(found) => items.extend(found),
            Err(error) => status = output.fail(&error, read::refusal_fields(path)),
        }
    }
    // A shell expands *.png with 10 ahead of 2.
    items.sort_by(|a, b| folder::natural_order(a, b));
    if (arguments.html.is_some() || arguments.gif.is_some())
        && status == Status::Done
        && !matches!(&items[..], [only] if journal::is_run(only))
    {
        bail!(output.language.one_run_only());
    }
    for path in &items {
        let result = if journal::is_run(path) {
            replay_run(arguments, &vision, path, output)
        } else {
            advise(&vision, &mut adviser, path, output)
        };
        status = status.max(result.unwrap_or_else(|error| output.fail(&error, read::refusal_fields(path))));
    }
    Ok(status)
}

/// The runs and screenshots that a path stands for.
pub(super) fn expand(path: &Path, language: Language) -> Result<Vec<PathBuf>> {
    if path == Path::new("last") && !path.exists() {
        let none = || anyhow!(language.no_run_yet());
        return Ok(vec![folder::last().ok_or_else(none)?]);
    }
    if !path.exists()
        && let Some(run) = folder::named(path)
    {
        return Ok(vec![run]);
    }
    if !path.is_dir() {
        let is_journal = path.file_name().is_some_and(|name| name == journal::FILE_NAME) && path.exists();
        let folder = path.parent().map(|folder| if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
        let item = if is_journal { folder.unwrap_or(path) } else { path };
        return Ok(vec![item.to_owned()]);
    }
    let mut found = folder::entries(path).map_err(|error| FileError::reading(path, &error))?;
    let is_image = |path: &Path| {
        // macOS leaves a "._" file beside each one that it copies.
        let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
        !is_hidden && screenshot::has_image_ending(path)
    };
    let is_run = journal::is_run(path);
    found.retain(|entry| journal::is_run(entry) || !is_run && is_image(entry));
    found.extend(is_run.then(|| path.to_owned()));
    if found.is_empty() {
        return Err(FileError::new(path, Phrase(Language::empty_folder)).into());
    }
    Ok(found)
}

fn replay_run(arguments: &Arguments, vision: &Vision, folder: &Path, output: Output) -> Result<Status> {
    let log = Log::open(folder)?;
    if arguments.html.is_some() || arguments.gif.is_some() {
        let inputs = [log.files(), arguments.board.files(), Vec::from_iter(arguments.mind.weights.clone())];
        store::check_outputs(arguments.html.iter().chain(&arguments.gif).cloned(), inputs.concat())?;
    }
    let wrote = |path: &Path| note(&output.language.wrote(printable(&path.to_string_lossy())));
    if let Some(path) = &arguments.html {
        let page = page_of(&log, arguments.whole_frames, output.language);
        store::write_atomically(path, |file| file.write_all(page.as_bytes())).map(|()| wrote(path))?;
    }
    if let Some(path) = &arguments.gif {
        journal::animation::write(&log, path).map(|()| wrote(path))?;
    }
    let findings = journal::replay(&log, &vision.reader);
    let printed =
        output.result(&fields(folder, &findings, output.language), || describe(folder, &findings, output.language));
    // The exit code holds even if nobody reads the result.
    if findings.difference.is_some() {
        return Ok(Status::Negative);
    }
    printed?;
    Ok(Status::Done)
}

/// A run's report, as one page that needs no other file.
pub(crate) fn report_page(run: &Path, language: Language) -> Result<String, FileError> {
    Ok(page_of(&Log::open(run)?, false, language))
}

fn page_of(log: &Log, whole_frames: bool, language: Language) -> String {
    let tell_ending = &|ending: &LoggedEnding| tell_ending(ending, language);
    journal::page::render(log, &PageOptions { whole_frames, language_tag: language.tag(), tell_ending })
}

fn tell_ending(ending: &LoggedEnding, language: Language) -> EndingWords {
    let verdict = results::verdict(ending.outcome, ending.confirmed, language);
    let reason = language.logged_reason(ending);
    let stored = [&ending.english, &ending.chinese];
    // The reason was not stored in this language, or is known better now.
    let is_reworded = !stored.contains(&&reason) && !ending.is_acknowledged;
    let original = if is_reworded { stored.into_iter().find_map(Clone::clone) } else { None };
    let explanation = match reason {
        // The reason for having no board already says that there is none.
        Some(reason) if ending.outcome == Outcome::NoBoard => reason,
        Some(reason) => language.verdict_with_reason(&verdict, reason),
        None => verdict.clone(),
    };
    EndingWords { verdict, explanation, original }
}

fn fields(folder: &Path, findings: &Findings, language: Language) -> Value {
    let outcomes: Vec<_> = findings.endings.iter().map(|ending| ending.outcome).collect();
    let unchecked = findings.unchecked.iter().map(|(part, count)| json!({"part": part, "count": count}));
    let mut fields = json!({
        "run": folder.to_string_lossy(),
        "same": findings.is_same(),
        "steps": findings.steps,
        "frames": findings.board_frames,
        "refused_frames": findings.refused_frames,
        "moves": findings.moves,
        "outcomes": outcomes,
        "unchecked": unchecked.collect::<Vec<_>>(),
    });
    if let Some(readable) = &findings.readable {
        fields["readable"] = json!({"count": readable.count, "step": readable.step, "cells": readable.board});
    }
    if let Some((step, difference)) = &findings.difference {
        fields["step"] = json!(step);
        fields["cause"] = json!(Cause::Differs);
        fields["error"] = json!(difference.words(language));
    }
    fields
}

fn describe(folder: &Path, findings: &Findings, language: Language) -> String {
    let name = printable(&folder.to_string_lossy());
    let moves = language.count_moves(findings.moves);
    let frames = findings.board_frames + findings.refused_frames;
    let mut lines = vec![match &findings.difference {
        Some((step, difference)) => language.replay_differs(name, step, printable(&difference.words(language))),
        None if findings.is_same().is_none() => language.replay_unchecked(name, findings.steps, moves),
        None => language.replay_same(name, findings.steps, frames, moves),
    }];
    for ending in &findings.endings {
        lines.push(printable(&tell_ending(ending, language).explanation));
    }
    if findings.is_cut_short {
        lines.push(language.log_cut_short());
    }
    // In a run that went well, those are only frames that play did not wait for.
    let went_well = findings.endings.last().is_some_and(|ending| ending.outcome.is_finished());
    if !went_well && let Some(readable) = &findings.readable {
        lines.push(language.refused_frames_read(readable.count, readable.step, &readable.board));
    }
    lines.extend(findings.unchecked.iter().map(|(part, count)| language.not_checked(*part, *count)));
    lines.join("\n  ")
}

fn advise(vision: &Vision, adviser: &mut Adviser<'_>, path: &Path, output: Output) -> Result<Status> {
    let screenshot = read::open(path)?;
    let reading = vision.read(&screenshot, vision.hints_for(&screenshot)?)?;
    let next =
        adviser.advise(reading.board(), reading.game(), reading.blank).map(|advice| advice.moves().first().copied());
    let mut fields = read::fields(path, &reading);
    fields["next"] = next.as_ref().ok().copied().flatten().map(|direction| direction.to_string()).into();
    let last_line = match &next {
        Ok(Some(direction)) => output.language.next_move(direction),
        Ok(None) => output.language.already_solved(),
        Err(error) => {
            fields["error"] = output.explain(error).into();
            fields["cause"] = json!(Cause::from(error));
            output.explain(error)
        }
    };
    output.result(&fields, || format!("{}\n{last_line}", read::describe(path, &reading, output.language)))?;
    Ok(next.as_ref().map_or_else(Status::from, |_| Status::Done))
}
