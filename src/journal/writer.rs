//! Writes a run as it goes, on a thread of its own so that play does not wait for the disk.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, SyncSender};
use std::thread::JoinHandle;
use std::time::Duration;

use super::disk::{Disk, Limits, Picture};
use super::entry::{Entry, Line, Look, Obstacle, Plan, VERSION};
use super::folder;
use super::terms::Terms;
use crate::agent::{self, Event, MARGIN, Outcome, Problem, Report, Sight};
use crate::device::Gesture;
use crate::games::Move;
use crate::grid::{Area, Lattice};
use crate::vision::{Cause, Detail};

const LIMITS: Limits = Limits { frames: 200 << 20, lines: 250 << 20 };
/// A short queue keeps memory flat when the disk is slow.
const QUEUE: usize = 4;

/// How much of each frame is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frames {
    /// The board's part; and the whole of the last frame, if the board was lost.
    Board,
    Whole,
    None,
}

type Job = (Line, Option<Picture>);

pub(crate) struct Journal {
    pub folder: PathBuf,
    frames: Frames,
    steps: u32,
    /// These go out with the next line.
    plan: Option<Plan>,
    held_back: Option<f64>,
    /// The last look, if it found no board but would help to see why.
    unexplained: Option<(Look, Picture)>,
    /// A look with no board, until the next shows whether its frame may be stored.
    held: Option<Job>,
    was_in_front: bool,
    jobs: SyncSender<Job>,
    thread: JoinHandle<io::Result<()>>,
}

impl Journal {
    pub fn create(asked: Option<&Path>, device: &str, frames: Frames, terms: Terms) -> io::Result<Self> {
        let folder = folder::create(asked)?;
        let mut disk = Disk::new(folder.clone(), LIMITS)?;
        let started = format!("{:.0}", jiff::Timestamp::now());
        let header =
            Entry::Run { version: VERSION, started, device: device.to_owned(), settings: Some(Box::new(terms)) };
        disk.write(header.into(), None)?;
        let (jobs, queue) = mpsc::sync_channel::<Job>(QUEUE);
        let write_all = move || queue.into_iter().try_for_each(|(line, picture)| disk.write(line, picture));
        Ok(Self {
            folder,
            frames,
            steps: 0,
            plan: None,
            held_back: None,
            unexplained: None,
            held: None,
            was_in_front: true,
            jobs,
            thread: std::thread::Builder::new().spawn(write_all)?,
        })
    }

    /// After a failure to write this does nothing: a full disk costs the log and not the game.
    pub fn record(&mut self, event: &Event) {
        let entry = match event {
            Event::Looked(look) => return self.record_look(look),
            Event::Planned { choice, at } => {
                self.plan = Some(Plan { at: seconds(*at), moves: Move::spell(choice.moves()) });
                return;
            }
            Event::HeldBack { at } => {
                self.held_back = Some(seconds(*at));
                return;
            }
            Event::Underway { .. } | Event::Waiting(_) => return,
            Event::Began { game, .. } => Entry::Begin { game: (*game).to_owned() },
            Event::Touched { touches, gestures, at, done_at, has_failed } => Entry::Touch {
                at: seconds(*at),
                touches: touches.clone(),
                gestures: gestures.iter().map(Gesture::to_string).collect(),
                done: seconds(*done_at),
                failed: *has_failed,
            },
            Event::Pressed { button, place, label, at } => {
                Entry::Press { button: *button, at: seconds(*at), place: *place, label: label.clone() }
            }
            Event::Moved { moves, score, spent, .. } => {
                Entry::Move { moves: Move::spell(moves), score: *score, ms: *spent }
            }
            Event::Ended(report) => self.end(report),
        };
        self.release_held(true);
        let line = self.line(entry);
        let _ = self.jobs.send((line, None));
    }

    /// Waits until everything is written. An error means that the log stops short.
    pub fn finish(self) -> io::Result<()> {
        drop(self.jobs);
        self.thread.join().unwrap_or(Err(io::ErrorKind::Other.into()))
    }

    fn line(&mut self, entry: Entry) -> Line {
        Line { entry, plan: self.plan.take(), held_back: self.held_back.take() }
    }

    fn end(&mut self, report: &Report) -> Entry {
        self.release_held(true);
        if let Some((look, picture)) = self.unexplained.take().filter(|_| report.outcome == Outcome::NoBoard) {
            let _ = self.jobs.send((Entry::Look(look).into(), Some(picture)));
        }
        // The log never names another app.
        let error = report.problem.clone().filter(|_| !matches!(report.reason, Some(Problem::OtherApp(_))));
        let Report { outcome, confirmed, moves, .. } = *report;
        Entry::End { outcome, confirmed, moves, seconds: seconds(report.time), error }
    }

