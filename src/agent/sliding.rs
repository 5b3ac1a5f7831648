//! The sliding puzzle as the loop plays it, learning the controls on the way.

use super::Settings;
use super::game::{Game, Plan, Step, Verdict};
use super::report::{End, Outcome};
use crate::games::sliding::{self, Goal, Metric, Puzzle, Solution, Solver};
use crate::games::{Controls, Landing, Touch};
use crate::grid::{Board, Direction};
use crate::language::tr;

/// The board comes to rest and is read in full at least this often.
const MOST_STEPS: usize = 64;
/// With fewer moves to go, sliding whole lines would save less than asking costs.
const WORTH_TRYING_LINES: usize = 8;
/// Up to here solving afresh is instant. On larger boards a plan is mended instead.
const CHEAP_CELLS: usize = 12;

/// After this many bursts in a row that the learned controls do not explain, they are learned again.
const MOST_DOUBTS: u32 = 3;

/// A touch to try, and the controls that it can reveal.
const PROBES: [(Controls, &[Controls]); 5] = [
    (Controls::Tap, &[Controls::Tap, Controls::Lines]),
    (Controls::Drag, &[Controls::Drag, Controls::SwipeBlank]),
    (Controls::SwipeBlank, &[Controls::SwipeBlank, Controls::Drag]),
    (Controls::Keys, &[Controls::Keys, Controls::KeysBlank]),
    (Controls::KeysBlank, &[Controls::KeysBlank, Controls::Keys]),
];

pub(super) struct Sliding<'a> {
    solver: &'a mut (dyn Solver + Send),
    goal: Goal,
    metric: Option<Metric>,
    controls: Option<Controls>,
    was_told: bool,
    doubts: u32,
    has_tried_lines: bool,
    probes: &'static [(Controls, &'static [Controls])],
    failed_probes: usize,
    has_lost_touches: bool,
    /// The moves still to make from the board last accepted, and what they minimise.
    solution: Option<(Solution, Metric)>,
}

impl<'a> Sliding<'a> {
    pub fn new(solver: &'a mut (dyn Solver + Send), settings: &Settings, has_keys: bool) -> Self {
        Self {
            solver,
            goal: settings.goal.clone(),
            metric: settings.metric,
            controls: settings.controls,
            was_told: settings.controls.is_some(),
            doubts: 0,
            has_tried_lines: settings.controls.is_some() || settings.delay.is_some(),
            probes: &PROBES[..if has_keys { 5 } else { 3 }],
            failed_probes: 0,
            has_lost_touches: false,
            solution: None,
        }
    }

    /// The controls to play by now, and those that the game may turn out to have.
    fn guess(&self) -> (Controls, Vec<Controls>) {
        match self.controls {
            Some(Controls::Tap) if !self.has_tried_lines => (Controls::Tap, PROBES[0].1.to_vec()),
            Some(controls) => (controls, vec![controls]),
            None => {
                let (controls, possible) = self.probes[self.failed_probes % self.probes.len()];
                (controls, possible.to_vec())
            }
        }
    }

    fn solve(&mut self, board: &Board) -> Result<Solution, End> {
        let metric =
            self.metric.unwrap_or(if self.controls == Some(Controls::Lines) { Metric::Lines } else { Metric::Tiles });
        if let Some((solution, _)) = self.solution.as_ref().filter(|(_, solved_for)| *solved_for == metric) {
            return Ok(solution.clone());
        }
        let unsolvable = |problem: String| End::seen(Outcome::Unsolvable).because(problem);
        let mut puzzle = Puzzle::new(board.clone(), &self.goal).map_err(|error| unsolvable(error.to_string()))?;
        let solution = self.solver.solve(&puzzle, metric).map_err(|error| unsolvable(error.to_string()))?;
        if !(solution.moves.iter().all(|&direction| puzzle.slide(direction)) && puzzle.is_solved()) {
            return Err(unsolvable(tr!("the solver's moves do not solve {board}", "求解器给出的走法解不开 {board}")));
        }
        Ok(self.solution.insert((solution, metric)).0.clone())
    }

    fn best_story(&self, before: &Board, touches: &[Touch], seen: &Board) -> Option<(Controls, Landing)> {
        let stories = self
            .guess()
            .1
            .into_iter()
            .filter_map(|controls| Some((controls, controls.explain(before, touches, seen)?)));
        stories.min_by_key(|(_, landing)| landing.lost.len())
    }
}

fn steps(controls: Controls, board: &Board, moves: &[Direction]) -> Vec<Step> {
    let mut board = board.clone();
    let runs = moves.chunk_by(|a, b| a == b && controls == Controls::Lines).take(MOST_STEPS);
    let step = |run: &[Direction]| {
        let touch = controls.touch(&board, run[0], run.len())?;
        controls.apply(&mut board, touch);
        Some(Step { touch, after: board.clone() })
    };
    runs.map_while(step).collect()
}

