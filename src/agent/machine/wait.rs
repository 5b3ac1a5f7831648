//! Every wait has a deadline.

use std::time::Duration;

use super::context::Context;
use crate::agent::event::Event;
use crate::agent::look::Look;
use crate::agent::problem::Problem;

/// An animation is over sooner than this. What hides the board for longer is worth a word, and a wider look.
pub(super) const BRIEF: Duration = Duration::from_millis(700);
/// However little patience there is, this many looks are taken.
pub(super) const LEAST_LOOKS: u32 = 3;
/// The pause between looks grows with the wait, as this part of it, within these bounds.
const PAUSE_PART: u32 = 8;
const SHORTEST_PAUSE: Duration = Duration::from_millis(5);
const LONGEST_PAUSE: Duration = Duration::from_millis(300);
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