    /// The phone names its foreground a moment before or after a frame is taken. So a frame with no board is stored
    /// only if the game was in front on both sides of it.
    fn record_look(&mut self, look: &agent::Look) {
        let is_in_front = look.screenshot.is_some();
        self.release_held(is_in_front);
        let was_in_front = std::mem::replace(&mut self.was_in_front, is_in_front);
        self.steps += 1;
        let entry = entry_for(look, self.steps);
        let whole = look.screenshot.clone().map(|screenshot| {
            let area = Area::of_size(screenshot.size());
            (screenshot, area)
        });
        self.unexplained = whole
            .clone()
            .filter(|_| self.frames == Frames::Board && would_explain(look))
            .map(|whole| (entry.clone(), whole));
        let picture = match self.frames {
            // A stream shows every moment of each animation.
            _ if look.is_streamed && matches!(look.sight, Sight::Hidden(_)) => None,
            Frames::Whole => whole,
            Frames::Board => look.screenshot.clone().zip(look.lattice.map(with_margin)),
            Frames::None => None,
        };
        let line = self.line(Entry::Look(entry));
        if matches!(look.sight, Sight::Hidden(Problem::NoBoard(_))) {
            self.held = Some((line, picture.filter(|_| was_in_front)));
        } else {
            let _ = self.jobs.send((line, picture));
        }
    }

    fn release_held(&mut self, with_frame: bool) {
        if let Some((line, picture)) = self.held.take() {
            let _ = self.jobs.send((line, picture.filter(|_| with_frame)));
        }
    }
}

fn seconds(time: Duration) -> f64 {
    time.as_millis() as f64 / 1e3
}

fn with_margin(lattice: Lattice) -> Area {
    let (across, down) = lattice.pitch();
    lattice.area.grown(MARGIN * across, MARGIN * down)
}

/// Until a board has been seen, any app may be in front. Only a grid that nearly read is a sign of the game.
fn would_explain(look: &agent::Look) -> bool {
    match &look.sight {
        Sight::Board(_) => false,
        Sight::Hidden(Problem::NoBoard(refusal)) if look.lattice.is_none() => {
            matches!(refusal.cause, Cause::UnclearEdges | Cause::UnclearCells | Cause::CutOff)
                && refusal.is_mostly_numbers()
        }
        _ => look.lattice.is_some(),
    }
}

fn entry_for(look: &agent::Look, step: u32) -> Look {
    let (grid, bounds) = look.lattice.map(|lattice| (lattice.grid, lattice.area)).unzip();
    let (at, taken) = (seconds(look.read_at), seconds(look.taken_at));
    let entry = Look {
        step,
        at,
        taken,
        grid,
        bounds,
        streamed: look.is_streamed,
        button: look.button,
        labels: look.labels.clone(),
        ..Look::default()
    };
    match &look.sight {
        Sight::Board(seen) => Look {
            game: Some(seen.game.to_owned()),
            cells: Some(seen.board.clone()),
            doubtful: seen.doubtful.clone(),
            unseen: seen.unseen.clone(),
            condition: seen.condition,
            won: seen.is_won,
            faces: seen.faces,
            blank: seen.blank,
            guess: seen.is_guess,
            ..entry
        },
        Sight::InMotion { unseen } => Look { obstacle: Some(Obstacle::InMotion), unseen: unseen.clone(), ..entry },
        Sight::Hidden(problem) => {
            let doubtful = if let Problem::NoBoard(refusal) = problem { refusal.doubtful.clone() } else { Vec::new() };
            Look { obstacle: Some(obstacle(problem)), doubtful, ..entry }
        }
    }
}

fn obstacle(problem: &Problem) -> Obstacle {
    match problem {
        Problem::Device(_) => Obstacle::DeviceError,
        Problem::Dark => Obstacle::Dark,
        Problem::Locked => Obstacle::Locked,
        Problem::OtherApp(_) | Problem::FrontUnknown => Obstacle::OtherApp,
        Problem::Dimmed => Obstacle::Dimmed,
        Problem::NoBoard(refusal) => match (&refusal.cause, refusal.detail) {
            (Cause::NotNow, Some(Detail::Covered)) => Obstacle::Covered,
            (Cause::NotNow, Some(Detail::Moving)) => Obstacle::Moving,
            (Cause::NotNow, _) => Obstacle::NotNow,
            (Cause::CutOff, _) => Obstacle::CutOff,
            _ => Obstacle::NoBoard,
        },
        _ => Obstacle::NoBoard,
    }
}
