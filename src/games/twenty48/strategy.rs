//! The built-in players, by name.

use std::sync::Arc;
use std::time::Duration;

use super::bitboard::Bitboard;
use super::endgame::Odds;
use super::estimators::{Monotonic, Random, Weighted};
use super::heuristic::Heuristic;
use super::node::Node;
use super::ntuple::Network;
use super::player::Player;
use super::position::Position;
use super::search::Search;
use crate::Stop;
use crate::grid::Direction;

/// How long a player thinks on a move unless told otherwise. It is small beside the time of a capture.
pub(crate) const USUAL_THINK: Duration = Duration::from_millis(5);
/// Where a table gives the move, the search only breaks ties and values the other moves. It gets this share of the thought.
const EFFORT_BESIDE_TABLE: f32 = 0.1;
/// The network values only lasting long, and may put off a merge that people play for: a new highest tile from this up.
const MIN_RECORD_TILE: u32 = 2048;
/// Such a merge is made at once if it has this share of the best move's value.
const MIN_RECORD_WORTH: f32 = 0.95;

/// A built-in way to play.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Any move that changes the board.
    Random,
    /// One move ahead, keeping rows and columns in order.
    Monotonic,
    /// One move ahead, keeping large tiles in a corner.
    Weighted,
    /// Search over a formula, on any grid.
    Expectimax,
    /// Endgame tables and search over a learned network on 4x4, and [`Expectimax`](Self::Expectimax) on other grids.
    #[default]
    Ntuple,
}

impl Strategy {
    pub(crate) const ALL: [Self; 5] = [Self::Random, Self::Monotonic, Self::Weighted, Self::Expectimax, Self::Ntuple];

    pub(crate) fn name(self) -> &'static str {
        ["random", "monotonic", "weighted", "expectimax", "ntuple"][self as usize]
    }

    /// `think` becomes a budget of positions for each move, so the same arguments always give the same moves.
    pub fn player(self, think: Duration, seed: u64) -> Box<dyn Player + Send> {
        self.player_with(think, seed, None, &Stop::default())
    }

    /// With `weights` in place of the embedded network, and a search that `stop` cuts short.
    pub(crate) fn player_with(
        self,
        think: Duration,
        seed: u64,
        weights: Option<Arc<Network>>,
        stop: &Stop,
    ) -> Box<dyn Player + Send> {
        let mut search = Search::new(think);
        search.stop = stop.clone();
        match self {
            Self::Random => Box::new(Random(crate::games::seeded_rng(!seed))),
            Self::Monotonic => Box::new(Monotonic),
            Self::Weighted => Box::new(Weighted),
            Self::Expectimax | Self::Ntuple => {
                Box::new(Searcher { search, is_learned: self == Self::Ntuple, weights, worths: Vec::new() })
            }
        }
    }
}

struct Searcher {
    search: Search,
    is_learned: bool,
    weights: Option<Arc<Network>>,
    /// Empty unless the network made the last choice. Only its values have a true zero.
    worths: Vec<(Direction, f32)>,
}

impl Player for Searcher {
    fn choose(&mut self, position: &Position) -> Option<Direction> {
        self.worths.clear();
        let Some(bitboard) = Bitboard::standing_for(position) else {
            return self.search.best_move(*position, &Heuristic);
        };
        let Some(network) = self.is_learned.then(|| self.weights.as_deref().or_else(|| Network::embedded())).flatten()
        else {
            return self.search.best_move(bitboard, &Heuristic);
        };
        let odds = Odds::on(position);
        let effort = if odds.has_move() { EFFORT_BESIDE_TABLE } else { bitboard.danger() };
        let searched = self.search.best_move_with_effort(bitboard, network, effort)?;
        let value = |way: &Direction| self.search.values[*way as usize].unwrap_or(f32::MIN);
        let is_preferred = |way: &Direction| match odds.has_move() {
            true => odds.is_best(*way),
            false => makes_record(position, *way) && value(way) >= MIN_RECORD_WORTH * value(&searched),
        };
        let preferred = Direction::ALL.into_iter().filter(is_preferred);
        let best = preferred.max_by(|a, b| value(a).total_cmp(&value(b))).unwrap_or(searched);
        self.worths = worths(best, &odds, self.search.values);
        Some(best)
    }

