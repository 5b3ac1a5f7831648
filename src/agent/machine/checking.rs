//! Checking: looking until the screen says what became of the touches. A mismatch may only be late.

use std::time::Duration;

use super::context::{Context, Rule};
use super::hidden::{FINAL_DIALOG, HiddenEnding};
use super::progress::Progress;
use super::protocol::{Action, Observation};
use super::turn::{End, Question, Turn};
use super::wait::{BRIEF, Wait};
use crate::agent::look::{ButtonWatch, Focus, Look, Seen, Sight};
use crate::agent::problem::Problem;
use crate::device::Button;
use crate::games::{Ending, Faces, Prospect, Touch, Verdict};
use crate::grid::Board;
use crate::perception::{ButtonSight, Role};

/// Two lattices that overlap by more than this are in the same place.
const SAME_PLACE: f32 = 0.85;
/// Nearly every game deals after every move, so a missing tile gets this many times as long as a missing move.
const DEAL_LATENESS: u32 = 3;
/// The touch that ends a game gets this long to show. If it were only late, a second would land on the game's dialog.
const LAST_TOUCH_LATENESS: Duration = Duration::from_secs(3);
/// A board with less than this share of the known one's area may be a preview of the goal.
const PREVIEW_SIZE: f32 = 0.5;

/// After the last move, what hides the board for this long is worth a look for the game's dialog.
const LAST_GLIDE: Duration = Duration::from_millis(300);
/// An animated face is learned from quick looks at one whole loop, and looks at the whole screen are slow.
const NEW_FACE: Duration = Duration::from_secs(3);

pub(super) struct Checking {
    touches: Vec<Touch>,
    expected: Board,
    /// The cell that must be in plain view before play goes on.
    needed_cell: Option<usize>,
    /// Whether to press continue even though the board is in view.
    seeks_dialog: bool,
    wait: Wait,
    /// The board of the last look, if it showed one.
    previous: Option<Seen>,
    hidden_since: Option<Duration>,
    looks_at_whole_screen: bool,
    /// Whether any of its looks came from a stream.
    has_streamed: bool,
}

impl Checking {
    pub fn enter(context: &mut Context<'_>, game: &Progress<'_>, question: Question) -> (Self, Action) {
        let mut checking = Self {
            touches: Vec::new(),
            expected: game.board().clone(),
            needed_cell: None,
            seeks_dialog: false,
            wait: Wait::default(),
            previous: None,
            hidden_since: None,
            looks_at_whole_screen: false,
            has_streamed: false,
        };
        let mut not_before = context.now;
        match question {
            Question::Landing(touches, expected) => {
                checking.touches = touches;
                checking.expected = expected;
                not_before = context.touched_at
                    + context.delay().max(if context.is_streaming {
                        context.pace.stream_lag
                    } else {
                        context.pace.animation
                    });
            }
            Question::Unchanged => {}
            Question::Uncovered(cell) => checking.needed_cell = Some(cell),
            Question::WinDialog => {
                checking.seeks_dialog = true;
                checking.looks_at_whole_screen = true;
            }
        }
        let action = checking.look(context, game, not_before);
        (checking, action)
    }

    pub fn step(&mut self, context: &mut Context<'_>, game: &mut Progress<'_>, observation: Observation) -> Turn {
        match observation {
            Observation::Looked(look) => return self.consider(context, game, &look),
            Observation::Sent { at, .. } => {
                game.presses.record(at);
                context.touched_at = at;
            }
            _ => {}
        }
        self.look_again(context, game)
    }

    fn look(&self, context: &Context<'_>, game: &Progress<'_>, not_before: Duration) -> Action {
        // A sheet lies off the board, so only the whole screen shows when it has gone.
        if !self.looks_at_whole_screen && !game.may_be_under_sheet(context, &game.seen) {
            let is_last_allowed =
                context.settings.max_moves.is_some_and(|most| game.moves + self.touches.len() as u64 >= most);
            let may_end = is_last_allowed || game.round.prospect(&self.expected).is_some();
            let focus = if may_end { Focus::Concluding } else { Focus::Expecting };
            return Action::Look {
                not_before,
                focus: focus(game.place(), self.expected.clone()),
                buttons: ButtonWatch::default(),
            };
        }
        let wanted = if self.may_await_continue(game) { Button::Continue } else { Button::Restart };
        Action::Look { not_before, focus: Focus::Around(game.place()), buttons: context.watch_for(Some(wanted)) }
    }

