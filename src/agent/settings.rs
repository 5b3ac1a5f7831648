//! How to play.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::Screenshot;
use crate::device::Button;
use crate::games::sliding::{Goal, Metric};
use crate::games::twenty48::Rule;
use crate::games::{self, Controls};
use crate::grid::{Board, Point};
use crate::vision::{Hints, Legend};

/// How to play. Start from the default and change what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// What is known about the board.
    pub hints: Hints,
    /// The sliding puzzle's goal.
    pub goal: Goal,
    /// What to minimise. With `None`, whichever the controls make fastest.
    pub metric: Option<Metric>,
    /// How the sliding puzzle is played. With `None`, that is learned from the first moves.
    pub controls: Option<Controls>,
    /// Look and plan, but touch nothing.
    pub dry_run: bool,
    /// Stop once this many moves were seen to happen.
    pub max_moves: Option<u64>,
    /// Stop 2048 at this tile.
    pub until: Option<u32>,
    /// How many games to play. Between them the restart button is pressed, unless the game goes on by itself.
    pub games: u32,
    /// Wait a random time in this range after each move.
    pub delay: Option<RangeInclusive<Duration>>,
    /// How long to wait for a board that is missing or does not respond.
    pub patience: Duration,
    /// Places off the board that may be touched, and only while a button shows there.
    pub buttons: BTreeMap<Button, Point>,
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
    pub cells: Option<Board>,
    /// The finished picture of a picture puzzle.
    pub picture: Option<Screenshot>,
    /// The controls that an earlier run learned, which stay open to doubt.
    pub(crate) likely_controls: Option<Controls>,
    /// The faces that an earlier run learned.
    pub(crate) legend: Option<Legend>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hints: Hints::default(),
            goal: Goal::Classic,
            metric: None,
            controls: None,
            dry_run: false,
            max_moves: None,
            until: None,
            games: 1,
            delay: None,
            patience: Duration::from_secs(30),
            buttons: BTreeMap::new(),
            finds_buttons: true,
            start: false,
            hurry: false,
            rule: None,
            cells: None,
            picture: None,
            likely_controls: None,
            legend: None,
        }
    }
}

impl Settings {
    /// Hands each built-in game the settings that are its own.
    pub(super) fn apply_to(&self, options: &mut games::Options<'_>) {
        options.sliding.goal = self.goal.clone();
        options.sliding.metric = self.metric;
        options.sliding.controls = self.controls;
        options.sliding.is_one_at_a_time = self.delay.is_some();
        options.twenty48.until = self.until;
        options.twenty48.rule = self.rule;
        options.twenty48.hurries = self.hurry && self.delay.is_none();
        options.twenty48.thinks_ahead &= !options.twenty48.hurries;
    }
}
