//! `tilepilot calibrate --pick`: a page on loopback for marking the board by hand.

use std::collections::BTreeMap;
use std::io::IsTerminal;
use std::net::Ipv4Addr;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use tiny_http::{Header, Method, Request, Response, Server};

use super::output::{No, note};
use crate::device::Button;
use crate::grid::text::MAX_TEXT_BYTES;
use crate::grid::{Area, Grid, Point, Rect};
use crate::messages::{Language, finding};
use crate::screenshot::{self, Screenshot};
use crate::vision::{Hints, Reader};
use crate::{Stop, store, web};

const IDLE_LIMIT: Duration = Duration::from_secs(30 * 60);

/// What the person has marked.
#[derive(Serialize, Deserialize)]
pub(super) struct Marks {
    bounds: Rect,
    grid: Grid,
    pub buttons: BTreeMap<Button, Point>,
}

impl Marks {
    pub fn hints(&self) -> Hints {
        Hints { game: None, grid: Some(self.grid), bounds: Some(self.bounds) }
    }
}

/// Serves the page until marks that read as a board are saved. `None` if stopped first.
pub(super) fn serve(
    screenshot: &Screenshot,
    reader: &Reader,
    hints: Hints,
    buttons: &BTreeMap<Button, Point>,
    stop: &Stop,
    language: Language,
) -> Result<Option<Marks>> {
    let found = reader.read(screenshot, hints).map_or_else(|refusal| refusal.lattice, |reading| Some(reading.lattice));
    let screen = Area::of_size(screenshot.size());
    let middle = Area::around(screen.centre(), screen.shorter_side(), screen.shorter_side()).scaled(0.8);
    let marks = Marks {
        bounds: hints.bounds.unwrap_or(found.map_or(middle, |lattice| lattice.area).rounded()),
        grid: hints.grid.or(found.map(|lattice| lattice.grid)).unwrap_or(Grid::FOUR),
        buttons: buttons.clone(),
    };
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
                let marks = serde_json::from_slice::<Marks>(&body);
                let answer = marks.as_ref().map_or_else(
                    |error| json!({"error": error.to_string()}),
                    |marks| read(screenshot, reader, marks, language),
                );
                respond(request, 200, "application/json", &answer.to_string());
                if action == "save" && answer["error"].is_null() {
                    return Ok(marks.ok());
                }
            }
            _ => respond(request, 403, "text/plain", "use the address that tilepilot printed"),
        }
    }
    Ok(None)
}

fn read(screenshot: &Screenshot, reader: &Reader, marks: &Marks, language: Language) -> Value {
    match reader.read(screenshot, marks.hints()) {
        Ok(reading) => {
            json!({"game": reading.game(), "cells": reading.board().cells(), "doubtful": reading.doubtful_cells()})
        }
        Err(refusal) => {
            json!({"error": finding(&refusal, language), "cells": refusal.seen, "doubtful": refusal.doubtful})
        }
    }
}

/// A browser that has gone away needs no answer.
fn respond(request: Request, status: u16, kind: &str, body: &str) {
    let headers = [("Content-Type", format!("{kind}; charset=utf-8")), ("Cache-Control", "no-store".to_owned())];
    let headers = headers.into_iter().filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    let _ = request.respond(headers.fold(Response::from_string(body).with_status_code(status), Response::with_header));
}
