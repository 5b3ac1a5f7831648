//! Feeds the machine a list of screens, and writes down what it does.

use std::time::Duration;

use crate::agent::look::{BoardView, Look, ObservedBoard};
use crate::agent::machine::{Action, Context, Machine, Observation, Press};
use crate::agent::{Event, Problem, Report, Settings};
use crate::device::{Capabilities, DeviceError};
use crate::games::sliding::Goal;
use crate::games::twenty48::{CachedPlayer, Strategy};
use crate::games::{self, BUILT_IN, Controls, Move, Solvers, TileStyle};
use crate::grid::{Area, Board, Lattice};
use crate::perception::{Change, Condition, LabelledButton, MoveSign, Role};
use crate::vision::Cause;

pub const PLACE: Area = Area { left: 30.0, top: 300.0, width: 480.0, height: 480.0 };
const LOOK_TIME: Duration = Duration::from_millis(200);
const MAX_STEPS: usize = 5000;

pub const TWO_TO_GO: &str = "1 2 3/4 5 6/0 7 8";
pub const ONE_TO_GO: &str = "1 2 3/4 5 6/7 0 8";
pub const SOLVED: &str = "1 2 3/4 5 6/7 8 0";
/// It takes four moves: taps on 1, 2, 5 and 8.
pub const NEXT_LEVEL: &str = "0 1 2/4 5 3/7 8 6";
/// Each of these 2048 boards can be swiped only one way, or the player has a clear favourite.
pub const ROOMY: &str = "2 4 8/4 8 16/0 0 0";
pub const ROOMY_SWIPED: &str = "2 0 0/2 4 8/4 8 16";
pub const NEARLY_OVER: &str = "8 16 0/2 32 64/8 16 128";
pub const ABOUT_TO_WIN: &str = "1024 4 8/1024 8 16/2 4 8";

#[derive(Clone)]
pub struct Screen {
    look: Look,
    /// How long the computer sleeps after this frame was taken.
    pause: Duration,
    looks: usize,
    /// Whether a press that follows this frame fails.
    loses_press: bool,
    /// Whether its board does not read at the place where it was.
    has_slipped: bool,
}

pub fn usual() -> Settings {
    let (controls, goal, patience) = (Some(Controls::Tap), Some(Goal::Classic), Some(Duration::from_secs(8)));
    Settings { controls, goal, patience, ..Settings::default() }
}

/// Each case is its name, what the screen shows look by look, and all that the agent then does.
#[track_caller]
pub fn check<const N: usize>(settings: &Settings, cases: [(&str, &[Screen], &str); N]) {
    let stories = cases.map(|(name, screens, _)| (name, play(settings.clone(), screens)));
    let wrong: Vec<_> =
        stories.iter().zip(cases).filter(|((_, story), case)| story != case.2).map(|(told, _)| told).collect();
    assert!(wrong.is_empty(), "{wrong:#?}");
}

pub fn button(label: &str, role: Option<Role>, is_new: bool) -> LabelledButton {
    LabelledButton { role, is_new, ..LabelledButton::at(PLACE.middle(), label.to_owned()) }
}

pub fn board(text: &str) -> Screen {
    let board: Board = text.parse().unwrap();
    let lattice = Lattice { grid: board.grid(), area: PLACE };
    screen(BoardView::Board(ObservedBoard::new(games::likeliest(&board).name(), board, Some(lattice))), true)
}

pub fn hidden(problem: Problem) -> Screen {
    screen(BoardView::Hidden(problem), false)
}

/// It hides the board, and the game shows around it.
pub fn dialog() -> Screen {
    screen(advert().look.sight, true)
}

pub fn advert() -> Screen {
    hidden(Problem::NoBoard(Cause::Obstructed.into()))
}

fn screen(sight: BoardView, shows_game: bool) -> Screen {
    let look = Look { shows_game, ..Look::bare(sight, Duration::ZERO) };
    Screen { look, pause: Duration::ZERO, looks: 1, loses_press: false, has_slipped: false }
}

impl Screen {
    fn changed(mut self, change: impl FnOnce(&mut ObservedBoard)) -> Self {
        let BoardView::Board(seen) = &mut self.look.sight else { panic!("no board") };
        change(seen);
        self
    }

    pub fn lit(self, condition: Condition) -> Self {
        self.changed(|seen| seen.condition = condition)
    }

    /// As a picture that may be finished in any of these orders.
    pub fn guessed(self, goals: &[&str]) -> Self {
        let goals = goals.iter().map(|goal| goal.parse().unwrap()).collect();
        self.changed(|seen| (seen.faces, seen.is_guess, seen.goals) = (TileStyle::Picture, true, goals))
    }

    pub fn filled(self) -> Self {
        self.changed(|seen| seen.has_filled_blank = true)
    }

