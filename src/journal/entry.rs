//! The lines of `run.jsonl`. docs/formats.md describes them; fields may be added but never changed.

use serde::{Deserialize, Serialize};

use super::terms::Terms;
use crate::agent::{Outcome, Spent};
use crate::device::Button;
use crate::games::{Faces, Touch};
use crate::grid::{Area, Board, Grid, Lattice, Point};
use crate::perception::{ButtonSight, Condition, LabelledButton};

pub(super) const VERSION: u32 = 1;

/// An entry, and what the agent did since the one before that has no line of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Line {
    #[serde(flatten)]
    pub entry: Entry,
    #[serde(default, skip_serializing_if = "is_default")]
    pub plan: Option<Plan>,
    /// When a gesture was held back, since its frame had grown old.
    #[serde(default, skip_serializing_if = "is_default")]
    pub held_back: Option<f64>,
}

impl From<Entry> for Line {
    fn from(entry: Entry) -> Self {
        Self { entry, plan: None, held_back: None }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Plan {
    pub at: f64,
    pub moves: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(super) enum Entry {
    Run {
        version: u32,
        started: String,
        device: String,
        #[serde(default, skip_serializing_if = "is_default")]
        settings: Option<Box<Terms>>,
    },
    Look(Look),
    /// A game begins, on the board of the last look.
    Begin {
        game: String,
    },
    Touch {
        at: f64,
        touches: Vec<Touch>,
        gestures: Vec<String>,
        #[serde(default)]
        done: f64,
        #[serde(default, skip_serializing_if = "is_default")]
        failed: bool,
    },
    Press {
        button: Button,
        #[serde(default)]
        at: f64,
        #[serde(default, skip_serializing_if = "is_default")]
        place: Option<Point>,
        #[serde(default, skip_serializing_if = "is_default")]
        label: Option<String>,
    },
    /// The board of the last look was taken as the truth.
    Move {
        moves: String,
        score: Option<u64>,
        ms: Spent,
    },
    End {
        outcome: Outcome,
        confirmed: bool,
        moves: u64,
        seconds: f64,
        #[serde(default, skip_serializing_if = "is_default")]
        error: Option<String>,
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Look {
    pub step: u32,
    /// When the frame had been read, and when its capture began.
    pub at: f64,
    pub taken: f64,
    #[serde(skip_serializing_if = "is_default")]
    pub frame: Option<u32>,
    /// Where the frame's top left corner was on the screen.
    #[serde(skip_serializing_if = "is_default")]
    pub origin: Option<Point>,
    #[serde(skip_serializing_if = "is_default")]
    pub grid: Option<Grid>,
    #[serde(skip_serializing_if = "is_default")]
    pub bounds: Option<Area>,
    #[serde(skip_serializing_if = "is_default")]
    pub game: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub cells: Option<Board>,
    #[serde(skip_serializing_if = "is_default")]
    pub doubtful: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub unseen: Vec<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub condition: Condition,
    #[serde(skip_serializing_if = "is_default")]
    pub faces: Faces,
    #[serde(skip_serializing_if = "is_default")]
    pub blank: Option<usize>,
    #[serde(skip_serializing_if = "is_default")]
    pub guess: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub won: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub streamed: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub button: ButtonSight,
    #[serde(skip_serializing_if = "is_default")]
    pub labels: Vec<LabelledButton>,
    /// Why there are no cells.
    #[serde(skip_serializing_if = "is_default")]
    pub obstacle: Option<Obstacle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Obstacle {
    DeviceError,
    Dark,
    Locked,
    OtherApp,
    /// Tiles are on their way as planned.
    InMotion,
    Covered,
    Moving,
    /// Covered or moving.
    NotNow,
    Dimmed,
    CutOff,
    #[serde(other)]
    NoBoard,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Look {
    /// A stored frame must hold this share of the board.
    const LEAST_STORED: f32 = 0.5;

    /// Where the cells were on the screen.
    pub fn lattice(&self) -> Option<Lattice> {
        Some(Lattice { grid: self.grid?, area: self.bounds? })
    }

    /// Where the cells are in the stored frame. `None` if unknown, or not on that frame.
    pub fn lattice_in(&self, frame: (u32, u32)) -> Option<Lattice> {
        let origin = self.origin.unwrap_or(Point { x: 0, y: 0 });
        let area = self.bounds?.shifted(-(origin.x as f32), -(origin.y as f32));
        let is_on_frame = area.shorter_side() >= 1.0 && area.share_within(Area::of_size(frame)) > Self::LEAST_STORED;
        Some(Lattice { grid: self.grid?, area }).filter(|_| is_on_frame)
    }
}