    fn look_again(&self, context: &Context<'_>, game: &Progress<'_>) -> Turn {
        // A stream itself waits for the next frame.
        let not_before = if context.is_streaming { context.now } else { self.wait.next_look_at(context) };
        Turn::Act(self.look(context, game, not_before))
    }

    fn consider(&mut self, context: &mut Context<'_>, game: &mut Progress<'_>, look: &Look) -> Turn {
        self.wait.count(look);
        self.has_streamed |= look.is_streamed;
        let seen = match &look.sight {
            Sight::Board(seen) => seen,
            Sight::InMotion { .. } => return self.wait_out(context, game, look, Problem::KeepsChanging),
            Sight::Hidden(problem) => return self.wait_out(context, game, look, problem.clone()),
        };
        if std::mem::take(&mut self.seeks_dialog)
            && let Some(press) = game.presses.next(context, Button::Continue, &[Role::Continue], look)
        {
            return Turn::Act(press);
        }
        let (verdict, _) = game.judge(&self.touches, &seen.board);
        if let Some(problem) = self.objection(context, game, seen, &verdict) {
            return self.wait_out(context, game, look, problem);
        }
        self.hidden_since = None;
        let previous = self.previous.replace(seen.clone());
        let is_steady =
            previous.as_ref().is_some_and(|previous| previous.board == seen.board && is_same_place(previous, seen));
        if self.is_settled(context, game, look, &verdict, is_steady) {
            return self.conclude(context, game, look, seen, &verdict);
        }
        // A board that has just come back, or stands still, is given its time whatever the patience.
        if self.wait.is_over(context) && !is_steady && previous.is_some() {
            return Turn::End(End::given_up(Problem::KeepsChanging));
        }
        // A stream shows every step of a merge, and some of those read as boards that no move explains.
        let is_strange = verdict == Verdict::Strange && !look.is_streamed;
        self.looks_at_whole_screen = is_strange || !is_same_place(&game.seen, seen);
        self.look_again(context, game)
    }

    /// Why a board that was read does not count.
    fn objection(&self, context: &Context<'_>, game: &Progress<'_>, seen: &Seen, verdict: &Verdict) -> Option<Problem> {
        let ending = game.round.ending(&seen.board);
        let is_win = matches!(ending, Some(Ending::Solved | Ending::Reached));
        let is_strange = *verdict == Verdict::Strange;
        let is_elsewhere = !is_same_place(&game.seen, seen);
        let may_be_preview = is_elsewhere && is_win || is_much_smaller(seen, &game.seen) && is_strange;
        if may_be_preview && context.keeps(Rule::SamePlace) {
            return Some(Problem::Moved);
        }
        if is_win && (is_strange || game.needs_luck(&self.touches, &seen.board)) && context.keeps(Rule::EarnedWin) {
            return Some(Problem::Reset);
        }
        // A board that cannot be touched can still show that a move was made, or that the game is over.
        let has_news = matches!(verdict, Verdict::Complete(_)) && (!self.touches.is_empty() || ending.is_some());
        if has_news {
            return None;
        }
        if game.is_dimmed(context, seen) {
            return Some(Problem::Dimmed);
        }
        self.needed_cell.filter(|cell| seen.unseen.contains(cell)).map(|_| Problem::CellCovered)
    }

    fn is_settled(
        &self,
        context: &Context<'_>,
        game: &Progress<'_>,
        look: &Look,
        verdict: &Verdict,
        is_steady: bool,
    ) -> bool {
        let since_touch = look.taken_at.saturating_sub(context.touched_at);
        match verdict {
            // A board that has moved may be moving still.
            Verdict::Complete(_) => is_steady || look.seen().is_some_and(|seen| is_same_place(&game.seen, seen)),
            // A stream may be late, so only a capture shows that a touch was lost.
            _ if look.is_streamed => false,
            Verdict::Partial(_) if self.is_last_move(game) && since_touch < LAST_TOUCH_LATENESS => false,
            Verdict::Partial(_) => is_steady && since_touch >= context.pace.lateness(),
            Verdict::Undealt(_) => is_steady && since_touch >= DEAL_LATENESS * context.pace.lateness(),
            Verdict::Strange => is_steady && self.looks_at_whole_screen,
        }
    }

