//! A puzzle as the solvers see it: each tile is named by its home cell, so every goal looks the same.

use crate::grid::{Board, Direction, Grid};

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub grid: Grid,
    /// For each cell, the home of what is in it.
    pub homes: Vec<u16>,
    pub blank: usize,
}

impl Layout {
    /// Both must be positions on the same grid.
    pub fn new(board: &Board, goal: &Board) -> Self {
        let mut home_of = vec![0; goal.cells().len() + 1];
        for (cell, &tile) in (0..).zip(goal.cells()) {
            home_of[tile as usize] = cell;
        }
        let homes = board.cells().iter().map(|&tile| home_of[tile as usize]).collect();
        Self { grid: board.grid(), homes, blank: super::tiles::blank_cell(board) }
    }

    /// Any solvable position, with the blank's home in the last cell.
    #[cfg(any(test, feature = "synth"))]
    pub fn shuffled(grid: Grid, rng: &mut fastrand::Rng) -> Self {
        let goal = super::Goal::with_blank_at(grid, grid.cell_count() - 1);
        Self::new(&super::shuffled(&goal, rng), &goal)
    }

    pub fn blank_home(&self) -> usize {
        self.homes[self.blank].into()
    }

    pub fn cell_of(&self, home: usize) -> usize {
        self.homes.iter().position(|&found| usize::from(found) == home).unwrap_or(home)
    }

    /// Each tile's cell and home.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        self.homes.iter().map(|&home| usize::from(home)).enumerate().filter(|&(cell, _)| cell != self.blank)
    }

    /// A move is one swap and one step of the blank, so the parities of the two must agree.
    pub fn is_solvable(&self) -> bool {
        let (mut homes, mut swaps) = (self.homes.clone(), 0);
        for cell in 0..homes.len() {
            while usize::from(homes[cell]) != cell {
                let home = homes[cell].into();
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps % 2 == self.grid.distance(self.blank, self.blank_home()) % 2
    }

    pub fn slide(&mut self, direction: Direction) {
        if let Some(from) = self.grid.neighbour(self.blank, direction.opposite()) {
            self.homes.swap(self.blank, from);
            self.blank = from;
        }
    }

    pub fn after(&self, moves: &[Direction]) -> Self {
        let mut after = self.clone();
        moves.iter().for_each(|&direction| after.slide(direction));
        after
    }

    pub fn is_solved(&self) -> bool {
        self.tiles().all(|(cell, home)| cell == home)
    }

    /// The same position, with another as its goal.
    pub fn towards(&self, goal: &Self) -> Self {
        let mut new_homes = vec![0; self.homes.len()];
        (0..).zip(&goal.homes).for_each(|(cell, &home)| new_homes[usize::from(home)] = cell);
        Self { homes: self.homes.iter().map(|&home| new_homes[usize::from(home)]).collect(), ..*self }
    }

    /// For each place of the blank and each direction, the cell of the tile that would move.
    pub fn sources(&self) -> Vec<[Option<u8>; 4]> {
        let sources =
            |blank| Direction::ALL.map(|way| self.grid.neighbour(blank, way.opposite()).map(|cell| cell as u8));
        (0..self.homes.len()).map(sources).collect()
    }

    /// The mirror image that has the blank's home towards the bottom right, and how to turn its moves back.
    pub fn mirrored(&self) -> (Self, impl Fn(Direction) -> Direction + use<>) {
        let (grid, (row, col)) = (self.grid, self.grid.row_col(self.blank_home()));
        let (flips_rows, flips_cols) = (2 * row + 1 < grid.rows(), 2 * col + 1 < grid.cols());
        let image = |cell: usize| {
            let (row, col) = grid.row_col(cell);
            let flip = |flips: bool, place: usize, count: usize| if flips { count - 1 - place } else { place };
            flip(flips_rows, row, grid.rows()) * grid.cols() + flip(flips_cols, col, grid.cols())
        };
        let homes = (0..self.homes.len()).map(|cell| image(self.homes[image(cell)].into()) as u16).collect();
        let restore = move |way: Direction| {
            let flips = if way.step().0 == 0 { flips_rows } else { flips_cols };
            if flips { way.opposite() } else { way }
        };
        (Self { grid, homes, blank: image(self.blank) }, restore)
    }
}
