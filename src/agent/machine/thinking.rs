//! Thinking: from a true board to its ending, or to the touches to make next.

use super::context::Context;
use super::ending::PossibleEnding;
use super::game_state::GameState;
use super::protocol::{Action, Observation};
use super::transition::{CheckReason, End, Transition};
use crate::agent::event::Event;
use crate::agent::report::Outcome;
use crate::games::{Ending, Limits, Plan};

/// After this many touches that a won game ignored, the user is told of its dialog.
const FAILED_BURSTS_TO_TELL: u32 = 2;

pub(super) fn enter(context: &mut Context<'_>, game: &mut GameState) -> Transition {
    if let Some(ending) = game.round.ending(game.board()) {
        return conclude(game, ending);
    }
    if moves_left(context, game) == 0 {
        return Transition::End(End::seen(Outcome::MaxMoves));
    }
    if context.is_time_up() {
        return Transition::End(End::seen(Outcome::TimeUp));
    }
    // The board was only looked at again, so the plan still holds and the dialog has been looked for.
    match game.plan.clone() {
        Some(plan) => carry_out(context, game, &plan),
        None => Transition::Act(Action::Think),
    }
}

pub(super) fn step(context: &mut Context<'_>, game: &mut GameState, observation: Observation) -> Transition {
    let plan = match observation {
        Observation::Thought { plan: Ok(plan), .. } => plan,
        Observation::Thought { plan: Err(ending), .. } => return conclude(game, ending),
        _ => return Transition::Act(Action::Think),
    };
    if context.settings.dry_run {
        return Transition::End(End::seen(Outcome::DryRun));
    }
    let transition = carry_out(context, game, &plan);
    game.plan = Some(plan);
    if !matches!(transition, Transition::Touch(_)) || !game.may_be_paused() {
        return transition;
    }
    if game.failed_bursts == FAILED_BURSTS_TO_TELL {
        context.events.push(Event::Waiting(game.win_dialog()));
    }
    Transition::Check(CheckReason::WinDialog)
}

fn conclude(game: &GameState, ending: Ending) -> Transition {
    PossibleEnding::on_board(game, ending).judge(None, game.has_answered).map_or(Transition::Verify, Transition::End)
}

fn carry_out(context: &Context<'_>, game: &mut GameState, plan: &Plan) -> Transition {
    if context.settings.is_played_by_hand {
        return Transition::Follow;
    }
    let moves = usize::try_from(moves_left(context, game)).unwrap_or(usize::MAX);
    let steps = game.round.steps(game.board(), plan, Limits { moves, obscured: &game.seen.obscured });
    game.note_distance(steps.distance);
    if let Some(end) = game.deadlock(context) {
        return Transition::End(end);
    }
    if game.is_dimmed(context, &game.seen) {
        return Transition::Check(CheckReason::Unchanged);
    }
    Transition::Touch(steps.steps)
}

fn moves_left(context: &Context<'_>, game: &GameState) -> u64 {
    context.settings.max_moves.map_or(u64::MAX, |limit| limit.saturating_sub(game.moves))
}
