//! A grid of numbers, whichever game it belongs to.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::error::{Mistake, NotationError};
use super::shape::Grid;

/// The numbers on a board, with 0 for an empty cell. Written `1 2 3/4 5 6/7 0 8`.
///
/// ```
/// let board: tilepilot::grid::Board = "1,2,3\n4,5,6\n7,_,8".parse()?;
/// assert_eq!(board.to_string(), "1 2 3/4 5 6/7 0 8");
/// # Ok::<(), tilepilot::grid::NotationError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "Vec<Vec<u32>>", into = "Vec<Vec<u32>>")]
pub struct Board {
    grid: Grid,
    cells: Vec<u32>,
}

impl Board {
    /// Takes the cells row by row. Fails if they do not fill the grid.
    pub fn new(grid: Grid, cells: Vec<u32>) -> Result<Self, NotationError> {
        let (given, wanted) = (cells.len(), grid.cell_count());
        if given != wanted {
            return Err(NotationError(Mistake::WrongCellCount { grid: grid.to_string(), wanted, given }));
        }
        Ok(Self { grid, cells })
    }

    pub(crate) fn from_fn(grid: Grid, value: impl FnMut(usize) -> u32) -> Self {
        Self { grid, cells: (0..grid.cell_count()).map(value).collect() }
    }

    /// Its shape.
    pub fn grid(&self) -> Grid {
        self.grid
    }

    /// Its numbers, row by row.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    pub(crate) fn cells_mut(&mut self) -> &mut [u32] {
        &mut self.cells
    }

    /// Its rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &[u32]> {
        self.cells.chunks(self.grid.cols())
    }

    /// The highest number on it.
    pub fn highest(&self) -> u32 {
        self.cells.iter().copied().max().unwrap_or(0)
    }
}

impl TryFrom<Vec<Vec<u32>>> for Board {
    type Error = NotationError;

    fn try_from(rows: Vec<Vec<u32>>) -> Result<Self, NotationError> {
        let cols = rows.first().map_or(0, Vec::len);
        if let Some((index, row)) = rows.iter().enumerate().find(|(_, row)| row.len() != cols) {
            return Err(NotationError(Mistake::UnevenRow { row: index + 1, cells: row.len(), cols }));
        }
        Self::new(Grid::new(rows.len(), cols)?, rows.concat())
    }
}

impl From<Board> for Vec<Vec<u32>> {
    fn from(board: Board) -> Self {
        board.rows().map(<[u32]>::to_vec).collect()
    }
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, value) in self.cells.iter().enumerate() {
            if index > 0 {
                f.write_str(if index % self.grid.cols() == 0 { "/" } else { " " })?;
            }
            write!(f, "{value}")?;
        }
        Ok(())
    }
}
