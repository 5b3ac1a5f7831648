//! The game being played: its last true board, and how it is getting on.

use std::time::Duration;

use super::context::Context;
use super::pace::MAX_BURST;
use super::presses::Presses;
use super::transition::End;
use crate::agent::event::{Event, Spent};
use crate::agent::look::{ObservedBoard, Place};
use crate::agent::problem::Problem;
use crate::agent::report::Outcome;
use crate::device::DeviceError;
use crate::games::{Outlook, Plan, Round, Summary, TileStyle, Touch, Verdict};
use crate::grid::Board;
use crate::perception::Condition;

/// A touch that has not shown in this time is taken to be lost for good.
pub(super) const MAX_LATENESS: Duration = Duration::from_secs(3);
/// Give up after this many failed bursts if patience has also run out.
const MIN_FAILED_BURSTS: u32 = 3;
/// Give up after this many failed bursts, however little time has passed.
const MAX_FAILED_BURSTS: u32 = 40;
/// A game that has swapped its board this often, and never got further than before, is not being played.
const MAX_UNEXPLAINED_BOARDS: u32 = 40;
/// A grid with no numbers that has made no move for this many gestures is no game.
const MAX_TRIAL_GESTURES: u64 = 8;
/// Give up after this many frames in a row that were too old to act on.
const MAX_LATE_FRAMES: u32 = 8;
/// Touches that never showed are kept up to this number, in case they were only late.
const MAX_OVERDUE: usize = 16;
/// Two lattices that overlap by more than this are in the same place.
const SAME_PLACE: f32 = 0.85;
/// A board with less than this share of the known one's area may be a preview of the goal.
const MAX_PREVIEW_SIZE: f32 = 0.5;

pub(super) struct GameState {
    pub round: Box<dyn Round>,
    /// The last board that was taken as the truth.
    pub seen: ObservedBoard,
    /// When its frame was taken.
    pub seen_at: Duration,
    /// The solver's answer for that board.
    pub plan: Option<Plan>,
    pub moves: u64,
    pub gestures: u64,
    /// Why the last gestures may not have reached the device.
    pub undelivered: Option<DeviceError>,
    /// Those since the last move, on dialogs that came up in mid-game.
    pub presses: Presses,
    /// Whether the game raised an alert at the move that led to the board.
    pub has_answered: bool,
    /// The orders of a picture that are still to be tried.
    goals: Vec<Board>,
    has_rejected_goal: bool,
    /// Whether the device cut the last burst short. A loss is then its own, and says nothing of the game.
    pub was_held_back: bool,
    pub late_frames: u32,
    pub failed_bursts: u32,
    /// The touches of bursts that did not show in full.
    pub overdue: Vec<Touch>,
    unanswered_since: Duration,
    unexplained_boards: u32,
    /// The least distance since the board last changed by itself.
    min_distance: i64,
    /// The least distance in the whole game.
    record_distance: i64,
}

impl GameState {
    pub fn new(round: Box<dyn Round>, seen: ObservedBoard, seen_at: Duration) -> Self {
        Self {
            round,
            goals: seen.goals.clone(),
            seen,
            seen_at,
            plan: None,
            moves: 0,
            gestures: 0,
            undelivered: None,
            presses: Presses::default(),
            has_answered: false,
            has_rejected_goal: false,
            was_held_back: false,
            late_frames: 0,
            failed_bursts: 0,
            overdue: Vec::new(),
            unanswered_since: Duration::ZERO,
            unexplained_boards: 0,
            min_distance: i64::MAX,
            record_distance: i64::MAX,
        }
    }

    pub fn board(&self) -> &Board {
        &self.seen.board
    }

    pub fn summary(&self) -> Summary {
        self.round.summary(self.board())
    }

    /// The board as later looks will give it, once its faces have taken the meanings that were learned.
    pub fn renamed_board(&self) -> Board {
        let meanings = self.summary().meanings;
        let renamed = |face: u32| meanings.iter().find(|(old, _)| *old == face).map_or(face, |(_, new)| *new);
        Board::from_fn(self.board().grid(), |cell| renamed(self.board().cells()[cell]))
    }

