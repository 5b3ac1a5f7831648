//! A run as one self-contained web page.

use std::collections::BTreeMap;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use serde::Serialize;

use super::animation::board_picture;
use super::entry::{Entry, Look, Obstacle};
use super::log::Log;
use crate::agent::Outcome;
use crate::games::{Move, Touch};
use crate::grid::{Area, Board};
use crate::perception::patch::Patch;
use crate::store::{self, FileError};
use crate::web;

const WIDTH: usize = 400;
const JPEG_QUALITY: u8 = 60;
/// A longer run is sampled evenly. Its last steps and its first doubtful ones are always kept, with their pictures.
const MOST_PICTURES: usize = 1000;
const MOST_CELLS: usize = 600_000;
const LAST_STEPS: usize = 20;
const MOST_DOUBTFUL: usize = 200;
/// Any more games, or touches after one look, are only counted.
const MOST_LISTED: usize = 10_000;
const MOST_TOUCHES: usize = 16;

#[derive(Default, Serialize)]
struct Page {
    name: String,
    run: Option<Entry>,
    steps: Vec<Step>,
    pictures: BTreeMap<u32, Picture>,
    ends: Vec<End>,
    games: usize,
    finished: usize,
    moves: usize,
    seconds: f64,
    /// Milliseconds of capturing, reading, thinking, touching and waiting.
    times: [f64; 5],
    is_cut_short: bool,
}

#[derive(Serialize)]
struct Step {
    step: u32,
    at: f64,
    frame: Option<u32>,
    cells: Option<Board>,
    doubtful: Vec<usize>,
    obstacle: Option<Obstacle>,
    /// The moves that this look showed, and how many that makes.
    moves: String,
    total: usize,
    score: Option<u64>,
    touches: Vec<Touch>,
    press: Option<Entry>,
}

#[derive(Serialize)]
struct End {
    /// The place of its last step among the page's.
    index: usize,
    #[serde(flatten)]
    entry: Entry,
}

#[derive(Serialize)]
struct Picture {
    /// In base 64.
    jpeg: String,
    /// Where the board is on it, as shares of its size.
    area: Option<Area>,
}

/// With `whole_frames` it shows all that was stored of each frame, and not only the board.
pub(crate) fn write(log: &Log, path: &Path, whole_frames: bool, language_tag: &str) -> Result<(), FileError> {
    let name = log.folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut page = Page { name, run: Some(log.header.clone()), ..Page::default() };
    let mut sampler = Sampler::of(log);
    let mut is_kept = false;
    for entry in log.entries() {
        page.is_cut_short = !matches!(entry, Entry::End { .. });
        let Entry::Look(look) = entry else {
            page.add(entry, is_kept);
            continue;
        };
        let has_picture;
        (is_kept, has_picture) = sampler.next(&look);
        if let Some(frame) = look.frame.filter(|frame| has_picture && !page.pictures.contains_key(frame)) {
            page.pictures.extend(picture(log, &look, whole_frames).map(|picture| (frame, picture)));
        }
        if is_kept {
            let Look { step, at, frame, cells, doubtful, obstacle, .. } = look;
            let (moves, touches) = (String::new(), Vec::new());
            page.steps.push(Step {
                step,
                at,
                frame,
                cells,
                doubtful,
                obstacle,
                moves,
                total: page.moves,
                score: None,
                touches,
                press: None,
            });
        }
    }
    let html = web::page(include_str!("page.html"), language_tag, &page);
    store::write_atomically(path, |file| file.write_all(html.as_bytes()))
}

impl Page {
    /// `is_kept` says that the look before this entry is the page's last step.
    fn add(&mut self, entry: Entry, is_kept: bool) {
        let index = self.steps.len().saturating_sub(1);
        match (&entry, self.steps.last_mut().filter(|_| is_kept)) {
            (Entry::Touch { touches, .. }, Some(step)) => {
                step.touches.extend(touches);
                step.touches.truncate(MOST_TOUCHES);
            }
            (Entry::Press { .. }, Some(step)) => step.press = Some(entry),
            (Entry::Move { moves, score, ms }, step) => {
                self.moves += Move::parse(moves).len();
                self.times.iter_mut().zip(ms.parts()).for_each(|(sum, part)| *sum += f64::from(part));
                if let Some(step) = step {
                    (step.moves, step.score, step.total) = (moves.clone(), *score, self.moves);
                }
            }
            (Entry::End { outcome, seconds, .. }, _) => {
                self.games += 1;
                self.finished += usize::from(outcome.is_finished() || *outcome == Outcome::DryRun);
                self.seconds += seconds;
                // Only the last game can have failed, so it is always listed.
                self.ends.truncate(MOST_LISTED - 1);
                self.ends.push(End { index, entry });
            }
            _ => {}
        }
    }
}

/// Chooses the steps and the pictures that the page holds.
struct Sampler {
    looks_left: usize,
    step_stride: usize,
    picture_stride: usize,
    doubtful: usize,
}

impl Sampler {
    fn of(log: &Log) -> Self {
        /// A step with no board costs about as much as one with this many cells.
        const LEAST_COST: usize = 16;
        let cost = |look: Look| look.cells.map_or(0, |board| board.cells().len()).max(LEAST_COST) + look.doubtful.len();
        let (looks, cells) =
            log.looks().fold((0, 0), |(looks, cells): (usize, usize), look| (looks + 1, cells + cost(look)));
        let step_stride = cells.div_ceil(MOST_CELLS).max(1);
        let picture_stride = looks.div_ceil(MOST_PICTURES).max(1).next_multiple_of(step_stride);
        Self { looks_left: looks, step_stride, picture_stride, doubtful: 0 }
    }

    /// Whether to keep the step, and its picture.
    fn next(&mut self, look: &Look) -> (bool, bool) {
        self.looks_left = self.looks_left.saturating_sub(1);
        let is_doubtful = look.cells.is_some() && !look.doubtful.is_empty() && self.doubtful < MOST_DOUBTFUL;
        self.doubtful += usize::from(is_doubtful);
        let is_notable = is_doubtful || self.looks_left < LAST_STEPS;
        let [step, picture] =
            [self.step_stride, self.picture_stride].map(|stride| is_notable || self.looks_left.is_multiple_of(stride));
        (step, picture)
    }
}

/// A frame that is missing or damaged leaves its step with no picture.
fn picture(log: &Log, look: &Look, is_whole: bool) -> Option<Picture> {
    let unit = Area::of_size((1, 1));
    let (picture, area) = if is_whole {
        let frame = log.frame(look).ok()??;
        let whole = Area::of_size(frame.size());
        let height = (WIDTH as f32 * whole.height / whole.width).clamp(1.0, 8.0 * WIDTH as f32) as usize;
        let area = look.lattice_in(frame.size()).map(|found| found.area.mapped(whole, unit));
        (Patch::cut(&frame.0, whole, (WIDTH, height)).to_image(), area)
    } else {
        (board_picture(log, look, WIDTH).ok()??, Some(unit))
    };
    let mut jpeg = Vec::new();
    JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode_image(&picture).ok()?;
    Some(Picture { jpeg: BASE64_STANDARD.encode(jpeg), area })
}
