//! `tilepilot play --all`: a thread and a line of progress for each phone.

use std::path::Path;

use anyhow::Result;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use serde_json::json;

use super::output::{Status, note, printable};
use super::session::{DeviceRun, Session};
use super::target::PhoneOptions;
use super::view::results::unplayed;
use super::view::{GameProgress, Tally};
use crate::agent::Event;
use crate::device::adb::AdbFault;
use crate::device::adb::search::Listing;
use crate::store;

pub(super) fn play(
    session: &Session<'_>,
    phones: Vec<Listing>,
    options: &PhoneOptions,
    log: Option<&Path>,
) -> Result<Status> {
    if phones.is_empty() {
        return Err(AdbFault::NoPhone.into());
    }
    let _space_bar = session.pause_on_space();
    let lines = &MultiProgress::new();
    let worst = std::thread::scope(|scope| {
        let threads: Vec<_> =
            phones.into_iter().map(|phone| scope.spawn(move || play_on(session, phone, options, log, lines))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap_or(Status::DeviceFailed)).max()
    });
    session.ring_when_done();
    Ok(worst.unwrap_or(Status::Done))
}

fn play_on(
    session: &Session<'_>,
    phone: Listing,
    options: &PhoneOptions,
    log: Option<&Path>,
    lines: &MultiProgress,
) -> Status {
    let serial = phone.route.serial();
    let style = ProgressStyle::with_template("{prefix}: {wide_msg}").unwrap_or(ProgressStyle::default_spinner());
    let line = lines.add(ProgressBar::no_length().with_style(style).with_prefix(printable(&serial)));
    let mut progress = GameProgress::new(session.output.language);
    let mut show = |event: &Event, tally: &Tally| {
        progress.update(event);
        line.set_message(format!("{}  ({})", progress.line, tally.progress(session.output.language).join(", ")));
        let is_news = matches!(event, Event::Began { .. } | Event::Waiting(_) | Event::Paused);
        if is_news && line.is_hidden() || matches!(event, Event::Pressed { .. }) {
            lines.suspend(|| note(&format!("{}: {}", line.prefix(), progress.line)));
        }
    };
    let log = log.map(|log| log.join(store::file_name_for(&serial)));
    let played = phone.ready().map_err(Into::into).and_then(|route| {
        let device = &mut options.phone_at(route, &session.stop, session.output);
        let run = DeviceRun { device, name: &serial, log: log.as_deref(), is_one_of_many: true };
        session.play(run, &mut show, &|print| lines.suspend(print))
    });
    line.finish_and_clear();
    lines.suspend(|| {
        let played = played.or_else(|error| unplayed(session.output, &session.stop, error, Some(&serial)));
        played.unwrap_or_else(|error| session.output.fail(&error.context(serial.clone()), json!({"serial": serial})))
    })
}
