//! `tilepilot play`

use std::time::Duration;

use anyhow::Result;
use clap::Args;

use super::output::{Output, Status, note};
use super::session::{Session, SessionOptions};
use super::target::{BrowserOptions, PhoneOptions};
use super::{fleet, results};
use crate::language::tr;

pub(super) const EXAMPLES: [&str; 4] = [
    "play --dry-run",
    "play --until 2048",
    "play --games 5 --button restart=540,1330",
    "play --url https://example.com/2048/",
];

pub(super) fn about() -> String {
    tr!("Play the game that is open on the phone, or on a web page", "玩手机上已打开的游戏，或网页上的游戏")
}

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    session: SessionOptions,
    #[command(flatten)]
    phone: PhoneOptions,
    #[arg(long, conflicts_with_all = ["serial", "url"], help = tr!("Play on every attached phone at once", "在所有已连接的手机上同时玩"))]
    all: bool,
    #[command(flatten)]
    browser: BrowserOptions,
    #[arg(long, requires = "url", conflicts_with = "headless", help = tr!(
        "Leave the final board on view until the window is closed", "结束后保留画面，直到窗口被关闭"))]
    keep_open: bool,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let session = Session::new(&arguments.session, output)?;
    play(arguments, &session).or_else(|error| results::unplayed(output, &session.stop, error, None))
}

fn play(arguments: &Arguments, session: &Session<'_>) -> Result<Status> {
    if let Some(url) = &arguments.browser.url {
        let mut browser = arguments.browser.open(url, &session.vision, &session.stop)?;
        // The address's query and password stay out of the log.
        let status = session.play_alone(&mut browser, url.host_str().unwrap_or("browser"))?;
        if arguments.keep_open && !session.stop.is_requested() {
            note(&tr!("close the window or press Ctrl-C to end", "关闭窗口或按 Ctrl-C 结束"));
            while !session.stop.is_requested() && browser.is_open() {
                std::thread::sleep(Duration::from_millis(200));
            }
        }
        return Ok(status);
    }
    if arguments.all {
        return fleet::play(session, arguments.phone.list(&session.stop)?, arguments.session.play.log.as_deref());
    }
    let (mut phone, serial) = arguments.phone.open(&session.stop)?;
    session.play_alone(&mut phone, &serial)
}
