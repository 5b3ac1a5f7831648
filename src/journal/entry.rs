//! The lines of `run.jsonl`. docs/formats.md describes them; fields may be added but never changed.

use serde::{Deserialize, Serialize};

use crate::agent::Outcome;
use crate::agent::event::Spent;
use crate::device::Button;
use crate::games::Touch;
use crate::grid::{Area, Board, GameKind, Grid, Lattice, Point};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum Entry {
    Run {
        version: u32,
        started: String,
        device: String,
    },
    Look(Look),
    /// A game begins, on the board of the last look.
    Begin {
        game: GameKind,
    },
    Touch {
        at: f64,
        touches: Vec<Touch>,
        gestures: Vec<String>,
    },
    Press {
        button: Button,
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
    },
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Look {
    pub step: u32,
    pub at: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<u32>,
    /// Where the frame's top left corner was on the screen.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub origin: Option<Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub grid: Option<Grid>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Area>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub game: Option<GameKind>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cells: Option<Board>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub doubtful: Vec<usize>,
    /// Why there are no cells.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub obstacle: Option<String>,
}

impl Look {
    /// Where the cells are in the stored frame. `None` if unknown, or not on that frame.
    pub fn lattice_in(&self, frame: (u32, u32)) -> Option<Lattice> {
        let origin = self.origin.unwrap_or(Point { x: 0, y: 0 });
        let area = self.bounds?.shifted(-(origin.x as f32), -(origin.y as f32));
        let is_on_frame =
            area.shorter_side() >= 1.0 && area.intersection(Area::of_size(frame)).size() > 0.5 * area.size();
        Some(Lattice { grid: self.grid?, area }).filter(|_| is_on_frame)
    }
}

impl Entry {
    pub fn as_look(&self) -> Option<&Look> {
        if let Self::Look(look) = self { Some(look) } else { None }
    }
}
