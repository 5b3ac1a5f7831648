//! When a look may come from the recorder's frames, and not from `screencap`.
//!
//! A frame is used once, and only soon after a gesture. Silence may be a still screen or a dead stream, so every other
//! look is a `screencap`, and each of those is a test of the stream.

use std::ops::Range;
use std::time::{Duration, Instant};

use image::RgbImage;

use super::benchmark::StreamBenchmark;
use super::link::Link;
use super::recorder::{Recorder, SmallFrame, Source};
use crate::Screenshot;
use crate::device::Needs;
use crate::grid::Area;
use crate::perception::colour::{self, Colour};
use crate::perception::patch::Patch;

/// Frames are shrunk by a whole factor, until a cell is about this small. Smaller frames arrive sooner.
const MIN_CELL: u32 = 40;
/// A tile that is known by its look needs more, or its fine print differs from that on a capture.
const MIN_CELL_BY_LOOKS: u32 = 64;
/// However small the cells, a frame keeps to about this on its shorter side, or the link could not carry it.
const MAX_SIDE: u32 = 360;
/// Frames serve for this long after one gesture. Each further one of a burst adds a silence.
const AFTER_GESTURE: Duration = Duration::from_millis(900);
/// The longest wait for the picture to change.
const MAX_SILENCE: Duration = Duration::from_millis(250);
/// The longest wait for a recorder that is starting.
const FIRST_FRAME: Duration = Duration::from_millis(700);
/// A frame is taken to have been on the screen this long before it arrived.
pub(super) const DELAY: Duration = Duration::from_millis(150);
/// A frame and a capture are compared at this many samples each way.
const SAMPLES: usize = 48;
/// They agree if no more than this share of the samples differ.
const MAX_DIFFERING: f32 = 0.004;
/// Two samples differ if a channel is further apart than this.
const OTHER_COLOUR: f32 = 40.0;
/// Captures in a row that the stream does not agree with, before it is given up. A moving tile explains one or two.
const MAX_DISAGREEMENTS: u32 = 4;
/// In a puzzle, the stream is tried once this many looks have had to wait for `screencap`.
const TRIAL_AFTER: u32 = 8;
/// The same on a phone where it was slower last time.
const RETRIAL_AFTER: u32 = 400;
/// A recorder that had worked is started again this often, since it also ends when the link breaks.
const MAX_RESTARTS: u32 = 3;
/// Repeated frames are filling the link if a capture beside them takes this many times as long as without them.
const FLOODED_SLOWDOWN: u32 = 2;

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

#[derive(Default)]
pub(super) struct Stream {
    pub capture: Capture,
    /// Whether it was quicker on this phone, in this run or an earlier one.
    pub is_quicker: Option<bool>,
    recorder: Option<Recorder>,
    /// The size of the screen and the panel that it was started for.
    screen: ((u32, u32), Option<u64>),
    is_given_up: bool,
    restarts: u32,
    /// Whether a capture has agreed with it, and how many in a row have not.
    is_proven: bool,
    disagreements: u32,
    awaited_captures: u32,
    /// Whether the next capture should wait for the first frame.
    is_wanted_soon: bool,
    /// How long the last capture with no recorder beside it took.
    usual_capture: Option<Duration>,
    /// Only a frame that arrives later than this is new: the start of the last gestures, or the last look.
    used_at: Option<Instant>,
    /// How many gestures went out last, and whether the stream was on then.
    last_burst: usize,
    was_on: bool,
    benchmark: StreamBenchmark,
}

/// A capture that the stream is tested against.
pub(super) struct Captured<'a> {
    pub screenshot: &'a Screenshot,
    /// The board's rows, if the look was at those alone.
    pub rows: Option<Range<u32>>,
    /// Whether no gesture went out meanwhile.
    pub was_awaited: bool,
    pub took: Duration,
}

impl Stream {
    pub fn new(is_quicker: Option<bool>) -> Self {
        Self { is_quicker, ..Self::default() }
    }

    pub fn is_on(&self) -> bool {
        self.is_proven && self.recorder.as_ref().is_some_and(Recorder::is_alive)
    }

    /// The recorder's mapping is fixed at its start, so it has to start again after a turn or a fold.
    pub fn follow_screen(&mut self, size: (u32, u32), display: Option<u64>) {
        if self.screen != (size, display) {
            *self = Self { capture: self.capture, screen: (size, display), ..Self::new(self.is_quicker) };
        }
    }

