//! Checking: looking until the screen says what became of the touches. A mismatch may only be late.

use std::time::Duration;

use super::context::Context;
use super::ending::PossibleEnding;
use super::game_state::{GameState, MAX_LATENESS, is_same_place};
use super::pace::MAX_BURST;
use super::protocol::{Action, Observation, Press};
use super::transition::{CheckReason, End, Transition};
use super::wait::{BRIEF, Wait};
use crate::agent::look::{BoardView, Look, ObservedBoard, ReadRequest};
use crate::agent::problem::Problem;
use crate::agent::report::Outcome;
use crate::games::{Ending, Outlook, TileStyle, Touch, Verdict};
use crate::grid::Board;
use crate::perception::Role;

/// Nearly every game deals after every move, so a missing tile gets this many times as long as a missing move.
const SPAWN_LATENESS: u32 = 3;
/// After the last move, what hides the board for this long is worth a look for the game's dialog.
const LAST_GLIDE: Duration = Duration::from_millis(300);
/// An animated face is learned from quick looks at one whole loop, and looks at the whole screen are slow.
const NEW_FACE: Duration = Duration::from_secs(3);

pub(super) struct Checking {
    touches: Vec<Touch>,
    expected: Board,
    /// The ending that the touches may have brought about.
    ending: Option<PossibleEnding>,
    /// Whether the game may be waiting for its continue button.
    may_be_paused: bool,
    /// The cell that must be in plain view before play goes on.
    needed_cell: Option<usize>,
    /// Whether to press continue even though the board is in view.
    seeks_dialog: bool,
    /// Whether the touches that were given up have had their time.
    outlasts_overdue: bool,
    /// Whether the game has raised an alert since the touches.
    has_alerted: bool,
    wait: Wait,
    /// The board of the last look, if it showed one.
    previous: Option<ObservedBoard>,
    hidden_since: Option<Duration>,
    looks_at_whole_screen: bool,
    /// Whether any of its looks came from a stream.
    has_streamed: bool,
}

impl Checking {
    pub fn enter(context: &mut Context<'_>, game: &GameState, reason: CheckReason) -> (Self, Action) {
        let (touches, expected) = match &reason {
            CheckReason::Touched(touches, expected) => (touches.clone(), expected.clone()),
            _ => (Vec::new(), game.board().clone()),
        };
        // A longer run of touches was watched, and stops short of any ending.
        let outlook = match touches.len() <= MAX_BURST {
            true => game.outlook(game.board(), &touches, &expected),
            false => Outlook::GoesOn,
        };
        let ending = PossibleEnding::after_touches(game, &outlook);
        let seeks_dialog = matches!(reason, CheckReason::WinDialog);
        let checking = Self {
            touches,
            expected,
            may_be_paused: seeks_dialog
                || outlook == Outlook::MayPause
                || ending.as_ref().is_some_and(PossibleEnding::may_await_continue),
            ending,
            needed_cell: if let CheckReason::Uncovered(cell) = reason { Some(cell) } else { None },
            seeks_dialog,
            outlasts_overdue: matches!(reason, CheckReason::Overdue),
            has_alerted: false,
            wait: Wait::default(),
            previous: None,
            hidden_since: None,
            looks_at_whole_screen: seeks_dialog,
            has_streamed: false,
        };
        let lag = if context.is_streaming { context.pace.stream_lag } else { context.wait_for_animation() };
        let not_before = match reason {
            CheckReason::Touched(..) => context.touched_at + context.delay().max(lag),
            CheckReason::Overdue => context.touched_at + MAX_LATENESS,
            _ => context.now,
        };
        let action = checking.look(context, game, not_before);
        (checking, action)
    }

    pub fn step(&mut self, context: &mut Context<'_>, game: &mut GameState, observation: Observation) -> Transition {
        match observation {
            Observation::Looked(look) => return self.consider(context, game, &look),
            Observation::Sent { at, failure, .. } => {
                game.presses.record(at, failure.is_none());
                context.touched_at = at;
            }
            _ => {}
        }
        self.look_again(context, game)
    }

