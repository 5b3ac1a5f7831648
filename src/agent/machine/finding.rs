//! Finding: getting to a freshly dealt board, by the harmless buttons on view if that was asked for.

use std::time::Duration;

use super::context::Context;
use super::presses::Presses;
use super::protocol::{Action, Observation};
use super::transition::{End, Search};
use super::wait::Wait;
use crate::agent::look::{BoardView, Look, ObservedBoard, ReadRequest};
use crate::agent::problem::Problem;
use crate::agent::report::Outcome;
use crate::games::{Ending, Setup, Verdict};
use crate::grid::Board;
use crate::perception::Role;

/// A game gets this long to bring up its own dialog, before a button that was there all along is pressed.
const DIALOG_DELAY: Duration = Duration::from_millis(1500);
/// A board that may be the new one holds back presses for this long, since one would throw it away.
const DEAL_TIME: Duration = Duration::from_secs(2);
/// A change of level is over sooner than this, and is not worth a word.
const LEVEL_CHANGE: Duration = Duration::from_secs(5);
/// Half of a careless game's deals can be solved. After this many that cannot, the goal must be another.
const MAX_UNSOLVABLE_DEALS: u32 = 10;

/// The game that has just been played.
pub(super) struct LastGame {
    pub name: &'static str,
    pub board: Board,
    pub outcome: Outcome,
    pub ended_at: Duration,
}

#[derive(Default)]
pub(super) struct Finding {
    last: Option<LastGame>,
    wait: Wait,
    presses: Presses,
    has_pressed: bool,
    /// The board of the last look, and whether the look before showed it too.
    previous: Option<(Board, bool)>,
    /// Whether a board that could not be played has shown. The game may then shuffle its tiles in plain view.
    awaits_deal: bool,
    /// When a board that may be the new one was last seen.
    dealt_at: Option<Duration>,
    /// The deals that could not be solved, and the last of them.
    unsolvable_deals: u32,
    last_unsolvable: Option<Board>,
}

impl Finding {
    pub fn after(last: LastGame) -> Self {
        Self { last: Some(last), awaits_deal: true, ..Self::default() }
    }

    pub fn look(&self, context: &Context<'_>) -> Action {
        let focus = ReadRequest::Anywhere { last_game: self.last.as_ref().map(|last| last.name) };
        // Labels are slow to read, and the first board is seldom in need of a button.
        let is_first = self.last.is_none() && self.wait.looks == 0 && !self.has_pressed;
        let not_before = if self.wait.looks == 0 { context.now } else { self.wait.next_look_at(context) };
        Action::Look { not_before, focus, reads_buttons: may_deal(context) && !is_first }
    }

    pub fn step(&mut self, context: &mut Context<'_>, observation: Observation) -> Search {
        match observation {
            Observation::Looked(look) => return self.consider(context, &look),
            Observation::Sent { at, failure, .. } => {
                self.presses.record(at, failure.is_none());
                self.has_pressed = true;
                if failure.is_none() {
                    // Each step towards the board gets the whole of the patience.
                    self.wait = Wait::default();
                }
            }
            Observation::NoButton if self.is_last_game_alive() && !self.has_pressed => {
                return Search::End(End::given_up(Problem::NoNewGame));
            }
            _ => {}
        }
        Search::Act(self.look(context))
    }

    fn consider(&mut self, context: &mut Context<'_>, look: &Look) -> Search {
        self.wait.count(look);
        let previous = self.previous.take();
        let problem = match &look.sight {
            BoardView::Board(seen) => {
                let is_steady = previous.as_ref().is_some_and(|(board, _)| *board == seen.board);
                self.previous = Some((seen.board.clone(), is_steady));
                if let Some((before, true)) = previous {
                    context.plays_when_dull |= context.may_be_under_sheet(seen) && is_move(context, &before, seen);
                }
                match self.objection(context, look, seen, is_steady) {
                    Some(problem) => problem,
                    None => return Search::Found(seen.clone()),
                }
            }
            BoardView::InMotion { .. } => Problem::KeepsChanging,
            BoardView::Hidden(problem) if self.last.is_some() && problem.is_within_game() => Problem::NoNewGame,
            BoardView::Hidden(problem) => problem.clone(),
        };
        // A board that has just come is given the look that it needs to hold still.
        let has_just_come = problem == Problem::KeepsChanging && self.dealt_at.is_none();
        if problem == Problem::KeepsChanging {
            self.dealt_at = Some(look.taken_at);
        }
        if self.has_no_way(context) || self.wait.is_over(self.patience(context, look)) && !has_just_come {
            return Search::End(End::given_up(problem));
        }
        let is_routine = (self.last.is_some() || self.has_pressed) && self.wait.length() < LEVEL_CHANGE;
        if !is_routine {
            self.wait.explain(context, &problem);
        }
        Search::Act(self.press(context, look, &problem).unwrap_or_else(|| self.look(context)))
    }