    /// `has_quick_touches` says that captures are all that would hold a puzzle up.
    pub fn start_if_due(&mut self, link: &Link, needs: Needs, has_quick_touches: bool) {
        if self.recorder.is_none() && self.is_due(needs, has_quick_touches) {
            let (screen, display) = self.screen;
            self.recorder = Recorder::start(link, Source { size: small_size(screen, needs), display }).ok();
            // A puzzle has few still moments, so the stream must not miss the next one to prove itself.
            self.is_wanted_soon = self.capture == Capture::Stream || has_quick_touches && !needs.looks_after_each_move;
        }
    }

    fn is_due(&self, needs: Needs, has_quick_touches: bool) -> bool {
        match self.capture {
            _ if self.is_given_up => false,
            Capture::Screencap => false,
            Capture::Stream => true,
            Capture::Auto if self.is_quicker == Some(false) => self.awaited_captures >= RETRIAL_AFTER,
            // The first frame comes at once, so there would be no later chance to time a wait without the stream.
            Capture::Auto if needs.looks_after_each_move => self.benchmark.has_baseline(),
            Capture::Auto => has_quick_touches || self.awaited_captures >= TRIAL_AFTER,
        }
    }

    /// So many gestures are about to go out. `waited` is how long ago the last ones ended, if that is known.
    pub fn note_gestures(&mut self, count: usize, waited: Option<Duration>) {
        self.used_at = Some(Instant::now());
        if let Some(waited) = waited {
            self.benchmark.add(waited, self.last_burst, self.was_on);
        }
        if self.capture == Capture::Auto
            && self.is_on()
            && let Some(is_quicker) = self.benchmark.is_stream_quicker()
        {
            self.is_quicker = Some(is_quicker);
            if !is_quicker {
                self.give_up();
            }
        }
        (self.last_burst, self.was_on) = (count, self.is_on());
    }

    /// A frame that no look has had, or `None` if a capture must do. The last gesture ended at `sent_at`.
    pub fn next_frame(&mut self, sent_at: Instant) -> Option<SmallFrame> {
        let limit = AFTER_GESTURE + MAX_SILENCE * self.last_burst.saturating_sub(1) as u32;
        let patience = limit.checked_sub(sent_at.elapsed())?.min(MAX_SILENCE);
        let frame = self.recorder.as_ref()?.frame_after(self.used_at?, patience)?;
        self.used_at = Some(frame.arrived_at);
        Some(frame)
    }

    /// A capture that catches a tile in motion agrees with no frame, so one that is to prove the stream waits for rest.
    pub fn await_rest_if_unproven(&self) {
        let Some(recorder) = self.recorder.as_ref().filter(|recorder| !self.is_proven && recorder.frame_count() > 0)
        else {
            return;
        };
        let (began, mut changed_at) = (Instant::now(), Instant::now());
        while began.elapsed() < AFTER_GESTURE
            && let Some(frame) = recorder.frame_after(changed_at, MAX_SILENCE)
        {
            changed_at = frame.arrived_at;
        }
    }

    /// Tests the recorder. Whatever ails it here may be the game's or the cable's doing, so it is not remembered.
    pub fn note_capture(&mut self, Captured { screenshot, rows, was_awaited, took }: Captured<'_>) {
        self.used_at = Some(Instant::now());
        self.awaited_captures += u32::from(was_awaited && rows.is_some());
        let Some(recorder) = &self.recorder else {
            self.usual_capture = Some(took);
            return;
        };
        if !recorder.is_alive() {
            self.is_given_up = recorder.frame_count() == 0 || self.restarts == MAX_RESTARTS;
            self.restarts += 1;
            self.is_proven = false;
            self.recorder = None;
            return;
        }
        let Some(rows) = rows else { return };
        if was_awaited {
            let limit = if std::mem::take(&mut self.is_wanted_soon) { FIRST_FRAME } else { Duration::ZERO };
            let agrees = recorder.newest(limit).is_some_and(|frame| agree(&frame.image, &screenshot.0, rows));
            self.disagreements = if agrees { 0 } else { self.disagreements + 1 };
            self.is_proven = agrees || self.is_proven && self.disagreements < 2;
        }
        let is_slowed = self.usual_capture.is_some_and(|usual| took > FLOODED_SLOWDOWN * usual);
        let is_flooding = self.capture == Capture::Auto && is_slowed && recorder.mostly_repeats();
        if is_flooding || self.disagreements >= MAX_DISAGREEMENTS {
            self.give_up();
        }
    }

