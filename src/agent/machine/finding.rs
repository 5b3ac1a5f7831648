//! Finding: waiting for the first board.

use std::time::Duration;

use super::context::Context;
use super::protocol::{Action, Observation};
use super::turn::{End, Search};
use super::wait::Wait;
use crate::agent::look::{Focus, Sight};
use crate::agent::problem::Problem;

#[derive(Default)]
pub(super) struct Finding {
    wait: Wait,
}

impl Finding {
    pub fn look(not_before: Duration) -> Action {
        Action::Look { not_before, focus: Focus::Anywhere { last_game: None }, button: None }
    }

    pub fn step(&mut self, context: &mut Context<'_>, observation: Observation) -> Search {
        let Observation::Looked(look) = observation else { return Search::Act(Self::look(context.now)) };
        self.wait.count(&look);
        let problem = match look.sight {
            Sight::Board(seen) if context.awaits_sheet(&seen, self.wait.length(context)) => Problem::Dimmed,
            Sight::Board(seen) => return Search::Found(seen),
            Sight::InMotion { .. } => Problem::KeepsChanging,
            Sight::Hidden(problem) => problem,
        };
        if self.wait.is_over(context) {
            return Search::End(End::given_up(problem));
        }
        self.wait.explain(context, &problem);
        Search::Act(Self::look(self.wait.next_look_at(context)))
    }
}
