//! How a game ended.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::problem::Problem;
use crate::games::{Controls, GameName, TileStyle};
use crate::grid::Board;
use crate::vision::TileTemplates;

/// Why play stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Outcome {
    /// The sliding puzzle reached its goal.
    Solved,
    /// No 2048 move is left.
    GameOver,
    /// The tile asked for is on the board.
    Reached,
    /// The moves allowed were made.
    MaxMoves,
    /// The time allowed has passed.
    TimeUp,
    /// The board was read and a plan made, and nothing was touched.
    DryRun,
    /// The moves that should have ended the game were sent, and the screen never bore that out.
    Unconfirmed,
    /// The board was finished, or had no move, before anything was played.
    NotStarted,
    /// No board came into view, or it went and did not come back.
    NoBoard,
    /// The puzzle cannot reach its goal, or the solver found no way.
    Unsolvable,
    /// The game keeps ignoring or contradicting moves, or waits on a dialog.
    Stuck,
    /// The phone or browser failed.
    DeviceError,
    /// A stop was asked for.
    Interrupted,
}

impl Outcome {
    /// Whether the game came to the end that was asked for, so that another may follow.
    pub(crate) fn is_finished(self) -> bool {
        matches!(self, Self::Solved | Self::GameOver | Self::Reached | Self::MaxMoves)
    }
}

/// One game, as it was seen.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Why play stopped.
    pub outcome: Outcome,
    /// Whether the screen showed this ending, by `board` itself or by the game's own answer. A win always has that.
    pub confirmed: bool,
    /// Whether the game answered the ending, with a dialog, a message or its next level.
    pub is_acknowledged: bool,
    /// The game's name, or `None` if no board was ever seen.
    pub game: Option<GameName>,
    /// What its tiles show.
    pub faces: TileStyle,
    /// For 2048 and its relatives, the name of the rule.
    pub rule: Option<String>,
    /// The last board seen.
    pub board: Option<Board>,
    /// The moves that were seen to happen, and a last one that the game answered.
    pub moves: u64,
    /// Whether `moves` and `score` are estimates, as they may be with several swipes to a look.
    pub is_estimated: bool,
    /// The gestures sent to the board.
    pub gestures: u64,
    /// How long it took.
    pub time: Duration,
    /// For 2048, the points that those moves scored.
    pub score: Option<u64>,
    /// For 2048 read from a web page, the score that the page shows.
    pub page_score: Option<u64>,
    /// For a sliding puzzle, its controls, once they are known.
    pub controls: Option<Controls>,
    /// What went wrong and what to do about it, in English.
    pub problem: Option<String>,
    /// The same as a value.
    pub reason: Option<Problem>,
    /// The labels that were last on view, and that the user might want to have pressed.
    pub(crate) labels: Vec<String>,
    /// The faces whose meaning became certain, each with that meaning.
    pub(crate) names: Vec<(u32, u32)>,
    /// All that is known of the faces, if it is worth keeping.
    pub(crate) templates: Option<TileTemplates>,
}

impl Report {
    /// For a game in which no board was seen.
    pub(super) fn new(outcome: Outcome) -> Self {
        Self {
            outcome,
            confirmed: false,
            is_acknowledged: false,
            game: None,
            faces: TileStyle::default(),
            rule: None,
            board: None,
            moves: 0,
            is_estimated: false,
            gestures: 0,
            time: Duration::ZERO,
            score: None,
            page_score: None,
            controls: None,
            problem: None,
            reason: None,
            labels: Vec::new(),
            names: Vec::new(),
            templates: None,
        }
    }
}
