//! Picks the method that suits a board and the time allowed.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::optimal::{self, Limits, Manhattan};
use super::patterns::{self, Kind, Patterns};
use super::table::{self, Tables};
use super::{beam, peel};
use crate::Stop;
use crate::games::sliding::layout::Layout;
use crate::games::sliding::{Metric, Puzzle, Solution, SolveError, Solver};
use crate::grid::{Direction, Grid};

/// Searching this many positions with the small tables takes about as long as building the large ones.
const NODES_BEFORE_LARGE_TABLES: u64 = 100_000_000;
/// With less time than this for a board, there is none to build the large tables.
const TIME_FOR_LARGE_TABLES: Duration = Duration::from_secs(10);

type Report = Box<dyn Fn(u64, u64) + Send + Sync>;

/// The built-in solver: a full table up to 3x3, IDA* with pattern databases up to 4x4, and beam search beyond.
pub struct AutoSolver {
    think: Option<Duration>,
    cache: Option<PathBuf>,
    stop: Stop,
    report: Report,
    tables: Mutex<Tables>,
    patterns: HashMap<(Grid, usize), (Kind, Patterns)>,
    nodes: u64,
}

impl Default for AutoSolver {
    /// Thinks for up to 0.7 s, so that the first move comes within a second.
    fn default() -> Self {
        Self::new(Some(Duration::from_millis(700)))
    }
}

impl AutoSolver {
    /// Spends up to `think` on a board. With `None` it goes on until the solution is proven shortest, and gives
    /// up at once where that is hopeless.
    pub fn new(think: Option<Duration>) -> Self {
        let (stop, tables, patterns) = Default::default();
        Self { think, cache: None, stop, report: Box::new(|_, _| {}), tables, patterns, nodes: 0 }
    }

    /// Keeps the large 4x4 tables (34 MB) in this folder between runs. Processes may share it.
    pub fn with_cache(self, folder: PathBuf) -> Self {
        Self { cache: Some(folder), ..self }
    }

    /// Ends a search early when asked.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// While large tables are built, `report` is told how much more is done, and of how much in all.
    pub(crate) fn with_report(self, report: Report) -> Self {
        Self { report, ..self }
    }

    /// How many positions its proofs have generated so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Loads or builds now the best tables for puzzles like this one.
    pub(crate) fn prepare(&mut self, puzzle: &Puzzle, metric: Metric) {
        let (layout, _) = Layout::new(puzzle.board(), puzzle.goal()).mirrored();
        if layout.homes.len() <= table::MAX_CELLS {
            self.look_up(&layout, metric);
        } else if suits_patterns(layout.grid, metric) {
            self.prepare_patterns(layout.grid, layout.blank_home(), true);
        }
    }

    fn prepare_patterns(&mut self, grid: Grid, blank_home: usize, wants_large: bool) {
        let (key, large) = ((grid, blank_home), Kind { grid, blank_home, is_large: grid == Grid::FOUR });
        let wanted = Kind { is_large: large.is_large && wants_large, ..large };
        if self.patterns.get(&key).is_some_and(|(held, _)| held.is_large >= wanted.is_large) {
            return;
        }
        let folder = self.cache.as_deref().filter(|_| large.is_large);
        let cached = folder.and_then(|folder| Patterns::load(large, folder)).map(|patterns| (large, patterns));
        let found = cached.or_else(|| {
            let report = |done| {
                if wanted.is_large {
                    (self.report)(done, wanted.placements())
                }
            };
            let built = Patterns::build(wanted, &self.stop, &report)?;
            if let Some(folder) = folder.filter(|_| wanted.is_large) {
                // A cache that cannot be written only costs the next run some seconds.
                let _ = built.save(wanted, folder);
            }
            Some((wanted, built))
        });
        self.patterns.extend(found.map(|found| (key, found)));
    }

