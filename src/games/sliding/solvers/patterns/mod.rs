//! Additive pattern databases: for each group of tiles, the fewest moves of those tiles that bring them home.
//!
//! The tables know which region the blank is in, and take one bit for each entry, after Clausecker and Reinefeld,
//! "Zero-Aware Pattern Databases with 1-Bit Compression for Sliding Tile Puzzles" (2019).

mod build;
mod cache;
mod group;
mod lookup;
mod numbering;
mod room;

use std::path::Path;

use rayon::prelude::*;
pub use room::Shortage;

use self::group::Group;
use crate::Stop;
use crate::games::table::Table;
use crate::grid::Grid;

/// The largest board that has pattern databases.
pub(super) const MAX_CELLS: usize = 16;

/// Which tables: they depend on the grid and the blank's home, but not otherwise on the goal.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct TableKey {
    pub grid: Grid,
    pub blank_home: usize,
    pub size: Size,
}

/// Larger tables take longer to build, and make proofs quicker. Only 4x4 has more than the small ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Size {
    /// Groups of up to 6 tiles.
    Small,
    /// Groups of 7, 7 and 1.
    Medium,
    /// Groups of 8 and 7.
    Large,
}

impl TableKey {
    pub fn is_cached(self, folder: &Path) -> bool {
        cache::path(self, folder).is_file()
    }

    /// The homes of each group's tiles.
    fn homes(self) -> Vec<Vec<usize>> {
        let grid = self.grid;
        let last = grid.cell_count() - 1;
        let (order, tiles_per_group) = match self.size {
            Size::Small if grid == Grid::FOUR => (vec![0, 4, 5, 8, 9, 12, 6, 7, 10, 11, 13, 14, 1, 2, 3], 6),
            Size::Small if grid.rows() < grid.cols() => {
                // Going along the longer side keeps each group compact.
                ((0..last).map(|place| place % grid.rows() * grid.cols() + place / grid.rows()).collect(), 6)
            }
            Size::Small => ((0..last).collect(), 6),
            Size::Medium => (vec![0, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 1], 7),
            Size::Large => ((0..last).collect(), 8),
        };
        let homes: Vec<usize> =
            order.into_iter().map(|home| if home == self.blank_home { last } else { home }).collect();
        homes.chunks(tiles_per_group).map(<[usize]>::to_vec).collect()
    }
}

pub(super) struct Patterns {
    kind: TableKey,
    groups: Vec<Group>,
    tables: Vec<Table<u64>>,
}

impl Patterns {
    /// Loads the tables from the folder, or builds them and saves them there. `None` if stopped.
    ///
    /// While they are built, `report` is told how much more is done, and of how much in all.
    pub fn get(
        kind: TableKey,
        folder: Option<&Path>,
        stop: &Stop,
        report: &dyn Fn(u64, u64),
    ) -> Result<Option<Self>, Shortage> {
        let group = |homes| Group::new(kind.grid, homes, kind.blank_home);
        let groups: Vec<Group> = kind.homes().into_par_iter().map(group).collect();
        if let Some(tables) = folder.and_then(|folder| cache::load(kind, &groups, folder)) {
            return Ok(Some(Self { kind, groups, tables }));
        }
        if kind.size == Size::Large {
            let on_disk: u64 = groups.iter().map(Group::table_bytes).sum();
            let working = build::WORKING_SETS * groups.iter().map(Group::table_bytes).max().unwrap_or(0);
            room::check(on_disk + working, on_disk, folder)?;
        }
        let total = groups.iter().map(|group| group.numbering.placements()).sum();
        let mut tables = Vec::new();
        for group in &groups {
            let refused = |_| Shortage::Memory { needed: group.table_bytes(), free: None };
            let mut table = Table::new(group.numbering.words()).map_err(refused)?;
            if !build::fill(group, table.entries_mut(), stop, &|done| report(done, total)) {
                return Ok(None);
            }
            tables.push(table);
        }
        if let Some(folder) = folder {
            // A cache that cannot be written only costs the next run some time.
            let _ = cache::save(kind, &tables, folder);
        }
        Ok(Some(Self { kind, groups, tables }))
    }

    pub fn size(&self) -> Size {
        self.kind.size
    }
}
