//! A network that is still learning.

use std::io;

use rayon::prelude::*;

use super::features::{ROOM, WEIGHTS};
use super::learner::{Errors, TdLearner};
use super::network::Network;
use super::self_play::{SelfPlay, TrainingTally};
use super::shared::AtomicWeight;
use crate::games::table::Table;

/// Saved weights are multiples of this. Finer ones take more room.
const STEP: f32 = 16.0;

pub(crate) struct Trainer {
    weights: Table<AtomicWeight>,
    errors: Table<Errors>,
    pub(super) moves: u64,
    games: Vec<SelfPlay>,
}

impl Trainer {
    pub fn new() -> io::Result<Self> {
        Ok(Self { weights: Table::new(ROOM)?, errors: Table::new(ROOM)?, moves: 0, games: Vec::new() })
    }

    /// Each weight, the sum of its errors, and the sum of their sizes.
    pub(super) fn entries(&mut self) -> impl Iterator<Item = [&AtomicWeight; 3]> {
        let pairs = self.weights.entries_mut().iter().zip(&*self.errors.entries_mut());
        pairs.take(WEIGHTS).map(|(weight, [signed, sizes])| [weight, signed, sizes])
    }

    /// Starts from weights that were learned before.
    pub fn starting_from(network: &Network) -> io::Result<Self> {
        let mut trainer = Self::new()?;
        let pairs = trainer.entries().zip(network.weights.entries());
        for ([weight, _, sizes], &rounded) in pairs.filter(|(_, rounded)| **rounded != 0) {
            weight.set(network.step * f32::from(rounded));
            // Only weights that count as used are saved.
            sizes.set(f32::MIN_POSITIVE);
        }
        Ok(trainer)
    }

    /// How many moves it has learned from.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Learns from about `moves` more moves, on every thread. `rate` is at most 1.
    pub fn learn(&mut self, moves: u64, rate: f32, seed: u64) -> TrainingTally {
        let mut rng = crate::games::seeded_rng(seed ^ self.moves);
        self.games.resize_with(rayon::current_num_threads(), || SelfPlay::new(rng.fork()));
        let tables = self.weights.entries_mut().first_chunk().zip(self.errors.entries_mut().first_chunk());
        let Some((weights, errors)) = tables else { return TrainingTally::default() };
        let learner = TdLearner { weights, errors, rate };
        let each = moves.div_ceil(self.games.len() as u64);
        self.moves += moves;
        self.games.par_iter_mut().map(|game| game.play(&learner, each)).reduce(TrainingTally::default, |a, b| a + b)
    }

    /// The `keep` weights that play has leaned on most, rounded; the rest become 0.
    pub fn network(&mut self, keep: usize) -> io::Result<Network> {
        let mut uses: Vec<f32> = self.entries().map(|[.., sizes]| sizes.get()).filter(|&used| used > 0.0).collect();
        let least =
            uses.len().checked_sub(keep.max(1)).map_or(0.0, |cut| *uses.select_nth_unstable_by(cut, f32::total_cmp).1);
        let mut network = Network { weights: Table::new(ROOM)?, step: STEP };
        for (rounded, [weight, _, sizes]) in network.weights.entries_mut().iter_mut().zip(self.entries()) {
            if sizes.get() >= least {
                *rounded = (weight.get() / STEP).round() as i16;
            }
        }
        Ok(network)
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;
    use std::time::Duration;

    use super::*;
    use crate::Stop;
    use crate::games::twenty48::{Strategy, simulate};
    use crate::grid::Grid;

    #[test]
    fn what_is_learned_survives_a_checkpoint_and_a_weights_file() {
        let folder = tempfile::tempdir().unwrap();
        let (checkpoint, weights) = (folder.path().join("checkpoint"), folder.path().join("weights"));
        let mut trainer = Trainer::new().unwrap();
        trainer.learn(1_500_000, 1.0, 1);
        trainer.save(&checkpoint).unwrap();
        let original = trainer.network(200_000).unwrap();
        trainer = Trainer::resume(&checkpoint).unwrap();
        assert_eq!(trainer.moves(), 1_500_000);
        trainer.network(200_000).unwrap().save(&weights).unwrap();
        let loaded = Network::load(&weights).unwrap();
        assert!(loaded.weights.entries() == original.weights.entries());
        let again = Trainer::starting_from(&loaded).unwrap().network(200_000).unwrap();
        assert!(again.weights.entries() == original.weights.entries());

        let mut player = Strategy::Ntuple.player_with(Duration::ZERO, 0, Some(Arc::new(loaded)), &Stop::default());
        let total: u64 = (0..20).map(|seed| simulate(&mut *player, Grid::FOUR, seed, None).unwrap().score).sum();
        assert!(total / 20 > 6_000, "random play scores 1,100, and this only {}", total / 20);
    }
}
