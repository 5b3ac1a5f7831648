//! Works out the games, and their moves, from the boards that were seen one after another.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::Serialize;

use super::lines;
use super::rule::Rule;
use super::symbols::Ranks;
use crate::games::TileStyle;
use crate::grid::{Board, Direction};

/// Where a board was seen.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Source {
    /// At this look of a run.
    Step(u32),
    /// In this screenshot.
    File(String),
}

pub(crate) struct SeenBoard {
    pub board: Board,
    pub faces: TileStyle,
    pub source: Source,
}

/// The moves of one game that could be worked out. There is at least one.
pub(crate) struct GameRecord {
    pub(super) rule: Rule,
    pub(super) moves: Vec<RecordedMove>,
    /// How often no single move led from one board to the next.
    pub(super) gaps: usize,
    pub(super) best_tile: u32,
}

pub(super) struct RecordedMove {
    pub source: Source,
    pub before: Board,
    /// Each swipe that can have led to the next board. There is nearly always just one.
    pub ways: Vec<Direction>,
    pub points: u64,
    pub follows_gap: bool,
}

/// A swipe that leads from one board to another.
struct Explanation {
    way: Direction,
    points: u64,
    new_tiles: usize,
}

/// With no `rule`, each game gets the one that explains most of its moves.
pub(crate) fn games(mut boards: Vec<SeenBoard>, rule: Option<Rule>) -> Vec<GameRecord> {
    boards.dedup_by(|next, last| next.board == last.board);
    for same_grid in boards.chunk_by_mut(|a, b| a.faces == b.faces && a.board.grid() == b.board.grid()) {
        if same_grid[0].faces != TileStyle::Numbers {
            rank_symbols(same_grid);
        }
    }
    let rules = rule.map_or(Rule::ALL.to_vec(), |rule| vec![rule]);
    let likeliest = |game: &[SeenBoard]| {
        // Among equals this takes the first, which is the commonest rule.
        rules.iter().filter_map(|&rule| by_rule(game, rule)).min_by_key(|record| Reverse(record.moves.len()))
    };
    boards.chunk_by(|a, b| is_same_game(&a.board, &b.board)).filter_map(likeliest).collect()
}

/// Gives symbols the numbers of their ranks, by all the merges that were seen.
fn rank_symbols(boards: &mut [SeenBoard]) {
    let mut ranks = Ranks::default();
    for pair in boards.windows(2) {
        let explained = Direction::ALL.into_iter().filter_map(|way| ranks.explain(&pair[0].board, way, &pair[1].board));
        if let Some((learned, _)) = explained.min_by_key(|(_, effect)| effect.new_tiles.abs_diff(1)) {
            ranks = learned;
        }
    }
    for seen in boards {
        seen.board = ranks.values(&seen.board);
    }
}

/// The tiles' total only grows in a game, and an undo takes little off it.
fn is_same_game(before: &Board, after: &Board) -> bool {
    let total = |board: &Board| board.cells().iter().copied().map(u64::from).sum::<u64>();
    before.grid() == after.grid() && 2 * total(after) >= total(before)
}

fn by_rule(game: &[SeenBoard], rule: Rule) -> Option<GameRecord> {
    let explained: Vec<_> = game.windows(2).map(|pair| explanations(rule, &pair[0].board, &pair[1].board)).collect();
    let dealt = usual_new_tiles(&explained)?;
    let (mut moves, mut gaps, mut follows_gap) = (Vec::new(), 0, false);
    for (seen, mut explanations) in game.iter().zip(explained) {
        // Two moves can look like one that dealt two tiles, and must not be judged as one.
        explanations.retain(|explanation| explanation.new_tiles == dealt);
        match explanations.first() {
            Some(&Explanation { points, .. }) => {
                let ways = explanations.iter().map(|explanation| explanation.way).collect();
                moves.push(RecordedMove {
                    source: seen.source.clone(),
                    before: seen.board.clone(),
                    ways,
                    points,
                    follows_gap,
                });
            }
            None => gaps += 1,
        }
        follows_gap = explanations.is_empty();
    }
    Some(GameRecord { rule, moves, gaps, best_tile: game.last()?.board.highest() })
}

