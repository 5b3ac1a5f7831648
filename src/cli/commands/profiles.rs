//! `tilepilot profiles`

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use serde_json::{Value, json};

use crate::cli::output::{Output, Status, printable};
use crate::messages::Language;
use crate::messages::help as words;
use crate::profile::{self, Named, Profile};
use crate::store::{FileError, Folder};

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
            output.result(&fields(&named), || {
                format!("{}\n{}", place(&named, output.language), named.profile.to_text().trim_end())
            })?;
        }
        Action::Remove { name } => {
            let path = profile::path_of(name)?;
            if path.parent() != Some(&Folder::Profiles.path()) || !path.exists() {
                bail!(output.language.not_a_saved_profile(name));
            }
            std::fs::remove_file(&path).map_err(|error| FileError::writing(&path, &error))?;
            output.result(&json!({"removed": name}), || output.language.removed(name))?;
        }
    }
    Ok(status)
}

fn fields(named: &Named) -> Value {
    json!({"name": named.name, "path": named.path.as_ref().map(|path| path.to_string_lossy()), "profile": named.profile})
}

fn place(named: &Named, language: Language) -> String {
    named.path.as_ref().map_or(language.built_in(), |path| printable(&path.to_string_lossy()))
}

fn line(named: &Named, language: Language) -> String {
    let Profile { game, grid, screen, app, .. } = &named.profile;
    let screen = screen.map(|(width, height)| format!("{width}x{height}"));
    let facts = [
        game.map(String::from),
        grid.map(String::from),
        screen,
        app.clone(),
        named.path.is_none().then(|| place(named, language)),
    ];
    printable(&format!("{}: {}", named.name, facts.into_iter().flatten().collect::<Vec<_>>().join(", ")))
}
