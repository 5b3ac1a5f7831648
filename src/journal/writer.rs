//! Writes a run as it goes, on a thread of its own so that play does not wait for the disk.

use std::fs::{self, File};
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;
use std::time::Instant;

use image::imageops;

use super::{Entry, FILE_NAME, Look, VERSION, folder, frame_path};
use crate::agent::Outcome;
use crate::agent::event::Event;
use crate::agent::eyes::{self, MARGIN, Obstacle};
use crate::device::Gesture;
use crate::grid::{Area, Direction, Point};
use crate::screenshot::{self, Screenshot};
use crate::vision::Cause;

/// Past the first, frames are no longer stored. Past the second, neither is anything but how games ended.
const MOST_BYTES: (u64, u64) = (200 << 20, 250 << 20);

/// How much of each frame is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frames {
    /// The board's part; and the whole of the last frame, if the board was lost.
    Board,
    Whole,
    None,
}

/// An entry, and for a look its screenshot with the part to keep.
type Job = (Entry, Option<(Arc<Screenshot>, Area)>);

pub(crate) struct Journal {
    pub folder: PathBuf,
    frames: Frames,
    began: Instant,
    steps: u32,
    /// The last look, if it found no board but would help to see why.
    unexplained: Option<(Look, Arc<Screenshot>)>,
    held: Option<Job>,
    was_present: bool,
    jobs: SyncSender<Job>,
    thread: JoinHandle<io::Result<()>>,
}

impl Journal {
    pub fn create(asked: Option<&Path>, device: &str, frames: Frames) -> io::Result<Self> {
        let folder = folder::create(asked)?;
        let mut disk = Disk::new(folder.clone(), MOST_BYTES)?;
        let started = format!("{:.0}", jiff::Timestamp::now());
        disk.write((Entry::Run { version: VERSION, started, device: device.to_owned() }, None))?;
        // A short queue keeps memory flat when the disk is slow.
        let (jobs, queue) = mpsc::sync_channel(4);
        let thread =
            std::thread::Builder::new().spawn(move || queue.into_iter().try_for_each(|job| disk.write(job)))?;
        Ok(Self {
            folder,
            frames,
            began: Instant::now(),
            steps: 0,
            unexplained: None,
            held: None,
            was_present: true,
            jobs,
            thread,
        })
    }

    /// After a failure to write this does nothing: a full disk costs the log and not the game.
    pub fn record(&mut self, event: &Event<'_>) {
        let at = self.began.elapsed().as_millis() as f64 / 1e3;
        if !matches!(event, Event::Looked(_) | Event::Waiting(_)) {
            self.release_held(true);
        }
        let job = match *event {
            Event::Looked(look) => return self.record_look(look, at),
            Event::Began { game, .. } => (Entry::Begin { game }, None),
            Event::Touching { touches, gestures } => (
                Entry::Touch { at, touches: touches.to_vec(), gestures: gestures.iter().map(describe).collect() },
                None,
            ),
            Event::Pressing(button) => (Entry::Press { button }, None),
            Event::Moved { moves, score, spent, .. } => {
                (Entry::Move { moves: Direction::spell(moves), score, ms: spent }, None)
            }
            Event::Ended(report) => {
                if let Some((look, screenshot)) = self.unexplained.take().filter(|_| report.outcome == Outcome::NoBoard)
                {
                    let whole = Area::of_size(screenshot.size());
                    let _ = self.jobs.send((Entry::Look(look), Some((screenshot, whole))));
                }
                let seconds = report.time.as_millis() as f64 / 1e3;
                (
                    Entry::End { outcome: report.outcome, confirmed: report.confirmed, moves: report.moves, seconds },
                    None,
                )
            }
            Event::Planned { .. } | Event::Underway { .. } | Event::Waiting(_) => return,
        };
        let _ = self.jobs.send(job);
    }

    /// The phone names its foreground a moment before or after a frame is taken. So a frame with no board is stored
    /// only if the game was in front on both sides of it.
    fn record_look(&mut self, look: &eyes::Look, at: f64) {
        let is_present = look.screenshot.is_some();
        self.release_held(is_present);
        let (entry, frame) = self.look(look, at);
        let was_present = std::mem::replace(&mut self.was_present, is_present);
        if matches!(look.seen, Err(Obstacle::NoBoard(_))) {
            self.held = Some((entry, frame.filter(|_| was_present)));
        } else {
            let _ = self.jobs.send((entry, frame));
        }
    }

    fn release_held(&mut self, with_frame: bool) {
        if let Some((entry, frame)) = self.held.take() {
            let _ = self.jobs.send((entry, frame.filter(|_| with_frame)));
        }
    }

