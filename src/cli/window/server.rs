//! Listens on loopback, opens the browser, and decides when the program ends.

use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::access::Access;
use super::http::{Request, Response};
use super::recent::lock;
use super::routes;
use super::state::{Run, Window};
use crate::Stop;
use crate::cli::output::note;

/// Each connection has a thread. A browser opens about six.
const MAX_CONNECTIONS: usize = 64;
/// How often the main thread checks whether it is time to end.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// A reload takes less than this, so after it the page has been closed.
const MAX_TIME_WITHOUT_PAGE: Duration = Duration::from_secs(10);
/// How long the first page may take to come.
const MAX_TIME_TO_FIRST_PAGE: Duration = Duration::from_secs(30 * 60);
/// At the end, answers that are on their way get this long.
const MAX_TIME_TO_ANSWER: Duration = Duration::from_secs(2);

pub(crate) struct ServerOptions<'a> {
    /// 0 is any that is free.
    pub port: u16,
    pub opens_browser: bool,
    /// Whether to end once no page is open.
    pub ends_with_page: bool,
    pub interrupt: &'a Stop,
    /// Tells the user the address.
    pub announce: &'a dyn Fn(&str) -> std::io::Result<()>,
}

/// Serves until Ctrl-C, until `calibrate --pick` has saved, or until the pages are closed.
pub(crate) fn serve(window: &Arc<Window>, options: &ServerOptions<'_>) -> Result<()> {
    let language = window.language;
    let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, options.port))
        .map_err(|error| anyhow!(language.port_unusable(options.port, error)))?;
    let access = Access::new(listener.local_addr()?.port()).map_err(|error| anyhow!("{error}"))?;
    let address = access.address();
    let shared = window.clone();
    thread::Builder::new().spawn(move || accept(&listener, &shared, &Arc::new(access)))?;
    (options.announce)(&address)?;
    if options.opens_browser && open::that_detached(&address).is_err() {
        note(&language.browser_did_not_open());
    }
    wait_for_end(window, options);
    wind_down(window);
    Ok(())
}

fn accept(listener: &TcpListener, window: &Arc<Window>, access: &Arc<Access>) {
    for stream in listener.incoming().flatten() {
        // Each connection's thread holds a clone.
        if Arc::strong_count(access) <= MAX_CONNECTIONS {
            let (window, access) = (window.clone(), access.clone());
            // Without a thread the connection is dropped, and the page reports that.
            let _ = thread::Builder::new().spawn(move || answer(stream, &window, &access));
        }
    }
}

fn answer(stream: TcpStream, window: &Arc<Window>, access: &Access) {
    let Ok(request) = Request::read(stream) else { return };
    let Some(path) = access.admit(&request) else {
        return request.respond(&Response::refusal(403, window.language.use_printed_address()));
    };
    window.requests.fetch_add(1, Ordering::SeqCst);
    routes::answer(window, &path, request);
    window.requests.fetch_sub(1, Ordering::SeqCst);
}

fn wait_for_end(window: &Window, options: &ServerOptions<'_>) {
    let mut deadline = Instant::now() + MAX_TIME_TO_FIRST_PAGE;
    while !options.interrupt.is_requested() && window.picked().is_none() {
        if !lock(&window.pages).is_empty() {
            deadline = Instant::now() + MAX_TIME_WITHOUT_PAGE;
        } else if options.ends_with_page && Instant::now() > deadline {
            return;
        }
        thread::sleep(POLL_INTERVAL);
    }
}

/// A run must finish its log, and leave the phone as it was found. A second Ctrl-C does not wait for that.
fn wind_down(window: &Window) {
    window.stop.request();
    window.change_run(Run::request_stop);
    let deadline = Instant::now() + MAX_TIME_TO_ANSWER;
    let is_answering = || window.requests.load(Ordering::SeqCst) > 0 && Instant::now() < deadline;
    while lock(&window.run).is_under_way() || is_answering() {
        thread::sleep(POLL_INTERVAL);
    }
}
