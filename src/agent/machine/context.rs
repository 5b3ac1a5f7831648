//! What lasts from one game to the next.

use std::time::Duration;

use super::pace::Pace;
use crate::agent::event::Event;
use crate::agent::look::{ButtonWatch, Seen};
use crate::agent::settings::Settings;
use crate::device::Button;
use crate::games::{Controls, Game, Round, Setup};
use crate::perception::Condition;

/// A frame allows touches for this long, besides the time that a look usually takes with some to spare.
const FRESH: Duration = Duration::from_secs(1);
const LOOK_ALLOWANCE: f32 = 1.5;
/// What a look is taken to need before any was timed, and the most that it is ever granted.
const FIRST_LOOK: Duration = Duration::from_secs(1);
const LONGEST_LOOK: Duration = Duration::from_secs(8);
/// A dull board gets this long for its sheet to go, before it is asked by a touch whether it is in play.
const LONGEST_SHEET: Duration = Duration::from_secs(10);

/// What the device can do.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Abilities {
    pub has_keys: bool,
    pub is_touch_screen: bool,
    pub can_overlap: bool,
}

/// The safeguards by name, so that a test can waive one and see the soak fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Rule {
    FreshFrame,
    SeenCell,
    Undimmed,
    VisibleButton,
    SamePlace,
    EarnedWin,
    NextLevel,
    ChanceNeedsSign,
}

pub(crate) struct Context<'g> {
    games: &'g [&'g dyn Game],
    pub(super) settings: Settings,
    pub(super) abilities: Abilities,
    pub(super) pace: Pace,
    /// The time of the last observation.
    pub(super) now: Duration,
    pub(super) touched_at: Duration,
    pub(super) events: Vec<Event>,
    /// What earlier games taught.
    pub(super) controls: Option<Controls>,
    /// Whether a dull board has answered a touch, which shows that dull is its own look.
    pub(super) plays_when_dull: bool,
    /// The labels on the dialog in the last look.
    pub(super) labels: Vec<String>,
    /// Whether the last frame came from a stream.
    pub(super) is_streaming: bool,
    pub(super) waived: Option<Rule>,
    /// How long the last few looks took. The least counts, so that one pause does not pass for a slow phone.
    look_times: [Duration; 3],
    dice: fastrand::Rng,
}

impl<'g> Context<'g> {
    pub fn new(games: &'g [&'g dyn Game], settings: Settings, abilities: Abilities, seed: u64) -> Self {
        Self {
            games,
            controls: settings.likely_controls,
            settings,
            abilities,
            pace: if abilities.can_overlap { Pace::on_a_phone() } else { Pace::default() },
            now: Duration::ZERO,
            touched_at: Duration::ZERO,
            events: Vec::new(),
            plays_when_dull: false,
            labels: Vec::new(),
            is_streaming: false,
            waived: None,
            look_times: [FIRST_LOOK; 3],
            dice: fastrand::Rng::with_seed(seed),
        }
    }

    pub(super) fn keeps(&self, rule: Rule) -> bool {
        self.waived != Some(rule)
    }

    pub(super) fn since(&self, then: Duration) -> Duration {
        self.now.saturating_sub(then)
    }

    pub(super) fn game(&self, name: &str) -> Option<&'g dyn Game> {
        self.games.iter().copied().find(|game| game.name() == name)
    }

    pub(super) fn new_round(&self, seen: &Seen) -> Option<Box<dyn Round + 'g>> {
        let Abilities { has_keys, is_touch_screen, .. } = self.abilities;
        let setup = Setup { has_keys, is_touch_screen, faces: seen.faces, blank: seen.blank, controls: self.controls };
        Some(self.game(seen.game)?.begin(setup))
    }

    pub(super) fn is_finished(&self, seen: &Seen) -> bool {
        self.new_round(seen).and_then(|round| round.ending(&seen.board)).is_some_and(|ending| ending.is_earned())
    }

    /// What a look must check if this button is wanted.
    pub(super) fn watch_for(&self, wanted: Option<Button>) -> ButtonWatch {
        let named = wanted.and_then(|button| self.settings.buttons.get(&button)).copied();
        ButtonWatch { named, reads_labels: wanted.is_some() && self.settings.finds_buttons }
    }

    pub(super) fn note_look_time(&mut self, time: Duration) {
        self.look_times.rotate_left(1);
        self.look_times[0] = time.min(LONGEST_LOOK);
    }

    /// The last moment at which a frame that was taken then allows a touch.
    pub(super) fn deadline(&self, taken_at: Duration) -> Duration {
        if !self.keeps(Rule::FreshFrame) {
            return Duration::MAX;
        }
        let usual = self.look_times.into_iter().min().unwrap_or_default();
        taken_at + FRESH + usual.mul_f32(LOOK_ALLOWANCE)
    }

    /// The pause that the user asked for after a move.
    pub(super) fn delay(&mut self) -> Duration {
        let Some(range) = &self.settings.delay else { return Duration::ZERO };
        *range.start() + range.end().saturating_sub(*range.start()).mul_f32(self.dice.f32())
    }

    pub(super) fn may_be_under_sheet(&self, seen: &Seen) -> bool {
        seen.condition == Condition::Dull && !self.plays_when_dull && self.keeps(Rule::Undimmed)
    }

    /// Whether to go on waiting before a game is begun on this board.
    pub(super) fn awaits_sheet(&self, seen: &Seen, waited: Duration) -> bool {
        let longest = LONGEST_SHEET.min(self.settings.patience / 2);
        self.may_be_under_sheet(seen) && waited < longest && !self.settings.dry_run
    }
}
