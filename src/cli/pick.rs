//! `tilepilot calibrate --pick`: a page on loopback for marking the board by hand.

use std::io::IsTerminal;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use serde_json::json;
use tiny_http::{Header, Method, Request, Response, Server};

use super::marks::{Checker, Marks};
use super::output::{No, note};
use crate::grid::text::MAX_TEXT_BYTES;
use crate::messages::explain;
use crate::vision::Reading;
use crate::{Stop, screenshot, store, web};

const IDLE_LIMIT: Duration = Duration::from_secs(30 * 60);

/// Serves the page until marks that read as a board have been saved. `None` if stopped first.
pub(super) fn serve(
    checker: &Checker<'_>,
    marks: &Marks,
    stop: &Stop,
    save: impl Fn(&Marks, &Reading) -> Result<()>,
) -> Result<Option<Reading>> {
    let (screenshot, language) = (checker.screenshot, checker.language);
    let picture = BASE64_STANDARD.encode(screenshot::to_png(&screenshot.0)?);
    let page = web::page(
        include_str!("pick.html"),
        language.tag(),
        &json!({"picture": picture, "size": screenshot.size(), "marks": marks}),
    );

    // Any program or web page can reach a loopback port, so the path is a secret that lasts for this run only.
    let mut secret = [0; 24];
    getrandom::fill(&mut secret).map_err(|error| anyhow!("{error}"))?;
    let root = format!("/{}/", BASE64_URL_SAFE_NO_PAD.encode(secret));
    let server = Server::http((Ipv4Addr::LOCALHOST, 0)).map_err(|error| anyhow!("{error}"))?;
    let address = format!("http://{}{root}", server.server_addr());
    note(&language.mark_board_at(&address));
    if std::io::stderr().is_terminal() {
        let _ = open::that_detached(&address);
    }

    let mut heard_at = Instant::now();
    while !stop.is_requested() {
        if heard_at.elapsed() > IDLE_LIMIT {
            return Err(No(language.nothing_saved()).into());
        }
        let Some(mut request) = server.recv_timeout(Duration::from_millis(100))? else { continue };
        match (request.method().clone(), request.url().strip_prefix(&root).map(str::to_owned).as_deref()) {
            (Method::Get, Some("")) => respond(request, 200, "text/html", &page),
            (Method::Post, Some(action @ ("read" | "save"))) => {
                heard_at = Instant::now();
                let body = store::read_limited(request.as_reader(), MAX_TEXT_BYTES).unwrap_or_default();
                let Ok(marks) = serde_json::from_slice::<Marks>(&body) else {
                    respond(
                        request,
                        400,
                        "application/json",
                        &json!({"error": language.cells_are_no_board()}).to_string(),
                    );
                    continue;
                };
                let (reading, mut answer) = checker.check(&marks);
                let saved =
                    reading.filter(|_| action == "save").map(|reading| save(&marks, &reading).map(|()| reading));
                match &saved {
                    Some(Ok(_)) => answer["is_saved"] = true.into(),
                    Some(Err(error)) => answer["error"] = explain(error.as_ref(), language).into(),
                    None => {}
                }
                respond(request, 200, "application/json", &answer.to_string());
                if let Some(Ok(reading)) = saved {
                    return Ok(Some(reading));
                }
            }
            _ => respond(request, 403, "text/plain", "use the address that tilepilot printed"),
        }
    }
    Ok(None)
}

/// A browser that has gone away needs no answer.
fn respond(request: Request, status: u16, kind: &str, body: &str) {
    let headers = [("Content-Type", format!("{kind}; charset=utf-8")), ("Cache-Control", "no-store".to_owned())];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    let _ = request.respond(headers.fold(Response::from_string(body).with_status_code(status), Response::with_header));
}
