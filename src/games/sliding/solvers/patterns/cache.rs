//! The tables as a file: a header, each group's table, and a checksum.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::Crc;
use zerocopy::IntoBytes;

use super::{Kind, Patterns, Size};
use crate::store::{self, FileError};

const HEADER: &[u8; 21] = b"tilepilot patterns 2\n";
/// A part of this size is still in the processor's cache when its checksum is taken.
const PART_BYTES: usize = 1 << 18;

pub(super) fn path(kind: Kind, folder: &Path) -> PathBuf {
    let size = match kind.size {
        Size::Small => "small",
        Size::Medium => "medium",
        Size::Large => "large",
    };
    folder.join(format!("sliding-{}-{}-{size}-v2.patterns", kind.grid, kind.blank_home))
}

/// `None` if the file is missing, damaged or half written.
pub(super) fn load(patterns: &mut Patterns, folder: &Path) -> Option<()> {
    let mut file = File::open(path(patterns.kind, folder)).ok()?;
    let mut header = [0; HEADER.len()];
    file.read_exact(&mut header).ok().filter(|()| header == *HEADER)?;
    let mut crc = Crc::new();
    for (_, table) in &mut patterns.groups {
        for part in table.entries_mut().as_mut_bytes().chunks_mut(PART_BYTES) {
            file.read_exact(part).ok()?;
            crc.update(part);
        }
    }
    let mut sum = [0; 4];
    file.read_exact(&mut sum).ok().filter(|()| sum == crc.sum().to_ne_bytes())
}

/// Words are in the machine's byte order. So is the checksum, so that a machine of the other order builds its own.
pub(super) fn save(patterns: &Patterns, folder: &Path) -> Result<(), FileError> {
    store::write_atomically(&path(patterns.kind, folder), |file| {
        let mut crc = Crc::new();
        file.write_all(HEADER)?;
        for (_, table) in &patterns.groups {
            crc.update(table.entries().as_bytes());
            file.write_all(table.entries().as_bytes())?;
        }
        file.write_all(&crc.sum().to_ne_bytes())
    })
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::Stop;
    use crate::grid::Grid;

    #[test]
    fn a_whole_file_is_loaded_and_a_damaged_one_is_built_again() {
        let folder = tempfile::tempdir().unwrap();
        let kind = Kind { grid: Grid::THREE, blank_home: 8, size: Size::Small };
        let get = || {
            let was_built = Cell::new(false);
            let patterns = Patterns::get(kind, Some(folder.path()), &Stop::default(), &|_, _| was_built.set(true));
            let groups = patterns.unwrap().unwrap().groups;
            (groups.iter().flat_map(|(_, table)| table.entries().to_vec()).collect::<Vec<_>>(), was_built.get())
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
