//! An n-tuple network: a board's value is the sum of table look-ups by groups of six cells.
//!
//! It knows tiles up to 8192. Larger ones are halved first, in training too, so one set of weights serves every stage.

mod checkpoint;
mod self_play;
mod table;
mod training;
mod weights_file;

use std::path::Path;
use std::sync::LazyLock;

pub(crate) use self_play::Progress;
pub(crate) use training::Trainer;

use self::table::Table;
use super::bitboard::Bitboard;
use super::search::Judge;
use crate::store::{self, FileError};

const TUPLES: usize = 4;
const LOOKUPS: usize = 8 * TUPLES;
const WEIGHTS: usize = TUPLES << 24;

/// Where a board's weights are. The tuples are the cells 012345, 456789, 012456 and 45689a, under all 8 symmetries.
#[inline(always)]
fn indices(board: Bitboard) -> [u32; LOOKUPS] {
    let mut indices = [0; LOOKUPS];
    let (run, block) = (|bits: u64| bits as u32 & 0xff_ffff, |bits: u64| (bits & 0xfff | bits >> 4 & 0xff_f000) as u32);
    for (group, &Bitboard(bits)) in indices.as_chunks_mut::<TUPLES>().0.iter_mut().zip(&board.symmetries()) {
        *group = [run(bits), 1 << 24 | run(bits >> 16), 2 << 24 | block(bits), 3 << 24 | block(bits >> 16)];
    }
    // Small tiles change from move to move and large ones stay. With the low two bits of all six cells at the bottom
    // of the index, look-ups keep to few pages of memory.
    for index in &mut indices {
        let differing = (*index ^ *index >> 10) & 0xccc;
        *index ^= differing | differing << 10;
    }
    indices
}

/// Trained weights, rounded to multiples of `step`.
pub(crate) struct Network {
    weights: Table<i16>,
    step: f32,
}

impl Network {
    /// Unpacked on first use. `None` if there is no memory for it.
    pub fn embedded() -> Option<&'static Self> {
        static EMBEDDED: LazyLock<Option<Network>> =
            LazyLock::new(|| weights_file::decode(include_bytes!("../../../../models/2048.weights")).ok());
        EMBEDDED.as_ref()
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        weights_file::decode(&store::read_file(path, 256 << 20)?).map_err(|problem| FileError::new(path, problem))
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        store::write_atomically(path, |file| weights_file::encode(self, file))
    }
}

impl Judge<Bitboard> for Network {
    const POSITIONS_PER_MS: u64 = 24_000;
    const POINT: f32 = 1.0;
    const DEPTH_OF_FOUR: u8 = 2;
    const HOPELESS: f32 = 0.015;
    const IS_COSTLY: bool = true;

    #[inline]
    fn value(&self, after: Bitboard) -> f32 {
        let (weights, mut sum) = (&self.weights.entries()[..WEIGHTS], 0);
        for &index in &indices(after.below_16384()) {
            sum += i32::from(weights[index as usize % WEIGHTS]);
        }
        self.step * sum as f32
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
        let total: u64 = (0..30).map(|seed| simulate(&mut *player, Grid::FOUR, seed, None).unwrap().score).sum();
        assert!(total / 30 > 100_000, "{}", total / 30);
    }
}
