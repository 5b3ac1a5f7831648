//! When a look may come from the recorder's frames, and not from `screencap`.
//!
//! A frame is used once, and only soon after a gesture. Silence may be a still screen or a dead stream, so every other
//! look is a `screencap`, and each of those is a test of the stream.

use std::ops::Range;
use std::time::{Duration, Instant};

use image::RgbImage;

use super::link::Link;
use super::race::Race;
use super::recorder::{Recorder, SmallFrame};
use crate::Screenshot;
use crate::device::Needs;
use crate::grid::Area;
use crate::perception::colour;
use crate::perception::patch::Patch;

/// Frames are shrunk by a whole factor, until a cell is about this small. Smaller frames arrive sooner.
const LEAST_CELL: u32 = 40;
/// A tile that is known by its look needs more, or its fine print differs from that on a capture.
const LEAST_CELL_BY_LOOKS: u32 = 64;
/// However small the cells, a frame keeps to about this on its shorter side, or the link could not carry it.
const LARGEST_SIDE: u32 = 360;
/// Frames serve for this long after a gesture, and each is waited for no longer than that.
const AFTER_GESTURE: Duration = Duration::from_millis(900);
const LONGEST_SILENCE: Duration = Duration::from_millis(250);
/// The longest wait for a recorder that is starting.
const FIRST_FRAME: Duration = Duration::from_millis(700);
/// A frame is taken to have been on the screen this long before it arrived.
pub(super) const DELAY: Duration = Duration::from_millis(150);
/// A frame and a capture are compared at this many samples each way. They agree if no more than that share differ.
const SAMPLES: usize = 48;
const MOST_DIFFERING: f32 = 0.004;
const OTHER_COLOUR: f32 = 40.0;
/// Captures in a row that the stream does not agree with, before it is given up. A moving tile explains one or two.
const MOST_DISAGREEMENTS: u32 = 4;
/// Left to itself, the stream is tried once this many looks have had to wait for `screencap`, or at once in a game that
/// needs a look after each move. On a phone where it did badly, only a long game tries it again.
const TRIAL_AFTER: u32 = 8;
const RETRIAL_AFTER: u32 = 400;

/// How a phone's frames are taken.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Capture {
    /// With `screencap`, and from a stream once that has proved right and quicker.
    #[default]
    Auto,
    /// Only with `screencap`.
    Screencap,
    /// From a stream, for as long as it is right.
    Stream,
}

pub(super) struct Stream {
    pub capture: Capture,
    /// Whether it proved right and quicker on this phone, in this run or an earlier one.
    pub verdict: Option<bool>,
    recorder: Option<Recorder>,
    is_given_up: bool,
    /// Whether a capture has agreed with it, and how many in a row have not.
    is_proven: bool,
    disagreements: u32,
    awaited_captures: u32,
    needs: Needs,
    /// When the last gestures began, and when the last look's picture was new.
    touched_at: Option<Instant>,
    used_at: Instant,
    race: Race,
}

impl Stream {
    pub fn new(verdict: Option<bool>) -> Self {
        Self {
            capture: Capture::Auto,
            verdict,
            recorder: None,
            is_given_up: false,
            is_proven: false,
            disagreements: 0,
            awaited_captures: 0,
            needs: Needs::default(),
            touched_at: None,
            used_at: Instant::now(),
            race: Race::default(),
        }
    }

    pub fn is_on(&self) -> bool {
        self.is_proven && self.recorder.as_ref().is_some_and(Recorder::is_alive)
    }

    pub fn begin_game(&mut self, link: &Link, screen: (u32, u32), needs: Needs) {
        self.needs = needs;
        self.start_if_due(link, screen);
    }

    /// Gestures are about to go out. `waited` is how long ago the last ones ended, if that is known.
    pub fn note_gestures(&mut self, waited: Option<Duration>) {
        self.touched_at = Some(Instant::now());
        if let Some(waited) = waited {
            self.race.add(waited, self.is_on());
        }
        if self.capture == Capture::Auto
            && self.is_on()
            && let Some(is_quicker) = self.race.is_stream_quicker()
        {
            self.verdict = Some(is_quicker);
            if !is_quicker {
                self.give_up();
            }
        }
    }

    /// A frame that no look has had, or `None` if a capture must do. The last gesture ended at `sent_at`.
    pub fn next_frame(&mut self, sent_at: Instant) -> Option<SmallFrame> {
        let began = self.touched_at.filter(|_| self.is_on())?;
        let patience = AFTER_GESTURE.checked_sub(sent_at.elapsed())?.min(LONGEST_SILENCE);
        let frame = self.recorder.as_ref()?.frame_after(self.used_at.max(began), patience)?;
        self.used_at = frame.arrived_at;
        Some(frame)
    }

