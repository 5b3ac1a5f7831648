//! A trained network, and the value that it gives a board.

use super::features::{self, LOOKUPS, ROOM};
use super::scale;
use crate::games::table::Table;
use crate::games::twenty48::bitboard::Bitboard;
use crate::games::twenty48::search::Judge;

/// A board's value is this much for each move that is still to come. Points would teach the same play, since they
/// follow from the tiles, but their jumps at large merges are harder to learn.
pub(super) const MOVE_REWARD: f32 = 20.0;

/// Trained weights, rounded to multiples of `step`.
pub(crate) struct Network {
    pub(super) weights: Table<i16>,
    pub(super) step: f32,
}

impl Judge<Bitboard> for Network {
    const POSITIONS_PER_MS: u64 = 24_000;
    const MOVE_REWARD: f32 = MOVE_REWARD;
    const DEPTH_OF_FOUR: u8 = 2;
    /// With 1.5%, three in a hundred fewer boards get through the 32768 merge.
    const HOPELESS: f32 = 0.08;
    const IS_COSTLY: bool = true;

    #[inline]
    fn value(&self, after: Bitboard) -> f32 {
        let (weights, mut indices) = (&self.weights.entries()[..ROOM], [0; LOOKUPS]);
        features::find(after.below_32768(), &mut indices);
        let sum: i32 = indices.iter().map(|&index| i32::from(weights[index as usize % ROOM])).sum();
        scale::value(self.step * sum as f32)
    }

    fn lost(&self, _: Bitboard) -> f32 {
        0.0
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::games::twenty48::{Strategy, simulate};
    use crate::grid::Grid;

    #[test]
    fn the_embedded_network_plays_well_with_no_search() {
        let mut player = Strategy::Ntuple.player(Duration::ZERO, 0);
        let total: u64 = (0..100).map(|seed| simulate(&mut *player, Grid::FOUR, seed, None).unwrap().score).sum();
        assert!(total / 100 > 150_000, "{}", total / 100);
    }
}
