//! Sets each move of a game that was watched beside the best one.

use serde::Serialize;

use super::endgame::Chance;
use super::player::Player;
use super::record::{GameRecord, RecordedMove, Source};
use super::relatives;
use super::rule::Rule;
use crate::grid::{Board, Direction};

/// A move that loses at least this share of what lies ahead is a mistake. Smaller losses are within the search's noise.
const MIN_MISTAKE_LOSS: f32 = 0.01;
/// This many mistakes are pointed out.
const MAX_WORST: usize = 5;

/// One game, move by move.
#[derive(Debug, Serialize)]
pub(crate) struct GameAnalysis {
    pub rule: Rule,
    pub best_tile: u32,
    /// The points of the moves that were seen.
    pub score: u64,
    /// How many moves were the best one.
    pub best_moves: usize,
    pub mistakes: usize,
    /// How often no single move led from one board to the next.
    pub gaps: usize,
    /// The numbers of the mistakes that lost most, the worst first.
    pub worst: Vec<usize>,
    pub moves: Vec<MoveAnalysis>,
}

#[derive(Debug, Serialize)]
pub(crate) struct MoveAnalysis {
    /// From 1, counting only the moves that were seen.
    pub number: usize,
    /// Where `cells` was seen.
    #[serde(flatten)]
    pub source: Source,
    /// The board before the move.
    pub cells: Board,
    pub played: Direction,
    pub best: Direction,
    /// By what share the best player's game would be shorter after `played` than after `best`. `None` if the player
    /// cannot tell.
    pub loss: Option<f32>,
    pub is_mistake: bool,
    /// The exact chances after `played` and after `best`, where an endgame table has them.
    pub chance: Option<Chance>,
    pub best_chance: Option<Chance>,
    /// Whether moves before this one were not seen.
    pub follows_gap: bool,
}

impl GameAnalysis {
    /// Judges each move by `player`.
    pub fn of(record: GameRecord, player: &mut dyn Player) -> Self {
        let GameRecord { rule, best_tile, gaps, .. } = record;
        let score = record.moves.iter().map(|recorded| recorded.points).sum();
        let numbered = record.moves.into_iter().zip(1..);
        let moves: Vec<_> = numbered.filter_map(|(recorded, number)| judge(recorded, number, rule, player)).collect();
        let mut mistakes: Vec<&MoveAnalysis> = moves.iter().filter(|judged| judged.is_mistake).collect();
        mistakes.sort_by(|a, b| b.loss.unwrap_or(0.0).total_cmp(&a.loss.unwrap_or(0.0)));
        Self {
            rule,
            best_tile,
            score,
            best_moves: moves.iter().filter(|judged| judged.played == judged.best).count(),
            mistakes: mistakes.len(),
            gaps,
            worst: mistakes.iter().take(MAX_WORST).map(|judged| judged.number).collect(),
            moves,
        }
    }

    /// The worst mistakes, the worst first.
    pub fn worst_moves(&self) -> impl Iterator<Item = &MoveAnalysis> {
        self.worst.iter().filter_map(|number| self.moves.get(number - 1))
    }
}

fn judge(recorded: RecordedMove, number: usize, rule: Rule, player: &mut dyn Player) -> Option<MoveAnalysis> {
    let RecordedMove { source, before, ways, follows_gap, .. } = recorded;
    let mut worths = Vec::new();
    let best = relatives::choose(rule, &before, None, |position| {
        let best = player.choose(&position);
        worths = player.worths();
        best
    })?;
    let worth = |way: Direction| worths.iter().find(|(other, _)| *other == way).map(|(_, worth)| *worth);
    // Where several swipes lead to the next board, the person gets the benefit of the doubt.
    let by_worth = |a: &Direction, b: &Direction| worth(*a).unwrap_or(0.0).total_cmp(&worth(*b).unwrap_or(0.0));
    let played = if ways.contains(&best) { best } else { ways.into_iter().max_by(by_worth)? };
    let loss = worth(best).zip(worth(played)).map(|(best, played)| to_thousandths((best - played).max(0.0)));
    let is_mistake = loss.is_some_and(|loss| loss >= MIN_MISTAKE_LOSS);
    let [chance, best_chance] = [played, best].map(|way| Chance::after(rule, &before, way));
    Some(MoveAnalysis {
        number,
        source,
        cells: before,
        played,
        best,
        loss,
        is_mistake,
        chance,
        best_chance,
        follows_gap,
    })
}