    fn give_up(&mut self) {
        self.is_given_up = true;
        self.recorder = None;
    }
}

/// The recorder wants even sides.
pub(super) fn small_size((width, height): (u32, u32), needs: Needs) -> (u32, u32) {
    let min_cell = if needs.knows_tiles_by_looks { MIN_CELL_BY_LOOKS } else { MIN_CELL };
    let factor = (needs.cell_side / min_cell).max(width.min(height) / MAX_SIDE).max(1);
    (((width / factor) & !1).max(2), ((height / factor) & !1).max(2))
}

/// Whether a frame shows the same in these rows as a capture does.
pub(super) fn agree(small: &RgbImage, full: &RgbImage, rows: Range<u32>) -> bool {
    let screen = Area::of_size(full.dimensions());
    let band = Area { top: rows.start as f32, height: rows.len() as f32, ..screen }.intersection(screen);
    let in_small = band.mapped(screen, Area::of_size(small.dimensions()));
    let [a, b] =
        [(small, in_small), (full, band)].map(|(image, area)| Patch::cut(image, area, (SAMPLES, SAMPLES)).pixels);
    // A capture is in Display P3 while the panel is in a wide mode, and the recorder's frames never are.
    are_alike(&a, &b) || are_alike(&a, &b.iter().map(|&sample| srgb_from_p3(sample)).collect::<Vec<_>>())
}

fn are_alike(a: &[Colour], b: &[Colour]) -> bool {
    let differing = a.iter().zip(b).filter(|(a, b)| colour::distance(**a, **b) > OTHER_COLOUR).count();
    differing as f32 <= MAX_DIFFERING * a.len() as f32
        && colour::distance(colour::mean(a), colour::mean(b)) < colour::SAME
}

/// Both spaces have the same transfer curve, which is close to a power of 2.2.
fn srgb_from_p3(colour: Colour) -> Colour {
    const MATRIX: [[f32; 3]; 3] = [[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0983]];
    const GAMMA: f32 = 2.2;
    let [red, green, blue] = colour.map(|level| (level / 255.0).powf(GAMMA));
    MATRIX.map(|[a, b, c]| 255.0 * (a * red + b * green + c * blue).clamp(0.0, 1.0).powf(GAMMA.recip()))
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
    use crate::device::SimulatedPhone;

    #[test]
    fn frames_are_as_small_as_the_cells_allow() {
        let sizes =
            [333, 202, 90, 0].map(|cell_side| small_size((1080, 2400), Needs { cell_side, ..Needs::default() }));
        assert_eq!(sizes, [(134, 300), (216, 480), (360, 800), (360, 800)]);
        let by_looks = Needs { cell_side: 202, knows_tiles_by_looks: true, ..Needs::default() };
        assert_eq!(small_size((1080, 2400), by_looks), (360, 800));
    }

    #[test]
    fn a_capture_in_a_wide_colour_space_agrees() {
        let plain = |colour: [u8; 3]| RgbImage::from_pixel(100, 100, colour.into());
        // Pure sRGB red, as Display P3 writes it.
        assert!(agree(&plain([255, 0, 0]), &plain([234, 51, 35]), 0..100));
        assert!(!agree(&plain([255, 0, 0]), &plain([200, 90, 35]), 0..100));
    }

    #[test]
    fn in_2048_a_wait_is_timed_without_the_recorder_first() {
        let (mut stream, needs) = (Stream::new(None), Needs { looks_after_each_move: true, ..Needs::default() });
        stream.note_gestures(1, None);
        assert!(!stream.is_due(needs, true));
        stream.note_gestures(1, Some(Duration::from_millis(400)));
        assert!(stream.is_due(needs, true));
    }

    #[test]
    fn a_frame_agrees_only_with_a_capture_of_the_same_moment() {
        let [now, before] = ["1 2 3/4 5 6/7 0 8", "1 2 3/4 5 6/0 7 8"]
            .map(|board| SimulatedPhone::sliding(board.parse().unwrap()).unwrap().screenshot().unwrap().0);
        let small = |image: &RgbImage| imageops::resize(image, 180, 360, FilterType::Triangle);
        assert!(agree(&small(&now), &now, 300..820));
        assert!(!agree(&small(&before), &now, 300..820), "frozen");
        assert!(!agree(&small(&imageops::rotate180(&now)), &now, 300..820), "turned");
        assert!(agree(&small(&now), &enlarged(&small(&now), (540, 1080), 300..820).0, 300..820));
    }
}
