//! How to play.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::stored;
use crate::Screenshot;
use crate::games::sliding::{self, Goal, Metric};
use crate::games::twenty48::{self, Rule};
use crate::games::{Controls, Setup};
use crate::grid::Board;
use crate::perception::Role;
pub use crate::profile::NamedButton;
use crate::vision::{Hints, TileTemplates};

/// How to play. Start from the default and change what you need.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// What is known about the board.
    #[serde(skip)]
    pub hints: Hints,
    /// The sliding puzzle's goal. With `None` the classic one is assumed, and the game is watched for its answer.
    pub goal: Option<Goal>,
    /// What to minimise. Only for lines is a far tile tapped, to learn whether a whole line slides.
    #[serde(rename = "by_lines", with = "stored::by_lines")]
    pub metric: Metric,
    /// How the sliding puzzle is played. With `None`, that is learned from the first moves.
    pub controls: Option<Controls>,
    /// Look and plan, but touch nothing.
    pub dry_run: bool,
    /// Plan for each board that a person makes, and touch nothing.
    pub is_played_by_hand: bool,
    /// Stop once this many moves were seen to happen.
    pub max_moves: Option<u64>,
    /// Stop 2048 at this tile.
    pub until: Option<u32>,
    /// How many games to play, where 0 is no limit. The first that reaches [`until`](Self::until) is the last.
    pub games: u32,
    /// Stop after this long.
    #[serde(with = "stored::optional_seconds")]
    pub time_limit: Option<Duration>,
    /// Wait a random time in this range after each move.
    #[serde(with = "stored::delay")]
    pub delay: Option<RangeInclusive<Duration>>,
    /// How long to wait for a board that is missing or does not respond. With `None` that is 30 seconds, and five minutes
    /// for a game that is under way.
    #[serde(with = "stored::optional_seconds")]
    pub patience: Option<Duration>,
    /// Buttons that may be pressed whatever else they say, but never while they show an advert or an offer.
    pub buttons: BTreeMap<Role, NamedButton>,
    /// Whether buttons with harmless labels may be pressed too, for what was asked: to start, to restart between games,
    /// to go on past a win, and to close the game's alert.
    pub finds_buttons: bool,
    /// Press the start button if the board is not dealt yet.
    pub start: bool,
    /// Send several 2048 swipes between looks while that is safe. It costs a little strength.
    pub hurry: bool,
    /// How tiles merge in 2048. With `None`, that is found from the moves.
    pub rule: Option<Rule>,
    /// What the first board shows, in numbers. Its faces are then learned, whatever they look like.
    #[serde(skip)]
    pub cells: Option<Board>,
    /// The finished picture of a picture puzzle.
    #[serde(skip)]
    pub picture: Option<Screenshot>,
    /// The 2048 boards at which earlier runs stopped. A game that starts from one carries its score on.
    pub stopped_games: Vec<(Board, u64)>,
    /// The controls that an earlier run learned, which stay open to doubt.
    pub(crate) likely_controls: Option<Controls>,
    /// The faces that an earlier run learned.
    #[serde(skip)]
    pub(crate) templates: Option<TileTemplates>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hints: Hints::default(),
            goal: None,
            metric: Metric::Tiles,
            controls: None,
            dry_run: false,
            is_played_by_hand: false,
            max_moves: None,
            until: None,
            games: 1,
            time_limit: None,
            delay: None,
            patience: None,
            buttons: BTreeMap::new(),
            finds_buttons: true,
            start: false,
            hurry: false,
            rule: None,
            cells: None,
            picture: None,
            stopped_games: Vec::new(),
            likely_controls: None,
            templates: None,
        }
    }
}

impl Settings {
    pub(super) fn may_touch(&self) -> bool {
        !self.dry_run && !self.is_played_by_hand
    }

    /// What an earlier run learned. That taps work does not tell whether a far one slides a line.
    pub(super) fn earlier_controls(&self) -> Option<Controls> {
        self.likely_controls.filter(|&controls| controls != Controls::Tap || self.metric != Metric::Lines)
    }

    /// Hands each built-in game the settings that are its own.
    pub(super) fn setup(&self) -> Setup {
        Setup {
            is_played_by_hand: self.is_played_by_hand,
            sliding: sliding::Options { goal: self.goal.clone(), metric: self.metric, controls: self.controls },
            twenty48: twenty48::Options {
                until: self.until,
                rule: self.rule,
                hurries: self.hurry && self.delay.is_none() && !self.is_played_by_hand,
                stopped_games: self.stopped_games.clone(),
            },
            ..Setup::default()
        }
    }
}
