//! Sends the state of the run to one open page, and stops that page's run when it closes.

use std::io::{self, ErrorKind, Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use serde::Serialize;

use super::http::{Request, Response};
use super::live::Live;
use super::recent::lock;
use super::screen::ScreenPicture;
use super::state::Window;

/// A page hears of changes no more often than this, which leaves the processor to the agent.
const INTERVAL: Duration = Duration::from_millis(100);
/// Each page holds one of the six connections that a browser allows, and Stop must always find a free one.
const MAX_PAGES: usize = 4;

#[derive(Serialize)]
struct Update<'a> {
    #[serde(flatten)]
    live: &'a Live,
    /// Whether this page began the run.
    is_own: bool,
    /// Only when it has changed.
    screen: Option<ScreenPicture>,
}

/// Returns when the page has closed, or the program is ending.
pub(super) fn serve(window: &Window, request: Request) {
    let page = request.query("page");
    if !join(window, &page) {
        return request.respond(&Response::refusal(429, "too many pages are open"));
    }
    // Any failure means that the page is gone.
    let _ = request.into_event_stream().and_then(|stream| send_until_closed(window, &page, stream));
    leave(window, &page);
}

fn join(window: &Window, page: &str) -> bool {
    let mut pages = lock(&window.pages);
    let has_room = pages.values().sum::<usize>() < MAX_PAGES;
    if has_room {
        *pages.entry(page.to_owned()).or_default() += 1;
    }
    has_room
}

fn leave(window: &Window, page: &str) {
    window.change_run(|run| {
        let mut pages = lock(&window.pages);
        pages.entry(page.to_owned()).and_modify(|connections| *connections -= 1);
        pages.retain(|_, connections| *connections > 0);
        if run.is_under_way() && !pages.contains_key(&run.page) {
            run.live.is_abandoned = true;
            run.request_stop();
        }
    });
}

fn send_until_closed(window: &Window, page: &str, mut stream: TcpStream) -> io::Result<()> {
    stream.set_read_timeout(Some(INTERVAL))?;
    let (mut sent_revision, mut sent_frame) = (None, None);
    while !window.stop.is_requested() {
        let run = lock(&window.run);
        let news = (sent_revision != Some(run.revision)).then(|| (run.live.clone(), run.page == page));
        sent_revision = Some(run.revision);
        drop(run);
        if let Some((live, is_own)) = news {
            let frame = Some((live.number, live.screen.count));
            let screen = if frame == sent_frame { None } else { live.screen.picture() };
            sent_frame = frame;
            let update = serde_json::to_string(&Update { live: &live, is_own, screen })?;
            stream.write_all(format!("data: {update}\n\n").as_bytes())?;
        }
        // A browser sends nothing more, so this waits out the interval, and ends at once if the page closes.
        match stream.read(&mut [0]) {
            Err(error)
                if matches!(error.kind(), ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
            _ => break,
        }
    }
    Ok(())
}