    fn conclude(
        &self,
        context: &mut Context<'_>,
        game: &mut Progress<'_>,
        look: &Look,
        seen: &Seen,
        verdict: &Verdict,
    ) -> Turn {
        let is_next_game = *verdict == Verdict::Strange
            && game.round.is_next_game(game.board(), &game.with_overdue(&self.touches), &seen.board);
        if is_next_game
            && context.keeps(Rule::NextLevel)
            && let Some(ending) = HiddenEnding::after(context, game, &self.touches, &self.expected, true)
        {
            return Turn::End(ending.claim(game));
        }
        if matches!(verdict, Verdict::Complete(_)) && !self.touches.is_empty() && context.settings.delay.is_none() {
            let after = look.taken_at.saturating_sub(context.touched_at);
            if look.is_streamed {
                context.pace.streamed(after);
            } else if !self.has_streamed {
                context.pace.shown(after, self.wait.looks == 1);
            }
        }
        game.accept(context, &self.touches, seen.clone(), look.taken_at);
        Turn::Think
    }

    /// Pauses for a problem, passes a win dialog, or ends the game.
    fn wait_out(
        &mut self,
        context: &mut Context<'_>,
        game: &mut Progress<'_>,
        look: &Look,
        mut problem: Problem,
    ) -> Turn {
        let hidden_for = context.since(*self.hidden_since.get_or_insert(context.now));
        let has_seen_whole_screen = self.looks_at_whole_screen;
        self.previous = None;
        game.forgive_time(context.now);
        let passing = match &problem {
            _ if self.is_last_move(game) => LAST_GLIDE,
            Problem::NoBoard(refusal) if game.seen.faces == Faces::Symbols && refusal.may_be_new_faces() => NEW_FACE,
            _ => BRIEF,
        };
        self.looks_at_whole_screen |= hidden_for >= passing || context.settings.patience <= BRIEF;
        // A board that still reads shows that the game has not ended.
        let is_out_of_sight = matches!(problem, Problem::NoBoard(_) | Problem::Moved);
        let awaits_continue = self.may_await_continue(game);
        // A pause menu offers a new game too, beside a way to go on.
        let has_final_dialog = look.offers(Role::Restart) && !look.offers(Role::Continue);
        let has_restart = !awaits_continue && (look.button == ButtonSight::New || has_final_dialog);
        let ending =
            HiddenEnding::after(context, game, &self.touches, &self.expected, has_restart).filter(|_| is_out_of_sight);
        let is_over = self.wait.is_over(context) && has_seen_whole_screen;
        match ending {
            Some(ending) if has_final_dialog && ending.is_sure_win() => return Turn::End(ending.confirm(game)),
            Some(ending) if has_final_dialog || hidden_for >= FINAL_DIALOG || is_over => {
                return Turn::End(ending.claim(game));
            }
            _ => {}
        }
        let may_be_alert = problem.is_within_game() && !self.touches.is_empty() && look.offers(Role::Dismiss);
        let may_be_dialog = problem.is_within_game() && awaits_continue;
        if may_be_dialog {
            problem = game.win_dialog();
        }
        if is_over {
            return Turn::End(End::given_up(problem));
        }
        self.wait.explain(context, &problem);
        let press = if may_be_alert {
            game.presses.next(context, Button::Dismiss, &[Role::Dismiss], look)
        } else if may_be_dialog && has_seen_whole_screen {
            game.presses.next(context, Button::Continue, &[Role::Continue], look)
        } else {
            None
        };
        press.map_or_else(|| self.look_again(context, game), Turn::Act)
    }

    fn is_last_move(&self, game: &Progress<'_>) -> bool {
        !self.touches.is_empty() && game.round.prospect(&self.expected).is_some()
    }

    fn may_await_continue(&self, game: &Progress<'_>) -> bool {
        let is_finished = matches!(game.round.prospect(&self.expected), Some(Prospect::Sure(_)));
        self.seeks_dialog || !is_finished && game.round.may_await_continue(game.board(), &self.expected)
    }
}

fn is_same_place(a: &Seen, b: &Seen) -> bool {
    a.lattice.zip(b.lattice).is_none_or(|(a, b)| a.area.overlap(b.area) > SAME_PLACE)
}

fn is_much_smaller(seen: &Seen, known: &Seen) -> bool {
    seen.lattice.zip(known.lattice).is_some_and(|(seen, known)| seen.area.size() < PREVIEW_SIZE * known.area.size())
}
