//! One sliding puzzle, from its first board to its goal.

use std::sync::{Mutex, PoisonError};

use super::goal::Goal;
use super::learning::Learner;
use super::puzzle::Puzzle;
use super::solver::{Metric, Solver};
use super::solvers::{AutoSolver, without_reversals};
use crate::Stop;
use crate::games::{
    Choice, Controls, Ending, GameError, Landing, Limits, Move, Plan, Prospect, Round, Setup, Touch, Verdict,
};
use crate::grid::{Board, Direction};

/// The board comes to rest and is read in full at least this often.
const MOST_STEPS: usize = 64;
/// With fewer moves to go, sliding whole lines would save less than asking costs.
const WORTH_TRYING_LINES: usize = 8;
const SMALL_SIDE: usize = 3;
/// Up to here solving afresh is instant. On larger boards a plan is mended instead.
const CHEAP_CELLS: usize = 12;
/// A game that loses touches may also deliver this many long after they were given up.
const LATE_MOVES: usize = 1;

pub(crate) struct Options<'a> {
    pub solver: Mutex<Box<dyn Solver + Send + 'a>>,
    pub goal: Goal,
    /// With `None`, whichever the controls make fastest.
    pub metric: Option<Metric>,
    /// With `None`, they are learned.
    pub controls: Option<Controls>,
    /// Each touch is followed by a look, which leaves no way to ask whether lines slide.
    pub is_one_at_a_time: bool,
}

impl Default for Options<'_> {
    fn default() -> Self {
        let solver: Box<dyn Solver + Send> = Box::new(AutoSolver::default());
        Self { solver: Mutex::new(solver), goal: Goal::Classic, metric: None, controls: None, is_one_at_a_time: false }
    }
}

impl Options<'_> {
    pub fn set_stop(&mut self, stop: &Stop) {
        self.solver.get_mut().unwrap_or_else(PoisonError::into_inner).set_stop(stop);
    }
}

/// A solver's moves did not solve this board.
#[derive(Debug)]
pub(crate) struct WrongSolution(pub Board);

pub(super) struct SlidingRound<'o, 'a> {
    options: &'o Options<'a>,
    /// The blank's place in a finished picture, which overrules the goal.
    blank: Option<usize>,
    learner: Learner,
    has_lost_touches: bool,
    /// How many touches of each of the last two bursts were given up. They may be queued still.
    given_up: [usize; 2],
    /// The moves still to make from the board last accepted.
    remaining: Option<Choice>,
}

impl<'o, 'a> SlidingRound<'o, 'a> {
    pub fn new(options: &'o Options<'a>, setup: Setup) -> Self {
        let learner = Learner::new(options.controls, setup);
        Self { options, blank: setup.blank, learner, has_lost_touches: false, given_up: [0; 2], remaining: None }
    }

    fn metric(&self) -> Metric {
        let fastest = if self.learner.settled() == Some(Controls::Lines) { Metric::Lines } else { Metric::Tiles };
        self.options.metric.unwrap_or(fastest)
    }

    fn goal(&self, board: &Board) -> Goal {
        self.blank
            .map_or_else(|| self.options.goal.clone(), |blank| Goal::Given(Goal::with_blank_at(board.grid(), blank)))
    }

    fn puzzle(&self, board: &Board) -> Result<Puzzle, Ending> {
        Puzzle::new(board.clone(), &self.goal(board)).map_err(|error| Ending::Unsolvable(GameError::new(error)))
    }

    /// A far tap needs a burst to go in. Some games raise an alert on one, which a small board is not worth.
    fn can_ask_about_lines(&self, board: &Board) -> bool {
        !self.options.is_one_at_a_time && board.grid().longer_side() > SMALL_SIDE
    }
}

impl Round for SlidingRound<'_, '_> {
    fn ending(&self, board: &Board) -> Option<Ending> {
        match self.puzzle(board) {
            Ok(puzzle) => puzzle.is_solved().then_some(Ending::Solved),
            Err(ending) => Some(ending),
        }
    }

    fn choose(&self, board: &Board) -> Result<Choice, Ending> {
        if let Some(remaining) = &self.remaining {
            return Ok(remaining.clone());
        }
        let mut puzzle = self.puzzle(board)?;
        let mut solver = self.options.solver.lock().unwrap_or_else(PoisonError::into_inner);
        let solution =
            solver.solve(&puzzle, self.metric()).map_err(|error| Ending::Unsolvable(GameError::new(error)))?;
        let is_legal = solution.moves.iter().all(|&direction| puzzle.slide(direction));
        if !is_legal || !puzzle.is_solved() {
            return Err(Ending::Unsolvable(GameError::new(WrongSolution(board.clone()))));
        }
        Ok(Choice { moves: Move::slides(&solution.moves), is_optimal: solution.optimal })
    }

