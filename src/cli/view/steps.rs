//! Moves as a person would say them.

use super::board::board_lines;
use crate::cli::adviser::Advice;
use crate::games::GameName;
use crate::games::sliding::{self, Metric};
use crate::grid::{Board, Direction};
use crate::messages::Language;

/// Tiles to tap are listed this many to a group, and that many groups to a line.
const GROUP: usize = 5;
const GROUPS_IN_LINE: usize = 4;

/// One tap or swipe, and the board after it.
pub(crate) struct Step {
    pub way: Direction,
    /// The tiles that slide, the one to tap last. There are none in 2048.
    pub tiles: Vec<u32>,
    /// The cell that each of them comes from.
    pub cells: Vec<usize>,
    pub after: Board,
}

impl Step {
    pub fn words(&self, language: Language) -> String {
        let way = language.way(self.way);
        if self.tiles.is_empty() { language.swipe(way) } else { language.slide(listed(&self.tiles), way) }
    }
}

pub(crate) fn steps(board: &Board, advice: &Advice) -> Vec<Step> {
    match advice {
        Advice::Solution { moves, metric, .. } => slides(board, moves, *metric).collect(),
        &Advice::Swipe { way, rule, .. } => {
            let step = |(after, _)| Step { way, tiles: Vec::new(), cells: Vec::new(), after };
            Vec::from_iter(rule.slide(board, way).map(step))
        }
    }
}

pub(crate) fn slides<'a>(
    board: &Board,
    moves: &'a [Direction],
    metric: Metric,
) -> impl Iterator<Item = Step> + use<'a> {
    let mut board = board.clone();
    let step = move |run: &[Direction]| {
        let (mut tiles, mut cells) = (Vec::new(), Vec::new());
        for &way in run {
            let blank = sliding::blank_cell(&board);
            sliding::slide(&mut board, way);
            tiles.push(board.cells()[blank]);
            cells.push(sliding::blank_cell(&board));
        }
        Step { way: run[0], tiles, cells, after: board.clone() }
    };
    moves.chunk_by(move |a, b| a == b && metric == Metric::Lines).map(step)
}

/// The letters and their count, which is all that `solve` puts on stdout for a typed board.
pub(crate) fn summary(advice: &Advice, language: Language) -> String {
    let spelled = Direction::spell(advice.moves());
    match advice {
        Advice::Swipe { .. } => spelled,
        Advice::Solution { moves, .. } if moves.is_empty() => language.already_solved(),
        Advice::Solution { moves, is_optimal: true, metric } => {
            language.shortest_solution(spelled, count(moves, *metric, language))
        }
        Advice::Solution { moves, metric, .. } => language.solution(spelled, count(moves, *metric, language)),
    }
}

/// All the steps: the tiles to tap in groups, or the swipe.
pub(crate) fn all_steps(board: &Board, advice: &Advice, language: Language) -> String {
    if let Advice::Swipe { .. } = advice {
        return next_step(board, advice, language);
    }
    let taps: Vec<u32> = steps(board, advice).iter().filter_map(|step| step.tiles.last().copied()).collect();
    let line = |taps: &[u32]| format!("\n  {}", taps.chunks(GROUP).map(listed).collect::<Vec<_>>().join("  |  "));
    language.tiles_to_tap() + &taps.chunks(GROUP * GROUPS_IN_LINE).map(line).collect::<String>()
}

/// The first step, with the moves that are left or the worth of the other swipes.
pub(crate) fn next_step(board: &Board, advice: &Advice, language: Language) -> String {
    let Some(step) = steps(board, advice).first().map(|step| step.words(language)) else {
        return language.already_solved();
    };
    match advice {
        Advice::Solution { moves, metric, .. } => language.hint_with_count(step, count(moves, *metric, language)),
        Advice::Swipe { rivals, chance, .. } => {
            let rival = |&(way, worth): &(Direction, f32)| format!("{} {:.1}%", language.way(way), 100.0 * worth);
            let hint = match rivals.is_empty() {
                true => step,
                false => language.hint_with_rivals(step, rivals.iter().map(rival).collect::<Vec<_>>().join(", ")),
            };
            match chance {
                Some(chance) => language.with_chance(hint, chance.tile, 100.0 * chance.value),
                None => hint,
            }
        }
    }
}

/// The board with an arrow in the blank that the next tile slides into, or beside the board for a swipe.
pub(crate) fn board_with_arrow(board: &Board, game: GameName, advice: &Advice) -> Vec<String> {
    let mut lines = board_lines(board, game);
    let Some(&way) = advice.moves().first() else { return lines };
    let arrow = ["↑", "↓", "←", "→"][way as usize];
    for line in &mut lines {
        *line = if game == sliding::NAME { line.replace('.', arrow) } else { format!("{line} {arrow}") };
    }
    lines
}

pub(crate) fn count(moves: &[Direction], metric: Metric, language: Language) -> String {
    match metric {
        Metric::Lines => language.count_slides(metric.count(moves)),
        Metric::Tiles => language.count_moves(moves.len() as u64),
    }
}

fn listed(tiles: &[u32]) -> String {
    tiles.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
}