/// Slips a tap two cells from the blank in among the first taps, across the way of the tap that follows it.
/// Exactly one of those two then moves anything, so one look tells whether lines slide.
fn with_far_tap(board: &Board, moves: &[Direction], steps: &mut Vec<Step>) -> bool {
    let probe = (0..2).find_map(|place: usize| {
        let before = place.checked_sub(1).map_or(board, |last| &steps[last].after);
        let across = Direction::ALL.into_iter().filter(|way| (way.step().0 == 0) != (moves[place].step().0 == 0));
        let touch = across.filter_map(|way| Controls::Lines.touch(before, way, 2)).next()?;
        Some((place, Step { touch, after: before.clone() }))
    });
    steps.truncate(2);
    probe.map(|(place, step)| steps.insert(place, step)).is_some()
}

fn has_far_tap(before: &Board, touches: &[Touch]) -> bool {
    let mut board = before.clone();
    touches.iter().any(|&touch| Controls::Tap.apply(&mut board, touch).is_empty())
}

impl Game for Sliding<'_> {
    fn ending(&self, board: &Board) -> Option<End> {
        match Puzzle::new(board.clone(), &self.goal) {
            Ok(puzzle) => puzzle.is_solved().then(|| End::seen(Outcome::Solved)),
            Err(error) => Some(End::seen(Outcome::Unsolvable).because(error)),
        }
    }

    fn hidden_ending(&self, expected: &Board) -> Option<Outcome> {
        // Where touches get lost the last may have been too, and the dialog may be an advert.
        self.ending(expected)
            .map(|end| end.outcome)
            .filter(|&outcome| outcome == Outcome::Solved && !self.has_lost_touches)
    }

    fn plan(&mut self, board: &Board, most_moves: usize) -> Result<Plan, End> {
        let Solution { moves, optimal } = self.solve(board)?;
        let controls = self.guess().0;
        // The last touch goes alone, so that a dialog which hides the end leaves only that one in doubt.
        let last = moves.chunk_by(|a, b| a == b && controls == Controls::Lines).next_back().map_or(0, <[_]>::len);
        let held_back = if last < moves.len() { last } else { 0 };
        let allowed = &moves[..(moves.len() - held_back).min(most_moves)];
        let mut steps = steps(controls, board, allowed);
        if controls == Controls::Tap && !self.has_tried_lines && allowed.len() >= WORTH_TRYING_LINES {
            let has_room = with_far_tap(board, allowed, &mut steps);
            self.has_tried_lines = !has_room && self.controls.is_some();
        } else if self.controls.is_none() {
            steps.truncate(1);
        }
        Ok(Plan { steps, distance: moves.len() as i64, moves, is_optimal: optimal })
    }

    fn judge(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict {
        let leads_there = |controls: Controls| {
            let mut board = before.clone();
            touches.iter().for_each(|&touch| drop(controls.apply(&mut board, touch)));
            board == *seen && (touches.is_empty() || board != *before)
        };
        if self.guess().1.into_iter().any(leads_there) {
            Verdict::Complete
        } else if self.best_story(before, touches, seen).is_some() {
            Verdict::Partial
        } else {
            Verdict::Strange
        }
    }

    fn accept(&mut self, before: &Board, touches: &[Touch], seen: &Board) -> Option<Landing> {
        let (story, planned) = (self.best_story(before, touches, seen), self.solution.take());
        let has_moved = story.as_ref().is_some_and(|(_, landing)| !landing.moves.is_empty());
        self.doubts =
            if has_moved || self.controls.is_none() { 0 } else { self.doubts + u32::from(!touches.is_empty()) };
        // A lost or late probe can teach the wrong controls.
        if self.doubts >= MOST_DOUBTS && !self.was_told {
            (self.controls, self.failed_probes) = (None, 0);
            return story.map(|(_, landing)| landing);
        }
        let (controls, landing) = story?;
        if has_moved {
            self.has_tried_lines |= controls != Controls::Tap || has_far_tap(before, touches);
            self.controls = Some(controls);
        } else if self.controls.is_none() {
            self.failed_probes += usize::from(!touches.is_empty());
        }
        self.has_lost_touches |= self.controls.is_some() && !landing.lost.is_empty();
        self.solution = planned.and_then(|(Solution { moves, optimal }, metric)| {
            let is_on_plan = moves.starts_with(&landing.moves);
            let undo = landing.moves.iter().rev().map(|direction| direction.opposite());
            let moves = sliding::without_reversals(undo.chain(moves));
            (is_on_plan || seen.cells().len() > CHEAP_CELLS)
                .then_some((Solution { moves, optimal: optimal && is_on_plan }, metric))
        });
        Some(landing)
    }

    fn controls(&self) -> Option<Controls> {
        self.controls.filter(|_| self.has_tried_lines)
    }
}
