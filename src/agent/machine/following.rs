//! Following: a person makes the moves, so the agent only waits for the next board to hold still.

use std::time::Duration;

use super::context::Context;
use super::ending::offers_new_game;
use super::game_state::GameState;
use super::protocol::{Action, Observation};
use super::transition::{End, Transition};
use super::wait::{BRIEF, Wait};
use crate::agent::look::{BoardView, Look, ObservedBoard, ReadRequest};
use crate::agent::problem::Problem;
use crate::games::Verdict;
use crate::grid::Board;

const LOOK_INTERVAL: Duration = Duration::from_millis(30);

#[derive(Default)]
pub(super) struct Following {
    /// Since the board was last in view.
    wait: Wait,
    /// The board of the last look, and since when it has shown.
    previous: Option<(Board, Duration)>,
}

impl Following {
    pub fn look(&self, context: &Context<'_>, game: &GameState) -> Action {
        let is_lost = self.wait.length() >= BRIEF;
        let focus = if is_lost { ReadRequest::Aftermath } else { ReadRequest::Expecting };
        let not_before = (context.now + LOOK_INTERVAL).max(self.wait.next_look_at(context));
        Action::Look { not_before, focus: focus(game.place(), game.board().clone()), reads_buttons: is_lost }
    }

    pub fn step(&mut self, context: &mut Context<'_>, game: &mut GameState, observation: Observation) -> Transition {
        let Observation::Looked(look) = observation else { return Transition::Act(self.look(context, game)) };
        let transition = match &look.sight {
            BoardView::Board(seen) if game.may_be_preview(seen) => self.wait_out(context, &look, Problem::Moved),
            BoardView::Board(seen) => self.consider(context, game, seen, look.taken_at),
            BoardView::InMotion { .. } => self.wait_out(context, &look, Problem::KeepsChanging),
            BoardView::Hidden(problem) => self.wait_out(context, &look, problem.clone()),
        };
        transition.unwrap_or_else(|| Transition::Act(self.look(context, game)))
    }

    fn consider(
        &mut self,
        context: &mut Context<'_>,
        game: &mut GameState,
        seen: &ObservedBoard,
        taken_at: Duration,
    ) -> Option<Transition> {
        self.wait = Wait::default();
        if seen.board == *game.board() {
            game.seen.lattice = seen.lattice;
            self.previous = None;
            return None;
        }
        let Some((_, since)) = self.previous.as_ref().filter(|(board, _)| *board == seen.board) else {
            self.previous = Some((seen.board.clone(), taken_at));
            return None;
        };
        let is_expected = matches!(game.explain(&[], &seen.board).0, Verdict::Complete(_));
        if !is_expected && taken_at < *since + BRIEF {
            return None;
        }
        game.accept(context, &[], seen.clone(), taken_at);
        Some(Transition::Think)
    }

    fn wait_out(&mut self, context: &mut Context<'_>, look: &Look, problem: Problem) -> Option<Transition> {
        self.previous = None;
        self.wait.count(look);
        if offers_new_game(look) {
            // The person's last moves were not seen, so the kind of ending is not known.
            return Some(Transition::End(End { is_acknowledged: true, ..End::given_up(Problem::LastMoveHidden) }));
        }
        self.wait.explain(context, &problem);
        self.wait.is_over(context.patience_in_game()).then(|| Transition::End(End::given_up(problem)))
    }
}