fn explanations(rule: Rule, before: &Board, after: &Board) -> Vec<Explanation> {
    if rule.check(before).is_err() || !rule.fits(after) {
        return Vec::new();
    }
    let by_swipe = |way| {
        let (slid, points) = rule.slide(before, way)?;
        let new_tiles = lines::dealt(&slid, after)?.len();
        (new_tiles > 0).then_some(Explanation { way, points, new_tiles })
    };
    Direction::ALL.into_iter().filter_map(by_swipe).collect()
}

/// How many tiles this game deals after a move. `None` if no move was explained.
fn usual_new_tiles(explained: &[Vec<Explanation>]) -> Option<usize> {
    let mut counts: BTreeMap<usize, usize> = BTreeMap::new();
    for explanation in explained.iter().flatten() {
        *counts.entry(explanation.new_tiles).or_default() += 1;
    }
    counts.into_iter().min_by_key(|&(_, count)| Reverse(count)).map(|(new_tiles, _)| new_tiles)
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn seen(boards: &[Board]) -> Vec<SeenBoard> {
        let numbered = |(board, step): (&Board, u32)| SeenBoard {
            board: board.clone(),
            faces: TileStyle::Numbers,
            source: Source::Step(step),
        };
        boards.iter().zip(1..).map(numbered).collect()
    }

    fn parse(boards: &str) -> Vec<SeenBoard> {
        seen(&boards.split(',').map(|board| board.parse().unwrap()).collect::<Vec<_>>())
    }

    /// Each game's rule and moves, with `?` before a move that follows a gap.
    fn spell(games: &[GameRecord]) -> String {
        let one_move = |recorded: &RecordedMove| {
            format!("{}{}", if recorded.follows_gap { "?" } else { "" }, Direction::spell(&recorded.ways))
        };
        let one_game = |game: &GameRecord| {
            format!("{}: {}", game.rule, game.moves.iter().map(one_move).collect::<Vec<_>>().join(" "))
        };
        games.iter().map(one_game).collect::<Vec<_>>().join("; ")
    }

    #[test]
    fn moves_are_worked_out_from_boards() {
        for (case, boards, expected) in [
            ("a board seen twice", "0 2 2/0 0 0, 0 2 2/0 0 0, 4 0 0/0 0 2, 4 2 2/0 0 0", "2048: L U"),
            ("either of two swipes", "0 2 0/0 0 0, 2 0 2/0 0 0", "2048: LR"),
            ("two moves as one", "0 4 4/0 0 0, 8 0 0/0 0 2, 8 2 2/0 0 2, 8 4 0/2 0 2", "2048: L ?L"),
            ("an undo", "0 4 4/0 0 0, 8 0 0/0 0 2, 0 4 4/0 0 0, 0 0 8/2 0 0", "2048: L ?R"),
            ("two new tiles a move", "0 4 4/0 0 0, 8 0 0/0 2 2, 8 0 2/4 0 2", "2048: L L"),
            ("a new game", "0 64 64/0 0 0, 128 0 0/0 0 2, 0 2 2/0 0 0, 0 0 4/2 0 0", "2048: L; 2048: R"),
            ("another rule", "0 1 2/0 0 0, 3 0 0/0 0 2, 3 1 0/2 0 0, 5 1 0/0 0 1", "fibonacci: L L U"),
            ("no move", "0 2 2/0 0 0, 16 0 0/0 8 2", ""),
        ] {
            assert_eq!(spell(&games(parse(boards), None)), expected, "{case}");
        }
    }

    #[test]
    fn symbols_get_the_numbers_of_their_ranks() {
        let mut boards = parse("0 1000003 1000003/0 0 0, 1000001 0 0/0 0 1000003, 1000001 1000003 1000003/0 0 0");
        boards.iter_mut().for_each(|seen| seen.faces = TileStyle::Symbols);
        let games = games(boards, None);
        assert_eq!(
            (spell(&games).as_str(), games[0].moves[1].before.to_string().as_str()),
            ("2048: L U", "4 0 0/0 0 2")
        );
    }
}