    /// The game has not accepted the picture as it stands. Returns false if no other order is left to try.
    pub fn reject_goal(&mut self, context: &mut Context<'_>) -> bool {
        self.goals.retain(|goal| *goal != self.seen.board);
        if self.goals.is_empty() {
            return false;
        }
        context.controls = self.summary().controls.or(context.controls);
        let seen = ObservedBoard { goals: self.goals.clone(), ..self.seen.clone() };
        let Some(round) = context.new_round(&seen, &context.setup(&seen)) else { return false };
        let (moves, gestures) = (self.moves, self.gestures);
        *self = Self { moves, gestures, has_rejected_goal: true, ..Self::new(round, seen, self.seen_at) };
        true
    }

    pub fn place(&self) -> Place {
        Place { game: self.seen.game, lattice: self.seen.lattice }
    }

    pub fn is_in_place(&self, seen: &ObservedBoard) -> bool {
        is_same_place(&self.seen, seen)
    }

    /// Whether a board may only be a small picture of the goal, beside the true one that is hidden.
    pub fn may_be_preview(&self, seen: &ObservedBoard) -> bool {
        let sizes = seen.lattice.zip(self.seen.lattice).map(|(now, known)| now.area.size() / known.area.size());
        let is_small = sizes.is_some_and(|share| share < MAX_PREVIEW_SIZE);
        is_small && (seen.board.grid() != self.board().grid() || self.round.ending(&seen.board).is_some())
    }

    /// Once a move has shown, the board's look is known, and only a loss of light counts.
    pub fn is_dimmed(&self, context: &Context<'_>, seen: &ObservedBoard) -> bool {
        seen.condition == Condition::Dimmed || self.moves == 0 && context.may_be_under_sheet(seen)
    }

    /// What touches that should lead from `before` to `expected` may bring about.
    pub fn outlook(&self, before: &Board, touches: &[Touch], expected: &Board) -> Outlook {
        match self.round.ending(expected) {
            Some(ending) if ending.is_finish() && !touches.is_empty() => Outlook::Ends(ending),
            _ => self.round.outlook(before, touches),
        }
    }

    /// Whether these touches can end the game, with any earlier ones that are only late.
    pub fn may_end(&self, before: &Board, touches: &[Touch], expected: &Board) -> bool {
        let recent_overdue = &self.overdue[self.overdue.len().saturating_sub(MAX_BURST)..];
        let outlook = self.outlook(before, &[recent_overdue, touches].concat(), expected);
        matches!(outlook, Outlook::Ends(_) | Outlook::MayEnd(_))
    }

    /// How `seen` relates to the touches, and the touches that this rests on: earlier ones may have been late.
    pub fn explain(&self, touches: &[Touch], seen: &Board) -> (Verdict, Vec<Touch>) {
        if seen.grid() != self.board().grid() {
            return (Verdict::NewGame, touches.to_vec());
        }
        let verdict = self.round.explain(self.board(), touches, seen);
        if verdict.is_explained() || self.overdue.is_empty() {
            return (verdict, touches.to_vec());
        }
        let with_overdue = [&self.overdue, touches].concat();
        let verdict = self.round.explain(self.board(), &with_overdue, seen);
        let touches = if verdict.is_explained() { with_overdue } else { touches.to_vec() };
        (verdict, touches)
    }

    /// Takes the board as the truth, and learns from how the touches fared.
    pub fn accept(&mut self, context: &mut Context<'_>, sent: &[Touch], seen: ObservedBoard, taken_at: Duration) {
        let (verdict, touches) = self.explain(sent, &seen.board);
        let has_moved = seen.board != *self.board();
        self.round.learn(&self.seen.board, &touches, &seen.board, self.plan.as_ref());
        if has_moved || !touches.is_empty() {
            self.plan = None;
        }
        let touch_result = verdict.touch_result().cloned().unwrap_or_default();
        let is_clean = verdict.is_explained() && touch_result.lost.is_empty() && has_moved != touches.is_empty();
        let was_held_back = std::mem::take(&mut self.was_held_back);
        if !is_clean {
            let was_swiping = matches!(touches[..], [Touch::Drag(..) | Touch::Swipe(_) | Touch::LongSwipe(_), ..]);
            if !was_held_back {
                context.pace.failed(&touch_result.lost, has_moved, was_swiping);
            }
            if self.failed_bursts == 0 {
                self.unanswered_since = context.touched_at;
            }
            self.failed_bursts += 1;
        } else if has_moved {
            context.pace.landed();
            self.presses = Presses::default();
            self.restart_patience(context.now);
        }
        if !verdict.is_explained() {
            self.unexplained_boards += 1;
            self.min_distance = i64::MAX;
        }
        self.keep_overdue(&touches, &verdict, has_moved);
        self.moves += verdict.move_count() as u64;
        self.seen = seen;
        self.seen_at = taken_at;
        let Summary { board, score, .. } = self.summary();
        let (moves, total, spent) = (touch_result.moves, self.moves, Spent::default());
        context.events.push(Event::Moved { board, moves, is_as_expected: is_clean, total, score, spent });
    }

