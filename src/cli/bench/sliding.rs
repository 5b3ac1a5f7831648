//! `tilepilot bench sliding`

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use super::timed;
use crate::cli::options::MindOptions;
use crate::cli::output::{Output, progress_bar, rounded};
use crate::games::sliding::{self, Metric, Puzzle, Solver};
use crate::grid::notation::{self, MAX_TEXT_BYTES};
use crate::grid::{Board, Grid};
use crate::language::tr;
use crate::{Stop, store};

/// Each side, with how many boards and how many milliseconds for each. 0 is until proven.
const SUITE: [(usize, usize, u64); 6] =
    [(3, 10_000, 0), (4, 100, 0), (5, 10, 1000), (6, 5, 2000), (8, 5, 2000), (10, 5, 2000)];

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(long, value_name = "ROWSxCOLS", help = tr!("Only this grid [default: 3x3 to 10x10]", "只测这个尺寸 [默认：3x3 到 10x10]"))]
    grid: Option<Grid>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..1_000_000), help = tr!("How many boards of each", "每种尺寸多少个棋盘"))]
    count: Option<u32>,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["grid", "count"], help = tr!(
        "Use these boards, one to a line; what follows a tab, or #, is skipped", "使用这些棋盘，每行一个；制表符或 # 之后的内容会被忽略"))]
    boards: Option<PathBuf>,
    #[command(flatten)]
    mind: MindOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<()> {
    if let Some(path) = &arguments.boards {
        return measure(&read_boards(path)?, &arguments.mind, output);
    }
    let mut dice = crate::games::dice(arguments.mind.seed.unwrap_or(1));
    let grids = arguments
        .grid
        .map_or_else(|| SUITE.iter().flat_map(|&(side, ..)| Grid::new(side, side)).collect(), |grid| vec![grid]);
    for grid in grids {
        let goal = arguments.mind.goal.clone().unwrap_or_default().board(grid)?;
        let count = arguments.count.map_or(usual(grid).0, |count| count as usize);
        measure(&(0..count).map(|_| sliding::shuffled(&goal, &mut dice)).collect::<Vec<_>>(), &arguments.mind, output)?;
    }
    Ok(())
}

fn usual(grid: Grid) -> (usize, Duration) {
    let (_, count, think) = SUITE.into_iter().find(|&(side, ..)| side >= grid.longer_side()).unwrap_or(SUITE[5]);
    (count, Duration::from_millis(think))
}

fn read_boards(path: &Path) -> Result<Vec<Board>> {
    let text = notation::decode(&store::read_file(path, MAX_TEXT_BYTES)?);
    let lines = text.lines().filter_map(|line| line.split(['\t', '#']).next()).filter(|line| !line.trim().is_empty());
    Ok(lines.map(str::parse).collect::<Result<_, _>>()?)
}

fn measure(boards: &[Board], mind: &MindOptions, output: Output) -> Result<()> {
    let Some(grid) = boards.first().map(Board::grid) else {
        bail!(tr!("the file holds no board: check the path", "文件里没有棋盘：请检查路径"))
    };
    let (goal, metric) = (mind.goal.clone().unwrap_or_default(), mind.metric.unwrap_or_default());
    let is_provable = metric == Metric::Tiles || grid.cell_count() <= 9;
    let think =
        mind.think.unwrap_or(if is_provable { usual(grid).1 } else { usual(grid).1.max(Duration::from_millis(200)) });
    let mut solver = MindOptions { think: Some(think), ..mind.clone() }.solver(&Stop::default());
    let (prepared, setup) =
        timed(|| Puzzle::new(goal.board(grid)?, &goal).map(|solved| solver.prepare(&solved, metric)));
    prepared?;
    let (mut steps, mut proven, mut total, mut worst) = (0, 0, 0.0, 0.0f64);
    for board in progress_bar(boards.len() as u64, grid.to_string()).wrap_iter(boards.iter()) {
        let puzzle = Puzzle::new(board.clone(), &goal)?;
        let (solution, time) = timed(|| solver.solve(&puzzle, metric));
        let solution = solution?;
        (steps, proven, total, worst) = (
            steps + metric.count(&solution.moves),
            proven + usize::from(solution.optimal),
            total + time,
            worst.max(time),
        );
    }
    let count = boards.len();
    let (steps, nodes, mean) = (steps as f64 / count as f64, solver.nodes() / count as u64, total / count as f64);
    let fields = json!({"grid": grid, "boards": count, "think_ms": think.as_millis() as u64, "mean_moves": rounded(steps, 2), "proven": proven,
        "mean_nodes": nodes, "mean_ms": rounded(mean, 3), "worst_ms": rounded(worst, 3), "tables_ms": rounded(setup, 1)});
    Ok(output.result(&fields, || {
        let nodes = if nodes > 0 { tr!(", {nodes} nodes", "，{nodes} 个节点") } else { String::new() };
        tr!(
            "{grid:>5}: {steps:.2} moves{nodes}, {mean:.3} ms (worst {worst:.1}); {proven} of {count} proven; tables {setup:.0} ms",
            "{grid:>5}：{steps:.2} 步{nodes}，{mean:.3} 毫秒（最慢 {worst:.1}）；{count} 个中 {proven} 个已证明最短；建表 {setup:.0} 毫秒"
        )
    })?)
}
