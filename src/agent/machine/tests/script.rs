//! Feeds the machine a list of screens, and writes down what it does.

use std::time::Duration;

use crate::agent::look::{Look, Seen, Sight};
use crate::agent::machine::{Abilities, Action, Context, Machine, Observation, Press};
use crate::agent::{Event, Problem, Report, Settings};
use crate::games::twenty48::{self, Strategy};
use crate::games::{self, Game};
use crate::grid::{Area, Board, Lattice};
use crate::perception::{ButtonSight, Condition, LabelledButton, Role};
use crate::vision::Cause;

pub const PLACE: Area = Area { left: 30.0, top: 300.0, width: 480.0, height: 480.0 };
const LOOK_TIME: Duration = Duration::from_millis(200);
const MOST_STEPS: usize = 5000;

#[derive(Clone)]
pub struct Screen {
    sight: Sight,
    button: ButtonSight,
    labels: Vec<LabelledButton>,
    /// How long the computer sleeps after this frame was taken.
    pause: Duration,
    looks: usize,
}

pub fn seen(board: &Board, area: Area) -> Seen {
    let game = games::likeliest(&games::built_in(games::Options::default()), board).unwrap().name();
    Seen::new(game, board.clone(), Some(Lattice { grid: board.grid(), area }))
}

pub fn look(sight: Sight, button: ButtonSight, taken_at: Duration, read_at: Duration) -> Observation {
    Observation::Looked(Look { read_at, button, ..Look::bare(sight, taken_at) })
}

pub fn board(text: &str) -> Screen {
    Screen { sight: Sight::Board(seen(&text.parse().unwrap(), PLACE)), ..dialog() }
}

pub fn hidden(problem: Problem) -> Screen {
    Screen {
        sight: Sight::Hidden(problem),
        button: ButtonSight::Absent,
        labels: Vec::new(),
        pause: Duration::ZERO,
        looks: 1,
    }
}

pub fn dialog() -> Screen {
    hidden(Problem::NoBoard(Cause::NotNow.into()))
}

impl Screen {
    fn changed(mut self, change: impl FnOnce(&mut Seen)) -> Self {
        let Sight::Board(seen) = &mut self.sight else { panic!("no board") };
        change(seen);
        self
    }

    pub fn lit(self, condition: Condition) -> Self {
        self.changed(|seen| seen.condition = condition)
    }

    pub fn guessed(self) -> Self {
        self.changed(|seen| seen.is_guess = true)
    }

    pub fn unseen(self, cell: usize) -> Self {
        self.changed(|seen| seen.unseen.push(cell))
    }

    pub fn scaled(self, factor: f32) -> Self {
        self.changed(|seen| seen.lattice.as_mut().unwrap().area = PLACE.scaled(factor))
    }

    pub fn button(self, button: ButtonSight) -> Self {
        Self { button, ..self }
    }

    /// With a button on a dialog.
    pub fn offering(self, label: &str, role: Option<Role>) -> Self {
        self.with_button(label, role, true)
    }

    pub fn with_button(mut self, label: &str, role: Option<Role>, is_new: bool) -> Self {
        self.labels.push(LabelledButton { role, label: label.to_owned(), bounds: PLACE.rounded(), is_new });
        self
    }

    pub fn then_asleep(self, seconds: u64) -> Self {
        Self { pause: Duration::from_secs(seconds), ..self }
    }

    pub fn times(self, looks: usize) -> Self {
        Self { looks, ..self }
    }
}

/// Each look gets the next screen, and the last stays. Gives the touches, presses and endings, in order.
pub fn play(settings: Settings, screens: &[Screen]) -> String {
    let twenty48 = twenty48::Options::with_player(Strategy::Monotonic.player(Duration::ZERO, 0));
    let mut options = games::Options { twenty48, ..games::Options::default() };
    settings.apply_to(&mut options);
    let games = games::built_in(options);
    let games: Vec<&dyn Game> = games.iter().map(Box::as_ref).collect();
    let mut machine = Machine::new(Context::new(&games, settings, Abilities::default(), 0));
    let listed = screens.iter().flat_map(|screen| std::iter::repeat_n(screen, screen.looks));
    let mut screens = listed.chain(std::iter::repeat(screens.last().unwrap()));
    let (mut action, mut now, mut story) = (machine.start(), Duration::ZERO, Vec::new());
    for _ in 0..MOST_STEPS {
        now = now.max(action.not_before());
        let sent = Observation::Sent { began: now, at: now, failure: None };
        let observation = match action {
            Action::Finish => return story.join(", "),
            Action::Look { buttons, .. } => {
                let (screen, taken_at) = (screens.next().unwrap(), now);
                now += LOOK_TIME + screen.pause;
                let labels = if buttons.reads_labels { screen.labels.clone() } else { Vec::new() };
                Observation::Looked(Look {
                    read_at: now,
                    button: screen.button,
                    labels,
                    ..Look::bare(screen.sight.clone(), taken_at)
                })
            }
            Action::Think => Observation::Thought { choice: machine.choose(), at: now },
            Action::Touch(burst) if now <= burst.deadline => {
                story.extend(burst.touches.into_iter().map(String::from));
                sent
            }
            Action::Press(Press { place: None, .. }) => Observation::NoButton,
            Action::Press(Press { button, deadline, .. }) if now <= deadline => {
                story.push(format!("press {button:?}"));
                sent
            }
            Action::Touch(_) | Action::Press(_) => Observation::TooLate(now),
        };
        action = machine.step(observation);
        for event in machine.take_events() {
            if let Event::Ended(report) = event {
                story.push(ending(&report));
            }
        }
    }
    panic!("no end after {story:?}")
}

/// A question mark stands for a result that was not seen.
fn ending(report: &Report) -> String {
    let doubt = if report.outcome.is_finished() && !report.confirmed { "?" } else { "" };
    let reason = report.reason.as_ref().map(|reason| format!(" {reason:?}")).unwrap_or_default();
    format!("{:?}{doubt}{}", report.outcome, reason.split(['(', '{']).next().unwrap().trim_end())
}
