//! Between games: pressing restart if it shows, and waiting for a new board to hold still.

use std::time::Duration;

use super::context::Context;
use super::presses::Presses;
use super::protocol::{Action, Observation};
use super::turn::{End, Search};
use super::wait::Wait;
use crate::agent::look::{Focus, Look, Seen, Sight};
use crate::agent::problem::Problem;
use crate::agent::report::Outcome;
use crate::device::Button;
use crate::grid::Board;
use crate::perception::Role;

/// A game gets this long to bring up its own dialog, before a button that was there all along is pressed.
const DIALOG_DELAY: Duration = Duration::from_millis(1500);

pub(super) struct BetweenGames {
    game: &'static str,
    last_board: Board,
    /// Whether the game came to its own end, so that it may deal the next with no press.
    may_deal_unasked: bool,
    wait: Wait,
    presses: Presses,
    /// The new board of the last look.
    previous: Option<Board>,
    /// Once a new board has shown, another press would throw it away.
    has_dealt: bool,
}

impl BetweenGames {
    pub fn after(game: &'static str, last_board: Board, outcome: Outcome) -> Self {
        Self {
            game,
            last_board,
            may_deal_unasked: matches!(outcome, Outcome::Solved | Outcome::GameOver),
            wait: Wait::default(),
            presses: Presses::default(),
            previous: None,
            has_dealt: false,
        }
    }

    pub fn look(&self, context: &Context<'_>, not_before: Duration) -> Action {
        let buttons = context.watch_for(Some(Button::Restart));
        Action::Look { not_before, focus: Focus::Anywhere { last_game: Some(self.game) }, buttons }
    }

    pub fn step(&mut self, context: &mut Context<'_>, observation: Observation) -> Search {
        match observation {
            Observation::Looked(look) => return self.consider(context, &look),
            Observation::Sent { at, .. } => self.presses.record(at),
            Observation::NoButton if !self.may_deal_unasked && self.presses.count == 0 => {
                return Search::End(End::given_up(Problem::NoNewGame));
            }
            _ => {}
        }
        Search::Act(self.look(context, self.wait.next_look_at(context)))
    }

    fn consider(&mut self, context: &mut Context<'_>, look: &Look) -> Search {
        self.wait.count(look);
        let new = look.seen().filter(|seen| self.is_new(context, seen));
        let previous = std::mem::replace(&mut self.previous, new.map(|seen| seen.board.clone()));
        self.has_dealt |= new.is_some();
        if let Some(seen) = new
            && previous.as_ref() == Some(&seen.board)
            && !context.awaits_sheet(seen, self.wait.length(context))
        {
            return Search::Found(seen.clone());
        }
        let (problem, is_within_game) = match &look.sight {
            Sight::Hidden(problem) if !problem.is_within_game() => (problem.clone(), false),
            _ => (Problem::NoNewGame, true),
        };
        // A board that has just come is given the look that it needs to hold still.
        let has_no_way =
            !self.may_deal_unasked && !context.settings.finds_buttons && context.settings.buttons.is_empty();
        if has_no_way || self.wait.is_over(context) && (new.is_none() || previous.is_some()) {
            return Search::End(End::given_up(problem));
        }
        self.wait.explain(context, &problem);
        // Only the user's own button may end a game that is still alive.
        let is_due = look.labels.iter().any(|button| button.is_new) || self.wait.length(context) >= DIALOG_DELAY;
        let roles: &[Role] =
            if self.may_deal_unasked && is_due { &[Role::Restart, Role::Start, Role::Dismiss] } else { &[] };
        let press =
            self.presses.next(context, Button::Restart, roles, look).filter(|_| is_within_game && !self.has_dealt);
        Search::Act(press.unwrap_or_else(|| self.look(context, self.wait.next_look_at(context))))
    }

    fn is_new(&self, context: &Context<'_>, seen: &Seen) -> bool {
        let may_be_dealt = self.may_deal_unasked || self.presses.count > 0;
        may_be_dealt && seen.game == self.game && seen.board != self.last_board && !context.is_finished(seen)
    }
}