    fn plan(&self, board: &Board, choice: &Choice, limits: Limits<'_>) -> Plan {
        let controls = self.learner.guess();
        let moves = Move::directions(&choice.moves);
        // The last touch goes alone, so that a dialog which hides the end leaves only that one in doubt.
        let last = runs(controls, &moves).next_back().map_or(0, <[_]>::len);
        let held_back = if last < moves.len() { last } else { 0 };
        let allowed = &moves[..(moves.len() - held_back).min(limits.moves)];
        let mut steps = steps(controls, board, allowed, limits.unseen);
        let is_lines_open = controls == Controls::Tap && self.learner.settled().is_none();
        let is_worth_asking = steps.len() + held_back >= WORTH_TRYING_LINES;
        if self.learner.is_probing() {
            steps.truncate(1);
        } else if is_lines_open && is_worth_asking && self.can_ask_about_lines(board) {
            add_far_tap(board, allowed, &mut steps);
        }
        Plan::new(steps, moves.len() as i64)
    }

    fn judge(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict {
        self.learner.judge(before, touches, seen)
    }

    fn learn(&mut self, before: &Board, touches: &[Touch], seen: &Board, choice: Option<&Choice>) {
        let verdict = self.judge(before, touches, seen);
        let metric = self.metric();
        let was_asking = self.learner.is_asking_about_lines(before, touches);
        self.learner.learn(before, touches, seen, self.can_ask_about_lines(before));
        let lost = verdict.landing().map_or(0, |landing| landing.lost.len());
        self.given_up = [self.given_up[1], lost];
        self.has_lost_touches |= lost > 0 && !was_asking && !self.learner.is_probing();
        let planned = choice.cloned().or(self.remaining.take()).filter(|_| metric == self.metric());
        self.remaining = planned.zip(verdict.landing()).and_then(|(planned, landing)| mended(&planned, landing, seen));
    }

    fn prospect(&self, expected: &Board) -> Option<Prospect> {
        let ending = self.ending(expected).filter(Ending::is_earned)?;
        // Where touches get lost the last may have been too, and what hides the board may be an advert.
        Some(if self.has_lost_touches { Prospect::Possible(ending) } else { Prospect::Sure(ending) })
    }

    fn finish_within(&self, before: &Board, touches: &[Touch]) -> Option<Board> {
        let goal = self.goal(before).board(before.grid()).ok()?;
        (self.judge(before, touches, &goal) != Verdict::Strange).then_some(goal)
    }

    fn is_next_game(&self, before: &Board, touches: &[Touch], seen: &Board) -> bool {
        let changes = before.cells().iter().zip(seen.cells()).filter(|(before, seen)| before != seen).count();
        // Under controls that were learned wrongly, each touch may have moved some other tile.
        let late = if self.has_lost_touches { LATE_MOVES.max(self.given_up.iter().sum()) } else { 0 };
        let most_strays = touches.len() + late;
        changes > most_strays + 1
    }

    fn controls(&self) -> Option<Controls> {
        self.learner.settled()
    }
}

/// The moves of each touch.
fn runs(controls: Controls, moves: &[Direction]) -> impl DoubleEndedIterator<Item = &[Direction]> {
    moves.chunk_by(move |a, b| a == b && controls == Controls::Lines)
}

fn steps(controls: Controls, board: &Board, moves: &[Direction], unseen: &[usize]) -> Vec<(Touch, Board)> {
    let mut board = board.clone();
    let step = |run: &[Direction]| {
        let touch = match controls.touch(&board, run[0], run.len())? {
            // A blank that holds a picture is never seen to be empty, and these controls take a swipe anywhere.
            Touch::Drag(blank, way) if controls == Controls::SwipeBlank && unseen.contains(&blank) => Touch::Swipe(way),
            touch => touch,
        };
        controls.apply(&mut board, touch);
        Some((touch, board.clone()))
    };
    runs(controls, moves).take(MOST_STEPS).map_while(step).collect()
}

/// Slips a tap two cells from the blank in among the first two taps, across the way of the tap that follows it.
/// Exactly one of those two then moves anything, so one look tells whether lines slide.
fn add_far_tap(board: &Board, moves: &[Direction], steps: &mut Vec<(Touch, Board)>) {
    let is_upright = |way: Direction| matches!(way, Direction::Up | Direction::Down);
    steps.truncate(2);
    for (place, before) in [board.clone(), steps[0].1.clone()].into_iter().enumerate() {
        let mut across = Direction::ALL.into_iter().filter(|&way| is_upright(way) != is_upright(moves[place]));
        if let Some(touch) = across.find_map(|way| Controls::Lines.touch(&before, way, 2)) {
            // If the far tap raises an alert, any that follow it land there.
            steps.truncate(place + 1);
            return steps.insert(place, (touch, before));
        }
    }
}

/// What is left of a plan after some moves, undoing any that strayed. `None` where solving afresh is better.
fn mended(planned: &Choice, landing: &Landing, seen: &Board) -> Option<Choice> {
    let is_on_plan = planned.moves.starts_with(&landing.moves);
    if !is_on_plan && seen.cells().len() <= CHEAP_CELLS {
        return None;
    }
    let undo = Move::directions(&landing.moves).into_iter().rev().map(Direction::opposite);
    let moves = without_reversals(undo.chain(Move::directions(&planned.moves)));
    Some(Choice { moves: Move::slides(&moves), is_optimal: planned.is_optimal && is_on_plan })
}
