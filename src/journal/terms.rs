//! The terms that a run was played on: all that a replay needs besides what the phone answered.

use std::collections::BTreeMap;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::agent::{RULES_REVISION, Settings};
use crate::device::{Button, Device};
use crate::games::Controls;
use crate::games::sliding::{Goal, Metric};
use crate::games::twenty48::Rule;
use crate::grid::Point;

/// About a year, which keeps sums of times far from overflowing.
const MOST_SECONDS: f64 = 3e7;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Terms {
    pub rules: u32,
    pub seed: u64,
    pub has_keys: bool,
    pub is_touch_screen: bool,
    pub can_overlap: bool,
    rule: Option<Rule>,
    goal: Goal,
    /// Whether whole lines were counted, if the user said.
    by_lines: Option<bool>,
    controls: Option<Controls>,
    likely_controls: Option<Controls>,
    dry_run: bool,
    max_moves: Option<u64>,
    until: Option<u32>,
    games: u32,
    delay: Option<[f64; 2]>,
    patience: f64,
    buttons: BTreeMap<Button, Point>,
    finds_buttons: bool,
    start: bool,
    hurry: bool,
}

impl Terms {
    pub fn new(settings: &Settings, device: &dyn Device, seed: u64) -> Self {
        Self {
            rules: RULES_REVISION,
            seed,
            has_keys: device.has_keys(),
            is_touch_screen: device.is_touch_screen(),
            rule: settings.rule,
            can_overlap: device.can_overlap(),
            goal: settings.goal.clone(),
            by_lines: settings.metric.map(|metric| metric == Metric::Lines),
            controls: settings.controls,
            likely_controls: settings.likely_controls,
            dry_run: settings.dry_run,
            max_moves: settings.max_moves,
            until: settings.until,
            games: settings.games,
            delay: settings.delay.as_ref().map(|range| [range.start(), range.end()].map(Duration::as_secs_f64)),
            patience: settings.patience.as_secs_f64(),
            buttons: settings.buttons.clone(),
            finds_buttons: settings.finds_buttons,
            start: settings.start,
            hurry: settings.hurry,
        }
    }

    pub(super) fn settings(&self) -> Settings {
        Settings {
            rule: self.rule,
            goal: self.goal.clone(),
            metric: self.by_lines.map(|by_lines| if by_lines { Metric::Lines } else { Metric::Tiles }),
            controls: self.controls,
            likely_controls: self.likely_controls,
            dry_run: self.dry_run,
            max_moves: self.max_moves,
            until: self.until,
            games: self.games,
            delay: self.delay.map(|[least, most]| time(least)..=time(most)),
            patience: time(self.patience),
            buttons: self.buttons.clone(),
            finds_buttons: self.finds_buttons,
            start: self.start,
            hurry: self.hurry,
            ..Settings::default()
        }
    }
}

/// A logged number of seconds, to the microsecond.
pub(super) fn time(seconds: f64) -> Duration {
    Duration::from_micros((seconds.clamp(0.0, MOST_SECONDS) * 1e6).round() as u64)
}
