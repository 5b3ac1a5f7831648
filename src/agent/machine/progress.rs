//! One game in hand: its last true board, and how it is getting on.

use std::time::Duration;

use super::context::{Context, Rule};
use super::presses::Presses;
use super::turn::{End, Turn};
use crate::agent::event::{Event, Spent};
use crate::agent::look::{Place, Seen};
use crate::agent::problem::Problem;
use crate::agent::report::Outcome;
use crate::device::DeviceError;
use crate::games::{Choice, Faces, Landing, Round, Touch, Verdict};
use crate::grid::Board;
use crate::perception::Condition;

/// Failed bursts without progress: this many end a game once patience has run out, and that many at once.
const STRIKES_WITH_PATIENCE: u32 = 3;
const MOST_STRIKES: u32 = 40;
/// A game that has swapped its board this often, and never got further than before, is not being played.
const MOST_SURPRISES: u32 = 40;
/// A grid with no numbers that has made no move for this many gestures is no game.
const MOST_TRIALS: u64 = 8;
/// Frames in a row that were too old to act on.
const MOST_LATE_FRAMES: u32 = 8;
/// A dull board is asked this many times whether it is in play.
const MOST_DULL_PROBES: u64 = 3;
/// Touches that never showed are kept up to this number, in case they were only late.
const MOST_OVERDUE: usize = 16;

pub(super) struct Progress<'g> {
    pub round: Box<dyn Round + 'g>,
    /// The last board that was taken as the truth, and when its frame was taken.
    pub seen: Seen,
    pub seen_at: Duration,
    /// An impossible board is a misread first, so an ending needs a second look or a move that led to it.
    pub is_checked: bool,
    /// The solver's answer for that board.
    pub choice: Option<Choice>,
    pub moves: u64,
    pub gestures: u64,
    /// Why the last gestures may not have reached the device.
    pub undelivered: Option<DeviceError>,
    /// Those since the last move, on dialogs that came up in mid-game.
    pub presses: Presses,
    pub late_frames: u32,
    pub strikes: u32,
    unanswered_since: Duration,
    /// The touches since the last that showed.
    overdue: Vec<Touch>,
    surprises: u32,
    /// The least distance since the board last changed by itself, and in the whole game.
    least_distance: i64,
    record_distance: i64,
}

impl<'g> Progress<'g> {
    pub fn new(round: Box<dyn Round + 'g>, seen: Seen, seen_at: Duration) -> Self {
        Self {
            round,
            seen,
            seen_at,
            is_checked: false,
            choice: None,
            moves: 0,
            gestures: 0,
            undelivered: None,
            presses: Presses::default(),
            late_frames: 0,
            strikes: 0,
            unanswered_since: Duration::ZERO,
            overdue: Vec::new(),
            surprises: 0,
            least_distance: i64::MAX,
            record_distance: i64::MAX,
        }
    }

    pub fn board(&self) -> &Board {
        &self.seen.board
    }

    /// The board as later looks will give it, once its faces have taken the meanings that were learned.
    pub fn renamed_board(&self) -> Board {
        let names = self.round.names(self.board());
        let renamed = |face: u32| names.iter().find(|(old, _)| *old == face).map_or(face, |(_, new)| *new);
        Board::from_fn(self.board().grid(), |cell| renamed(self.board().cells()[cell]))
    }

    /// Goes on with the same tiles under other numbers.
    pub fn start_again(&mut self, context: &mut Context<'g>, seen: Seen, seen_at: Duration) -> Turn {
        context.controls = self.round.controls().or(context.controls);
        let Some(round) = context.new_round(&seen) else { return Turn::End(End::given_up(Problem::OnlyAGuess)) };
        *self = Self { moves: self.moves, gestures: self.gestures, ..Self::new(round, seen, seen_at) };
        Turn::Think
    }

    pub fn place(&self) -> Place {
        Place { game: self.seen.game, lattice: self.seen.lattice }
    }

    /// Once a move has shown, the board's look is known, and only a loss of light counts.
    pub fn may_be_under_sheet(&self, context: &Context<'_>, seen: &Seen) -> bool {
        self.moves == 0 && context.may_be_under_sheet(seen)
    }

    pub fn is_dimmed(&self, context: &Context<'_>, seen: &Seen) -> bool {
        let has_ignored_probes = self.may_be_under_sheet(context, seen) && self.gestures >= MOST_DULL_PROBES;
        seen.condition == Condition::Dimmed && context.keeps(Rule::Undimmed) || has_ignored_probes
    }

    /// How `seen` relates to the touches, and the touches that this rests on: earlier ones may have been late.
    pub fn judge(&self, touches: &[Touch], seen: &Board) -> (Verdict, Vec<Touch>) {
        if seen.grid() != self.board().grid() {
            return (Verdict::Strange, touches.to_vec());
        }
        let verdict = self.round.judge(self.board(), touches, seen);
        if verdict == Verdict::Strange && !self.overdue.is_empty() {
            let with_overdue = self.with_overdue(touches);
            let verdict = self.round.judge(self.board(), &with_overdue, seen);
            if verdict != Verdict::Strange {
                return (verdict, with_overdue);
            }
        }
        (verdict, touches.to_vec())
    }

    /// Whether `seen` is explained only by late touches of which some were lost. So many ways to pick them lead to
    /// nearly any board of a small puzzle.
    pub fn needs_luck(&self, touches: &[Touch], seen: &Board) -> bool {
        let (verdict, judged) = self.judge(touches, seen);
        judged.len() > touches.len() && verdict.landing().is_some_and(|landing| !landing.lost.is_empty())
    }

