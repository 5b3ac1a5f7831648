//! What lasts from one game to the next.

use std::time::Duration;

use super::pace::Pace;
use crate::agent::event::Event;
use crate::agent::look::{Look, ObservedBoard};
use crate::agent::settings::Settings;
use crate::device::Capabilities;
use crate::games::{Controls, Game, Round, Setup};
use crate::perception::Condition;

/// A frame allows touches for this long, besides the time that a look usually takes.
const FRESH: Duration = Duration::from_secs(1);
/// That time is multiplied by this, to leave some to spare.
const LOOK_ALLOWANCE: f32 = 1.5;
/// What a look is taken to need before any was timed.
const FIRST_LOOK_TIME: Duration = Duration::from_secs(1);
/// No look is granted more time than this.
const MAX_LOOK_TIME: Duration = Duration::from_secs(8);
/// No animation is waited for longer than this many looks take.
const MAX_LOOKS_SAT_OUT: u32 = 4;
/// Unless the user says otherwise, a board is waited for this long.
const PATIENCE: Duration = Duration::from_secs(30);
/// A game that is under way is worth sitting out a long advert for.
const PATIENCE_IN_GAME: Duration = Duration::from_secs(300);

/// How long the last few looks took.
struct LookTimes([Duration; 3]);

impl LookTimes {
    fn note(&mut self, time: Duration) {
        self.0.rotate_left(1);
        self.0[0] = time.min(MAX_LOOK_TIME);
    }

    /// The shortest counts, so that one pause does not pass for a slow phone.
    fn usual(&self) -> Duration {
        self.0.into_iter().min().unwrap_or_default()
    }

    fn deadline(&self, taken_at: Duration) -> Duration {
        taken_at + FRESH + self.usual().mul_f32(LOOK_ALLOWANCE)
    }
}

pub(crate) struct Context<'g> {
    games: &'g [&'g dyn Game],
    pub(super) settings: Settings,
    pub(super) capabilities: Capabilities,
    pub(super) pace: Pace,
    /// When the first frame was taken.
    pub(super) started_at: Option<Duration>,
    /// The time of the last observation.
    pub(super) now: Duration,
    pub(super) touched_at: Duration,
    pub(super) events: Vec<Event>,
    /// What earlier games taught.
    pub(super) controls: Option<Controls>,
    /// Whether a move was made on a board that seems to lie under a sheet, which shows that it does not.
    pub(super) plays_when_dull: bool,
    /// Whether any touch of this run has made a move.
    pub(super) has_made_move: bool,
    /// The labels on the dialog in the last look that the user might name.
    pub(super) labels: Vec<String>,
    /// Whether the last frame came from a stream.
    pub(super) is_streaming: bool,
    board_looks: LookTimes,
    /// Those that read labels, which takes several times as long.
    button_looks: LookTimes,
    rng: fastrand::Rng,
}

impl<'g> Context<'g> {
    pub fn new(games: &'g [&'g dyn Game], settings: Settings, capabilities: Capabilities, seed: u64) -> Self {
        Self {
            games,
            controls: settings.earlier_controls(),
            settings,
            capabilities,
            pace: if capabilities.can_overlap { Pace::on_a_phone() } else { Pace::default() },
            started_at: None,
            now: Duration::ZERO,
            touched_at: Duration::ZERO,
            events: Vec::new(),
            plays_when_dull: false,
            has_made_move: false,
            labels: Vec::new(),
            is_streaming: false,
            board_looks: LookTimes([FIRST_LOOK_TIME; 3]),
            button_looks: LookTimes([2 * FIRST_LOOK_TIME; 3]),
            rng: fastrand::Rng::with_seed(seed),
        }
    }

    pub(super) fn since(&self, then: Duration) -> Duration {
        self.now.saturating_sub(then)
    }

    pub(super) fn patience(&self) -> Duration {
        self.settings.patience.unwrap_or(PATIENCE)
    }

    pub(super) fn patience_in_game(&self) -> Duration {
        self.settings.patience.unwrap_or(PATIENCE_IN_GAME)
    }

    pub(super) fn is_time_up(&self) -> bool {
        self.started_at.zip(self.settings.time_limit).is_some_and(|(start, limit)| self.since(start) >= limit)
    }

    pub(super) fn setup(&self, seen: &ObservedBoard) -> Setup {
        let Capabilities { has_keys, is_touch_screen, .. } = self.capabilities;
        let (faces, blank, controls) = (seen.faces, seen.blank, self.controls);
        Setup { has_keys, is_touch_screen, faces, blank, controls, goals: seen.goals.clone(), ..self.settings.setup() }
    }

    pub(super) fn new_round(&self, seen: &ObservedBoard, setup: &Setup) -> Option<Box<dyn Round>> {
        Some(self.games.iter().find(|game| game.name() == seen.game)?.begin(&seen.board, setup))
    }

    pub(super) fn note_look_time(&mut self, look: &Look) {
        let time = look.read_at.saturating_sub(look.taken_at);
        if look.seen().is_some() {
            self.board_looks.note(time);
        }
        if !look.labels.is_empty() {
            self.button_looks.note(time);
        }
    }

    /// The last moment at which a frame that was taken then allows a touch on the board.
    pub(super) fn deadline(&self, taken_at: Duration) -> Duration {
        self.board_looks.deadline(taken_at)
    }

    /// The same for a press on a button.
    pub(super) fn press_deadline(&self, taken_at: Duration) -> Duration {
        self.button_looks.deadline(taken_at)
    }

    /// Waiting saves one look at most, so an animation that is far longer than a look is watched and not sat out.
    pub(super) fn wait_for_animation(&self) -> Duration {
        self.pace.animation.min(MAX_LOOKS_SAT_OUT * self.board_looks.usual())
    }

    /// The pause that the user asked for after a move.
    pub(super) fn delay(&mut self) -> Duration {
        let Some(range) = &self.settings.delay else { return Duration::ZERO };
        *range.start() + range.end().saturating_sub(*range.start()).mul_f32(self.rng.f32())
    }

    pub(super) fn may_be_under_sheet(&self, seen: &ObservedBoard) -> bool {
        seen.condition == Condition::MaybeOverlaid && !self.plays_when_dull && self.settings.may_touch()
    }
}
