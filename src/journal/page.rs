//! A run as one self-contained web page.

use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use serde_json::{Value, json};

use super::animation::board_picture;
use super::entry::{Entry, Look};
use super::log::Log;
use crate::grid::Area;
use crate::perception::patch::Patch;
use crate::store::{self, FileError};
use crate::web;

const WIDTH: usize = 400;
/// Of a longer run the page keeps the last and the doubtful pictures, and a sample of the rest.
/// Every step still shows its reading.
const MOST_PICTURES: usize = 600;

/// With `whole_frames` it shows all that was stored of each frame, and not only the board.
pub(crate) fn write(log: &Log, path: &Path, whole_frames: bool, language_tag: &str) -> Result<(), FileError> {
    let framed = log.looks().filter(|look| look.frame.is_some()).count();
    let stride = framed.div_ceil(MOST_PICTURES / 2).max(1);
    let (mut steps, mut ends, mut run) = (Vec::<Value>::new(), Vec::new(), Value::Null);
    let (mut place, mut extras) = (0, 0);
    for entry in log.entries() {
        match (entry, steps.last_mut()) {
            (Entry::Look(look), _) => {
                place += usize::from(look.frame.is_some());
                let is_notable = !look.doubtful.is_empty() && extras < MOST_PICTURES / 2;
                extras += usize::from(is_notable);
                let is_kept = is_notable || place.is_multiple_of(stride) || place + 20 > framed;
                let (picture, area) = is_kept.then(|| picture(log, look, whole_frames)).transpose()?.flatten().unzip();
                let Look { step, at, cells, doubtful, obstacle, .. } = look;
                steps.push(json!({"step": step, "at": at, "cells": cells, "doubtful": doubtful, "obstacle": obstacle,
                    "picture": picture, "area": area, "touches": []}));
            }
            (Entry::Touch { touches, .. }, Some(step)) => {
                touches.iter().for_each(|touch| push(&mut step["touches"], json!(touch)))
            }
            (Entry::Press { button, .. }, Some(step)) => push(&mut step["touches"], json!(button)),
            (Entry::Move { moves, score, ms }, Some(step)) => {
                (step["moves"], step["score"], step["ms"]) = (json!(moves), json!(score), json!(ms.parts()));
            }
            (Entry::Run { .. }, _) => run = json!(entry),
            (Entry::End { .. }, _) => ends.push(entry),
            _ => {}
        }
    }
    let name = log.folder.file_name().unwrap_or_default().to_string_lossy();
    let page = web::page(
        include_str!("page.html"),
        language_tag,
        &json!({"name": name, "run": run, "ends": ends, "steps": steps}),
    );
    store::write_atomically(path, |file| file.write_all(page.as_bytes()))
}

fn push(list: &mut Value, item: Value) {
    list.as_array_mut().into_iter().for_each(|list| list.push(item.clone()));
}

/// A JPEG in base 64, and where the board is on it, as shares of its size.
fn picture(log: &Log, look: &Look, is_whole: bool) -> Result<Option<(String, Option<Area>)>, FileError> {
    let unit = Area::of_size((1, 1));
    let found = if is_whole {
        log.frame(look)?.map(|frame| {
            let whole = Area::of_size(frame.size());
            let height = (WIDTH as f32 * whole.height / whole.width).clamp(1.0, 8.0 * WIDTH as f32) as usize;
            (
                Patch::cut(&frame.0, whole, (WIDTH, height)).to_image(),
                look.lattice_in(frame.size()).map(|found| found.area.mapped(whole, unit)),
            )
        })
    } else {
        board_picture(log, look, WIDTH)?.map(|picture| (picture, Some(unit)))
    };
    Ok(found.and_then(|(picture, area)| {
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, 70).encode_image(&picture).ok()?;
        Some((BASE64_STANDARD.encode(jpeg), area))
    }))
}