    fn look(&self, context: &Context<'_>, game: &GameState, not_before: Duration) -> Action {
        let (place, expected) = (game.place(), self.expected.clone());
        // A sheet lies off the board, so only the whole screen shows when it has gone.
        let is_whole = self.looks_at_whole_screen || game.moves == 0 && context.may_be_under_sheet(&game.seen);
        let moves = game.moves + self.touches.len() as u64;
        let is_last_allowed = context.settings.max_moves.is_some_and(|limit| moves >= limit);
        let focus = match (is_whole, self.ending.is_some()) {
            (true, true) => ReadRequest::Aftermath(place, expected),
            (true, false) => ReadRequest::Around(place, expected),
            (false, may_end) if may_end || is_last_allowed || self.outlasts_overdue => {
                ReadRequest::Concluding(place, expected)
            }
            (false, _) => ReadRequest::Expecting(place, expected),
        };
        Action::Look { not_before, focus, reads_buttons: is_whole }
    }

    fn look_again(&self, context: &Context<'_>, game: &GameState) -> Transition {
        // A stream itself waits for the next frame.
        let not_before = if context.is_streaming { context.now } else { self.wait.next_look_at(context) };
        Transition::Act(self.look(context, game, not_before))
    }

    fn consider(&mut self, context: &mut Context<'_>, game: &mut GameState, look: &Look) -> Transition {
        self.wait.count(look);
        self.has_streamed |= look.is_streamed;
        let seen = match &look.sight {
            BoardView::Board(seen) => seen,
            BoardView::InMotion { .. } => return self.wait_out(context, game, look, Problem::KeepsChanging),
            BoardView::Hidden(problem) => return self.wait_out(context, game, look, problem.clone()),
        };
        if std::mem::take(&mut self.seeks_dialog)
            && let Some(press) = game.presses.next(context, &[Role::Continue], look, |_| true)
        {
            return Transition::Act(press);
        }
        let (verdict, judged) = game.explain(&self.touches, &seen.board);
        if let Some(problem) = self.objection(context, game, seen, &verdict, judged.len()) {
            return self.wait_out(context, game, look, problem);
        }
        self.hidden_since = None;
        let previous = self.previous.replace(seen.clone());
        context.has_made_move |= verdict.move_count() > 0 || self.has_moved_since(game, previous.as_ref(), seen);
        let is_steady =
            previous.as_ref().is_some_and(|previous| previous.board == seen.board && is_same_place(previous, seen));
        if self.is_settled(context, game, look, &verdict, is_steady) {
            return self.conclude(context, game, look, seen, &verdict);
        }
        // A board that has just come back, or stands still, is given its time whatever the patience.
        if self.wait.is_over(self.patience(context, game)) && !is_steady && previous.is_some() {
            return Transition::End(End::given_up(Problem::KeepsChanging));
        }
        // A stream shows every step of a merge, and some of those read as boards that no move explains.
        let is_unexplained = !verdict.is_explained() && !look.is_streamed;
        // A board that only the whole screen showed may not read at its old place, however near that is.
        let was_found_again = self.looks_at_whole_screen && previous.is_none();
        self.looks_at_whole_screen = is_unexplained || was_found_again || !game.is_in_place(seen);
        self.look_again(context, game)
    }

    /// Whether the touches made their move between two looks. The game may have dealt just before they landed.
    fn has_moved_since(&self, game: &GameState, previous: Option<&ObservedBoard>, seen: &ObservedBoard) -> bool {
        let Some(previous) = previous.filter(|previous| previous.board.grid() == seen.board.grid()) else {
            return false;
        };
        let verdict = game.round.explain(&previous.board, &self.touches, &seen.board);
        matches!(verdict, Verdict::Complete(_)) && verdict.move_count() > 0
    }

