//! Picks the method that suits a board and the thought allowed.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use super::bound::{self, Manhattan};
use super::patterns::{self, Patterns, Size, TableKey};
use super::table::{self, Tables};
use super::{beam, optimal, peel};
use crate::Stop;
use crate::games::sliding::layout::Layout;
use crate::games::sliding::{Metric, Puzzle, Solution, SolveError, Solver};
use crate::grid::{Direction, Grid};

/// What a proof searches on two cores. Time is counted in positions, so any machine gives the same answer.
const PROOF_NODES_PER_SECOND: f64 = 25e6;
/// What the beam searches on two cores.
const BEAM_POSITIONS_PER_SECOND: f64 = 13e6;
/// The share of the thought that a proof with tables may take. The beam has the rest.
const PROOF_SHARE: f64 = 0.85;
/// Without tables, a board is proven in this many positions if it is nearly solved, and otherwise hardly ever.
const QUICK_PROOF_NODES: u64 = 200_000;
/// When a proof is demanded where there are no tables, it is given up after this many positions.
const MAX_NODES_WITHOUT_TABLES: u64 = 20_000_000;
/// Searching this many positions with the small tables takes about half as long as building the medium ones.
const NODES_BEFORE_MEDIUM_TABLES: u64 = 20_000_000;
/// With less time than this for a board, there is none to build the medium tables.
const TIME_FOR_MEDIUM_TABLES: Duration = Duration::from_secs(10);
/// Peeling hands the last cells to the table.
const CELLS_AFTER_PEELING: usize = 6;

type ProgressCallback = Box<dyn Fn(u64, u64) + Send + Sync>;

/// The built-in solver: a full table up to 3x3, IDA* with pattern databases up to 4x4, and beam search beyond.
pub struct AutoSolver {
    think: Option<Duration>,
    cache: Option<PathBuf>,
    stop: Stop,
    report: ProgressCallback,
    tables: Mutex<Tables>,
    patterns: HashMap<(Grid, usize), Patterns>,
    min_size: Size,
    nodes: u64,
}

impl Default for AutoSolver {
    /// Thinks for about 0.7 s, so that the first move comes within a second.
    fn default() -> Self {
        Self::new(Some(Duration::from_millis(700)))
    }
}

impl AutoSolver {
    /// Spends on a board as many positions as two cores search in about `think`. With `None` it goes on until the
    /// solution is proven shortest, and gives up at once where that is hopeless.
    pub fn new(think: Option<Duration>) -> Self {
        let (stop, tables, patterns) = Default::default();
        Self {
            think,
            cache: None,
            stop,
            report: Box::new(|_, _| {}),
            tables,
            patterns,
            min_size: Size::Small,
            nodes: 0,
        }
    }

    /// Keeps the tables for proofs (up to 40 MB for a goal) in this folder between runs. Processes may share it.
    pub fn with_cache(self, folder: PathBuf) -> Self {
        Self { cache: Some(folder), ..self }
    }

    /// Proves 4x4 boards with the largest tables.
    pub(crate) fn with_large_tables(self) -> Self {
        Self { min_size: Size::Large, ..self }
    }

    /// While tables other than the small ones are built, `report` is told how much more is done, and of how much in all.
    pub(crate) fn with_report(self, report: ProgressCallback) -> Self {
        Self { report, ..self }
    }

    /// How many positions its proofs have generated so far.
    pub(crate) fn nodes(&self) -> u64 {
        self.nodes
    }

    /// Loads or builds now the tables for many puzzles like this one.
    pub(crate) fn prepare(&mut self, puzzle: &Puzzle, metric: Metric) -> Result<(), SolveError> {
        let (layout, _) = Layout::new(puzzle.board(), puzzle.goal()).mirrored();
        if layout.homes.len() <= table::MAX_CELLS {
            self.look_up(&layout, metric);
        } else if suits_patterns(layout.grid, metric) {
            self.prepare_patterns(&layout, Size::Medium)?;
        }
        Ok(())
    }

    /// Afterwards it holds tables of at least that size, unless it was stopped.
    fn prepare_patterns(&mut self, layout: &Layout, wanted: Size) -> Result<(), SolveError> {
        let (grid, blank_home) = (layout.grid, layout.blank_home());
        let size = if grid == Grid::FOUR { wanted.max(self.min_size) } else { Size::Small };
        if self.patterns.get(&(grid, blank_home)).is_some_and(|held| held.size() >= size) {
            return Ok(());
        }
        let folder = self.cache.as_deref();
        let medium = TableKey { grid, blank_home, size: Size::Medium };
        let has_medium = grid == Grid::FOUR && folder.is_some_and(|folder| medium.is_cached(folder));
        let kind = if has_medium && size == Size::Small { medium } else { TableKey { size, ..medium } };
        let report = |done, total| {
            if kind.size > Size::Small {
                (self.report)(done, total)
            }
        };
        let patterns = Patterns::get(kind, folder, &self.stop, &report).map_err(SolveError::NoRoomForTables)?;
        self.patterns.extend(patterns.map(|patterns| ((grid, blank_home), patterns)));
        Ok(())
    }

