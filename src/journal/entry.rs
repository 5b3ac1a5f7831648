//! The lines of `run.jsonl`. docs/formats.md describes them; fields may be added but never changed.

use std::time::Duration;

use image::RgbImage;
use serde::{Deserialize, Serialize};

use crate::agent::stored::{is_default, optional_seconds, seconds};
use crate::agent::{BoardView, Look, Outcome, Problem, RULES_REVISION, Settings, Spent};
use crate::device::{Capabilities, Device};
use crate::games::{Move, Touch};
use crate::grid::{Area, Lattice, Point};
use crate::perception::Role;

pub(super) const VERSION: u32 = 1;
/// A stored frame must hold this share of the board.
const MIN_STORED_SHARE: f32 = 0.5;

/// An entry, and what the agent did since the one before that has no line of its own.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Line {
    #[serde(flatten)]
    pub entry: Entry,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan: Option<Plan>,
    /// When a gesture was held back, since its frame had grown old.
    #[serde(default, skip_serializing_if = "is_default", with = "optional_seconds")]
    pub held_back: Option<Duration>,
    /// Whether lines before this one were left out, since the log had reached its size limit.
    #[serde(default, skip_serializing_if = "is_default")]
    pub follows_gap: bool,
}

impl From<Entry> for Line {
    fn from(entry: Entry) -> Self {
        Self { entry, plan: None, held_back: None, follows_gap: false }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    #[serde(with = "seconds")]
    pub at: Duration,
    pub moves: String,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Entry {
    Run {
        version: u32,
        started: String,
        device: String,
        /// The [`RunSettings`]. They are parsed only for a run that was played by today's rules.
        #[serde(default, skip_serializing_if = "is_default")]
        settings: serde_json::Value,
    },
    Look(Box<LoggedLook>),
    /// A game begins, on the board of the last look.
    Begin {
        game: String,
    },
    Touch {
        #[serde(with = "seconds")]
        at: Duration,
        touches: Vec<Touch>,
        gestures: Vec<String>,
        #[serde(default, with = "seconds")]
        done: Duration,
        #[serde(default, skip_serializing_if = "is_default")]
        failed: bool,
    },
    Press {
        button: Role,
        #[serde(default, with = "seconds")]
        at: Duration,
        #[serde(default, skip_serializing_if = "is_default")]
        place: Option<Point>,
        #[serde(default, skip_serializing_if = "is_default")]
        label: Option<String>,
        #[serde(default, skip_serializing_if = "is_default")]
        failed: bool,
    },
    /// The board of the last look was taken as the truth.
    Move {
        moves: String,
        /// The moves of the game so far, with those that were counted but not seen.
        #[serde(default)]
        total: Option<u64>,
        score: Option<u64>,
        ms: Spent,
    },
    End {
        outcome: Outcome,
        confirmed: bool,
        /// Whether the game answered the ending.
        #[serde(default, skip_serializing_if = "is_default")]
        acknowledged: bool,
        moves: u64,
        #[serde(with = "seconds")]
        seconds: Duration,
        #[serde(default, skip_serializing_if = "is_default")]
        error: Option<String>,
        /// The same in Chinese.
        #[serde(default, skip_serializing_if = "is_default")]
        error_zh: Option<String>,
    },
}

impl Entry {
    /// Whether this is the header of a run in which a person made the moves.
    pub fn is_played_by_hand(&self) -> bool {
        matches!(self, Self::Run { settings, .. } if settings["is_played_by_hand"] == true)
    }
}

/// All that the rules of play need besides what the device answered.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct RunSettings {
    pub(super) rules: u32,
    pub(super) seed: u64,
    #[serde(flatten)]
    pub(super) capabilities: Capabilities,
    #[serde(flatten)]
    pub(super) settings: Settings,
}

impl RunSettings {
    pub fn new(settings: &Settings, device: &dyn Device, seed: u64) -> Self {
        Self { rules: RULES_REVISION, seed, capabilities: device.capabilities(), settings: settings.clone() }
    }
}

/// The agent's look, and its stored frame.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct LoggedLook {
    #[serde(default)]
    pub step: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub frame: Option<u32>,
    /// Where the frame's top left corner was on the screen.
    #[serde(default, skip_serializing_if = "is_default")]
    pub origin: Option<Point>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub checksum: Option<u32>,
    #[serde(flatten)]
    pub look: Look,
}

impl LoggedLook {
    pub fn new(step: u32, look: &Look) -> Self {
        Self { step, frame: None, origin: None, checksum: None, look: Look { screenshot: None, ..look.clone() } }
    }

    /// Where the cells are in the stored frame. `None` if unknown, or not on that frame.
    pub fn lattice_in(&self, frame: (u32, u32)) -> Option<Lattice> {
        let Lattice { grid, area } = self.look.lattice?;
        let origin = self.origin.unwrap_or(Point { x: 0, y: 0 });
        let area = area.shifted(-(origin.x as f32), -(origin.y as f32));
        let is_on_frame = area.shorter_side() >= 1.0 && area.share_within(Area::of_size(frame)) > MIN_STORED_SHARE;
        is_on_frame.then_some(Lattice { grid, area })
    }

    /// The cells that were least clear.
    pub fn doubtful(&self) -> &[usize] {
        match &self.look.sight {
            BoardView::Board(seen) => &seen.doubtful,
            BoardView::Hidden(Problem::NoBoard(refusal)) => &refusal.doubtful,
            _ => &[],
        }
    }
}

/// The CRC-32 of a frame's pixels.
pub(super) fn checksum(image: &RgbImage) -> u32 {
    let mut crc = flate2::Crc::new();
    crc.update(image.as_raw());
    crc.sum()
}

/// Counts a run's moves as `play` did.
#[derive(Clone, Copy, Default)]
pub(super) struct MoveCount {
    in_ended_games: u64,
    in_this_game: u64,
}

impl MoveCount {
    pub fn add(&mut self, entry: &Entry) {
        match entry {
            Entry::Move { total: Some(total), .. } => self.in_this_game = *total,
            Entry::Move { moves, .. } => {
                self.in_this_game = self.in_this_game.saturating_add(Move::parse(moves).len() as u64);
            }
            // The last moves of a game may have been hidden by its dialog, and have no line.
            Entry::End { moves, .. } => {
                self.in_ended_games = self.in_ended_games.saturating_add(*moves);
                self.in_this_game = 0;
            }
            _ => {}
        }
    }

    pub fn total(self) -> u64 {
        self.in_ended_games.saturating_add(self.in_this_game)
    }
}