    pub fn with_overdue(&self, touches: &[Touch]) -> Vec<Touch> {
        [&self.overdue, touches].concat()
    }

    /// Takes the board as the truth, and learns from how the touches fared.
    pub fn accept(&mut self, context: &mut Context<'_>, touches: &[Touch], seen: Seen, taken_at: Duration) {
        let (verdict, touches) = self.judge(touches, &seen.board);
        let has_moved = seen.board != *self.board();
        if verdict == Verdict::Strange {
            self.moves += self.round.unexplained_moves(self.board(), &self.with_overdue(&touches), &seen.board) as u64;
        }
        self.round.learn(&self.seen.board, &touches, &seen.board, self.choice.as_ref());
        if has_moved || !touches.is_empty() {
            self.choice = None;
        }
        let is_clean =
            verdict.landing().is_some_and(|landing| landing.lost.is_empty() && has_moved != touches.is_empty());
        let landing = verdict.landing().cloned().unwrap_or_default();
        if !is_clean {
            self.strike(context, &touches, &landing, has_moved);
        } else if has_moved {
            context.pace.landed();
            self.presses = Presses::default();
            self.forgive_time(context.now);
        }
        if verdict == Verdict::Strange {
            self.surprises += 1;
            self.least_distance = i64::MAX;
        }
        self.keep_overdue(&touches, &verdict, has_moved);
        let is_dull_throughout = [&self.seen, &seen].iter().all(|seen| seen.condition == Condition::Dull);
        context.plays_when_dull |= is_dull_throughout && !landing.moves.is_empty();
        self.moves += landing.moves.len() as u64;
        self.seen = seen;
        self.seen_at = taken_at;
        self.is_checked = true;
        let (board, score) = (self.round.meaning(self.board()), self.round.score());
        context.events.push(Event::Moved {
            board,
            moves: landing.moves,
            total: self.moves,
            score,
            spent: Spent::default(),
        });
    }

    /// An ending that was hidden rests on the last touches, so they count as made.
    pub fn assume(&mut self, touches: &[Touch], expected: &Board) {
        let verdict = self.round.judge(self.board(), touches, expected);
        self.moves += verdict.landing().map_or(0, |landing| landing.moves.len() as u64);
        self.round.learn(&self.seen.board, touches, expected, None);
    }

    fn strike(&mut self, context: &mut Context<'_>, touches: &[Touch], landing: &Landing, has_moved: bool) {
        let was_swiping = matches!(touches, [Touch::Drag(..) | Touch::Swipe(_) | Touch::LongSwipe(_), ..]);
        context.pace.failed(&landing.lost, has_moved, was_swiping);
        if self.strikes == 0 {
            self.unanswered_since = context.touched_at;
        }
        self.strikes += 1;
    }

    /// Touches arrive in order, so none before the last that landed can still be on its way.
    fn keep_overdue(&mut self, touches: &[Touch], verdict: &Verdict, has_moved: bool) {
        if has_moved && *verdict != Verdict::Strange {
            self.overdue.clear();
        }
        let last_landed =
            (0..touches.len()).rfind(|place| verdict.landing().is_some_and(|landing| !landing.lost.contains(place)));
        self.overdue.extend(&touches[last_landed.map_or(0, |place| place + 1)..]);
        self.overdue.drain(..self.overdue.len().saturating_sub(MOST_OVERDUE));
    }

    /// Patience is for a game that is in view and does not respond, so it starts again.
    pub fn forgive_time(&mut self, now: Duration) {
        self.unanswered_since = now;
    }

    pub fn note_distance(&mut self, distance: i64) {
        if distance < self.least_distance {
            self.least_distance = distance;
            self.strikes = 0;
        }
        if distance < self.record_distance {
            self.record_distance = distance;
            self.surprises = 0;
        }
    }

    /// Whether the game may be ignoring touches because it waits on its win dialog.
    pub fn may_be_won(&self) -> bool {
        self.seen.is_won || self.strikes > 0 && self.round.may_await_continue(self.board(), self.board())
    }

    pub fn win_dialog(&self) -> Problem {
        Problem::WinDialog { was_pressed: self.presses.count > 0 }
    }

    /// How a game ends that is not getting on.
    pub fn deadlock(&self, context: &Context<'_>) -> Option<End> {
        let is_out_of_patience = context.since(self.unanswered_since) >= context.settings.patience;
        let is_struck_out = self.strikes >= MOST_STRIKES || self.strikes >= STRIKES_WITH_PATIENCE && is_out_of_patience;
        let is_no_game = self.seen.faces != Faces::Numbers && self.moves == 0 && self.gestures >= MOST_TRIALS;
        let (outcome, problem) = match &self.undelivered {
            _ if self.late_frames >= MOST_LATE_FRAMES => (Outcome::DeviceError, Problem::TooSlow),
            _ if is_no_game => (Outcome::Stuck, Problem::Ignored),
            _ if self.surprises >= MOST_SURPRISES => (Outcome::Stuck, Problem::KeepsChanging),
            _ if !is_struck_out => return None,
            Some(error) => (Outcome::DeviceError, Problem::Device(error.clone())),
            None if self.may_be_won() => (Outcome::Stuck, self.win_dialog()),
            None => (Outcome::Stuck, Problem::Ignored),
        };
        Some(End::seen(outcome).because(problem))
    }
}