    fn prove(&mut self, layout: &Layout, metric: Metric, limits: Limits<'_>) -> Option<Vec<Direction>> {
        let (grid, cells) = (layout.grid, layout.homes.len());
        if cells > optimal::MAX_CELLS {
            return layout.tiles().all(|(cell, home)| cell == home).then(Vec::new);
        }
        let suits_patterns = suits_patterns(grid, metric);
        let nodes = if self.think.is_none() && !suits_patterns { 20_000_000 } else { 200_000 };
        if !suits_patterns || !self.patterns.keys().any(|(held, _)| *held == grid) {
            let (moves, _) = optimal::search(layout, &Manhattan::new(grid, metric), metric, Limits { nodes, ..limits });
            if moves.is_some() || !suits_patterns {
                return moves;
            }
        }
        let has_time = self.think.is_none_or(|think| think >= TIME_FOR_LARGE_TABLES);
        self.prepare_patterns(grid, layout.blank_home(), has_time && self.nodes > NODES_BEFORE_LARGE_TABLES);
        let (_, patterns) = self.patterns.get(&(grid, layout.blank_home()))?;
        let (moves, nodes) = optimal::search(layout, patterns, metric, limits);
        self.nodes += nodes;
        moves
    }

    fn look_up(&self, layout: &Layout, metric: Metric) -> Vec<Direction> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner).solve(layout, metric)
    }

    fn approximate(&self, layout: &Layout, metric: Metric, limits: Limits<'_>) -> Vec<Direction> {
        let finish = |layout: &Layout| peel::solve(layout, 6, |rest| self.look_up(rest, metric));
        if layout.homes.len() <= beam::MAX_CELLS {
            return beam::search(layout, metric, limits, &finish);
        }
        peel::solve(layout, beam::MAX_CELLS, |rest| beam::search(rest, metric, limits, &finish))
    }
}

/// On a long strip two tiles wide, the tables see too little of how tiles block each other.
fn suits_patterns(grid: Grid, metric: Metric) -> bool {
    metric == Metric::Tiles && grid.cell_count() <= patterns::MAX_CELLS && grid.longer_side() <= 6
}

impl Solver for AutoSolver {
    fn solve(&mut self, puzzle: &Puzzle, metric: Metric) -> Result<Solution, SolveError> {
        self.try_solve(puzzle, metric).map_err(|reason| SolveError::GaveUp(reason.to_string()))
    }

    fn set_stop(&mut self, stop: &Stop) {
        self.stop.also_obey(stop);
    }
}

/// A proof was asked for on a grid where it is hopeless.
#[derive(Debug)]
pub(crate) struct OutOfReach(pub Grid);

