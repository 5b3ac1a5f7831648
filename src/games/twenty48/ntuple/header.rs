//! What weights files and checkpoints share: their header, and what can be wrong with them.

use std::io::{self, Read};

use crate::store::{self, FileFault};

#[derive(Debug)]
pub(crate) enum WeightsFault {
    WrongKind,
    Version(FileFault),
    Damaged(String),
}

impl From<io::Error> for WeightsFault {
    fn from(error: io::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

pub(super) fn check_header(source: &mut impl Read, magic: &[u8; 16], version: u32) -> Result<(), WeightsFault> {
    match (next(source), next(source)) {
        (Ok(found), Ok(number)) if found == *magic => {
            store::check_version(u32::from_le_bytes(number).into(), version).map_err(WeightsFault::Version)
        }
        _ => Err(WeightsFault::WrongKind),
    }
}

pub(super) fn next<const N: usize>(source: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    source.read_exact(&mut bytes).map(|()| bytes)
}