    /// The game has answered touches whose board was never read, so they count as made.
    pub fn accept_hidden(&mut self, touches: &[Touch], expected: &Board) {
        self.moves += self.round.explain(self.board(), touches, expected).move_count() as u64;
        self.round.learn(&self.seen.board, touches, expected, None);
        self.seen.board = expected.clone();
    }

    /// The board does not tell which touches of a burst are missing, so any of them may be on its way still.
    fn keep_overdue(&mut self, touches: &[Touch], verdict: &Verdict, has_moved: bool) {
        if has_moved && verdict.is_explained() {
            self.overdue.clear();
        }
        if verdict.touch_result().is_none_or(|touch_result| !touch_result.lost.is_empty()) {
            self.overdue.extend(touches);
        }
        self.overdue.drain(..self.overdue.len().saturating_sub(MAX_OVERDUE));
    }

    /// Patience is for a game that is in view and does not respond, so time out of view does not count.
    pub fn restart_patience(&mut self, now: Duration) {
        self.unanswered_since = now;
    }

    pub fn note_distance(&mut self, distance: i64) {
        if distance < self.min_distance {
            self.min_distance = distance;
            self.failed_bursts = 0;
        }
        if distance < self.record_distance {
            self.record_distance = distance;
            self.unexplained_boards = 0;
        }
    }

    /// Whether the game may be ignoring touches because it waits on its win dialog.
    pub fn may_be_paused(&self) -> bool {
        self.seen.is_won || self.failed_bursts > 0 && self.round.outlook(self.board(), &[]) == Outlook::MayPause
    }

    pub fn win_dialog(&self) -> Problem {
        Problem::WinDialog { was_pressed: !self.presses.is_empty() }
    }

    /// How a game ends that is not getting on.
    pub fn deadlock(&self, context: &Context<'_>) -> Option<End> {
        let is_out_of_patience = context.since(self.unanswered_since) >= context.patience();
        let has_failed =
            self.failed_bursts >= MAX_FAILED_BURSTS || self.failed_bursts >= MIN_FAILED_BURSTS && is_out_of_patience;
        let is_no_game =
            self.seen.faces != TileStyle::Numbers && self.moves == 0 && self.gestures >= MAX_TRIAL_GESTURES;
        let (outcome, problem) = match &self.undelivered {
            _ if self.late_frames >= MAX_LATE_FRAMES => (Outcome::DeviceError, Problem::TooSlow),
            _ if is_no_game => (Outcome::Stuck, Problem::Ignored),
            _ if self.unexplained_boards >= MAX_UNEXPLAINED_BOARDS => (Outcome::Stuck, Problem::KeepsChanging),
            _ if !has_failed => return None,
            Some(error) => (Outcome::DeviceError, Problem::Device(error.clone())),
            None if self.may_be_paused() => (Outcome::Stuck, self.win_dialog()),
            // A game that takes no more moves may have accepted the last order without a sign.
            None if self.has_rejected_goal => return Some(End::given_up(Problem::OnlyAGuess)),
            None => (Outcome::Stuck, Problem::Ignored),
        };
        Some(End::seen(outcome).because(problem))
    }
}

pub(super) fn is_same_place(a: &ObservedBoard, b: &ObservedBoard) -> bool {
    a.lattice.zip(b.lattice).is_none_or(|(a, b)| a.area.overlap(b.area) > SAME_PLACE)
}