    fn worths(&self) -> Vec<(Direction, f32)> {
        self.worths.clone()
    }

    fn set_stop(&mut self, stop: &Stop) {
        self.search.stop = stop.clone();
    }
}

fn makes_record(position: &Position, way: Direction) -> bool {
    let highest = position.slide(way).map_or(0, |(after, _)| after.best_tile());
    highest >= MIN_RECORD_TILE && highest > position.best_tile()
}

/// Each legal move beside the best: by their chances if a table has both, and else by the search's values.
fn worths(best: Direction, odds: &Odds, values: [Option<f32>; 4]) -> Vec<(Direction, f32)> {
    let worth = |way: Direction| {
        let chances =
            odds.after(way).zip(odds.after(best)).map(|(chance, best)| (chance.value as f32, best.value as f32));
        let (value, best_value) = chances.or(values[way as usize].zip(values[best as usize]))?;
        let share = if way == best { 1.0 } else { value / best_value.max(f32::MIN_POSITIVE) };
        Some((way, share.clamp(0.0, 1.0)))
    };
    Direction::ALL.into_iter().filter_map(worth).collect()
}

#[cfg(test)]
mod tests {
    use super::super::position::tests::position;
    use super::super::simulate;
    use super::*;
    use crate::grid::Grid;

    const BRIEFLY: Duration = Duration::from_micros(200);

    #[test]
    fn every_strategy_merges_past_32768_and_knows_when_it_is_over() {
        for strategy in Strategy::ALL {
            let mut player = strategy.player(BRIEFLY, 1);
            for only_merge in [
                "32768 32768 2 4/2 4 8 16/4 8 16 32/8 16 32 64",
                "65536 65536 32768 16384/1024 2048 4096 8192/512 256 128 64/4 8 16 32",
            ] {
                let chosen = player.choose(&position(only_merge));
                assert!(matches!(chosen, Some(Direction::Left | Direction::Right)), "{strategy:?} on {only_merge}");
            }
            assert_eq!(player.choose(&position("2 4 2 4/4 2 4 2/2 4 2 4/4 2 4 2")), None);
        }
    }

    #[test]
    fn searching_players_reach_2048_on_any_large_enough_grid() {
        for (strategy, grid) in [(Strategy::Expectimax, "4x4"), (Strategy::Ntuple, "4x4"), (Strategy::Ntuple, "4x6")] {
            let tally = simulate(&mut *strategy.player(BRIEFLY, 0), grid.parse().unwrap(), 1, Some(2048)).unwrap();
            assert_eq!(tally.best_tile, 2048, "{strategy:?} on {grid}");
        }
    }

    #[test]
    fn the_winning_tile_is_made_at_once() {
        let about_to_win = position("1024 1024 8 2/4 8 16 32/2 4 8 16/0 0 0 0");
        assert_eq!(Strategy::Ntuple.player(USUAL_THINK, 0).choose(&about_to_win), Some(Direction::Left));
    }

    #[test]
    fn the_tables_win_the_last_endgame_about_as_often_as_they_say() {
        let start = position("16384 8192 2048 0/4096 1024 512 2/2 4 2 0/0 2 0 0");
        let mut player = Strategy::Ntuple.player(Duration::ZERO, 0);
        let is_won = |seed: &u64| {
            let mut rng = crate::games::seeded_rng(*seed);
            let next =
                |position: &Position| Some(position.slide(player.choose(position)?)?.0.with_random_tile(&mut rng));
            std::iter::successors(Some(start), next)
                .any(|position| position.tiles().filter(|&tile| tile >= 512).sum::<u32>() == 32768)
        };
        let won = (0..1000).filter(is_won).count();
        assert!((790..860).contains(&won), "{won}");
    }

    #[test]
    fn the_number_of_threads_does_not_change_the_search() {
        let run = |threads| {
            let search = Search::new(Duration::from_millis(8));
            let mut player = Searcher { search, is_learned: false, weights: None, worths: Vec::new() };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            (pool.install(|| simulate(&mut player, Grid::FOUR, 7, Some(32)).unwrap()), player.search.positions)
        };
        assert_eq!(run(1), run(3));
    }
}