    fn prove(&mut self, layout: &Layout, metric: Metric) -> Result<Option<Vec<Direction>>, SolveError> {
        let without_tables =
            |nodes| optimal::search(layout, &Manhattan::new(layout.grid, metric), metric, nodes, &self.stop).0;
        match layout.homes.len() {
            cells if cells <= table::MAX_CELLS => Ok(Some(self.look_up(layout, metric))),
            cells if cells > bound::MAX_CELLS => Ok(layout.is_solved().then(Vec::new)),
            _ if !suits_patterns(layout.grid, metric) => {
                Ok(without_tables(if self.think.is_none() { MAX_NODES_WITHOUT_TABLES } else { QUICK_PROOF_NODES }))
            }
            _ => {
                // An easy board is not worth building tables for, unless they were asked for.
                let is_unprepared = self.patterns.is_empty() && self.min_size == Size::Small;
                match is_unprepared.then(|| without_tables(QUICK_PROOF_NODES)).flatten() {
                    Some(moves) => Ok(Some(moves)),
                    None => self.prove_with_tables(layout),
                }
            }
        }
    }

    fn prove_with_tables(&mut self, layout: &Layout) -> Result<Option<Vec<Direction>>, SolveError> {
        let has_time = self.think.is_none_or(|think| think >= TIME_FOR_MEDIUM_TABLES);
        let is_long_batch = has_time && self.nodes > NODES_BEFORE_MEDIUM_TABLES;
        self.prepare_patterns(layout, if is_long_batch { Size::Medium } else { Size::Small })?;
        let Some(patterns) = self.patterns.get(&(layout.grid, layout.blank_home())) else { return Ok(None) };
        let max_nodes = self.budget(PROOF_SHARE * PROOF_NODES_PER_SECOND).unwrap_or(u64::MAX);
        let (moves, nodes) = optimal::search(layout, &patterns.bound(), Metric::Tiles, max_nodes, &self.stop);
        self.nodes += nodes;
        Ok(moves)
    }

    fn budget(&self, per_second: f64) -> Option<u64> {
        self.think.map(|think| (think.as_secs_f64() * per_second) as u64)
    }

    fn look_up(&self, layout: &Layout, metric: Metric) -> Vec<Direction> {
        self.tables.lock().unwrap_or_else(PoisonError::into_inner).solve(layout, metric)
    }

    fn approximate(&self, layout: &Layout, metric: Metric) -> Vec<Direction> {
        let share = if suits_patterns(layout.grid, metric) { 1.0 - PROOF_SHARE } else { 1.0 };
        let positions = self.budget(share * BEAM_POSITIONS_PER_SECOND).unwrap_or(0);
        let finish = |layout: &Layout| peel::solve(layout, CELLS_AFTER_PEELING, |rest| self.look_up(rest, metric));
        let search = |layout: &Layout| beam::search(layout, metric, positions, &self.stop, &finish);
        let max_cells = beam::max_cells(layout.grid);
        if layout.homes.len() <= max_cells { search(layout) } else { peel::solve(layout, max_cells, search) }
    }
}

/// On a long strip two tiles wide, the tables see too little of how tiles block each other.
fn suits_patterns(grid: Grid, metric: Metric) -> bool {
    metric == Metric::Tiles && grid.cell_count() <= patterns::MAX_CELLS && grid.longer_side() <= 6
}

impl Solver for AutoSolver {
    fn solve(&mut self, puzzle: &Puzzle, metric: Metric) -> Result<Solution, SolveError> {
        let (layout, restore) = Layout::new(puzzle.board(), puzzle.goal()).mirrored();
        let (moves, optimal) = match self.prove(&layout, metric)? {
            Some(moves) => (moves, true),
            None if self.think.is_some() || self.stop.is_requested() => (self.approximate(&layout, metric), false),
            None => return Err(SolveError::ProofOutOfReach(layout.grid)),
        };
        Ok(Solution { moves: moves.into_iter().map(restore).collect(), optimal })
    }

    fn set_stop(&mut self, stop: &Stop) {
        self.stop = stop.clone();
    }
}

#[cfg(test)]
mod tests;
