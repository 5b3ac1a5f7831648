//! One sliding puzzle, from its first board to its goal.

use pathfinding::prelude::bfs;

use super::goal::Goal;
use super::learning::ControlLearner;
use super::options::Options;
use super::puzzle::Puzzle;
use super::solver::Metric;
use super::solvers::without_reversals;
use super::tiles::{blank_cell, place_left_out, slide};
use crate::games::{
    Controls, Ending, GameError, Limits, Move, Outlook, Plan, Round, Setup, Solvers, Steps, Summary, TileStyle, Touch,
    TouchResult, Verdict,
};
use crate::grid::{Board, Direction};

/// The board comes to rest and is read in full at least this often.
const MAX_STEPS: usize = 128;
/// Up to here solving afresh is instant. On larger boards a plan is mended instead.
const MAX_CHEAP_CELLS: usize = 12;
/// Late touches may change this many cells, so a new game must change more.
const MAX_STRAY_CHANGES: usize = 4;
/// A person makes no more taps than this between two looks.
const MAX_TAPS_BY_HAND: usize = 3;

/// A solver's moves did not solve this board.
#[derive(Debug)]
pub(crate) struct WrongSolution(pub Board);

pub(super) struct SlidingRound {
    options: Options,
    /// The blank's place in a finished picture, which overrules the goal.
    blank: Option<usize>,
    /// The boards that may show a picture finished, if its order is only guessed.
    guessed_goals: Vec<Board>,
    is_picture: bool,
    is_played_by_hand: bool,
    learner: ControlLearner,
    /// The moves still to make from the board last accepted.
    remaining: Option<Plan>,
}

impl SlidingRound {
    pub fn new(setup: &Setup) -> Self {
        Self {
            options: setup.sliding.clone(),
            blank: setup.blank,
            guessed_goals: setup.goals.clone(),
            is_picture: setup.faces == TileStyle::Picture,
            is_played_by_hand: setup.is_played_by_hand,
            learner: ControlLearner::new(setup),
            remaining: None,
        }
    }

    /// Where no line slides, the fewest taps are the fewest moves.
    fn metric(&self) -> Metric {
        let may_slide_lines = self.learner.settled().is_none_or(|controls| controls == Controls::Lines);
        if may_slide_lines || self.is_played_by_hand { self.options.metric } else { Metric::Tiles }
    }

    fn goal(&self, board: &Board) -> Goal {
        match (self.guessed_goals.first(), self.blank) {
            (Some(likeliest), _) => Goal::Given(likeliest.clone()),
            (None, Some(blank)) => Goal::in_order(board, blank),
            (None, None) => {
                let own = || place_left_out(board).map(|blank| Goal::in_order(board, blank));
                self.options.goal.clone().or_else(own).unwrap_or_default()
            }
        }
    }

    fn puzzle(&self, board: &Board) -> Result<Puzzle, Ending> {
        Puzzle::new(board.clone(), &self.goal(board)).map_err(|error| Ending::Unsolvable(GameError::new(error)))
    }

    fn solve(&self, board: &Board, solvers: &mut Solvers<'_>) -> Result<Plan, Ending> {
        let mut puzzle = self.puzzle(board)?;
        let solution = solvers.sliding.solve(&puzzle, self.metric());
        let solution = solution.map_err(|error| Ending::Unsolvable(GameError::new(error)))?;
        let is_legal = solution.moves.iter().all(|&direction| puzzle.slide(direction));
        if !is_legal || !puzzle.is_solved() {
            return Err(Ending::Unsolvable(GameError::new(WrongSolution(board.clone()))));
        }
        Ok(Plan { is_optimal: solution.optimal, ..Plan::new(Move::slides(&solution.moves)) })
    }

    /// Whether a board that the touches do not explain is a new game's, and not the work of stray moves or a misreading.
    fn is_new_deal(&self, before: &Board, touches: &[Touch], seen: &Board) -> bool {
        let changes = before.cells().iter().zip(seen.cells()).filter(|(before, seen)| before != seen).count();
        // A small board may be dealt much as it stood, but one touch cannot have strayed far.
        let is_out_of_reach =
            || touches.len() == 1 && self.puzzle(seen).is_ok() && moves_by_hand(before, seen).is_none();
        changes > MAX_STRAY_CHANGES || is_out_of_reach()
    }

    fn length(&self, plan: &Plan) -> usize {
        self.metric().count(&Move::directions(&plan.moves))
    }
}

impl Round for SlidingRound {
    fn ending(&self, board: &Board) -> Option<Ending> {
        match self.puzzle(board) {
            Ok(puzzle) => (puzzle.is_solved() || self.guessed_goals.contains(board)).then_some(Ending::Solved),
            Err(ending) => Some(ending),
        }
    }

    fn plan(&self, board: &Board, solvers: &mut Solvers<'_>) -> Result<Plan, Ending> {
        let Some(remaining) = self.remaining.clone() else { return self.solve(board, solvers) };
        if !self.is_played_by_hand || remaining.is_optimal {
            return Ok(remaining);
        }
        // A person may have found a better way. A longer answer could lead them round in circles.
        let fresh = self.solve(board, solvers)?;
        Ok(if self.length(&remaining) < self.length(&fresh) { remaining } else { fresh })
    }

