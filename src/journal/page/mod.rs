//! A run as one self-contained web page.

mod sampler;

use std::collections::BTreeMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::codecs::jpeg::JpegEncoder;
use serde::Serialize;

use self::sampler::{Keep, Sampler};
use super::ending::{EndingTracker, LoggedEnding};
use super::entry::{Entry, Line, LoggedLook, MoveCount};
use super::log::Log;
use crate::agent::Outcome;
use crate::agent::stored::Obstacle;
use crate::games::Touch;
use crate::grid::{Area, Board};
use crate::perception::patch::Patch;
use crate::web;

/// The width of a picture, in pixels.
const WIDTH: usize = 400;
/// Enough to read the tiles, at about 15 kB a picture.
const JPEG_QUALITY: u8 = 60;
/// Any more games are only counted.
const MAX_LISTED_GAMES: usize = 10_000;
/// Any more touches after one look are left out.
const MAX_TOUCHES: usize = 16;

pub(crate) struct PageOptions<'a> {
    /// Whether to show all that was stored of each frame, and not only the board.
    pub whole_frames: bool,
    pub language_tag: &'a str,
    pub tell_ending: &'a dyn Fn(&LoggedEnding) -> EndingWords,
}

/// A game's ending, in the page's language.
#[derive(Serialize)]
pub(crate) struct EndingWords {
    /// In a word or two.
    pub verdict: String,
    /// With the reason, and what to do.
    pub explanation: String,
    /// The run's own message, if `explanation` has other words.
    pub original: Option<String>,
}

/// What `page.js` gets.
#[derive(Default, Serialize)]
struct Page {
    name: String,
    started: String,
    device: String,
    is_played_by_hand: bool,
    steps: Vec<Step>,
    /// By frame number. A frame that is not listed was left out to keep the page small.
    pictures: BTreeMap<u32, Picture>,
    ends: Vec<End>,
    /// How many games began.
    games: usize,
    /// How many of them were played to their end.
    finished: usize,
    moves: u64,
    seconds: f64,
    /// Milliseconds of capturing, reading, thinking, touching and waiting.
    times: [f64; 5],
    is_cut_short: bool,
    is_sampled: bool,
}

#[derive(Serialize)]
struct Step {
    step: u32,
    at: f64,
    frame: Option<u32>,
    /// Rows and columns, if the board's place was known.
    grid: Option<[usize; 2]>,
    cells: Option<Board>,
    doubtful: Vec<usize>,
    obstacle: Option<Obstacle>,
    /// The moves that this look showed.
    moves: String,
    /// The moves of the run up to here.
    total: u64,
    score: Option<u64>,
    /// The first move of the plan for this board.
    hint: Option<char>,
    touches: Vec<Touch>,
    press: Option<Entry>,
    /// Whether the device reported a failure of what was sent.
    failed: bool,
}

