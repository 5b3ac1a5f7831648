//! Additive pattern databases: for each group of tiles, the fewest moves of those tiles that bring them home.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::Crc;
use rayon::prelude::*;

use super::optimal::Bound;
use crate::Stop;
use crate::games::sliding::layout::Layout;
use crate::grid::Grid;
use crate::store::{self, FileError};

pub(super) const MAX_CELLS: usize = 16;
const GROUPS: usize = 3;
const UNSEEN: u8 = u8::MAX;
const HEADER: &[u8] = b"tilepilot patterns 1\n";

/// Which tables: they depend on the grid and the blank's home, but not otherwise on the goal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Kind {
    pub grid: Grid,
    pub blank_home: usize,
    /// Groups of 6, 6 and 3 tiles in 34 MB, for 4x4. Otherwise groups of 5, in 3 MB.
    pub is_large: bool,
}

impl Kind {
    fn groups(self) -> [Vec<usize>; GROUPS] {
        let grid = self.grid;
        let order: Vec<usize> = match (grid == Grid::FOUR, self.is_large) {
            (true, true) => vec![0, 4, 5, 8, 9, 12, 6, 7, 10, 11, 13, 14, 1, 2, 3],
            (true, false) => vec![0, 1, 2, 4, 5, 3, 6, 7, 10, 11, 8, 9, 12, 13, 14],
            // Going along the longer side keeps each group compact.
            _ if grid.rows() >= grid.cols() => (0..grid.cell_count() - 1).collect(),
            _ => (0..grid.cell_count() - 1)
                .map(|place| place % grid.rows() * grid.cols() + place / grid.rows())
                .collect(),
        };
        let homes: Vec<usize> =
            order.into_iter().map(|home| if home == self.blank_home { grid.cell_count() - 1 } else { home }).collect();
        let mut groups = homes.chunks(if self.is_large { 6 } else { 5 });
        std::array::from_fn(|_| groups.next().unwrap_or_default().to_vec())
    }

    fn path(self, folder: &Path) -> PathBuf {
        folder.join(format!("sliding-{}-{}-v1.patterns", self.grid, self.blank_home))
    }

    /// How many placements of its groups there are.
    pub fn placements(self) -> u64 {
        let count = self.grid.cell_count() as u64;
        self.groups().iter().map(|group| (0..group.len() as u64).map(|taken| count - taken).product::<u64>()).sum()
    }
}

pub(super) struct Patterns {
    /// Indexed by the cells of the group's tiles, four bits each.
    tables: Vec<Vec<u8>>,
    /// For each home, its group and its shift in that group's index.
    slots: [(usize, u32); MAX_CELLS],
    /// Mirrors cells in the diagonal, where that keeps the goal: the mirror image gives a second bound for free.
    mirror: [usize; MAX_CELLS],
}

impl Patterns {
    fn new(kind: Kind, tables: Vec<Vec<u8>>) -> Self {
        let mut slots = [(0, 0); MAX_CELLS];
        for (group, homes) in kind.groups().into_iter().enumerate() {
            (0..).zip(homes).for_each(|(place, home)| slots[home] = (group, 4 * place));
        }
        let is_symmetric = kind.grid == Grid::FOUR && kind.blank_home.is_multiple_of(5);
        Self {
            tables,
            slots,
            mirror: std::array::from_fn(|cell| if is_symmetric { cell % 4 * 4 + cell / 4 } else { cell }),
        }
    }

    /// `advance` is told of each batch of placements done. `None` if stopped.
    pub fn build(kind: Kind, stop: &Stop, advance: &(dyn Fn(u64) + Sync)) -> Option<Self> {
        let tables =
            kind.groups().par_iter().map(|homes| build_table(kind, homes, stop, advance)).collect::<Option<_>>()?;
        Some(Self::new(kind, tables))
    }

    /// `None` if the file is missing, damaged or half written.
    pub fn load(kind: Kind, folder: &Path) -> Option<Self> {
        let (mut file, mut crc) = (File::open(kind.path(folder)).ok()?, Crc::new());
        let mut take = |length| {
            let mut part = vec![0; length];
            file.read_exact(&mut part).ok().map(|()| part)
        };
        take(HEADER.len()).filter(|header| header == HEADER)?;
        let tables: Vec<Vec<u8>> =
            kind.groups().iter().map(|group| take(1 << (4 * group.len()))).collect::<Option<_>>()?;
        tables.iter().for_each(|table| crc.update(table));
        (take(4)? == crc.sum().to_le_bytes()).then(|| Self::new(kind, tables))
    }

    pub fn save(&self, kind: Kind, folder: &Path) -> Result<(), FileError> {
        store::write_atomically(&kind.path(folder), |file| {
            let mut crc = Crc::new();
            file.write_all(HEADER)?;
            for table in &self.tables {
                crc.update(table);
                file.write_all(table)?;
            }
            file.write_all(&crc.sum().to_le_bytes())
        })
    }
}

