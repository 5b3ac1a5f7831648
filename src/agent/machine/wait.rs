//! Every wait has a deadline, and so has pressing a button.

use std::time::Duration;

use super::context::{Context, Rule};
use super::protocol::Action;
use crate::agent::event::Event;
use crate::agent::look::Look;
use crate::agent::problem::Problem;
use crate::device::Button;
use crate::perception::ButtonSight;

/// An animation is over sooner than this. What hides the board for longer is worth a word, and a wider look.
pub(super) const BRIEF: Duration = Duration::from_millis(700);
/// However little patience there is, this many looks are taken.
pub(super) const LEAST_LOOKS: u32 = 3;
/// The pause between looks grows with the wait, as this part of it, within these bounds.
const PAUSE_PART: u32 = 8;
const SHORTEST_PAUSE: Duration = Duration::from_millis(5);
const LONGEST_PAUSE: Duration = Duration::from_millis(300);
/// A button that this many presses did not work is not where it was said to be.
const MOST_PRESSES: u32 = 3;
const PRESS_INTERVAL: Duration = Duration::from_millis(1500);

/// One wait for a board. It starts with its first look.
#[derive(Default)]
pub(super) struct Wait {
    began: Option<Duration>,
    pub looks: u32,
    has_spoken: bool,
}

impl Wait {
    pub fn count(&mut self, look: &Look) {
        self.began.get_or_insert(look.taken_at);
        self.looks += 1;
    }

    pub fn length(&self, context: &Context<'_>) -> Duration {
        self.began.map(|began| context.since(began)).unwrap_or_default()
    }

    pub fn is_over(&self, context: &Context<'_>) -> bool {
        self.length(context) >= context.settings.patience.max(BRIEF) && self.looks >= LEAST_LOOKS
    }

    /// Says once what is being waited for.
    pub fn explain(&mut self, context: &mut Context<'_>, problem: &Problem) {
        if self.length(context) >= BRIEF && !self.has_spoken {
            context.events.push(Event::Waiting(problem.clone()));
            self.has_spoken = true;
        }
    }

    pub fn next_look_at(&self, context: &Context<'_>) -> Duration {
        context.now + (self.length(context) / PAUSE_PART).clamp(SHORTEST_PAUSE, LONGEST_PAUSE)
    }
}

/// The presses of one button.
#[derive(Clone, Copy, Default)]
pub(super) struct Presses {
    pub count: u32,
    last_at: Duration,
}

impl Presses {
    pub fn record(&mut self, at: Duration) {
        self.count += 1;
        self.last_at = at;
    }

    /// A press, if one is due and this look shows the button. A device that finds buttons itself checks that too.
    pub fn next(&self, context: &Context<'_>, button: Button, look: &Look) -> Option<Action> {
        let is_due =
            self.count == 0 || self.count < MOST_PRESSES && context.since(self.last_at) > self.count * PRESS_INTERVAL;
        let place = context.settings.buttons.get(&button).copied();
        let is_visible = match look.button {
            ButtonSight::New => true,
            // A continue button belongs to a dialog, so it was not there during the game.
            ButtonSight::AsBefore => button == Button::Restart,
            ButtonSight::Absent => false,
        };
        let may_press = place.is_none() || is_visible || !context.keeps(Rule::VisibleButton);
        (is_due && may_press).then(|| Action::Press { button, place, deadline: context.deadline(look.taken_at) })
    }
}
