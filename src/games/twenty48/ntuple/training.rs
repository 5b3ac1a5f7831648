//! Learns the network from self-play: TD(λ) on the board after each slide, with temporal coherence.

use std::io;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;

use super::self_play::{Game, Progress};
use super::table::Table;
use super::{LOOKUPS, Network, WEIGHTS, indices};
use crate::games::twenty48::bitboard::Bitboard;
use crate::games::twenty48::search::Node;
use crate::grid::Direction;

const LAMBDA: f32 = 0.5;

/// A weight, the sum of its errors, and the sum of their sizes. They are floats, which threads update without locks:
/// a lost update now and then does no harm.
pub(super) type Entry = [AtomicU32; 3];

pub(crate) struct Trainer {
    pub(super) table: Table<Entry>,
    pub(super) moves: u64,
    games: Vec<Game>,
}

#[inline]
pub(super) fn get(number: &AtomicU32) -> f32 {
    f32::from_bits(number.load(Relaxed))
}

#[inline]
pub(super) fn set(number: &AtomicU32, value: f32) {
    number.store(value.to_bits(), Relaxed);
}

impl Trainer {
    pub fn new() -> io::Result<Self> {
        Ok(Self { table: Table::new(WEIGHTS)?, moves: 0, games: Vec::new() })
    }

    /// Starts from weights that were learned before.
    pub fn starting_from(network: &Network) -> io::Result<Self> {
        let mut trainer = Self::new()?;
        let pairs = trainer.table.entries_mut().iter().zip(network.weights.entries());
        for ([weight, _, sizes], &rounded) in pairs.filter(|(_, rounded)| **rounded != 0) {
            set(weight, network.step * f32::from(rounded));
            // Only weights that count as used are saved.
            set(sizes, f32::MIN_POSITIVE);
        }
        Ok(trainer)
    }

    /// How many moves it has learned from.
    pub fn moves(&self) -> u64 {
        self.moves
    }

    /// Learns from about `moves` more moves, on every thread. `rate` is at most 1.
    pub fn learn(&mut self, moves: u64, rate: f32, seed: u64) -> Progress {
        let mut dice = crate::games::dice(seed ^ self.moves);
        self.games.resize_with(rayon::current_num_threads(), || Game::new(dice.fork()));
        let Some(table) = self.table.entries_mut().first_chunk() else { return Progress::default() };
        let learner = Learner { table, rate };
        let each = moves.div_ceil(self.games.len() as u64);
        self.moves += moves;
        self.games.par_iter_mut().map(|game| game.play(&learner, each)).reduce(Progress::default, |a, b| a + b)
    }

    /// The `keep` weights that play has leaned on most, rounded; the rest become 0.
    pub fn network(&mut self, keep: usize) -> io::Result<Network> {
        const STEP: f32 = 32.0;
        let table = &*self.table.entries_mut();
        let mut uses: Vec<f32> = table.iter().map(|[.., sizes]| get(sizes)).filter(|&used| used > 0.0).collect();
        let least =
            uses.len().checked_sub(keep.max(1)).map_or(0.0, |cut| *uses.select_nth_unstable_by(cut, f32::total_cmp).1);
        let mut network = Network { weights: Table::new(WEIGHTS)?, step: STEP };
        for (rounded, [weight, _, sizes]) in network.weights.entries_mut().iter_mut().zip(table) {
            if get(sizes) >= least {
                *rounded = (get(weight) / STEP).round() as i16;
            }
        }
        Ok(network)
    }
}

pub(super) struct Learner<'a> {
    table: &'a [Entry; WEIGHTS],
    rate: f32,
}

impl Learner<'_> {
    /// Nearly all the time goes in waiting for memory, so each loop here keeps many independent loads in flight.
    #[inline(always)]
    fn value(&self, indices: &[u32; LOOKUPS]) -> f32 {
        let mut sums = [0.0; 4];
        for group in indices.as_chunks::<4>().0 {
            for (sum, &index) in sums.iter_mut().zip(group) {
                *sum += get(&self.table[index as usize % WEIGHTS][0]);
            }
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }

    /// The board after it, its points, and its value with those points.
    pub fn best_move(&self, board: Bitboard) -> Option<(Bitboard, f32, f32)> {
        let (mut options, mut lookups, mut count) = ([(board, 0.0, 0.0); 4], [[0; LOOKUPS]; 4], 0);
        for direction in Direction::ALL {
            if let Some((after, score)) = board.after(direction) {
                let after = after.below_16384();
                (options[count], lookups[count]) = ((after, score, score), indices(after));
                count += 1;
            }
        }
        for (option, indices) in options.iter_mut().zip(&lookups[..count]) {
            option.2 += self.value(indices);
        }
        options[..count].iter().copied().max_by(|a, b| a.2.total_cmp(&b.2))
    }

    /// A weight whose errors cancel out has settled, and moves less.
    fn correct(&self, indices: &[u32; LOOKUPS], error: f32) {
        let step = self.rate * error / LOOKUPS as f32;
        for &index in indices {
            let [weight, signed, sizes] = &self.table[index as usize % WEIGHTS];
            let (sum, size) = (get(signed), get(sizes));
            set(weight, get(weight) + step * (sum.abs() + 1e-3) / (size + 1e-3));
            set(signed, sum + error);
            set(sizes, size + error.abs());
        }
    }

    /// Goes back over the moves, given what the last of them turned out to be worth.
    pub fn review(&self, moves: &[(Bitboard, f32)], mut target: f32) {
        for &(after, score) in moves.iter().rev() {
            let indices = indices(after);
            let value = self.value(&indices);
            self.correct(&indices, target - value);
            target = score + LAMBDA * target + (1.0 - LAMBDA) * value;
        }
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
