//! Verifying: a picture is in the order that was only guessed, and the game has yet to agree.

use std::time::Duration;

use super::context::Context;
use super::progress::Progress;
use super::protocol::{Action, Observation};
use super::turn::{End, Turn};
use super::wait::{BRIEF, Wait};
use crate::agent::look::{ButtonWatch, Focus, Sight};
use crate::agent::problem::Problem;
use crate::agent::report::Outcome;

/// A game that has not reacted to a finished picture in this time does not think it finished.
const REACTION: Duration = Duration::from_secs(3);

#[derive(Default)]
pub(super) struct Verifying {
    wait: Wait,
    has_renumbered: bool,
    /// Since when every look has shown what may be the game's answer.
    answered_at: Option<Duration>,
}

impl Verifying {
    pub fn look(&self, context: &Context<'_>, game: &Progress<'_>) -> Action {
        let focus = if self.has_renumbered { Focus::Renumbered(game.place()) } else { Focus::Around(game.place()) };
        Action::Look { not_before: self.wait.next_look_at(context), focus, buttons: ButtonWatch::default() }
    }

    pub fn step<'g>(&mut self, context: &mut Context<'g>, game: &mut Progress<'g>, observation: Observation) -> Turn {
        let Observation::Looked(look) = observation else { return Turn::Act(self.look(context, game)) };
        self.wait.count(&look);
        let has_answered = match &look.sight {
            Sight::Board(seen) => !seen.is_guess,
            Sight::Hidden(problem) => problem.is_within_game(),
            Sight::InMotion { .. } => false,
        };
        self.answered_at = has_answered.then(|| self.answered_at.unwrap_or(look.taken_at));
        match (look.sight, self.has_renumbered) {
            (Sight::Board(seen), true) => return game.start_again(context, seen, look.taken_at),
            (_, true) => return Turn::End(End::seen(Outcome::Stuck).because(Problem::OnlyAGuess)),
            // The last piece may still be gliding, which hides the board or seems to fill the blank.
            _ if self.answered_at.is_some_and(|at| look.taken_at >= at + BRIEF) => {
                return Turn::End(End::seen(Outcome::Solved));
            }
            _ if has_answered => {}
            (Sight::Hidden(problem), _) if self.wait.is_over(context) => return Turn::End(End::given_up(problem)),
            (Sight::Board(_), _) => self.has_renumbered = self.wait.length(context) >= REACTION,
            _ => {}
        }
        Turn::Act(self.look(context, game))
    }
}