    pub fn obscured(self, cell: usize) -> Self {
        self.changed(|seen| seen.obscured.push(cell))
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.changed(|seen| seen.lattice.as_mut().unwrap().area = PLACE.scaled(factor))
    }

    /// By a tenth of a cell.
    pub fn slipped(self) -> Self {
        let screen = self.changed(|seen| seen.lattice.as_mut().unwrap().area = PLACE.shifted(0.0, -16.0));
        Self { has_slipped: true, ..screen }
    }

    pub fn around(mut self, change: Change) -> Self {
        self.look.surroundings = change;
        self
    }

    pub fn last_move(mut self, sign: MoveSign) -> Self {
        self.look.last_move = sign;
        self
    }

    /// With a button or a message that has come up.
    pub fn offering(self, label: &str, role: Option<Role>) -> Self {
        self.with(button(label, role, true))
    }

    /// With the button that the user named.
    pub fn named(self, role: Role, is_new: bool) -> Self {
        self.with(LabelledButton { is_named: true, ..button("", Some(role), is_new) })
    }

    pub fn with(mut self, button: LabelledButton) -> Self {
        self.look.labels.push(button);
        self
    }

    pub fn losing_presses(self) -> Self {
        Self { loses_press: true, ..self }
    }

    pub fn then_asleep(self, seconds: u64) -> Self {
        Self { pause: Duration::from_secs(seconds), ..self }
    }

    pub fn times(self, looks: usize) -> Self {
        Self { looks, ..self }
    }
}

/// Each look gets the next screen, and the last stays. Gives the touches, presses, hints and endings, in order.
pub fn play(settings: Settings, screens: &[Screen]) -> String {
    play_with_reasons(settings, screens).0
}

/// The same, and what the user was told is being waited for.
pub fn play_with_reasons(settings: Settings, screens: &[Screen]) -> (String, Vec<Problem>) {
    let mut reasons = Vec::new();
    let twenty48 = CachedPlayer::new(Strategy::Monotonic.player(Duration::ZERO, 0));
    let mut solvers = Solvers { twenty48, ..Solvers::default() };
    let gives_hints = settings.is_played_by_hand;
    let mut machine = Machine::new(Context::new(&BUILT_IN, settings, Capabilities::default(), 0));
    let listed = screens.iter().flat_map(|screen| std::iter::repeat_n(screen, screen.looks));
    let mut screens = listed.chain(std::iter::repeat(screens.last().unwrap()));
    let (mut action, mut now, mut story, mut loses_press) = (machine.start(), Duration::ZERO, Vec::new(), false);
    for _ in 0..MAX_STEPS {
        now = now.max(action.not_before());
        let observation = match action {
            Action::Finish => return (story.join(", "), reasons),
            Action::Look { reads_buttons, focus, .. } => {
                let (screen, taken_at) = (screens.next().unwrap(), now);
                now += LOOK_TIME + screen.pause;
                loses_press = screen.loses_press;
                let labels = if reads_buttons { screen.look.labels.clone() } else { Vec::new() };
                let is_elsewhere = focus.lattice() != screen.look.seen().and_then(|seen| seen.lattice);
                let is_missed = screen.has_slipped && is_elsewhere && !focus.is_whole_screen();
                let look = if is_missed { advert().look } else { screen.look.clone() };
                Observation::Looked(Look { taken_at, read_at: now, labels, ..look })
            }
            Action::Think => {
                let plan = machine.plan(None, &mut solvers);
                if gives_hints {
                    story.extend(plan.iter().map(|plan| format!("hint {}", Move::spell(plan.moves()))));
                }
                Observation::Thought { plan, at: now }
            }
            Action::Touch(burst) if now <= burst.deadline => {
                story.extend(burst.touches.into_iter().map(String::from));
                Observation::Sent { began: now, at: now, failure: None }
            }
            Action::Press(Press { place: None, .. }) => Observation::NoButton,
            Action::Press(Press { role, deadline, is_held, .. }) if now <= deadline => {
                story.push(format!("{} {role:?}", if is_held { "hold" } else { "press" }));
                let failure = loses_press.then(|| DeviceError::Transient(String::new()));
                Observation::Sent { began: now, at: now, failure }
            }
            Action::Touch(_) | Action::Press(_) => Observation::TooLate(now),
        };
        action = machine.step(observation);
        for event in machine.take_events() {
            match event {
                Event::Ended(report) => story.push(ending(&report)),
                Event::Waiting(problem) => reasons.push(problem),
                _ => {}
            }
        }
    }
    panic!("no end after {story:?}")
}

fn ending(report: &Report) -> String {
    let reason = report.reason.as_ref().map(|reason| format!(" {reason:?}")).unwrap_or_default();
    format!("{:?}{}", report.outcome, reason.split(['(', '{']).next().unwrap().trim_end())
}