    fn look(&mut self, look: &eyes::Look, at: f64) -> Job {
        self.steps += 1;
        let (grid, bounds) = look.lattice.map(|lattice| (lattice.grid, lattice.area)).unzip();
        let mut entry = Look { step: self.steps, at, grid, bounds, ..Look::default() };
        // Until a board has been seen, any app may be in front. Only a grid that nearly read is a sign of the game.
        let mut is_the_game = look.lattice.is_some();
        match &look.seen {
            Ok(seen) => {
                (entry.game, entry.cells, entry.doubtful) =
                    (Some(seen.game), Some(seen.board.clone()), seen.doubtful.clone())
            }
            Err(obstacle) => {
                entry.obstacle = Some(code(obstacle).to_owned());
                if let Obstacle::NoBoard(refusal) = obstacle {
                    entry.doubtful.clone_from(&refusal.doubtful);
                    is_the_game |= matches!(refusal.cause, Cause::UnclearEdges | Cause::UnclearCells)
                        && refusal.is_mostly_numbers();
                }
            }
        }
        let screenshot = look.screenshot.clone().filter(|_| self.frames != Frames::None);
        let explains = is_the_game && look.seen.is_err() && self.frames == Frames::Board;
        self.unexplained = screenshot.clone().filter(|_| explains).map(|screenshot| (entry.clone(), screenshot));
        let part = match (self.frames, look.lattice) {
            (Frames::Whole, _) => screenshot.as_ref().map(|screenshot| Area::of_size(screenshot.size())),
            (_, lattice) => {
                lattice.map(|lattice| lattice.area.grown(MARGIN * lattice.pitch().0, MARGIN * lattice.pitch().1))
            }
        };
        (Entry::Look(entry), screenshot.zip(part))
    }

    /// Waits until everything is written. An error means that the log stops short.
    pub fn finish(self) -> io::Result<()> {
        drop(self.jobs);
        self.thread.join().unwrap_or(Err(io::ErrorKind::Other.into()))
    }
}

fn code(obstacle: &Obstacle) -> &'static str {
    match obstacle {
        Obstacle::Device(_) => "device_error",
        Obstacle::Dark => "dark",
        Obstacle::Locked => "locked",
        Obstacle::OtherApp(_) => "other_app",
        Obstacle::InMotion => "in_motion",
        Obstacle::NoBoard(refusal) if refusal.cause == Cause::NotNow => "covered",
        Obstacle::NoBoard(_) => "no_board",
    }
}

fn describe(gesture: &Gesture) -> String {
    match gesture {
        Gesture::Tap(point) => format!("tap {point}"),
        Gesture::Swipe { from, to, duration } => format!("swipe {from} {to} {}", duration.as_millis()),
        Gesture::Key(direction) => format!("key {direction}"),
    }
}

struct Disk {
    folder: PathBuf,
    lines: File,
    bytes: u64,
    most_bytes: (u64, u64),
    frames: u32,
    last_frame: Option<u64>,
}

impl Disk {
    fn new(folder: PathBuf, most_bytes: (u64, u64)) -> io::Result<Self> {
        Ok(Self {
            lines: File::create_new(folder.join(FILE_NAME))?,
            folder,
            bytes: 0,
            most_bytes,
            frames: 0,
            last_frame: None,
        })
    }

    /// The frame goes first, so that no line ever names one that is not there.
    fn write(&mut self, (mut entry, frame): Job) -> io::Result<()> {
        if self.bytes > self.most_bytes.1 && !matches!(entry, Entry::End { .. }) {
            return Ok(());
        }
        if let (Entry::Look(look), Some((screenshot, part))) =
            (&mut entry, frame.filter(|_| self.bytes <= self.most_bytes.0))
        {
            let part = part.intersection(Area::of_size(screenshot.size())).rounded();
            let [left, top, right, bottom] = <[i32; 4]>::from(part).map(|edge| edge as u32);
            let image = imageops::crop_imm(&screenshot.0, left, top, right - left, bottom - top).to_image();
            let fingerprint = Some(rustc_hash::FxBuildHasher.hash_one((image.dimensions(), image.as_raw())));
            if std::mem::replace(&mut self.last_frame, fingerprint) != fingerprint {
                let png = screenshot::to_png(&image)?;
                (self.frames, self.bytes) = (self.frames + 1, self.bytes + png.len() as u64);
                fs::write(frame_path(&self.folder, self.frames), png)?;
            }
            (look.frame, look.origin) = (Some(self.frames), Some(Point { x: part.left, y: part.top }));
        }
        let line = serde_json::to_string(&entry)? + "\n";
        self.bytes += line.len() as u64;
        self.lines.write_all(line.as_bytes())
    }
}

#[cfg(test)]
mod tests {
    use super::super::Log;
    use super::*;

    #[test]
    fn a_long_run_drops_frames_and_then_steps_but_keeps_its_end() {
        let folder = tempfile::tempdir().unwrap();
        let mut disk = Disk::new(folder.path().to_owned(), (2_000, 4_000)).unwrap();
        disk.write((Entry::Run { version: VERSION, started: String::new(), device: String::new() }, None)).unwrap();
        for step in 0..=255 {
            let screenshot = Arc::new(Screenshot::from_rgb(4, 4, vec![step; 48]).unwrap());
            disk.write((Entry::Look(Look::default()), Some((screenshot, Area::of_size((4, 4)))))).unwrap();
        }
        disk.write((Entry::End { outcome: Outcome::Solved, confirmed: true, moves: 1, seconds: 1.0 }, None)).unwrap();
        let size: u64 = folder::entries(folder.path()).unwrap().iter().map(|path| path.metadata().unwrap().len()).sum();
        let entries = Log::open(folder.path()).unwrap().entries;
        assert!(size < 4_200 && entries.len() > 2 * disk.frames as usize && disk.frames > 1, "{size}");
        assert!(matches!(entries.last(), Some(Entry::End { .. })));
    }
}