    /// Why a board that was read does not count. The verdict rests on `judged` touches.
    fn objection(
        &self,
        context: &Context<'_>,
        game: &GameState,
        seen: &ObservedBoard,
        verdict: &Verdict,
        judged: usize,
    ) -> Option<Problem> {
        if game.may_be_preview(seen) {
            return Some(Problem::Moved);
        }
        let ending = game.round.ending(&seen.board).filter(Ending::is_finish);
        // There are so many ways to pick among late touches that one leads to nearly any board of a small puzzle.
        let is_ambiguous = judged > self.touches.len() && matches!(verdict, Verdict::Partial(_));
        let is_earned = match ending {
            Some(Ending::GameOver) => verdict.is_explained() || verdict.move_count() > 0,
            _ => verdict.is_explained() && !is_ambiguous,
        };
        if ending.is_some() && !is_earned {
            return Some(Problem::Reset);
        }
        // A board that cannot be touched can still show that a move was made.
        if matches!(verdict, Verdict::Complete(_)) && judged > 0 {
            return None;
        }
        if game.is_dimmed(context, seen) {
            return Some(Problem::Dimmed);
        }
        self.needed_cell.is_some_and(|cell| seen.obscured.contains(&cell)).then_some(Problem::CellCovered)
    }

    fn is_settled(
        &self,
        context: &Context<'_>,
        game: &GameState,
        look: &Look,
        verdict: &Verdict,
        is_steady: bool,
    ) -> bool {
        let since_touch = look.taken_at.saturating_sub(context.touched_at);
        match verdict {
            // A board that has moved may be moving still.
            Verdict::Complete(_) => is_steady || look.seen().is_some_and(|seen| game.is_in_place(seen)),
            // A stream may be late, so only a capture shows that a touch was lost.
            _ if look.is_streamed => false,
            // If the last touch were only late, a second would land on the game's dialog.
            Verdict::Partial(_) if self.ending.is_some() => is_steady && since_touch >= MAX_LATENESS,
            Verdict::Partial(_) => is_steady && since_touch >= context.pace.lateness(),
            Verdict::AwaitingSpawn(_) => is_steady && since_touch >= SPAWN_LATENESS * context.pace.lateness(),
            Verdict::Unexplained(_) | Verdict::NewGame => is_steady && self.looks_at_whole_screen,
        }
    }

    fn conclude(
        &self,
        context: &mut Context<'_>,
        game: &mut GameState,
        look: &Look,
        seen: &ObservedBoard,
        verdict: &Verdict,
    ) -> Transition {
        if *verdict == Verdict::NewGame
            && let Some(end) = self.end_out_of_sight(game, look, true)
        {
            return end;
        }
        // A next level can be dealt so like the last board that it passes for stray moves, and it is not ours to touch.
        if self.is_decisive() && *verdict == Verdict::Unexplained(0) {
            return Transition::End(End::given_up(Problem::LastMoveUnexplained));
        }
        // A scrambled keypad answers a tap too, so a screen that has never made a move gets the benefit of no doubt.
        if game.gestures > 0 && !context.has_made_move && matches!(verdict, Verdict::Unexplained(0) | Verdict::NewGame)
        {
            return Transition::End(End::seen(Outcome::Stuck).because(Problem::NoMove));
        }
        if matches!(verdict, Verdict::Complete(_)) && !self.touches.is_empty() && context.settings.delay.is_none() {
            let after = look.taken_at.saturating_sub(context.touched_at);
            if look.is_streamed {
                context.pace.streamed(after, self.wait.looks == 1);
            } else if !self.has_streamed {
                context.pace.shown(after, self.wait.looks == 1);
            }
        }
        game.accept(context, &self.touches, seen.clone(), look.taken_at);
        game.has_answered = self.has_alerted;
        if look.taken_at >= context.touched_at + MAX_LATENESS && (self.outlasts_overdue || self.ending.is_some()) {
            game.overdue.clear();
        }
        Transition::Think
    }

    /// The ending of the touches, if the screen bears it out though their board was not read.
    fn end_out_of_sight(&self, game: &mut GameState, look: &Look, has_dealt: bool) -> Option<Transition> {
        let end = self.ending.as_ref()?.judge(Some(look), has_dealt)?;
        game.accept_hidden(&self.touches, &self.expected);
        Some(Transition::End(end))
    }

