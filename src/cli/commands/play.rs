//! `tilepilot play`

use std::time::Duration;

use anyhow::Result;
use clap::Args;

use crate::cli::fleet;
use crate::cli::output::{Output, Status, note};
use crate::cli::play_options::SessionOptions;
use crate::cli::session::Session;
use crate::cli::target::{BrowserOptions, PhoneOptions};
use crate::cli::view::results;
use crate::device::adb::search;
use crate::messages::help as words;

pub(crate) const EXAMPLES: [&str; 5] = [
    "play --dry-run",
    "play --until 2048",
    "play --games 0 --for 8h --until 8192",
    "play --games 5 --button \"next=Go on\"",
    "play --url https://example.com/2048/",
];

#[derive(Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    session: SessionOptions,
    #[command(flatten)]
    phone: PhoneOptions,
    #[arg(long, conflicts_with_all = ["serial", "url"], help = words::PLAY_ALL)]
    all: bool,
    #[command(flatten)]
    browser: BrowserOptions,
    #[arg(long, requires = "url", conflicts_with = "headless", help = words::PLAY_KEEP_OPEN)]
    keep_open: bool,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let session = Session::new(&arguments.session, output)?;
    play(arguments, &session).or_else(|error| results::unplayed(output, &session.stop, error, None))
}

fn play(arguments: &Arguments, session: &Session<'_>) -> Result<Status> {
    let language = session.output.language;
    if let Some(url) = &arguments.browser.url {
        let mut browser = arguments.browser.open(url, &session.vision, &session.stop, session.output)?;
        // The address's query and password stay out of the log.
        let status = session.play_alone(&mut browser, url.host_str().unwrap_or("browser"))?;
        if arguments.keep_open && !session.stop.is_requested() {
            note(&language.close_window());
            while !session.stop.is_requested() && browser.is_open() {
                std::thread::sleep(Duration::from_millis(200));
            }
        }
        return Ok(status);
    }
    if arguments.all {
        let phones = search::without_repeats(arguments.phone.list(&session.stop)?, &session.stop);
        return fleet::play(session, phones, &arguments.phone, arguments.session.play.log.as_deref());
    }
    let (mut phone, serial) = arguments.phone.open(&session.stop, session.output)?;
    session.play_alone(&mut phone, &serial)
}
