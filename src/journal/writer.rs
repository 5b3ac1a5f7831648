//! Writes a run as it goes, on a thread of its own so that play does not wait for the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;
use std::time::Duration;

use super::disk::{Disk, Limits, Picture};
use super::entry::{Entry, Line, LoggedLook, Plan, RunSettings, VERSION};
use super::folder;
use super::idle::IdleLooks;
use crate::agent::{BoardView, Event, Look, MARGIN, Problem, Report};
use crate::device::Gesture;
use crate::games::Move;
use crate::grid::{Area, Lattice};

/// The size of one run.
const LIMITS: Limits = Limits { frames: 200 << 20, lines: 250 << 20 };
/// A short queue keeps memory flat when the disk is slow.
const QUEUE: usize = 4;

/// How much of each frame is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub(crate) enum Frames {
    #[default]
    Board,
    Whole,
    None,
}

type Job = (Line, Option<Picture>);

pub(crate) struct Journal {
    pub folder: PathBuf,
    frames: Frames,
    /// A report can be made in either language, so a failure is logged in both.
    in_chinese: fn(&Problem) -> String,
    steps: u32,
    /// It goes out with the next line.
    plan: Option<Plan>,
    /// It goes out with the next line.
    held_back: Option<Duration>,
    /// A look with no board, until the next event shows whether its frame may be stored.
    pending: Option<Job>,
    /// Until a board has been seen, nothing tells the game's app from any other.
    has_seen_board: bool,
    was_in_front: bool,
    /// `None` unless a person makes the moves.
    idle_looks: Option<IdleLooks>,
    jobs: SyncSender<Job>,
    thread: JoinHandle<io::Result<()>>,
}

impl Journal {
    pub fn create(
        asked: Option<&Path>,
        device: &str,
        frames: Frames,
        settings: &RunSettings,
        in_chinese: fn(&Problem) -> String,
    ) -> io::Result<Self> {
        let folder = folder::create(asked)?;
        let mut disk = Disk::new(folder.clone(), LIMITS)?;
        let header = Entry::Run {
            version: VERSION,
            started: format!("{:.0}", jiff::Timestamp::now()),
            device: device.to_owned(),
            settings: serde_json::to_value(settings)?,
        };
        disk.write(header.into(), None)?;
        let (jobs, queue) = mpsc::sync_channel::<Job>(QUEUE);
        let write_all = move || queue.into_iter().try_for_each(|(line, picture)| disk.write(line, picture));
        Ok(Self {
            folder,
            frames,
            in_chinese,
            steps: 0,
            plan: None,
            held_back: None,
            pending: None,
            has_seen_board: false,
            was_in_front: true,
            idle_looks: settings.settings.is_played_by_hand.then(IdleLooks::default),
            jobs,
            thread: std::thread::Builder::new().spawn(write_all)?,
        })
    }

    /// After a failure to write this does nothing: a full disk costs the log and not the game.
    pub fn record(&mut self, event: &Event) {
        if self.idle_looks.as_mut().is_some_and(|idle_looks| idle_looks.is_idle(event)) {
            return;
        }
        let entry = match event {
            Event::Looked(look) => return self.record_look(look),
            Event::Planned { plan, at } => {
                self.plan = Some(Plan { at: *at, moves: Move::spell(plan.moves()) });
                return;
            }
            Event::HeldBack { at } => {
                self.held_back = Some(*at);
                return;
            }
            Event::Paused | Event::Resumed | Event::Underway { .. } | Event::Waiting(_) => return,
            Event::Began { game, .. } => Entry::Begin { game: (*game).to_owned() },
            Event::Touched { touches, gestures, at, done_at, has_failed } => Entry::Touch {
                at: *at,
                touches: touches.clone(),
                gestures: gestures.iter().map(Gesture::to_string).collect(),
                done: *done_at,
                failed: *has_failed,
            },
            Event::Pressed { role: button, place, label, at, has_failed } => {
                Entry::Press { button: *button, at: *at, place: *place, label: label.clone(), failed: *has_failed }
            }
            Event::Moved { moves, total, score, spent, .. } => {
                Entry::Move { moves: Move::spell(moves), total: Some(*total), score: *score, ms: *spent }
            }
            Event::Ended(report) => self.end(report),
        };
        // If no board was ever found, whole frames were asked for to see why, and the last of them shows that.
        self.release_pending(self.has_seen_board || matches!(entry, Entry::End { .. }));
        let line = self.line(entry);
        let _ = self.jobs.send((line, None));
    }

    /// Waits until everything is written. An error means that the log stops short.
    pub fn finish(self) -> io::Result<()> {
        drop(self.jobs);
        self.thread.join().unwrap_or(Err(io::ErrorKind::Other.into()))
    }

    fn end(&self, report: &Report) -> Entry {
        let reason = match &report.reason {
            // The log never names another app.
            Some(Problem::OtherApp(_)) => None,
            reason => reason.as_ref(),
        };
        let error = reason.map(Problem::to_string);
        let error_zh = reason.map(self.in_chinese).filter(|chinese| Some(chinese) != error.as_ref());
        let Report { outcome, confirmed, moves, time, .. } = *report;
        Entry::End { outcome, confirmed, acknowledged: report.is_acknowledged, moves, seconds: time, error, error_zh }
    }

    fn line(&mut self, entry: Entry) -> Line {
        Line { plan: self.plan.take(), held_back: self.held_back.take(), ..entry.into() }
    }

    /// The phone names its foreground a moment before or after a frame is taken. So a frame with no board is stored
    /// only if the game was in front on both sides of it.
    fn record_look(&mut self, look: &Look) {
        let is_in_front = look.screenshot.is_some();
        self.release_pending(is_in_front && self.has_seen_board);
        let was_in_front = std::mem::replace(&mut self.was_in_front, is_in_front);
        self.has_seen_board |= look.seen().is_some();
        self.steps += 1;
        let line = self.line(Entry::Look(Box::new(LoggedLook::new(self.steps, look))));
        if matches!(look.sight, BoardView::Hidden(Problem::NoBoard(_))) {
            self.pending = Some((line, if was_in_front { self.picture(look) } else { None }));
        } else {
            let _ = self.jobs.send((line, self.picture(look)));
        }
    }

    fn picture(&self, look: &Look) -> Option<Picture> {
        let screenshot = look.screenshot.clone()?;
        let part = match self.frames {
            // A stream shows every moment of each animation.
            _ if look.is_streamed && matches!(look.sight, BoardView::Hidden(_)) => return None,
            Frames::None => return None,
            Frames::Whole => Area::of_size(screenshot.size()),
            Frames::Board => with_margin(look.lattice?),
        };
        Some((screenshot, part))
    }

    fn release_pending(&mut self, with_frame: bool) {
        if let Some((line, picture)) = self.pending.take() {
            let _ = self.jobs.send((line, if with_frame { picture } else { None }));
        }
    }
}

fn with_margin(lattice: Lattice) -> Area {
    let (across, down) = lattice.pitch();
    lattice.area.grown(MARGIN * across, MARGIN * down)
}