    /// Why a game is not begun on this board.
    fn objection(
        &mut self,
        context: &Context<'_>,
        look: &Look,
        seen: &ObservedBoard,
        is_steady: bool,
    ) -> Option<Problem> {
        if let Some(last) = &self.last {
            let may_be_dealt = !self.is_last_game_alive() || self.has_pressed;
            if !may_be_dealt || seen.game != last.name || seen.board == last.board {
                return Some(Problem::NoNewGame);
            }
        }
        let ending = context.new_round(seen, &context.setup(seen))?.ending(&seen.board);
        if matches!(ending, Some(Ending::Solved | Ending::GameOver)) {
            self.awaits_deal = true;
            return Some(if self.last.is_some() { Problem::NoNewGame } else { Problem::NotStarted });
        }
        if context.may_be_under_sheet(seen) {
            return Some(Problem::Dimmed);
        }
        let must_hold_still = self.awaits_deal || self.has_pressed || context.settings.is_played_by_hand;
        if !is_steady && (must_hold_still || ending.is_some()) {
            return Some(Problem::KeepsChanging);
        }
        match ending {
            Some(Ending::Unsolvable(error)) if self.may_deal_again(context, look, seen) => Some(Problem::Game(error)),
            _ => None,
        }
    }

    /// Whether a board that cannot be solved is to be replaced, and not reported.
    fn may_deal_again(&mut self, context: &Context<'_>, look: &Look, seen: &ObservedBoard) -> bool {
        if self.last_unsolvable.replace(seen.board.clone()).as_ref() != Some(&seen.board) {
            self.unsolvable_deals += 1;
            self.presses.renew();
        }
        let has_button = look.labels.iter().any(|button| matches!(button.role, Some(Role::Restart | Role::Start)));
        let has_tried = self.unsolvable_deals > MAX_UNSOLVABLE_DEALS || self.wait.is_over(context.patience());
        may_deal(context) && has_button && !has_tried
    }

    fn press(&mut self, context: &Context<'_>, look: &Look, problem: &Problem) -> Option<Action> {
        let has_won = self.last.as_ref().is_some_and(|last| last.outcome == Outcome::Solved);
        let roles: &[Role] = match problem {
            _ if !may_deal(context) => return None,
            Problem::Game(_) => &[Role::Restart, Role::Start],
            _ if self.dealt_at.is_some_and(|at| look.taken_at < at + DEAL_TIME) => return None,
            // After a lost game, "continue" is an offer to pay for another life.
            Problem::NoNewGame if has_won => &[Role::Next, Role::Restart, Role::Start, Role::Dismiss, Role::Continue],
            Problem::NoNewGame => &[Role::Next, Role::Restart, Role::Start, Role::Dismiss],
            // On a finished board, a new game throws nothing away.
            Problem::NotStarted => &[Role::Start, Role::Next, Role::Restart, Role::Dismiss],
            Problem::NoBoard(_) | Problem::Dimmed if context.settings.start || self.last.is_some() => &[Role::Start],
            _ => return None,
        };
        let is_alive = self.is_last_game_alive();
        let awaits_dialog = self.last.as_ref().is_some_and(|last| look.taken_at < last.ended_at + DIALOG_DELAY);
        // Only the user's own button may end a game that is still alive.
        self.presses
            .next(context, roles, look, |button| button.is_named || !is_alive && (button.is_new || !awaits_dialog))
    }

    fn is_last_game_alive(&self) -> bool {
        self.last.as_ref().is_some_and(|last| !matches!(last.outcome, Outcome::Solved | Outcome::GameOver))
    }

    fn has_no_way(&self, context: &Context<'_>) -> bool {
        self.is_last_game_alive() && !context.settings.finds_buttons && context.settings.buttons.is_empty()
    }

    /// An advert between two games is sat out. A dialog of the game's own will not go by itself.
    fn patience(&self, context: &Context<'_>, look: &Look) -> Duration {
        if self.last.is_some() && !look.shows_game { context.patience_in_game() } else { context.patience() }
    }
}

/// Whether the user has asked for games to be dealt.
fn may_deal(context: &Context<'_>) -> bool {
    (context.settings.start || context.settings.games != 1) && context.settings.may_touch()
}

/// Whether a person has made a move since `before`.
fn is_move(context: &Context<'_>, before: &Board, seen: &ObservedBoard) -> bool {
    let round = context.new_round(seen, &Setup { is_played_by_hand: true, ..context.setup(seen) });
    let verdict = round.map(|round| round.explain(before, &[], &seen.board));
    matches!(verdict, Some(Verdict::Complete(touch_result)) if !touch_result.moves.is_empty())
}
