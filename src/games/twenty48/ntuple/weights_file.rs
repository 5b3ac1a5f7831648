//! A network on disk. docs/formats.md has the layout.

use std::io::{self, Read, Write};
use std::path::Path;
use std::sync::LazyLock;

use flate2::Compression;
use flate2::bufread::GzDecoder;
use flate2::write::GzEncoder;

use super::features::{ROOM, WEIGHTS};
use super::header::{WeightsFault, check_header, next};
use super::network::Network;
use crate::games::table::Table;
use crate::store::{self, FileError};

const MAGIC: &[u8; 16] = b"tilepilot tuple\n";
const VERSION: u32 = 1;

impl Network {
    /// Unpacked on first use. `None` if there is no memory for it.
    pub fn embedded() -> Option<&'static Self> {
        static EMBEDDED: LazyLock<Option<Network>> =
            LazyLock::new(|| decode(include_bytes!("../../../../models/2048.weights")).ok());
        EMBEDDED.as_ref()
    }

    pub fn load(path: &Path) -> Result<Self, FileError> {
        decode(&store::read_file(path, 256 << 20)?).map_err(|problem| FileError::new(path, problem))
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        store::write_atomically(path, |file| encode(self, file))
    }
}

/// Like bytes are kept together, and each weight is stored as its change from the last, because that packs best.
fn encode(network: &Network, file: &mut dyn Write) -> io::Result<()> {
    let (mut present, mut high, mut low, mut previous) = (vec![0u8; WEIGHTS / 8], Vec::new(), Vec::new(), 0);
    for (index, &weight) in network.weights.entries().iter().enumerate().filter(|(_, weight)| **weight != 0) {
        present[index / 8] |= 1 << (index % 8);
        let change = weight.wrapping_sub(std::mem::replace(&mut previous, weight));
        let [high_byte, low_byte] = (change << 1 ^ change >> 15).to_be_bytes();
        high.push(high_byte);
        low.push(low_byte);
    }
    file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
    let mut body = GzEncoder::new(file, Compression::best());
    [&network.step.to_le_bytes()[..], &present, &high, &low].into_iter().try_for_each(|part| body.write_all(part))?;
    body.try_finish()
}

fn decode(mut bytes: &[u8]) -> Result<Network, WeightsFault> {
    check_header(&mut bytes, MAGIC, VERSION)?;
    Ok(decode_body(GzDecoder::new(bytes))?)
}

fn decode_body(mut body: impl Read) -> io::Result<Network> {
    let step = f32::from_le_bytes(next(&mut body)?);
    let mut take = |length| {
        let mut part = vec![0; length];
        body.read_exact(&mut part).map(|()| part)
    };
    let present = take(WEIGHTS / 8)?;
    let count = present.iter().map(|byte| byte.count_ones() as usize).sum();
    let mut changes = take(count)?.into_iter().zip(take(count)?).map(|(high, low)| u16::from_be_bytes([high, low]));
    // Reading past the end is what checks the checksum.
    if body.read(&mut [0])? != 0 || !step.is_normal() {
        return Err(io::ErrorKind::InvalidData.into());
    }
    let (mut weights, mut previous) = (Table::<i16>::new(ROOM)?, 0i16);
    for (group, &byte) in weights.entries_mut().chunks_mut(8).zip(&present).filter(|(_, byte)| **byte != 0) {
        for (bit, change) in (0..8).filter(|bit| byte >> bit & 1 == 1).zip(&mut changes) {
            previous = previous.wrapping_add((change >> 1) as i16 ^ -((change & 1) as i16));
            group[bit] = previous;
        }
    }
    Ok(Network { weights, step })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bad_weights_are_refused_with_the_reason() {
        let mut network = Network { weights: Table::new(ROOM).unwrap(), step: 2.0 };
        network.weights.entries_mut()[5..8].copy_from_slice(&[i16::MAX, i16::MIN, -3]);
        let mut good = Vec::new();
        encode(&network, &mut good).unwrap();
        assert_eq!(decode(&good).unwrap().weights.entries()[4..9], [0, i16::MAX, i16::MIN, -3, 0]);

        let changed = |place: usize| {
            let mut bytes = good.clone();
            bytes[place] ^= 8;
            bytes
        };
        for (bytes, reason) in [
            (b"hello".to_vec(), "not the right kind"),
            (good[..good.len() / 2].to_vec(), "cut short"),
            (changed(good.len() - 6), "damaged"),
            (changed(16), "upgrade"),
        ] {
            assert!(decode(&bytes).err().unwrap().to_string().contains(reason), "{reason}");
        }
    }
}