    /// Starts the recorder if it is due, or tests it. `rows` are the board's, and `was_awaited` says that no gesture
    /// went out during the capture.
    pub fn note_capture(&mut self, link: &Link, screenshot: &Screenshot, rows: Option<Range<u32>>, was_awaited: bool) {
        self.used_at = Instant::now();
        self.awaited_captures += u32::from(was_awaited && rows.is_some());
        let Some(recorder) = &self.recorder else {
            if rows.is_some() && !screenshot.is_black() {
                self.start_if_due(link, screenshot.size());
            }
            return;
        };
        if let Some(rows) = rows.filter(|_| was_awaited) {
            // A puzzle has few still moments, so a stream that was asked for must not miss this chance to prove itself.
            let may_wait = self.capture == Capture::Stream && self.disagreements == 0;
            let newest = recorder.newest(if may_wait { FIRST_FRAME } else { Duration::ZERO });
            let agrees = newest.is_some_and(|frame| agree(&frame.image, &screenshot.0, rows));
            self.disagreements = if agrees { 0 } else { self.disagreements + 1 };
            self.is_proven = agrees || self.is_proven && self.disagreements < 2;
        }
        if !recorder.is_alive() || self.disagreements >= MOST_DISAGREEMENTS {
            self.verdict = Some(false);
            self.give_up();
        }
    }

    fn start_if_due(&mut self, link: &Link, screen: (u32, u32)) {
        if self.recorder.is_none() && self.is_due() {
            self.recorder = Recorder::start(link, small_size(screen, self.needs)).ok();
        }
    }

    fn is_due(&self) -> bool {
        match self.capture {
            _ if self.is_given_up => false,
            Capture::Auto if self.verdict == Some(false) => self.awaited_captures >= RETRIAL_AFTER,
            Capture::Auto => self.needs.looks_after_each_move || self.awaited_captures >= TRIAL_AFTER,
            Capture::Screencap => false,
            Capture::Stream => true,
        }
    }

    fn give_up(&mut self) {
        self.is_given_up = true;
        self.recorder = None;
    }
}

/// The recorder wants even sides.
fn small_size((width, height): (u32, u32), needs: Needs) -> (u32, u32) {
    let least_cell = if needs.knows_tiles_by_looks { LEAST_CELL_BY_LOOKS } else { LEAST_CELL };
    let factor = (needs.cell_side / least_cell).max(width.min(height) / LARGEST_SIDE).max(1);
    (((width / factor) & !1).max(2), ((height / factor) & !1).max(2))
}

fn agree(small: &RgbImage, full: &RgbImage, rows: Range<u32>) -> bool {
    let screen = Area::of_size(full.dimensions());
    let band = Area { top: rows.start as f32, height: rows.len() as f32, ..screen }.intersection(screen);
    let in_small = band.mapped(screen, Area::of_size(small.dimensions()));
    let [a, b] =
        [(small, in_small), (full, band)].map(|(image, area)| Patch::cut(image, area, (SAMPLES, SAMPLES)).pixels);
    let differing = a.iter().zip(&b).filter(|(a, b)| colour::distance(**a, **b) > OTHER_COLOUR).count();
    differing as f32 <= MOST_DIFFERING * a.len() as f32
        && colour::distance(colour::mean(&a), colour::mean(&b)) < colour::SAME
}

/// The frame at the screen's size, so that places on it are the same as on a capture. Only `rows` are filled in.
pub(super) fn enlarged(small: &RgbImage, (width, height): (u32, u32), rows: Range<u32>) -> Screenshot {
    let mut full = RgbImage::new(width, height);
    let source =
        |place: u32, from: u32, to: u32| (u64::from(2 * place + 1) * u64::from(from) / u64::from(2 * to)) as u32;
    let mut line: (Option<u32>, Vec<u8>) = (None, Vec::new());
    for (row, y) in full.chunks_exact_mut(3 * width as usize).zip(0..).filter(|(_, y)| rows.contains(y)) {
        let small_y = source(y, small.height(), height);
        if line.0 != Some(small_y) {
            line =
                (Some(small_y), (0..width).flat_map(|x| small[(source(x, small.width(), width), small_y)].0).collect());
        }
        row.copy_from_slice(&line.1);
    }
    Screenshot(full)
}

#[cfg(test)]
mod tests {
    use image::imageops::{self, FilterType};

    use super::*;
    use crate::device::{Device, SimulatedPhone};

    #[test]
    fn frames_are_as_small_as_the_cells_allow() {
        let sizes =
            [333, 202, 90, 0].map(|cell_side| small_size((1080, 2400), Needs { cell_side, ..Needs::default() }));
        assert_eq!(sizes, [(134, 300), (216, 480), (360, 800), (360, 800)]);
        let by_looks = Needs { cell_side: 202, knows_tiles_by_looks: true, ..Needs::default() };
        assert_eq!(small_size((1080, 2400), by_looks), (360, 800));
    }

    #[test]
    fn a_frame_agrees_only_with_a_capture_of_the_same_moment() {
        let [now, before] = ["1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/0 7 8"]
            .map(|board| SimulatedPhone::sliding(board.parse().unwrap()).unwrap().capture().unwrap().0);
        let small = |image: &RgbImage| imageops::resize(image, 180, 360, FilterType::Triangle);
        assert!(agree(&small(&now), &now, 300..820));
        assert!(!agree(&small(&before), &now, 300..820), "frozen");
        assert!(!agree(&small(&imageops::rotate180(&now)), &now, 300..820), "turned");
        assert!(agree(&small(&now), &enlarged(&small(&now), (540, 1080), 300..820).0, 300..820));
    }
}
