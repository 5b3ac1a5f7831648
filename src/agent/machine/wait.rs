//! Every wait has a deadline.

use std::time::Duration;

use super::context::Context;
use crate::agent::event::Event;
use crate::agent::look::Look;
use crate::agent::problem::Problem;

/// An animation is over sooner than this. What hides the board for longer is worth a word, and a wider look.
pub(super) const BRIEF: Duration = Duration::from_millis(700);
/// However little patience there is, this many looks are taken.
const MIN_LOOKS: u32 = 3;
/// The interval between looks is the length of the wait divided by this.
const INTERVAL_DIVISOR: u32 = 8;
const MIN_INTERVAL: Duration = Duration::from_millis(5);
const MAX_INTERVAL: Duration = Duration::from_millis(300);
/// A longer gap between two looks was a pause, or the computer's sleep, and counts only for this much.
const MAX_GAP: Duration = Duration::from_secs(2);

/// One wait for a board. It starts with its first look.
#[derive(Default)]
pub(super) struct Wait {
    pub looks: u32,
    length: Duration,
    last_read_at: Option<Duration>,
    has_spoken: bool,
}

impl Wait {
    pub fn count(&mut self, look: &Look) {
        // A streamed frame may be older than the last look's end.
        let began = look.taken_at.max(self.last_read_at.unwrap_or_default());
        let gap = self.last_read_at.map_or(Duration::ZERO, |last| (began - last).min(MAX_GAP));
        self.length += gap + look.read_at.saturating_sub(began);
        self.last_read_at = Some(look.read_at);
        self.looks += 1;
    }

    pub fn length(&self) -> Duration {
        self.length
    }

    pub fn is_over(&self, patience: Duration) -> bool {
        self.length >= patience.max(BRIEF) && self.looks >= MIN_LOOKS
    }

    /// Says once what is being waited for.
    pub fn explain(&mut self, context: &mut Context<'_>, problem: &Problem) {
        if self.length >= BRIEF && !self.has_spoken {
            context.events.push(Event::Waiting(problem.clone()));
            self.has_spoken = true;
        }
    }

    pub fn next_look_at(&self, context: &Context<'_>) -> Duration {
        context.now + (self.length / INTERVAL_DIVISOR).clamp(MIN_INTERVAL, MAX_INTERVAL)
    }
}