#[derive(Serialize)]
struct End {
    /// The place of its last step among the page's.
    index: usize,
    outcome: Outcome,
    confirmed: bool,
    moves: u64,
    seconds: f64,
    #[serde(flatten)]
    words: EndingWords,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Picture {
    Shown {
        /// In base 64.
        jpeg: String,
        /// Where the board is on it, as shares of its size.
        area: Option<Area>,
    },
    /// The file is missing or damaged.
    Unreadable,
    /// It has no board to show, and whole frames were not asked for.
    Withheld,
}

pub(crate) fn render(log: &Log, options: &PageOptions<'_>) -> String {
    let mut sampler = Sampler::of(log);
    let name = log.folder.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let mut page = Page { name, is_sampled: sampler.skips_looks(), ..Page::default() };
    let mut moves = MoveCount::default();
    let mut keep = Keep::Nothing;
    let mut endings = EndingTracker::default();
    for Line { entry, plan, .. } in log.lines() {
        // A plan is logged with the line that follows it.
        if keep != Keep::Nothing
            && let (Some(plan), Some(step)) = (plan, page.steps.last_mut())
        {
            step.hint = plan.moves.chars().next();
        }
        moves.add(&entry);
        page.moves = moves.total();
        page.is_cut_short = !matches!(entry, Entry::End { .. });
        page.add_to_totals(&entry);
        if let (Some(ending), &Entry::End { moves, seconds, .. }) = (endings.follow(&entry), &entry) {
            page.add_end(End {
                index: page.steps.len().saturating_sub(1),
                outcome: ending.outcome,
                confirmed: ending.confirmed,
                moves,
                seconds: seconds.as_secs_f64(),
                words: (options.tell_ending)(&ending),
            });
        }
        if let Entry::Look(logged) = &entry {
            keep = sampler.choose(logged);
            if keep != Keep::Nothing {
                page.steps.push(Step::of(logged));
            }
            if keep == Keep::LookAndPicture
                && let Some(frame) = logged.frame
            {
                page.pictures.entry(frame).or_insert_with(|| picture(log, logged, frame, options.whole_frames));
            }
        }
        if keep != Keep::Nothing
            && let Some(step) = page.steps.last_mut()
        {
            step.total = page.moves;
            step.add(entry);
        }
    }
    let template = include_str!("page.html")
        .replace("{{page_style}}", include_str!("page.css"))
        .replace("{{script}}", concat!(include_str!("words.js"), include_str!("steps.js"), include_str!("page.js")));
    web::page(&template, options.language_tag, &page)
}

impl Page {
    fn add_to_totals(&mut self, entry: &Entry) {
        match entry {
            Entry::Run { started, device, .. } => {
                (self.started, self.device) = (started.clone(), device.clone());
                self.is_played_by_hand = entry.is_played_by_hand();
            }
            Entry::Begin { .. } => self.games += 1,
            Entry::Move { ms, .. } => {
                self.times.iter_mut().zip(ms.parts()).for_each(|(sum, part)| *sum += f64::from(part));
            }
            _ => {}
        }
    }

    fn add_end(&mut self, end: End) {
        self.finished += usize::from(matches!(end.outcome, Outcome::Solved | Outcome::GameOver | Outcome::Reached));
        self.seconds += end.seconds;
        // The last game gives the page its verdict, so it is always listed.
        self.ends.truncate(MAX_LISTED_GAMES - 1);
        self.ends.push(end);
    }
}

impl Step {
    fn of(logged: &LoggedLook) -> Self {
        Self {
            step: logged.step,
            at: logged.look.read_at.as_secs_f64(),
            frame: logged.frame,
            grid: logged.look.lattice.map(|lattice| [lattice.grid.rows(), lattice.grid.cols()]),
            cells: logged.look.board().cloned(),
            doubtful: logged.doubtful().to_vec(),
            obstacle: logged.look.sight.obstacle(),
            moves: String::new(),
            total: 0,
            score: None,
            hint: None,
            touches: Vec::new(),
            press: None,
            failed: false,
        }
    }

    /// Takes an entry that follows its look.
    fn add(&mut self, entry: Entry) {
        match entry {
            Entry::Touch { touches, failed, .. } => {
                self.touches.extend(touches);
                self.touches.truncate(MAX_TOUCHES);
                self.failed |= failed;
            }
            Entry::Press { failed, .. } => {
                self.failed |= failed;
                self.press = Some(entry);
            }
            Entry::Move { moves, score, .. } => (self.moves, self.score) = (moves, score),
            _ => {}
        }
    }
}

fn picture(log: &Log, logged: &LoggedLook, number: u32, is_whole: bool) -> Picture {
    let Ok(frame) = log.frame(number) else { return Picture::Unreadable };
    let board = logged.lattice_in(frame.size()).map(|lattice| lattice.area);
    let Some(part) = (if is_whole { Some(Area::of_size(frame.size())) } else { board }) else {
        return Picture::Withheld;
    };
    let height = (WIDTH as f32 * part.height / part.width).clamp(1.0, 8.0 * WIDTH as f32) as usize;
    let image = Patch::cut(&frame.0, part, (WIDTH, height)).to_image();
    let mut jpeg = Vec::new();
    if JpegEncoder::new_with_quality(&mut jpeg, JPEG_QUALITY).encode_image(&image).is_err() {
        return Picture::Unreadable;
    }
    let area = board.map(|board| board.mapped(part, Area::of_size((1, 1))));
    Picture::Shown { jpeg: BASE64_STANDARD.encode(jpeg), area }
}
