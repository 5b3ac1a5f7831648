//! Verifying: the board is at a goal that was assumed or guessed, and the game has yet to agree.

use std::time::Duration;

use super::context::Context;
use super::ending::PossibleEnding;
use super::game_state::GameState;
use super::protocol::{Action, Observation};
use super::transition::{CheckReason, Transition};
use super::wait::{BRIEF, Wait};
use crate::agent::look::{BoardView, Look, ObservedBoard, ReadRequest};
use crate::games::{Ending, Verdict};
use crate::grid::Board;
use crate::perception::Change;

/// A game that has not answered a finished board in this time does not think it finished.
const REACTION: Duration = Duration::from_secs(3);
/// A game's clock changes at least this often.
const CLOCK_TICK: Duration = Duration::from_millis(1200);
/// One change beside the board may be the last count of moves. This many are a clock.
const MIN_CLOCK_TICKS: u32 = 2;

pub(super) struct Verifying {
    ending: PossibleEnding,
    wait: Wait,
    /// Since when every look has shown the finished board in full light.
    shown_since: Option<Duration>,
    /// Since when every look has shown a picture in its blank.
    filled_since: Option<Duration>,
    /// The small changes around the board since the first look.
    ticks: u32,
    /// Another board that the last look showed.
    other_board: Option<Board>,
}

impl Verifying {
    pub fn enter(context: &Context<'_>, game: &GameState) -> (Self, Action) {
        let verifying = Self {
            ending: PossibleEnding::on_board(game, Ending::Solved),
            wait: Wait::default(),
            shown_since: None,
            filled_since: None,
            ticks: 0,
            other_board: None,
        };
        let action = verifying.look(context, game);
        (verifying, action)
    }

    pub fn step(&mut self, context: &mut Context<'_>, game: &mut GameState, observation: Observation) -> Transition {
        let Observation::Looked(look) = observation else { return Transition::Act(self.look(context, game)) };
        self.wait.count(&look);
        self.consider(context, game, &look).unwrap_or_else(|| Transition::Act(self.look(context, game)))
    }

    fn look(&self, context: &Context<'_>, game: &GameState) -> Action {
        let focus = ReadRequest::Aftermath(game.place(), game.board().clone());
        // Labels are slow to read, and an assumed goal needs them only if the game seems to go on.
        let reads_buttons = self.ending.is_guessed() || self.ticks > 0;
        Action::Look { not_before: self.wait.next_look_at(context), focus, reads_buttons }
    }

    fn consider(&mut self, context: &mut Context<'_>, game: &mut GameState, look: &Look) -> Option<Transition> {
        let finished = look.seen().filter(|seen| seen.board == *game.board());
        let other = look.seen().filter(|seen| seen.board != *game.board() && !game.may_be_preview(seen));
        let previous = std::mem::replace(&mut self.other_board, other.map(|seen| seen.board.clone()));
        let steady_other = other.filter(|seen| previous.as_ref() == Some(&seen.board));
        let is_new_game = |seen: &ObservedBoard| game.explain(&[], &seen.board).0 == Verdict::NewGame;

        let since = |start: Option<Duration>, holds: bool| holds.then(|| start.unwrap_or(look.taken_at));
        self.shown_since = since(self.shown_since, finished.is_some_and(|seen| !game.is_dimmed(context, seen)));
        self.filled_since = since(self.filled_since, finished.is_some_and(|seen| seen.has_filled_blank));
        let has_lasted =
            |start: Option<Duration>, time: Duration| start.is_some_and(|start| look.taken_at >= start + time);
        // The last piece may still be gliding over the blank.
        let has_answered = has_lasted(self.filled_since, BRIEF) || steady_other.is_some_and(is_new_game);
        if let Some(end) = self.ending.judge(Some(look), has_answered) {
            return Some(Transition::End(end));
        }
        if steady_other.is_some() {
            return Some(Transition::Check(CheckReason::Unchanged));
        }
        if !self.ending.is_guessed() {
            self.ticks += u32::from(self.wait.looks > 1 && look.surroundings == Change::Slight);
            let time = if self.ticks == 0 { CLOCK_TICK } else { REACTION };
            let is_over = self.wait.looks > 1 && self.wait.length() >= time;
            return is_over.then(|| Transition::End(self.ending.judge_silence(self.ticks >= MIN_CLOCK_TICKS)));
        }
        if has_lasted(self.shown_since, REACTION) && self.filled_since.is_none() {
            return Some(match game.reject_goal(context) {
                true => Transition::Check(CheckReason::Unchanged),
                false => Transition::End(self.ending.judge_silence(false)),
            });
        }
        let is_over = self.wait.is_over(context.patience_in_game().max(2 * REACTION));
        let mut end = self.ending.judge_silence(false);
        if let BoardView::Hidden(problem) = &look.sight {
            self.wait.explain(context, problem);
            end = end.because(problem.clone());
        }
        is_over.then_some(Transition::End(end))
    }
}
