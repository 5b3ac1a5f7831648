//! The learning rule: TD(λ) on the board after each slide, with temporal coherence.

use super::features::{self, Indices, LOOKUPS, ROOM};
use super::network::MOVE_REWARD;
use super::scale;
use super::shared::AtomicWeight;
use crate::games::table::prefetch;
use crate::games::twenty48::bitboard::Bitboard;
use crate::games::twenty48::block::lacks_block;
use crate::games::twenty48::endgame::Odds;
use crate::games::twenty48::node::Node;
use crate::grid::Direction;

/// The trace decay of TD(λ).
const LAMBDA: f32 = 0.5;
/// The share of its value that a crowded board loses if it lacks the block. Play with no search does not find the
/// block by itself, and would settle on a row of four.
const OUT_OF_BLOCK_LOSS: f32 = 0.0005;
/// Lets a weight with no errors yet learn at the full rate.
const TINY: f32 = 1e-3;

/// The sum of a weight's errors, and the sum of their sizes.
pub(super) type Errors = [AtomicWeight; 2];

pub(super) struct TdLearner<'a> {
    pub weights: &'a [AtomicWeight; ROOM],
    /// Kept apart, since choosing a move needs only the weights.
    pub errors: &'a [Errors; ROOM],
    pub rate: f32,
}

/// A board that was played, as it is kept until it is learned from.
pub(super) struct Visit {
    indices: Indices,
    lacks_block: bool,
}

pub(super) struct GreedyMove {
    pub after: Bitboard,
    pub score: f32,
    pub value: f32,
}

impl TdLearner<'_> {
    /// Adds the board that it chooses to `chosen`.
    pub fn best_move(&self, board: Bitboard, chosen: &mut Vec<Visit>) -> Option<GreedyMove> {
        let (mut options, mut lookups, mut count) = ([(board, 0.0); 4], [[0; LOOKUPS]; 4], 0);
        // Where a table plays, the network learns what the table's play is worth, and so how to get there.
        let odds = Odds::on_bitboard(board);
        let open = Direction::ALL.into_iter().filter(|&direction| odds.is_best(direction));
        for (after, score) in open.filter_map(|direction| board.after(direction)) {
            options[count] = (after.below_32768(), score);
            features::find(options[count].0, &mut lookups[count]);
            features::of_small_tiles(&lookups[count]).for_each(|index| prefetch(&self.weights[index]));
            count += 1;
        }
        let sums =
            lookups[..count].iter().map(|indices| total(indices, |index| self.weights[index as usize % ROOM].get()));
        let (best, sum) = sums.enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
        features::of_small_tiles(&lookups[best]).for_each(|index| prefetch(&self.errors[index]));
        chosen.push(Visit { indices: lookups[best], lacks_block: lacks_block(options[best].0) });
        Some(GreedyMove { after: options[best].0, score: options[best].1, value: scale::value(sum) })
    }

    /// Goes back over the boards, given what the one after the last turned out to be worth.
    pub fn review(&self, boards: &[Visit], mut target: f32) {
        let Some(last) = boards.last() else { return };
        let mut held = Held::new(self, last.indices);
        for board in boards.iter().rev() {
            held.change_to(&board.indices);
            let value = scale::value(total(&held.weights, |weight| weight));
            target += MOVE_REWARD;
            if board.lacks_block {
                target *= 1.0 - OUT_OF_BLOCK_LOSS;
            }
            held.correct(scale::shortfall(value, target));
            target = LAMBDA * target + (1.0 - LAMBDA) * value;
        }
        (0..LOOKUPS).for_each(|slot| held.put_back(slot));
    }
}

/// Several running sums, so that no addition waits for the one before.
#[inline(always)]
fn total<T: Copy>(items: &[T; LOOKUPS], weight: impl Fn(T) -> f32) -> f32 {
    let mut sums = [0.0; 4];
    for group in items.as_chunks::<4>().0 {
        sums.iter_mut().zip(group).for_each(|(sum, &item)| *sum += weight(item));
    }
    sums.iter().sum()
}

/// A thread's own copy of one board's entries. Those for large tiles stay the same for many moves, and writing them
/// to the tables after each move would keep the cores waiting on one another.
struct Held<'a> {
    learner: &'a TdLearner<'a>,
    indices: Indices,
    weights: [f32; LOOKUPS],
    error_sums: [f32; LOOKUPS],
    error_sizes: [f32; LOOKUPS],
}

impl<'a> Held<'a> {
    fn new(learner: &'a TdLearner<'a>, indices: Indices) -> Self {
        let zeros = [0.0; LOOKUPS];
        let mut held = Self { learner, indices, weights: zeros, error_sums: zeros, error_sizes: zeros };
        (0..LOOKUPS).for_each(|slot| held.take(slot));
        held
    }

    fn change_to(&mut self, indices: &Indices) {
        let mut changed =
            (0..LOOKUPS).fold(0, |bits, slot| bits | u64::from(indices[slot] != self.indices[slot]) << slot);
        while changed != 0 {
            let slot = changed.trailing_zeros() as usize;
            changed &= changed - 1;
            self.put_back(slot);
            self.indices[slot] = indices[slot];
            self.take(slot);
        }
    }

    /// A weight whose errors cancel out has settled, and moves less.
    fn correct(&mut self, error: f32) {
        let step = self.learner.rate * error / LOOKUPS as f32;
        for slot in 0..LOOKUPS {
            self.weights[slot] += step * (self.error_sums[slot].abs() + TINY) / (self.error_sizes[slot] + TINY);
            self.error_sums[slot] += error;
            self.error_sizes[slot] += error.abs();
        }
    }

    #[inline(always)]
    fn take(&mut self, slot: usize) {
        let index = self.indices[slot] as usize % ROOM;
        self.weights[slot] = self.learner.weights[index].get();
        [self.error_sums[slot], self.error_sizes[slot]] = self.learner.errors[index].each_ref().map(AtomicWeight::get);
    }

    #[inline(always)]
    fn put_back(&self, slot: usize) {
        let index = self.indices[slot] as usize % ROOM;
        let [sum, size] = &self.learner.errors[index];
        self.learner.weights[index].set(self.weights[slot]);
        sum.set(self.error_sums[slot]);
        size.set(self.error_sizes[slot]);
    }
}
