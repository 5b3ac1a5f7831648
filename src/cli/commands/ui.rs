//! `tilepilot ui`

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use serde_json::json;

use crate::Screenshot;
use crate::cli::output::{Output, Status, note};
use crate::cli::target::PhoneOptions;
use crate::cli::window::{self, Opening, ServerOptions, Window};
use crate::messages::help as words;
use crate::vision::Reader;

pub(crate) const EXAMPLES: [&str; 4] = ["ui", "ui --demo", "ui shot.png", "ui --no-open --port 8700"];

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(value_name = "IMAGE", help = words::UI_IMAGE)]
    image: Option<PathBuf>,
    #[arg(long, conflicts_with_all = ["image", "serial", "connect"], help = words::UI_DEMO)]
    demo: bool,
    #[arg(long, help = words::UI_NO_OPEN)]
    no_open: bool,
    #[arg(long, value_name = "N", help = words::UI_PORT)]
    port: Option<u16>,
    #[command(flatten)]
    phone: PhoneOptions,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let language = output.language;
    let opening = match &arguments.image {
        // The page shows a failure, since a person who dragged the file here may have no terminal.
        Some(path) => Opening::Solve(Screenshot::open(path).map_err(Into::into)),
        None if arguments.demo => Opening::Demo,
        None => Opening::Connect,
    };
    let stop = crate::cli::interrupt::stop_on_ctrl_c();
    let window = Window::new(opening, Arc::new(Reader::new()?), arguments.phone.clone(), language)?;
    let announce = |address: &str| {
        output.result(&json!({"address": address}), || address.to_owned())?;
        note(&if arguments.no_open { language.window_is_served() } else { language.window_is_open() });
        Ok(())
    };
    let options = ServerOptions {
        port: arguments.port.unwrap_or(0),
        opens_browser: !arguments.no_open,
        ends_with_page: !arguments.no_open,
        interrupt: &stop,
        announce: &announce,
    };
    window::serve(&Arc::new(window), &options)?;
    Ok(if stop.is_requested() { Status::Interrupted } else { Status::Done })
}
