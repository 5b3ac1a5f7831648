//! How to play.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use crate::device::Button;
use crate::games::sliding::{Goal, Metric};
use crate::games::{self, Controls};
use crate::grid::Point;
use crate::vision::Hints;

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
    /// The only places off the board that may be touched, and only while a button shows there.
    pub buttons: BTreeMap<Button, Point>,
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
    }
}
