//! `tilepilot profiles`

use anyhow::{Result, bail};
use clap::{Args, Subcommand};
use serde_json::{Value, json};

use super::output::{Output, Status, printable};
use crate::language::tr;
use crate::profile::{self, Named, Profile};
use crate::store::{FileError, Folder};

#[derive(Args)]
pub(super) struct Arguments {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    #[command(about = tr!("List the profiles (the default)", "列出配置（默认）"))]
    List,
    #[command(about = tr!("Print one", "打印一个配置"))]
    Show { name: String },
    #[command(about = tr!("Delete one", "删除一个配置"))]
    Remove { name: String },
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let mut status = Status::Done;
    match arguments.action.as_ref().unwrap_or(&Action::List) {
        Action::List => {
            for name in profile::names() {
                match profile::load(&name) {
                    Ok(named) => output.result(&fields(&named), || line(&named))?,
                    Err(error) => status = output.fail(&error.into(), json!({"name": name})),
                }
            }
        }
        Action::Show { name } => {
            let named = profile::load(name)?;
            output.result(&fields(&named), || format!("{}\n{}", place(&named), named.profile.to_text().trim_end()))?;
        }
        Action::Remove { name } => {
            let path = profile::path_of(name)?;
            if path.parent() != Some(&Folder::Profiles.path()) || !path.exists() {
                bail!(tr!(
                    "{name:?} is not a saved profile: `tilepilot profiles` lists them",
                    "{name:?} 不是已保存的配置：`tilepilot profiles` 可以列出它们"
                ));
            }
            std::fs::remove_file(&path).map_err(|error| FileError::writing(&path, &error))?;
            output.result(&json!({"removed": name}), || tr!("removed {name}", "已删除 {name}"))?;
        }
    }
    Ok(status)
}

fn fields(named: &Named) -> Value {
    json!({"name": named.name, "path": named.path.as_ref().map(|path| path.to_string_lossy()), "profile": named.profile})
}

fn place(named: &Named) -> String {
    named.path.as_ref().map_or(tr!("built in", "内置"), |path| printable(&path.to_string_lossy()))
}

fn line(named: &Named) -> String {
    let Profile { game, grid, screen, app, .. } = &named.profile;
    let screen = screen.map(|(width, height)| format!("{width}x{height}"));
    let facts = [
        game.map(String::from),
        grid.map(String::from),
        screen,
        app.clone(),
        named.path.is_none().then(|| place(named)),
    ];
    printable(&format!("{}: {}", named.name, facts.into_iter().flatten().collect::<Vec<_>>().join(", ")))
}