impl AutoSolver {
    /// Like [`Solver::solve`], with the reason for giving up as a type.
    pub(crate) fn try_solve(&mut self, puzzle: &Puzzle, metric: Metric) -> Result<Solution, OutOfReach> {
        let (layout, restore) = Layout::new(puzzle.board(), puzzle.goal()).mirrored();
        let (began, stop, think) = (Instant::now(), self.stop.clone(), self.think);
        let limits = |share: f32| {
            let deadline =
                think.and_then(|think| began.checked_add(think.min(Duration::from_secs(1 << 30)).mul_f32(share)));
            Limits { nodes: u64::MAX, deadline, stop: &stop }
        };
        let proven = if layout.homes.len() <= table::MAX_CELLS {
            Some(self.look_up(&layout, metric))
        } else {
            self.prove(&layout, metric, limits(0.85))
        };
        let (moves, optimal) = match proven {
            Some(moves) => (moves, true),
            None if think.is_some() || stop.is_requested() => (self.approximate(&layout, metric, limits(1.0)), false),
            None => {
                return Err(OutOfReach(layout.grid));
            }
        };
        Ok(Solution { moves: moves.into_iter().map(restore).collect(), optimal })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::sliding::{Goal, dataset, shuffled};

    fn checked(solver: &mut AutoSolver, mut puzzle: Puzzle, metric: Metric) -> Solution {
        let solution = solver.solve(&puzzle, metric).unwrap();
        assert!(solution.moves.iter().all(|&direction| puzzle.slide(direction)) && puzzle.is_solved(), "{puzzle:?}");
        solution
    }

    fn random(grid: &str, goal: &Goal, seed: u64) -> Puzzle {
        Puzzle::new(shuffled(&goal.board(grid.parse().unwrap()).unwrap(), &mut crate::games::dice(seed)), goal).unwrap()
    }

    #[test]
    fn every_3x3_is_solved_in_the_published_numbers_of_steps() {
        let (mut solver, mut lines) = (AutoSolver::default(), Vec::new());
        for layer in dataset::layers(Grid::THREE, None).unwrap() {
            for (board, _) in layer.positions() {
                let puzzle = Puzzle::new(board, &Goal::Classic).unwrap();
                assert_eq!(checked(&mut solver, puzzle.clone(), Metric::Tiles).moves.len(), layer.depth());
                lines.push(Metric::Lines.count(&checked(&mut solver, puzzle, Metric::Lines).moves));
            }
        }
        assert_eq!((lines.len(), lines.iter().max()), (181_440, Some(&24)));
        assert_eq!(format!("{:.2}", lines.iter().sum::<usize>() as f64 / 181_440.0), "16.55");
    }

    #[test]
    fn both_bounds_prove_what_the_table_holds() {
        let stop = Stop::default();
        let (solver, limits) = (AutoSolver::default(), Limits { nodes: u64::MAX, deadline: None, stop: &stop });
        for (seed, goal) in (0..).zip(&Goal::COMMON) {
            let puzzle = random("3x3", goal, seed);
            let layout = Layout::new(puzzle.board(), puzzle.goal());
            for metric in [Metric::Tiles, Metric::Lines] {
                let found = optimal::search(&layout, &Manhattan::new(Grid::THREE, metric), metric, limits).0.unwrap();
                assert_eq!(metric.count(&found), metric.count(&solver.look_up(&layout, metric)));
            }
            let kind = Kind { grid: Grid::THREE, blank_home: layout.blank_home(), is_large: false };
            let patterns = Patterns::build(kind, &stop, &|_| {}).unwrap();
            let found = optimal::search(&layout, &patterns, Metric::Tiles, limits).0.unwrap();
            assert_eq!(found.len(), solver.look_up(&layout, Metric::Tiles).len());
        }
    }

    /// An unchanged node count marks a refactoring; a changed one, a different search.
    #[test]
    fn a_4x4_is_proven_in_a_pinned_number_of_nodes() {
        let mut solver = AutoSolver::new(None);
        let solution = checked(&mut solver, random("4x4", &Goal::Classic, 1), Metric::Tiles);
        assert_eq!((solution.optimal, solution.moves.len(), solver.nodes()), (true, 55, 755_216));
    }

    #[test]
    fn a_hopeless_proof_is_declined_but_an_easy_one_is_made() {
        let mut solver = AutoSolver::new(None);
        assert!(matches!(solver.solve(&random("6x6", &Goal::Classic, 1), Metric::Tiles), Err(SolveError::GaveUp(_))));
        let mut easy = Puzzle::new(Goal::Classic.board("6x6".parse().unwrap()).unwrap(), &Goal::Classic).unwrap();
        assert!("RRDDLDRR".chars().all(|letter| easy.slide(Direction::from_letter(letter).unwrap())));
        assert!(checked(&mut solver, easy, Metric::Tiles).optimal);
    }

    #[test]
    fn the_largest_boards_are_solved() {
        for grid in ["32x32", "2x32", "32x3"] {
            assert!(
                !checked(&mut AutoSolver::new(Some(Duration::ZERO)), random(grid, &Goal::Spiral, 2), Metric::Lines)
                    .optimal
            );
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(96))]

        #[test]
        fn any_board_reaches_any_goal(rows in 2..8usize, cols in 2..8usize, seed: u64, by_lines: bool) {
            let grid = format!("{rows}x{cols}");
            let goal = Goal::Given(random(&grid, &Goal::Classic, !seed).board().clone());
            let (puzzle, solver) = (random(&grid, &goal, seed), AutoSolver::default());
            let (layout, metric) = (Layout::new(puzzle.board(), puzzle.goal()), if by_lines { Metric::Lines } else { Metric::Tiles });
            let limits = Limits { nodes: 0, deadline: Some(Instant::now()), stop: &solver.stop };
            for moves in [peel::solve(&layout, 6, |rest| solver.look_up(rest, metric)), solver.approximate(&layout, metric, limits)] {
                let mut played = puzzle.clone();
                prop_assert!(moves.into_iter().all(|direction| played.slide(direction)) && played.is_solved());
            }
        }
    }
}
