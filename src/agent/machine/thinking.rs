//! Thinking: from a true board to its ending, or to the touches to make next.

use super::context::Context;
use super::progress::Progress;
use super::protocol::{Action, Observation};
use super::turn::{End, Question, Turn};
use crate::agent::event::Event;
use crate::agent::report::Outcome;
use crate::games::{Choice, Ending, Limits};

/// After this many touches that a won game ignored, the user is told of its dialog.
const STRIKES_TO_TELL: u32 = 2;

pub(super) fn enter(context: &mut Context<'_>, game: &mut Progress<'_>) -> Turn {
    match game.round.ending(game.board()) {
        Some(Ending::Solved) if game.seen.is_guess => return Turn::Verify,
        Some(ending) if game.is_checked => return Turn::End(ending.into()),
        Some(_) => return Turn::Check(Question::Unchanged),
        None if moves_left(context, game) == 0 => return Turn::End(End::seen(Outcome::MaxMoves)),
        None => {}
    }
    // The board was only looked at again, so the answer still holds and the dialog has been looked for.
    match game.choice.clone() {
        Some(choice) => plan(context, game, &choice),
        None => Turn::Act(Action::Think),
    }
}

pub(super) fn step(context: &mut Context<'_>, game: &mut Progress<'_>, observation: Observation) -> Turn {
    let choice = match observation {
        Observation::Thought { choice: Ok(choice), .. } => choice,
        Observation::Thought { choice: Err(ending), .. } => return Turn::End(ending.into()),
        _ => return Turn::Act(Action::Think),
    };
    if context.settings.dry_run {
        return Turn::End(End::seen(Outcome::DryRun));
    }
    let turn = plan(context, game, &choice);
    game.choice = Some(choice);
    if !matches!(turn, Turn::Touch(_)) || !game.may_be_won() {
        return turn;
    }
    if game.strikes == STRIKES_TO_TELL {
        context.events.push(Event::Waiting(game.win_dialog()));
    }
    Turn::Check(Question::WinDialog)
}

fn plan(context: &Context<'_>, game: &mut Progress<'_>, choice: &Choice) -> Turn {
    let moves = usize::try_from(moves_left(context, game)).unwrap_or(usize::MAX);
    let plan = game.round.plan(game.board(), choice, Limits { moves, unseen: &game.seen.unseen });
    game.note_distance(plan.distance);
    if let Some(end) = game.deadlock(context) {
        return Turn::End(end);
    }
    if game.is_dimmed(context, &game.seen) {
        return Turn::Check(Question::Unchanged);
    }
    Turn::Touch(plan.steps)
}

fn moves_left(context: &Context<'_>, game: &Progress<'_>) -> u64 {
    context.settings.max_moves.map_or(u64::MAX, |most| most.saturating_sub(game.moves))
}
