//! `tilepilot bench sliding`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::timing::timed;
use crate::cli::options::SolverOptions;
use crate::cli::output::{Output, progress_bar, rounded};
use crate::games::sliding::{self, Metric, Puzzle, Solver};
use crate::grid::text::{self, MAX_TEXT_BYTES};
use crate::grid::{Board, Grid};
use crate::messages::help as words;
use crate::{Stop, store};

/// Each side, with how many boards and how many milliseconds for each. 0 is until proven.
const SUITE: [(usize, usize, u64); 6] =
    [(3, 10_000, 0), (4, 100, 0), (5, 10, 1000), (6, 5, 2000), (8, 5, 2000), (10, 5, 2000)];

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(long, value_name = "ROWSxCOLS", help = words::BENCH_SLIDING_GRID)]
    grid: Option<Grid>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..1_000_000), help = words::BENCH_SLIDING_COUNT)]
    count: Option<u32>,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["grid", "count"], help = words::BENCH_SLIDING_BOARDS)]
    boards: Option<PathBuf>,
    #[command(flatten)]
    mind: SolverOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<()> {
    if let Some(path) = &arguments.boards {
        return measure(read_boards(path)?.into_iter(), &arguments.mind, output);
    }
    let mut rng = crate::games::seeded_rng(arguments.mind.seed.unwrap_or(1));
    let grids = arguments
        .grid
        .map_or_else(|| SUITE.iter().flat_map(|&(side, ..)| Grid::new(side, side)).collect(), |grid| vec![grid]);
    for grid in grids {
        let goal = arguments.mind.goal.clone().unwrap_or_default().board(grid)?;
        let count = arguments.count.map_or(usual(grid).0, |count| count as usize);
        measure((0..count).map(|_| sliding::shuffled(&goal, &mut rng)), &arguments.mind, output)?;
    }
    Ok(())
}

fn usual(grid: Grid) -> (usize, Duration) {
    let (_, count, think) = SUITE.into_iter().find(|&(side, ..)| side >= grid.longer_side()).unwrap_or(SUITE[5]);
    (count, Duration::from_millis(think))
}

fn read_boards(path: &Path) -> Result<Vec<Board>> {
    let text = text::decode(&store::read_file(path, MAX_TEXT_BYTES)?);
    let lines = text.lines().filter_map(|line| line.split(['\t', '#']).next()).filter(|line| !line.trim().is_empty());
    Ok(lines.map(str::parse).collect::<Result<_, _>>()?)
}

fn measure(boards: impl ExactSizeIterator<Item = Board>, mind: &SolverOptions, output: Output) -> Result<()> {
    let count = boards.len();
    let mut boards = boards.peekable();
    let Some(grid) = boards.peek().map(Board::grid) else { bail!(output.language.no_board_in_file()) };
    let (goal, metric) = (mind.goal.clone().unwrap_or_default(), mind.metric.unwrap_or_default());
    let is_provable = metric == Metric::Tiles || grid.cell_count() <= 9;
    let think =
        mind.think.unwrap_or(if is_provable { usual(grid).1 } else { usual(grid).1.max(Duration::from_millis(200)) });
    let mut solver = SolverOptions { think: Some(think), ..mind.clone() }.solver(&Stop::default(), output.language);
    let solved = Puzzle::new(goal.board(grid)?, &goal)?;
    let (prepared, setup) = timed(|| solver.prepare(&solved, metric));
    prepared?;
    let (mut steps, mut proven, mut total, mut worst) = (0, 0, 0.0, 0.0f64);
    for board in progress_bar(count as u64, grid.to_string()).wrap_iter(boards) {
        let puzzle = Puzzle::new(board, &goal)?;
        let (solution, time) = timed(|| solver.solve(&puzzle, metric));
        let solution = solution?;
        (steps, proven, total, worst) = (
            steps + metric.count(&solution.moves),
            proven + usize::from(solution.optimal),
            total + time,
            worst.max(time),
        );
    }
    let (steps, nodes, mean) = (steps as f64 / count as f64, solver.nodes() / count as u64, total / count as f64);
    let fields = json!({"grid": grid, "boards": count, "think_ms": think.as_millis() as u64, "mean_moves": rounded(steps, 2), "proven": proven,
        "mean_nodes": nodes, "mean_ms": rounded(mean, 3), "worst_ms": rounded(worst, 3), "tables_ms": rounded(setup, 1)});
    Ok(output.result(&fields, || {
        let nodes = if nodes > 0 { output.language.nodes(nodes) } else { String::new() };
        output.language.sliding_benchmark(grid, steps, nodes, mean, worst, proven, count, setup)
    })?)
}
