//! The method that always finishes: put a whole row or column in place, and go on with the rest.

use std::hash::Hash;

use crate::games::sliding::layout::Layout;
use crate::grid::{Direction, Grid};

/// Solves the top rows and left columns until at most `cells` remain, and leaves those to `finish`.
pub(super) fn solve(layout: &Layout, cells: usize, finish: impl FnOnce(&Layout) -> Vec<Direction>) -> Vec<Direction> {
    // Peeling needs the blank's home in the last corner. So aim for the goal with its blank taken there, and come back.
    let grid = layout.grid;
    let mut aim = Layout { grid, homes: (0..grid.cell_count() as u16).collect(), blank: layout.blank_home() };
    let (row, col) = grid.row_col(aim.blank);
    let to_corner = [vec![Direction::Up; grid.rows() - 1 - row], vec![Direction::Left; grid.cols() - 1 - col]].concat();
    to_corner.iter().for_each(|&direction| aim.slide(direction));

    let layout = layout.towards(&aim);
    let mut peeler = Peeler { layout, fixed: vec![false; grid.cell_count()], moves: Vec::new() };
    let (mut rows, mut cols) = (grid.rows(), grid.cols());
    while rows * cols > cells {
        let (top, left) = (grid.rows() - rows, grid.cols() - cols);
        if rows >= cols {
            peeler.solve_line(cols, |along, inward| (top + inward) * grid.cols() + left + along);
            rows -= 1;
        } else {
            peeler.solve_line(rows, |along, inward| (top + along) * grid.cols() + left + inward);
            cols -= 1;
        }
    }
    let rest = finish(&peeler.rest(Grid::new(rows, cols).unwrap_or(grid)));
    without_reversals(peeler.moves.into_iter().chain(rest).chain(to_corner.into_iter().rev().map(Direction::opposite)))
}

pub(crate) fn without_reversals(moves: impl IntoIterator<Item = Direction>) -> Vec<Direction> {
    let mut kept = Vec::new();
    for direction in moves {
        if kept.pop_if(|last| *last == direction.opposite()).is_none() {
            kept.push(direction);
        }
    }
    kept
}

struct Peeler {
    layout: Layout,
    fixed: Vec<bool>,
    moves: Vec<Direction>,
}

impl Peeler {
    /// `at` gives the cell so far along the line and so far in from it.
    fn solve_line(&mut self, length: usize, at: impl Fn(usize, usize) -> usize) {
        for home in (0..length - 2).map(|along| at(along, 0)) {
            self.bring(home, &[home]);
            self.fixed[home] = true;
        }
        // The last two cannot go in one after the other. Gather them in six cells, and try everything there.
        let pair = [at(length - 2, 0), at(length - 1, 0)];
        if pair.map(|home| self.layout.cell_of(home)) != pair {
            let nook: Vec<usize> = (0..6).map(|place| at(length - 2 + place % 2, place / 2)).collect();
            self.bring(pair[0], &pair[1..]);
            self.fixed[pair[1]] = true;
            self.bring(pair[1], &nook);
            self.bring_blank(&nook, self.layout.cell_of(pair[1]));
            let grid = self.layout.grid;
            let start = (self.layout.blank, pair.map(|home| self.layout.cell_of(home)));
            let step = |(blank, tiles): (usize, [usize; 2]), direction: Direction| {
                let from = grid.neighbour(blank, direction.opposite()).filter(|from| nook.contains(from))?;
                Some((from, tiles.map(|cell| if cell == from { blank } else { cell })))
            };
            self.play(shortest_path(start, step, |(_, tiles)| tiles == pair));
        }
        pair.into_iter().for_each(|home| self.fixed[home] = true);
    }

    /// Walks a tile to the nearest of `targets`, zigzagging where it can, since that takes the blank least far.
    fn bring(&mut self, home: usize, targets: &[usize]) {
        let (grid, mut cell) = (self.layout.grid, self.layout.cell_of(home));
        let left = |cell| targets.iter().map(|&target| grid.distance(cell, target)).min().unwrap_or(0);
        while let Some((direction, next)) = Direction::ALL
            .into_iter()
            .filter_map(|direction| Some((direction, grid.neighbour(cell, direction)?)))
            .filter(|&(_, next)| !self.fixed[next] && left(next) < left(cell))
            .min_by_key(|&(_, next)| grid.distance(self.layout.blank, next))
        {
            self.bring_blank(&[next], cell);
            self.play(vec![direction]);
            cell = next;
        }
    }

    fn bring_blank(&mut self, targets: &[usize], avoid: usize) {
        let is_free = |cell: &usize| !self.fixed[*cell] && *cell != avoid;
        let step =
            |blank, direction: Direction| self.layout.grid.neighbour(blank, direction.opposite()).filter(is_free);
        self.play(shortest_path(self.layout.blank, step, |blank| targets.contains(&blank)));
    }

    fn play(&mut self, moves: Vec<Direction>) {
        moves.iter().for_each(|&direction| self.layout.slide(direction));
        self.moves.extend(moves);
    }

    /// The unsolved corner, as a puzzle of its own.
    fn rest(&self, grid: Grid) -> Layout {
        let cells: Vec<usize> = (0..self.fixed.len()).filter(|&cell| !self.fixed[cell]).collect();
        let place = |cell: usize| cells.binary_search(&cell).unwrap_or(0);
        let homes = cells.iter().map(|&cell| place(self.layout.homes[cell].into()) as u16).collect();
        Layout { grid, homes, blank: place(self.layout.blank) }
    }
}

fn shortest_path<S: Copy + Eq + Hash>(
    start: S,
    step: impl Fn(S, Direction) -> Option<S>,
    is_end: impl Fn(S) -> bool,
) -> Vec<Direction> {
    let onward = |&state: &S| Direction::ALL.map(|direction| step(state, direction)).into_iter().flatten();
    let states = pathfinding::prelude::bfs(&start, onward, |&state| is_end(state)).unwrap_or_default();
    let direction =
        |pair: &[S]| Direction::ALL.into_iter().find(|&direction| step(pair[0], direction) == Some(pair[1]));
    states.windows(2).filter_map(direction).collect()
}
