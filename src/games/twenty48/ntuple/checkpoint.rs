//! A trainer on disk: a header, the moves made, a record for each weight in use, and a checksum.

use std::fs::File;
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

use flate2::{CrcReader, CrcWriter};

use super::header::{WeightsFault, check_header, next};
use super::training::Trainer;
use crate::store::{self, FileError};

const MAGIC: &[u8; 16] = b"tilepilot learn\n";
const VERSION: u32 = 1;
/// Stands in place of an index after the last weight.
const END: u32 = u32::MAX;

impl Trainer {
    pub fn save(&mut self, path: &Path) -> Result<(), FileError> {
        store::write_atomically(path, |file| {
            file.write_all(&[&MAGIC[..], &VERSION.to_le_bytes()].concat())?;
            let mut body = CrcWriter::new(file);
            body.write_all(&self.moves.to_le_bytes())?;
            for (index, entry) in (0u32..).zip(self.entries()).filter(|(_, [.., sizes])| sizes.get() > 0.0) {
                let [a, b, c] = entry.map(|number| number.get().to_le_bytes());
                body.write_all([index.to_le_bytes(), a, b, c].as_flattened())?;
            }
            body.write_all(&END.to_le_bytes())?;
            let checksum = body.crc().sum();
            body.into_inner().write_all(&checksum.to_le_bytes())
        })
    }

    pub fn resume(path: &Path) -> Result<Self, FileError> {
        let mut file = BufReader::new(File::open(path).map_err(|error| FileError::reading(path, &error))?);
        check_header(&mut file, MAGIC, VERSION).map_err(|problem| FileError::new(path, problem))?;
        Self::read(&mut CrcReader::new(file)).map_err(|error| FileError::new(path, WeightsFault::from(error)))
    }

    fn read(body: &mut CrcReader<impl Read>) -> io::Result<Self> {
        let mut trainer = Self::new()?;
        trainer.moves = u64::from_le_bytes(next(body)?);
        let mut entries = (0u32..).zip(trainer.entries());
        while let Some(index) = Some(u32::from_le_bytes(next(body)?)).filter(|&index| index != END) {
            for number in entries.find(|entry| entry.0 == index).ok_or(io::ErrorKind::InvalidData)?.1 {
                number.set(f32::from_le_bytes(next(body)?));
            }
        }
        drop(entries);
        let checksum = body.crc().sum();
        if u32::from_le_bytes(next(body)?) == checksum { Ok(trainer) } else { Err(io::ErrorKind::InvalidData.into()) }
    }
}
