//! What is fixed about a grid and a goal, as tables for the beam.
//!
//! A board is the home of each cell's tile, and then one more byte: a cell that stands for all that is outside.

use super::features::{self, AROUND, BLANK, BLANK_STEPS, TILE_STEPS, WALL};
use crate::games::sliding::layout::Layout;
use crate::grid::Grid;

pub(super) struct Geometry {
    pub grid: Grid,
    pub blank_home: u8,
    pub sources: Vec<[Option<u8>; 4]>,
    /// By cell, in the order of [`AROUND`].
    pub neighbours: [[u8; 8]; 256],
    /// By cell and home.
    pub headings: Box<[[u8; 256]; 256]>,
    /// Each cell's row and column.
    places: [[u8; 2]; 256],
    /// By cell and home: a random number for a position's hash.
    keys: Vec<u64>,
}

impl Geometry {
    pub fn new(layout: &Layout) -> Self {
        let grid = layout.grid;
        let cells = grid.cell_count();
        let mut rng = crate::games::seeded_rng(0);
        let mut geometry = Self {
            grid,
            blank_home: layout.blank_home() as u8,
            sources: layout.sources(),
            neighbours: [[cells as u8; 8]; 256],
            headings: Box::new([[WALL; 256]; 256]),
            places: std::array::from_fn(|cell| [cell / grid.cols(), cell % grid.cols()].map(|place| place as u8)),
            keys: (0..cells * cells).map(|_| rng.u64(..)).collect(),
        };
        for cell in 0..cells {
            for home in 0..cells {
                geometry.headings[cell][home] = features::heading(geometry.way_home(cell, home));
                let side = AROUND.iter().position(|&offset| offset == geometry.way_home(cell, home));
                if let Some(side) = side {
                    geometry.neighbours[cell][side] = home as u8;
                }
            }
            geometry.headings[cell][layout.blank_home()] = BLANK;
        }
        geometry
    }

    pub fn board(layout: &Layout) -> Vec<u8> {
        layout.homes.iter().map(|&home| home as u8).chain([0]).collect()
    }

    pub fn board_size(&self) -> usize {
        self.grid.cell_count() + 1
    }

    #[inline]
    pub fn way_home(&self, cell: usize, home: usize) -> [i32; 2] {
        [0, 1].map(|axis| i32::from(self.places[home % 256][axis]) - i32::from(self.places[cell % 256][axis]))
    }

    #[inline]
    pub fn distance(&self, cell: usize, home: u8) -> u16 {
        let [rows, cols] = self.way_home(cell, home.into());
        (rows.abs() + cols.abs()) as u16
    }

    #[inline]
    pub fn key(&self, cell: usize, home: u8) -> u64 {
        self.keys[cell * self.grid.cell_count() + usize::from(home)]
    }

    /// The features of a tile's or the blank's own distance from home.
    pub fn steps(&self, cell: usize, home: u8) -> impl Iterator<Item = usize> + use<> {
        let first = if home == self.blank_home { BLANK_STEPS } else { TILE_STEPS };
        features::steps(first, self.way_home(cell, home.into()))
    }

    /// With how many others a tile in `cell` would be in the wrong order, in its home row (axis 0) or column (1).
    #[inline]
    pub fn conflicts(&self, board: &[u8], home: u8, cell: usize, axis: usize) -> i32 {
        let place = self.places[cell % 256];
        let line = self.places[usize::from(home)][axis];
        if place[axis] != line {
            return 0;
        }
        let (stride, length) = if axis == 0 { (1, self.grid.cols()) } else { (self.grid.cols(), self.grid.rows()) };
        let first = cell - stride * usize::from(place[1 - axis]);
        let mut count = 0;
        for other_cell in (0..length).map(|along| first + along * stride) {
            let other = board[other_cell];
            let is_rival =
                (self.places[usize::from(other)][axis] == line) & (other != self.blank_home) & (other_cell != cell);
            count += i32::from(is_rival & ((other_cell < cell) != (other < home)));
        }
        count
    }

    /// Gives `count` each of the board's features, as often as it has them.
    #[cfg(any(test, feature = "synth"))]
    pub fn features(&self, board: &[u8], mut count: impl FnMut(usize)) {
        let mut conflicts = 0;
        for (cell, &home) in board[..self.grid.cell_count()].iter().enumerate() {
            self.steps(cell, home).for_each(&mut count);
            if home != self.blank_home {
                conflicts += self.conflicts(board, home, cell, 0) + self.conflicts(board, home, cell, 1);
            }
            let own = self.headings[cell][usize::from(home)];
            for (side, neighbour) in self.neighbours[cell].into_iter().map(usize::from).enumerate() {
                // Each pair counts once, from its earlier cell. The outside comes after all cells.
                if neighbour > cell {
                    count(features::pair(side, own, self.headings[neighbour][usize::from(board[neighbour])]));
                }
            }
        }
        (0..conflicts / 2).for_each(|_| count(features::CONFLICT));
    }
}
