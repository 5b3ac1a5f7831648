//! `tilepilot play --all`: a thread and a line of progress for each phone.

use std::path::Path;

use anyhow::Result;
use indicatif::{MultiProgress, ProgressBar, ProgressStyle};
use serde_json::json;

use super::output::{Status, note, printable};
use super::session::{Seat, Session};
use super::view::Standing;
use super::view::results::unplayed;
use crate::agent::Event;
use crate::device::adb::AdbFault;
use crate::device::adb::search::Listing;
use crate::device::{AdbPhone, Capture};
use crate::store;

pub(super) fn play(
    session: &Session<'_>,
    phones: Vec<Listing>,
    capture: Capture,
    log: Option<&Path>,
) -> Result<Status> {
    if phones.is_empty() {
        return Err(AdbFault::NoPhone.into());
    }
    let lines = &MultiProgress::new();
    let worst = std::thread::scope(|scope| {
        let threads: Vec<_> =
            phones.into_iter().map(|phone| scope.spawn(move || play_on(session, phone, capture, log, lines))).collect();
        threads.into_iter().map(|thread| thread.join().unwrap_or(Status::DeviceFailed)).max()
    });
    Ok(worst.unwrap_or(Status::Done))
}

fn play_on(
    session: &Session<'_>,
    phone: Listing,
    capture: Capture,
    log: Option<&Path>,
    lines: &MultiProgress,
) -> Status {
    let serial = phone.route.serial();
    let style = ProgressStyle::with_template("{prefix}: {wide_msg}").unwrap_or(ProgressStyle::default_spinner());
    let line = lines.add(ProgressBar::no_length().with_style(style).with_prefix(printable(&serial)));
    let mut standing = Standing::new(session.output.language);
    let mut show = |event: &Event| {
        standing.update(event);
        line.set_message(standing.line.clone());
        if line.is_hidden() && matches!(event, Event::Began { .. } | Event::Waiting(_)) {
            note(&format!("{}: {}", line.prefix(), standing.line));
        }
    };
    let log = log.map(|log| log.join(store::file_name_for(&serial)));
    let played = phone.ready().map_err(Into::into).and_then(|route| {
        let device = &mut AdbPhone::new(route, session.stop.clone(), session.output.wording()).with_capture(capture);
        let seat = Seat { device, name: &serial, log: log.as_deref(), is_one_of_many: true };
        session.play(seat, &mut show, &|print| lines.suspend(print))
    });
    line.finish_and_clear();
    lines.suspend(|| {
        let played = played.or_else(|error| unplayed(session.output, &session.stop, error, Some(&serial)));
        played.unwrap_or_else(|error| session.output.fail(&error.context(serial.clone()), json!({"serial": serial})))
    })
}
