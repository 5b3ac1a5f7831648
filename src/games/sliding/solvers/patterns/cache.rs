//! The tables as a file: a header, each group's table, and a checksum.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use flate2::Crc;
use rayon::prelude::*;
use zerocopy::IntoBytes;

use super::group::Group;
use super::{Size, TableKey};
use crate::games::table::Table;
use crate::store::{self, FileError};

/// Padded to a whole number of words.
const HEADER: &[u8; 24] = b"tilepilot patterns 2\n\0\0\0";
/// Threads share out the checksum in parts of this size.
const WORDS_PER_PART: usize = 1 << 20;

pub(super) fn path(kind: TableKey, folder: &Path) -> PathBuf {
    let size = match kind.size {
        Size::Small => "small",
        Size::Medium => "medium",
        Size::Large => "large",
    };
    folder.join(format!("sliding-{}-{}-{size}-v2.patterns", kind.grid, kind.blank_home))
}

/// `None` if the file is missing, damaged or half written.
pub(super) fn load(kind: TableKey, groups: &[Group], folder: &Path) -> Option<Vec<Table<u64>>> {
    let mut file = File::open(path(kind, folder)).ok()?;
    let mut header = [0; HEADER.len()];
    file.read_exact(&mut header).ok()?;
    if header != *HEADER {
        return None;
    }
    let mut offset = HEADER.len() as u64;
    let mut tables = Vec::new();
    for group in groups {
        tables.push(Table::in_file(&file, offset, group.numbering.words()).ok()?);
        offset += group.table_bytes();
    }
    let mut sum = [0; 4];
    file.seek(SeekFrom::Start(offset)).and_then(|_| file.read_exact(&mut sum)).ok()?;
    (sum == checksum(&tables)).then_some(tables)
}

/// Words are in the machine's byte order. So is the checksum, so that a machine of the other order builds its own.
pub(super) fn save(kind: TableKey, tables: &[Table<u64>], folder: &Path) -> Result<(), FileError> {
    store::write_atomically(&path(kind, folder), |file| {
        file.write_all(HEADER)?;
        for table in tables {
            file.write_all(table.entries().as_bytes())?;
        }
        file.write_all(&checksum(tables))
    })
}

fn checksum(tables: &[Table<u64>]) -> [u8; 4] {
    let of_part = |part: &[u64]| {
        let mut crc = Crc::new();
        crc.update(part.as_bytes());
        crc
    };
    let parts: Vec<Crc> =
        tables.par_iter().flat_map(|table| table.entries().par_chunks(WORDS_PER_PART)).map(of_part).collect();
    let mut whole = Crc::new();
    parts.iter().for_each(|part| whole.combine(part));
    whole.sum().to_ne_bytes()
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::Stop;
    use crate::games::sliding::solvers::patterns::Patterns;
    use crate::grid::Grid;

    #[test]
    fn a_whole_file_is_loaded_and_a_damaged_one_is_built_again() {
        let folder = tempfile::tempdir().unwrap();
        let kind = TableKey { grid: Grid::THREE, blank_home: 8, size: Size::Small };
        let get = || {
            let was_built = Cell::new(false);
            let patterns = Patterns::get(kind, Some(folder.path()), &Stop::default(), &|_, _| was_built.set(true));
            let tables = patterns.unwrap().unwrap().tables;
            (tables.iter().flat_map(|table| table.entries().to_vec()).collect::<Vec<_>>(), was_built.get())
        };
        let (tables, _) = get();
        assert!(get() == (tables.clone(), false));

        let path = path(kind, folder.path());
        let whole = std::fs::read(&path).unwrap();
        let mut changed = whole.clone();
        changed[1000] = !changed[1000];
        for damaged in [&whole[..whole.len() / 2], &changed] {
            std::fs::write(&path, damaged).unwrap();
            assert!(get() == (tables.clone(), true));
            assert!(std::fs::read(&path).unwrap() == whole);
        }
    }
}
