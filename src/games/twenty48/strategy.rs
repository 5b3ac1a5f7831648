//! The built-in players, by name.

use std::sync::Arc;
use std::time::Duration;

use super::bitboard::Bitboard;
use super::estimators::{Monotonic, Random, Weighted};
use super::heuristic::Heuristic;
use super::ntuple::Network;
use super::player::Player;
use super::position::Position;
use super::search::Search;
use crate::Stop;
use crate::grid::Direction;

/// How long a player thinks on a move unless told otherwise. It is small beside the time of a capture.
pub(crate) const USUAL_THINK: Duration = Duration::from_millis(5);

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
    /// Search over a learned network on 4x4, and [`Expectimax`](Self::Expectimax) on other grids.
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
                Box::new(Searcher { search, is_learned: self == Self::Ntuple, weights, has_worths: false })
            }
        }
    }
}

struct Searcher {
    search: Search,
    is_learned: bool,
    weights: Option<Arc<Network>>,
    /// Whether the network made the last choice. Only its values have a true zero.
    has_worths: bool,
}

impl Player for Searcher {
    fn choose(&mut self, position: &Position) -> Option<Direction> {
        self.has_worths = false;
        let Some(bitboard) = Bitboard::standing_for(position) else {
            return self.search.best_move(*position, &Heuristic);
        };
        match self.is_learned.then(|| self.weights.as_deref().or_else(|| Network::embedded())).flatten() {
            Some(network) => {
                self.has_worths = true;
                self.search.best_move(bitboard, network)
            }
            None => self.search.best_move(bitboard, &Heuristic),
        }
    }

    fn worths(&self) -> Vec<(Direction, f32)> {
        if !self.has_worths {
            return Vec::new();
        }
        let best = self.search.values.into_iter().flatten().fold(f32::MIN_POSITIVE, f32::max);
        let worth = |way: Direction| Some((way, (self.search.values[way as usize]? / best).max(0.0)));
        Direction::ALL.into_iter().filter_map(worth).collect()
    }

    fn set_stop(&mut self, stop: &Stop) {
        self.search.stop = stop.clone();
    }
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
    fn the_number_of_threads_does_not_change_the_search() {
        let run = |threads| {
            let search = Search::new(Duration::from_millis(8));
            let mut player = Searcher { search, is_learned: false, weights: None, has_worths: false };
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            (pool.install(|| simulate(&mut player, Grid::FOUR, 7, Some(32)).unwrap()), player.search.positions)
        };
        assert_eq!(run(1), run(3));
    }
}