    /// Waits for a problem to pass, and presses what closes the game's own dialog.
    fn wait_out(
        &mut self,
        context: &mut Context<'_>,
        game: &mut GameState,
        look: &Look,
        problem: Problem,
    ) -> Transition {
        // A board that still reads in its place shows that the game has not ended.
        if matches!(problem, Problem::NoBoard(_) | Problem::Moved)
            && let Some(end) = self.end_out_of_sight(game, look, false)
        {
            return end;
        }
        let hidden_for = context.since(*self.hidden_since.get_or_insert(context.now));
        let has_seen_whole_screen = self.looks_at_whole_screen;
        self.looks_at_whole_screen |= hidden_for >= self.animation_time(game, &problem) || context.patience() <= BRIEF;
        self.previous = None;
        game.restart_patience(context.now);

        let reason = self.reason(game, &problem);
        let patience = if problem == Problem::Reset { context.patience() } else { self.patience(context, game) };
        if has_seen_whole_screen && self.wait.is_over(patience) {
            return Transition::End(self.give_up(reason));
        }
        if has_seen_whole_screen && context.is_time_up() {
            return Transition::End(End::obscured(Outcome::TimeUp));
        }
        let press = match problem.is_within_game() && has_seen_whole_screen {
            true => self.close_dialog(context, game, look),
            false => None,
        };
        // A win dialog that is being closed needs nothing from the user, and only the whole screen shows its button.
        let is_being_closed =
            matches!(press, Some(Action::Press(Press { place: Some(_), .. }))) || game.presses.is_pending(look);
        let may_need_nothing =
            matches!(reason, Problem::WinDialog { .. }) && (is_being_closed || !has_seen_whole_screen);
        // On a slow phone one look lasts longer than an animation, and may still have caught one.
        if !may_need_nothing && !hidden_for.is_zero() {
            self.wait.explain(context, &reason);
        }
        press.map_or_else(|| self.look_again(context, game), Transition::Act)
    }

    /// For how long the board may be hidden by nothing but its own tiles.
    fn animation_time(&self, game: &GameState, problem: &Problem) -> Duration {
        match problem {
            _ if self.ending.is_some() => LAST_GLIDE,
            Problem::NoBoard(refusal) if game.seen.faces == TileStyle::Symbols && refusal.may_be_new_faces() => {
                NEW_FACE
            }
            _ => BRIEF,
        }
    }

    /// The problem as the user is to hear it.
    fn reason(&self, game: &GameState, problem: &Problem) -> Problem {
        match problem {
            Problem::NoBoard(_) | Problem::Moved if self.is_decisive() => Problem::LastMoveHidden,
            problem if problem.is_within_game() && self.may_be_paused => game.win_dialog(),
            problem => problem.clone(),
        }
    }

    fn give_up(&self, reason: Problem) -> End {
        // A board that is in view shows that the last move was not made.
        let is_out_of_sight = !matches!(reason, Problem::Device(_) | Problem::Dimmed | Problem::Reset);
        match &self.ending {
            Some(ending) if ending.is_decisive() && is_out_of_sight => ending.judge_silence(false).because(reason),
            _ => End::given_up(reason),
        }
    }

    fn close_dialog(&mut self, context: &Context<'_>, game: &mut GameState, look: &Look) -> Option<Action> {
        if game.gestures > 0 && look.offers(Role::Dismiss) {
            self.has_alerted = true;
            return game.presses.next(context, &[Role::Dismiss], look, |_| true);
        }
        if self.may_be_paused { game.presses.next(context, &[Role::Continue], look, |_| true) } else { None }
    }

    fn is_decisive(&self) -> bool {
        self.ending.as_ref().is_some_and(PossibleEnding::is_decisive)
    }

    fn patience(&self, context: &Context<'_>, game: &GameState) -> Duration {
        if game.moves > 0 || self.is_decisive() { context.patience_in_game() } else { context.patience() }
    }
}