/// Breadth first from the goal. The blank passes other tiles for nothing, so it counts as the whole region it is in.
fn build_table(kind: Kind, homes: &[usize], stop: &Stop, advance: &(dyn Fn(u64) + Sync)) -> Option<Vec<u8>> {
    let (cols, count) = (kind.grid.cols(), kind.grid.cell_count());
    let column = |col: usize| (col..count).step_by(cols).fold(0u32, |mask, cell| mask | 1 << cell);
    let (all, not_first, not_last) = ((1u32 << count) - 1, !column(0), !column(cols - 1));
    let around =
        |cells: u32| ((cells & not_first) >> 1 | (cells & not_last) << 1 | cells >> cols | cells << cols) & all;
    let region = |mut reached: u32, taken: u32| loop {
        let grown = reached | around(reached) & !taken;
        if grown == std::mem::replace(&mut reached, grown) {
            return reached as u16;
        }
    };
    let shifts = || (0..4 * homes.len()).step_by(4);
    let taken_by = |index: usize| shifts().fold(0u32, |taken, shift| taken | 1 << (index >> shift & 15));

    let mut table = vec![UNSEEN; 1 << (4 * homes.len())];
    // For each placement, the cells that the blank has been in, and those it was first in at this depth and the next.
    let mut blanks = vec![[0u16; 3]; table.len()];
    let goal: usize = homes.iter().zip(shifts()).map(|(home, shift)| home << shift).sum();
    blanks[goal] = [1, 1, 0].map(|is_set| is_set * region(1 << kind.blank_home, taken_by(goal)));
    for depth in 0..UNSEEN {
        let (now, next) = (1 + usize::from(depth % 2), 2 - usize::from(depth % 2));
        let (mut found, mut is_last) = (0, true);
        // Sweeping in order keeps the neighbours' entries in a few sequential streams.
        for index in 0..table.len() {
            let reached = u32::from(blanks[index][now]);
            if reached == 0 {
                continue;
            }
            (blanks[index][now], is_last) = (0, false);
            found += u64::from(table[index] == UNSEEN);
            table[index] = table[index].min(depth);
            let taken = taken_by(index);
            for shift in shifts() {
                let from = index >> shift & 15;
                let mut targets = around(1 << from) & reached;
                while targets != 0 {
                    let to = targets.trailing_zeros() as usize;
                    targets &= targets - 1;
                    let entry = &mut blanks[index ^ (from ^ to) << shift];
                    if entry[0] >> from & 1 == 0 {
                        let cells = region(1 << from, taken ^ 1 << from ^ 1 << to);
                        entry[0] |= cells;
                        entry[next] |= cells;
                    }
                }
            }
        }
        advance(found);
        if is_last || stop.is_requested() {
            return is_last.then_some(table);
        }
    }
    Some(table)
}

/// For the board and its mirror image: each group's index, and its entry.
#[derive(Clone, Copy, Default)]
pub(super) struct Lookups {
    indices: [[u32; 4]; 2],
    moves: [[u8; 4]; 2],
}

impl Patterns {
    #[inline]
    fn toggle(&self, state: &mut Lookups, side: usize, home: usize, cells: usize) {
        let (group, shift) = self.slots[home % MAX_CELLS];
        let index = &mut state.indices[side][group % 4];
        *index ^= (cells as u32) << shift;
        state.moves[side][group % 4] = self.tables[group][*index as usize];
    }
}

impl Bound for Patterns {
    type State = Lookups;

    fn start(&self, layout: &Layout) -> Lookups {
        let mut state = Lookups::default();
        for (cell, home) in layout.tiles() {
            self.toggle(&mut state, 0, home, cell);
            self.toggle(&mut state, 1, self.mirror[home], self.mirror[cell]);
        }
        state
    }

    #[inline]
    fn moved(&self, state: &Lookups, home: usize, from: usize, to: usize) -> Lookups {
        let (mut state, mirror) = (*state, |cell: usize| self.mirror[cell % MAX_CELLS]);
        self.toggle(&mut state, 0, home, from ^ to);
        self.toggle(&mut state, 1, mirror(home), mirror(from) ^ mirror(to));
        state
    }

    #[inline]
    fn steps(&self, state: &Lookups) -> usize {
        let [plain, mirrored] = state.moves.map(|moves| moves.into_iter().map(usize::from).sum::<usize>());
        plain.max(mirrored)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_damaged_cache_is_not_loaded() {
        let (folder, kind) = (tempfile::tempdir().unwrap(), Kind { grid: Grid::THREE, blank_home: 8, is_large: false });
        let built = Patterns::build(kind, &Stop::default(), &|_| {}).unwrap();
        built.save(kind, folder.path()).unwrap();
        assert!(Patterns::load(kind, folder.path()).unwrap().tables == built.tables);

        let (path, mut bytes) = (kind.path(folder.path()), std::fs::read(kind.path(folder.path())).unwrap());
        std::fs::write(&path, &bytes[..bytes.len() / 2]).unwrap();
        assert!(Patterns::load(kind, folder.path()).is_none());
        bytes[1000] ^= 1;
        std::fs::write(&path, &bytes).unwrap();
        assert!(Patterns::load(kind, folder.path()).is_none());
    }
}
