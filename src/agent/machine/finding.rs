//! Finding: waiting for the first board, and pressing the start button if that was asked for.

use std::time::Duration;

use super::context::Context;
use super::presses::Presses;
use super::protocol::{Action, Observation};
use super::turn::{End, Search};
use super::wait::Wait;
use crate::agent::look::{Focus, Look, Sight};
use crate::agent::problem::Problem;
use crate::device::Button;
use crate::grid::Board;
use crate::perception::Role;

#[derive(Default)]
pub(super) struct Finding {
    wait: Wait,
    presses: Presses,
    /// The board of the last look.
    previous: Option<Board>,
}

impl Finding {
    pub fn look(context: &Context<'_>, not_before: Duration) -> Action {
        let buttons = context.watch_for(Some(Button::Start).filter(|_| may_start(context)));
        Action::Look { not_before, focus: Focus::Anywhere { last_game: None }, buttons }
    }

    pub fn step(&mut self, context: &mut Context<'_>, observation: Observation) -> Search {
        match observation {
            Observation::Looked(look) => return self.consider(context, look),
            Observation::Sent { at, .. } => self.presses.record(at),
            _ => {}
        }
        Search::Act(Self::look(context, self.wait.next_look_at(context)))
    }

    fn consider(&mut self, context: &mut Context<'_>, look: Look) -> Search {
        self.wait.count(&look);
        let previous = std::mem::replace(&mut self.previous, look.board().cloned());
        let problem = match &look.sight {
            Sight::Board(seen) if may_start(context) && context.is_finished(seen) => Problem::NotStarted,
            Sight::Board(seen) if context.awaits_sheet(seen, self.wait.length(context)) => Problem::Dimmed,
            // A game may shuffle its tiles in plain view.
            Sight::Board(seen) if self.presses.count > 0 && previous.as_ref() != Some(&seen.board) => {
                Problem::KeepsChanging
            }
            Sight::Board(seen) => return Search::Found(seen.clone()),
            Sight::InMotion { .. } => Problem::KeepsChanging,
            Sight::Hidden(problem) => problem.clone(),
        };
        if self.wait.is_over(context) {
            return Search::End(End::given_up(problem));
        }
        self.wait.explain(context, &problem);
        let roles: &[Role] = match problem {
            // On a finished board, a new game throws nothing away.
            Problem::NotStarted => &[Role::Start, Role::Restart],
            Problem::NoBoard(_) if may_start(context) => &[Role::Start],
            _ => return Search::Act(Self::look(context, self.wait.next_look_at(context))),
        };
        let press = self.presses.next(context, Button::Start, roles, &look);
        Search::Act(press.unwrap_or_else(|| Self::look(context, self.wait.next_look_at(context))))
    }
}

fn may_start(context: &Context<'_>) -> bool {
    context.settings.start && !context.settings.dry_run
}