fn to_thousandths(share: f32) -> f32 {
    (share * 1000.0).round() / 1000.0
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::super::record::{self, tests::seen};
    use super::super::{Position, Strategy};
    use super::*;
    use crate::grid::Grid;

    fn analyse(boards: &[Board]) -> GameAnalysis {
        let record = record::games(seen(boards), None).pop().unwrap();
        GameAnalysis::of(record, &mut *Strategy::Ntuple.player(Duration::ZERO, 0))
    }

    /// The first boards of a game by this strategy.
    fn play(strategy: Strategy, grid: Grid, moves: usize) -> Vec<Board> {
        let (mut player, mut rng) = (strategy.player(Duration::ZERO, 1), fastrand::Rng::with_seed(1));
        let first = Position::dealt(grid, &mut rng).ok();
        let next = |position: &Position| Some(position.slide(player.choose(position)?)?.0.with_random_tile(&mut rng));
        std::iter::successors(first, next).take(moves + 1).map(|position| position.board()).collect()
    }

    #[test]
    fn the_best_player_makes_no_mistake_and_a_random_one_many() {
        let best = analyse(&play(Strategy::Ntuple, Grid::FOUR, 200));
        assert_eq!((best.moves.len(), best.best_moves, best.mistakes, best.gaps), (200, 200, 0, 0));
        let random = analyse(&play(Strategy::Random, Grid::FOUR, 200));
        assert!(random.mistakes > MAX_WORST && random.best_moves < random.moves.len() / 2, "{random:?}");
        let losses: Vec<f32> = random.worst_moves().filter_map(|judged| judged.loss).collect();
        assert!(losses.len() == MAX_WORST && losses.is_sorted_by(|a, b| a >= b));
        assert!(random.moves.iter().all(|judged| judged.loss <= Some(losses[0])));
    }

    #[test]
    fn pulling_the_largest_tiles_off_their_edge_is_the_worst_mistake() {
        let boards = [
            "0 0 0 0/2 0 2 0/8 16 32 64/1024 512 256 128",
            "0 0 0 2/4 0 0 0/8 16 32 64/1024 512 256 128",
            "4 16 32 2/8 512 256 64/1024 0 0 128/0 2 0 0",
        ];
        let analysis = analyse(&boards.map(|board| board.parse().unwrap()));
        assert_eq!((analysis.worst[0], analysis.moves[1].played, analysis.score), (2, Direction::Up, 4));
    }

    #[test]
    fn in_an_endgame_a_move_has_its_exact_chance_if_best_play_ever_makes_it() {
        let chances = |next: &str| {
            let boards = ["16384 8192 2048 0/4096 1024 512 2/2 4 2 0/0 2 0 0", next];
            let judged = analyse(&boards.map(|board| board.parse().unwrap())).moves.remove(0);
            [judged.chance, judged.best_chance].map(|chance| chance.map(|chance| chance.value))
        };
        assert_eq!(chances("16384 8192 2048 0/4096 1024 512 2/2 4 2 0/2 0 0 2"), [Some(0.8208); 2]);
        assert_eq!(chances("16384 8192 2048 2/4096 1024 512 0/2 4 2 0/0 2 0 2"), [None, Some(0.8208)]);
    }

    #[test]
    fn on_other_grids_the_best_move_is_named_but_no_loss() {
        let analysis = analyse(&play(Strategy::Random, Grid::new(5, 5).unwrap(), 30));
        assert!(analysis.best_moves < 30 && analysis.worst.is_empty());
        assert!(analysis.moves.len() == 30 && analysis.moves.iter().all(|judged| judged.loss.is_none()));
    }
}
