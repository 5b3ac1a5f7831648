//! The part of an endgame's solution that ships: the boards that best play meets. docs/formats.md has the layout.

use std::io::{self, Read};
use std::sync::LazyLock;

use flate2::bufread::GzDecoder;
use rustc_hash::FxHashMap;

use super::rules::TABLED;
use crate::games::twenty48::bitboard::Bitboard;

/// A chance is stored as a multiple of one over this.
const CERTAIN: f32 = u16::MAX as f32;

/// Boards after a slide, with their chances.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Table(FxHashMap<u64, u16>);

impl Table {
    /// One for each of the [`TABLED`] endgames, unpacked on first use.
    pub fn embedded() -> &'static [Self; TABLED.len()] {
        static EMBEDDED: LazyLock<[Table; TABLED.len()]> = LazyLock::new(|| {
            let mut file = GzDecoder::new(&include_bytes!("../../../../models/2048.endgames")[..]);
            TABLED.map(|_| Table::read(&mut file).unwrap_or_default())
        });
        &EMBEDDED
    }

    pub fn chance(&self, after: Bitboard) -> Option<f32> {
        self.0.get(&after.0).map(|&chance| f32::from(chance) / CERTAIN)
    }

    fn read(file: &mut impl Read) -> io::Result<Self> {
        let mut count = [0; 4];
        file.read_exact(&mut count)?;
        let count = u32::from_le_bytes(count) as usize;
        let boards = read_planes(file, count)?.map(u64::from_le_bytes);
        let chances = read_planes(file, count)?.map(u16::from_le_bytes).scan(0, |chance: &mut u16, change| {
            *chance = chance.wrapping_add(change);
            Some(*chance)
        });
        Ok(Self(boards.zip(chances).collect()))
    }
}

/// The first bytes of all the numbers come first, then the second bytes, and so on, because that packs best.
fn read_planes<const N: usize>(
    file: &mut dyn Read,
    count: usize,
) -> io::Result<impl Iterator<Item = [u8; N]> + use<N>> {
    let mut bytes = vec![0; N * count];
    file.read_exact(&mut bytes)?;
    Ok((0..count).map(move |number| std::array::from_fn(|plane| bytes[plane * count + number])))
}

#[cfg(any(test, feature = "synth"))]
impl Table {
    pub fn insert(&mut self, after: Bitboard, chance: f32) {
        self.0.insert(after.0, (chance * CERTAIN).round() as u16);
    }

    pub fn write(&self, file: &mut impl io::Write) -> io::Result<()> {
        let sorted: std::collections::BTreeMap<&u64, &u16> = self.0.iter().collect();
        file.write_all(&(sorted.len() as u32).to_le_bytes())?;
        write_planes(file, sorted.keys().map(|board| board.to_le_bytes()))?;
        let with_previous = sorted.values().zip([&&0].into_iter().chain(sorted.values()));
        write_planes(file, with_previous.map(|(chance, previous)| chance.wrapping_sub(**previous).to_le_bytes()))
    }
}

#[cfg(any(test, feature = "synth"))]
fn write_planes<const N: usize>(
    file: &mut impl io::Write,
    numbers: impl Iterator<Item = [u8; N]> + Clone,
) -> io::Result<()> {
    (0..N).try_for_each(|plane| file.write_all(&numbers.clone().map(|bytes| bytes[plane]).collect::<Vec<_>>()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_reads_back_as_it_was_written() {
        let mut table = Table::default();
        for (bits, chance) in [(u64::MAX, 0.25), (7, 1.0), (1 << 40, 0.0)] {
            table.insert(Bitboard(bits), chance);
        }
        let mut bytes = Vec::new();
        table.write(&mut bytes).unwrap();
        assert_eq!(Table::read(&mut &bytes[..]).unwrap(), table);
        assert_eq!([7, 8].map(|bits| table.chance(Bitboard(bits))), [Some(1.0), None]);
    }
}
