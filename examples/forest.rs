//! Plugging in a solver of your own: a random forest learns the 3x3 table, then plays from it.
//!
//! `cargo run --release --example forest [DEPTH]`. With a depth it learns only the positions that near the goal.

use anyhow::{Context, Result, ensure};
use randomforest::criterion::Gini;
use randomforest::table::TableBuilder;
use randomforest::{RandomForestClassifier, RandomForestClassifierOptions};
use tilepilot::agent::{Agent, Outcome};
use tilepilot::device::SimulatedPhone;
use tilepilot::games::sliding::{Metric, Puzzle, Solution, SolveError, Solver, dataset};
use tilepilot::grid::{Board, Direction, Grid};
use tilepilot::vision::Reader;

const TREES: usize = 80;
const MAX_SOLUTION: usize = 31;

struct Forest(RandomForestClassifier);

fn features(board: &Board) -> Vec<f64> {
    board.cells().iter().map(|&tile| f64::from(tile)).collect()
}

impl Forest {
    fn learn(examples: &[(Board, Direction)]) -> Result<Self> {
        let mut table = TableBuilder::new();
        for (board, direction) in examples {
            table.add_row(&features(board), f64::from(*direction as u8))?;
        }
        let trees = TREES.try_into()?;
        Ok(Self(RandomForestClassifierOptions::new().trees(trees).seed(1).parallel().fit(Gini, table.build()?)))
    }

    fn predict(&self, board: &Board) -> Direction {
        Direction::ALL[self.0.predict(&features(board)) as usize]
    }
}

/// This one method is all that the agent needs. It checks the moves before it plays any.
impl Solver for Forest {
    fn solve(&mut self, puzzle: &Puzzle, _: Metric) -> Result<Solution, SolveError> {
        let (mut puzzle, mut moves) = (puzzle.clone(), Vec::new());
        while !puzzle.is_solved() {
            let next = self.predict(puzzle.board());
            if !puzzle.slide(next) || moves.len() > 2 * MAX_SOLUTION {
                return Err(SolveError::GaveUp(format!("the forest lost its way at {}", puzzle.board())));
            }
            moves.push(next);
        }
        Ok(Solution::new(moves))
    }
}

fn main() -> Result<()> {
    let depth = std::env::args().nth(1).map(|depth| depth.parse()).transpose().context("the depth must be a number")?;
    let layers: Vec<_> = dataset::layers(Grid::new(3, 3)?, depth)?.skip(1).collect();
    let examples: Vec<(Board, Direction)> = layers.iter().flat_map(dataset::Layer::positions).collect();
    let (deepest, _) = examples.last().context("the depth must be at least 1")?;

    println!("training {TREES} trees on {} positions", examples.len());
    let forest = Forest::learn(&examples)?;
    let wrong = examples.iter().filter(|(board, best)| forest.predict(board) != *best).count();
    println!("accuracy on them: {:.3}% ({wrong} wrong)", 100.0 - 100.0 * wrong as f64 / examples.len() as f64);

    let mut phone = SimulatedPhone::sliding(deepest.clone())?;
    for report in Agent::new(&mut phone, &Reader::new()?).with_solver(Box::new(forest)).play() {
        ensure!(report.outcome == Outcome::Solved, report.problem.unwrap_or_default());
        println!("solved {deepest} on the simulated phone in {} moves", report.moves);
    }
    Ok(())
}
