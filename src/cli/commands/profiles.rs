//! `tilepilot profiles`

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use serde_json::{Value, json};

use crate::cli::output::{Output, Status, printable};
use crate::messages::Language;
use crate::messages::help as words;
use crate::profile::{self, NamedProfile, Profile};
use crate::store::Folder;

/// Pictures in base 64 make long lines, of which `show` prints this many characters.
const MAX_PICTURE_TEXT: usize = 72;

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    #[command(about = words::PROFILES_LIST)]
    List,
    #[command(about = words::PROFILES_SHOW)]
    Show { name: String },
    #[command(about = words::PROFILES_REMOVE)]
    Remove { name: String },
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let mut status = Status::Done;
    match arguments.action.as_ref().unwrap_or(&Action::List) {
        Action::List => {
            for name in profile::names() {
                match profile::load(&name) {
                    Ok(named) => output.result(&fields(&named), || line(&named, output.language))?,
                    Err(error) => status = output.fail(&error.into(), json!({"name": name})),
                }
            }
        }
        Action::Show { name } => {
            let named = profile::load(name)?;
            output.result(&fields(&named), || describe(&named, output.language))?;
        }
        Action::Remove { name } => {
            let path = profile::path_of(name)?;
            if path.parent() != Some(&Folder::Profiles.path()) || !path.exists() {
                bail!(output.language.not_a_saved_profile(name));
            }
            profile::remove(&path)?;
            output.result(&json!({"removed": name}), || output.language.removed(name))?;
        }
    }
    Ok(status)
}

fn fields(named: &NamedProfile) -> Value {
    json!({"name": named.name, "path": named.path.as_ref().map(|path| path.to_string_lossy()), "profile": named.profile})
}

fn describe(named: &NamedProfile, language: Language) -> String {
    let mut lines = vec![place(named, language)];
    for line in named.profile.to_text().lines() {
        if line.starts_with("  \"faces\"") || line.starts_with("  \"surroundings\"") {
            lines.push(line.chars().take(MAX_PICTURE_TEXT).chain(['…']).collect());
        } else {
            lines.push(printable(line));
        }
    }
    lines.extend(named.learned.controls.map(|controls| language.controls_learned(controls)));
    if named.learned.faces.is_some() {
        lines.push(language.faces_learned());
    }
    lines.join("\n")
}

fn place(named: &NamedProfile, language: Language) -> String {
    named.path.as_ref().map_or(language.built_in(), |path| printable(&path.to_string_lossy()))
}

fn line(named: &NamedProfile, language: Language) -> String {
    let Profile { game, grid, screen, app, .. } = &named.profile;
    let screen = screen.map(|(width, height)| format!("{width}x{height}"));
    let facts = [
        game.map(String::from),
        grid.map(String::from),
        screen,
        app.clone(),
        named.path.is_none().then(|| place(named, language)),
        (!named.profile.is_recognisable()).then(|| language.only_when_named()),
    ];
    printable(&format!("{}: {}", named.name, facts.into_iter().flatten().collect::<Vec<_>>().join(", ")))
}
