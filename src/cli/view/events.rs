//! `--events`: a line of JSON for each thing that happens in play.

use std::time::Duration;

use serde::Serialize;

use crate::agent::{BoardView, Event};
use crate::cli::cause::Cause;
use crate::cli::output::rounded;
use crate::games::Move;
use crate::grid::{Board, Point};
use crate::perception::Role;

#[derive(Serialize)]
pub(crate) struct EventLine<'a> {
    #[serde(flatten)]
    details: Details<'a>,
    /// Since the run began.
    seconds: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    serial: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "snake_case")]
enum Details<'a> {
    Look { cells: Option<&'a Board>, cause: Option<Cause> },
    Begin { game: &'a str, cells: &'a Board },
    Plan { moves: String, optimal: bool },
    Touch { gestures: Vec<String>, failed: bool },
    Press { role: Role, label: Option<&'a str>, place: Option<Point> },
    Move { moves: String, total: u64, score: Option<u64>, cells: &'a Board },
    Wait { cause: Cause, reason: String },
    Pause,
    Resume,
}

impl<'a> EventLine<'a> {
    /// `None` for an event that scripts are not told of. A game's end has its line of results.
    pub fn of(event: &'a Event, elapsed: Duration, serial: Option<&'a str>) -> Option<Self> {
        let details = match event {
            Event::Looked(look) => {
                let cause = match &look.sight {
                    BoardView::Board(_) => None,
                    BoardView::InMotion { .. } => Some(Cause::Moving),
                    BoardView::Hidden(problem) => Some(problem.into()),
                };
                Details::Look { cells: look.board(), cause }
            }
            Event::Began { game, board, .. } => Details::Begin { game, cells: board },
            Event::Planned { plan, .. } => Details::Plan { moves: Move::spell(plan.moves()), optimal: plan.is_optimal },
            Event::Touched { gestures, has_failed, .. } => {
                Details::Touch { gestures: gestures.iter().map(ToString::to_string).collect(), failed: *has_failed }
            }
            Event::Pressed { role, place, label, .. } => {
                Details::Press { role: *role, label: label.as_deref(), place: *place }
            }
            Event::Moved { board, moves, total, score, .. } => {
                Details::Move { moves: Move::spell(moves), total: *total, score: *score, cells: board }
            }
            Event::Waiting(problem) => Details::Wait { cause: problem.into(), reason: problem.to_string() },
            Event::Paused => Details::Pause,
            Event::Resumed => Details::Resume,
            _ => return None,
        };
        Some(Self { details, seconds: rounded(elapsed.as_secs_f64(), 3), serial })
    }
}