    fn steps(&self, board: &Board, plan: &Plan, limits: Limits<'_>) -> Steps {
        let moves = Move::directions(&plan.moves);
        let mut allowed = &moves[..moves.len().min(limits.moves)];
        let mut controls = self.learner.guess();
        if self.learner.is_probing() {
            allowed = &allowed[..allowed.len().min(1)];
        } else if self.learner.is_testing_lines() {
            // The first slide of several tiles is the test. It goes alone, since some games answer it with an alert.
            match allowed.windows(2).position(|pair| pair[0] == pair[1]) {
                Some(0) => {
                    controls = Controls::Lines;
                    allowed = runs(controls, allowed).next().unwrap_or_default();
                }
                Some(first_run) => allowed = &allowed[..first_run],
                None => {}
            }
        }
        let mut steps = steps(controls, board, allowed, limits.obscured);
        // The way to one guess may lead through another.
        if let Some(place) = steps.iter().position(|(_, board)| self.guessed_goals.contains(board)) {
            steps.truncate(place + 1);
        }
        Steps::new(steps, moves.len() as i64)
    }

    fn explain(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict {
        if seen.grid() != before.grid() {
            return Verdict::NewGame;
        }
        let touch_result = match self.is_played_by_hand {
            true => moves_by_hand(before, seen),
            false => self.learner.explain(before, touches, seen),
        };
        if let Some(touch_result) = touch_result {
            return touch_result.into();
        }
        if self.is_new_deal(before, touches, seen) { Verdict::NewGame } else { Verdict::Unexplained(0) }
    }

    fn learn(&mut self, before: &Board, touches: &[Touch], seen: &Board, plan: Option<&Plan>) {
        let (verdict, metric) = (self.explain(before, touches, seen), self.metric());
        self.learner.learn(before, touches, seen);
        let planned = plan.cloned().or(self.remaining.take());
        self.remaining = match (planned, verdict.touch_result()) {
            (Some(planned), Some(touch_result)) if metric == self.metric() => mended(&planned, touch_result, seen),
            _ => None,
        };
    }

    fn outlook(&self, board: &Board, touches: &[Touch]) -> Outlook {
        let goal = self.goal(board).board(board.grid()).ok();
        let mut goals = goal.iter().chain(self.guessed_goals.iter().skip(1));
        match goals.any(|goal| self.learner.explain(board, touches, goal).is_some()) {
            true => Outlook::MayEnd(Ending::Solved),
            false => Outlook::GoesOn,
        }
    }

    fn summary(&self, board: &Board) -> Summary {
        let mut summary = Summary {
            controls: self.learner.settled(),
            is_goal_assumed: self.options.goal.is_none() && !self.is_picture,
            ..Summary::new(board.clone())
        };
        // If the game accepts this guess, each piece has the number of the place that it is in.
        if self.guessed_goals.contains(board) {
            summary.board = Goal::with_blank_at(board.grid(), blank_cell(board));
            summary.meanings = board.cells().iter().copied().zip(summary.board.cells().iter().copied()).collect();
        }
        summary
    }
}

/// The moves of each touch.
fn runs(controls: Controls, moves: &[Direction]) -> impl Iterator<Item = &[Direction]> {
    moves.chunk_by(move |a, b| a == b && controls == Controls::Lines)
}

fn steps(controls: Controls, board: &Board, moves: &[Direction], obscured: &[usize]) -> Vec<(Touch, Board)> {
    let mut board = board.clone();
    let step = |run: &[Direction]| {
        let touch = match controls.touch(&board, run[0], run.len())? {
            // A blank that holds a picture is never seen to be empty, and these controls take a swipe anywhere.
            Touch::Drag(blank, way) if controls == Controls::SwipeBlank && obscured.contains(&blank) => {
                Touch::Swipe(way)
            }
            touch => touch,
        };
        controls.apply(&mut board, touch);
        Some((touch, board.clone()))
    };
    runs(controls, moves).take(MAX_STEPS).map_while(step).collect()
}

/// The moves of the fewest taps that lead from `before` to `seen`, if a few do.
fn moves_by_hand(before: &Board, seen: &Board) -> Option<TouchResult> {
    let after_one_tap = |(board, moves, taps): &(Board, Vec<Direction>, usize)| {
        let mut next = Vec::new();
        for way in Direction::ALL {
            let (mut board, mut moves) = (board.clone(), moves.clone());
            while *taps < MAX_TAPS_BY_HAND && slide(&mut board, way) {
                moves.push(way);
                next.push((board.clone(), moves.clone(), taps + 1));
            }
        }
        next
    };
    let (_, moves, _) = bfs(&(before.clone(), Vec::new(), 0), after_one_tap, |(board, ..)| board == seen)?.pop()?;
    Some(TouchResult { moves: Move::slides(&moves), lost: Vec::new() })
}

/// What is left of a plan after some moves, undoing any that strayed. `None` where solving afresh is better.
fn mended(planned: &Plan, touch_result: &TouchResult, seen: &Board) -> Option<Plan> {
    let is_on_plan = planned.moves.starts_with(&touch_result.moves);
    if !is_on_plan && seen.cells().len() <= MAX_CHEAP_CELLS {
        return None;
    }
    let undo = Move::directions(&touch_result.moves).into_iter().rev().map(Direction::opposite);
    let moves = without_reversals(undo.chain(Move::directions(&planned.moves)));
    Some(Plan { is_optimal: planned.is_optimal && is_on_plan, ..Plan::new(Move::slides(&moves)) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_deal_that_is_much_like_the_last_board_is_told_from_stray_moves_and_misreadings() {
        let (round, before) = (SlidingRound::new(&Setup::default()), "1 2 3/4 5 6/7 0 8".parse().unwrap());
        let is_new = |seen: &str| round.explain(&before, &[Touch::Tap(8)], &seen.parse().unwrap()) == Verdict::NewGame;
        assert!(is_new("2 3 1/4 5 6/7 0 8"));
        assert!(!is_new("1 2 3/0 4 6/7 5 8"), "two moves by hand");
        assert!(!is_new("2 1 3/4 5 6/7 0 8"), "two numbers misread");
    }
}
