//! `tilepilot replay`

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::Args;
use serde_json::json;

use super::read;
use crate::cli::adviser::Adviser;
use crate::cli::options::{BoardOptions, MindOptions, Vision};
use crate::cli::output::{Output, Status, note, printable};
use crate::cli::view::results;
use crate::journal::{self, Log, Replayed, folder};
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
    mind: MindOptions,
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
fn expand(path: &Path, language: Language) -> Result<Vec<PathBuf>> {
    if path == Path::new("last") && !path.exists() {
        let none = || anyhow!(language.no_run_yet());
        return Ok(vec![folder::last().ok_or_else(none)?]);
    }
    if !path.is_dir() {
        let is_journal = path.file_name().is_some_and(|name| name == journal::FILE_NAME) && path.exists();
        let folder = path.parent().map(|folder| if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
        let run = folder.filter(|_| is_journal);
        return Ok(vec![run.unwrap_or(path).to_owned()]);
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
        journal::page::write(&log, path, arguments.whole_frames, output.language.tag()).map(|()| wrote(path))?;
    }
    if let Some(path) = &arguments.gif {
        journal::animation::write(&log, path).map(|()| wrote(path))?;
    }
    let Replayed { steps, frames, moves, is_cut_short, endings, difference } = journal::replay(&log, &vision.reader)?;
    let difference = difference.map(|(step, difference)| (step, difference.words(output.language)));
    let outcomes: Vec<_> = endings.iter().map(|(outcome, ..)| outcome).collect();
    let mut fields = json!({"run": folder.to_string_lossy(), "same": difference.is_none(), "steps": steps, "frames": frames, "moves": moves, "outcomes": outcomes});
    if let Some((step, problem)) = &difference {
        (fields["step"], fields["error"]) = (json!(step), json!(problem));
    }
    let (name, moves) = (printable(&folder.to_string_lossy()), output.language.count_moves(moves as u64));
    let mut lines = vec![match &difference {
        Some((step, problem)) => output.language.replay_differs(name, step, problem),
        None => output.language.replay_same(name, steps, frames, moves),
    }];
    for (outcome, confirmed, reason) in &endings {
        let reason = reason.as_ref().map(|reason| format!(": {}", printable(reason))).unwrap_or_default();
        lines.push(format!("  {}{reason}", results::verdict(*outcome, *confirmed, output.language)));
    }
    lines.extend((is_cut_short && difference.is_none()).then(|| output.language.log_cut_short()));
    // The exit code holds even if nobody reads the result.
    output
        .result(&fields, || lines.join("\n"))
        .or_else(|error| if difference.is_some() { Ok(()) } else { Err(error) })?;
    Ok(if difference.is_some() { Status::No } else { Status::Done })
}

fn advise(vision: &Vision, adviser: &mut Adviser<'_>, path: &Path, output: Output) -> Result<Status> {
    let screenshot = read::open(path)?;
    let reading = vision.read(&screenshot, vision.hints_for(&screenshot)?)?;
    let next =
        adviser.advise(reading.board(), reading.game(), reading.blank()).map(|advice| advice.moves().first().copied());
    let mut fields = read::fields(path, &reading);
    fields["next"] = next.as_ref().ok().copied().flatten().map(|direction| direction.to_string()).into();
    let last_line = match &next {
        Ok(Some(direction)) => output.language.next_move(direction),
        Ok(None) => output.language.already_solved(),
        Err(error) => {
            fields["error"] = output.explain(error).into();
            output.explain(error)
        }
    };
    output.result(&fields, || format!("{}\n{last_line}", read::describe(path, &reading, output.language)))?;
    Ok(next.as_ref().map_or_else(Status::from, |_| Status::Done))
}
