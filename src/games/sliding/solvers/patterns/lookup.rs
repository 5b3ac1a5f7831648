//! The groups' distances, added up to a bound and followed from move to move.

use super::group::{Group, Placement, TableBit};
use super::{MAX_CELLS, Patterns};
use crate::games::sliding::layout::Layout;
use crate::games::sliding::solvers::bound::Bound;
use crate::games::table::{Table, prefetch};
use crate::grid::Grid;

pub(in crate::games::sliding::solvers) struct Lookup<'a> {
    groups: Vec<(&'a Group, &'a [u64])>,
    /// For each home, its group's number.
    group_of: [u8; MAX_CELLS],
    /// Mirrors cells in the diagonal, where that keeps the goal: the mirror image gives a second bound for free.
    mirror: [u8; MAX_CELLS],
}

/// Up to four groups, with 16 bits of each word for one. Words stay in registers, which arrays do not.
#[derive(Clone, Copy, Default)]
pub(in crate::games::sliding::solvers) struct Standings {
    taken: u64,
    orders: u64,
    distances: u64,
}

/// A group's part of a word.
#[inline(always)]
fn field(word: u64, group: u8) -> u16 {
    (word >> (16 * group)) as u16
}

#[inline(always)]
fn in_field(value: u16, group: u8) -> u64 {
    u64::from(value) << (16 * group)
}

impl Standings {
    #[inline(always)]
    fn total(self) -> usize {
        // The product's top field is the sum of all four.
        (self.distances.wrapping_mul(0x0001_0001_0001_0001) >> 48) as usize
    }
}

#[derive(Clone, Copy)]
pub(in crate::games::sliding::solvers) struct Position<S> {
    /// Four bits for each cell: the home of its tile. The blank's are 0.
    homes: u64,
    board: S,
    image: S,
}

/// Standings in which the distance of one group is still that from before its move.
pub(in crate::games::sliding::solvers) struct Awaited<'a> {
    standings: Standings,
    group: u8,
    entry: TableBit<'a>,
}

impl Awaited<'_> {
    #[inline(always)]
    fn read(&self) -> Standings {
        let distances = self.standings.distances;
        let is_nearer = self.entry.is_nearer(field(distances, self.group) as u8);
        let further = distances.wrapping_add(in_field(1, self.group));
        Standings { distances: further.wrapping_sub(in_field(2 * u16::from(is_nearer), self.group)), ..self.standings }
    }
}

impl Patterns {
    pub(in crate::games::sliding::solvers) fn bound(&self) -> Lookup<'_> {
        let mut group_of = [0; MAX_CELLS];
        for (number, group) in (0..).zip(&self.groups) {
            group.homes.iter().for_each(|&home| group_of[home] = number);
        }
        let (row, col) = self.kind.grid.row_col(self.kind.blank_home);
        let is_symmetric = self.kind.grid == Grid::FOUR && row == col;
        let mirror = std::array::from_fn(|cell| (if is_symmetric { cell % 4 * 4 + cell / 4 } else { cell }) as u8);
        let groups = self.groups.iter().zip(self.tables.iter().map(Table::entries)).collect();
        Lookup { groups, group_of, mirror }
    }
}

impl<'a> Lookup<'a> {
    #[inline(always)]
    fn image(&self, cell: usize) -> usize {
        self.mirror[cell % MAX_CELLS].into()
    }

    fn standings(&self, layout: &Layout) -> Standings {
        let mut standings = Standings::default();
        for (number, (group, table)) in (0..).zip(&self.groups) {
            let (placement, distance) = group.measure(table, layout);
            standings.taken |= in_field(placement.taken, number);
            standings.orders |= in_field(placement.order, number);
            standings.distances |= in_field(distance.into(), number);
        }
        standings
    }

    #[inline(always)]
    fn follow(&self, mut standings: Standings, home: usize, from: usize, to: usize) -> Awaited<'a> {
        let number = self.group_of[home % MAX_CELLS];
        let (group, table) = self.groups[usize::from(number)];
        let before = Placement { taken: field(standings.taken, number), order: field(standings.orders, number) };
        let after = group.moved(before, from, to);
        let entry = group.entry(table, after, from);
        prefetch(entry.word);
        standings.taken ^= in_field(before.taken ^ after.taken, number);
        standings.orders ^= in_field(before.order ^ after.order, number);
        Awaited { standings, group: number, entry }
    }
}

impl<'a> Bound for Lookup<'a> {
    type State = Position<Standings>;
    type Moving = Position<Awaited<'a>>;

    fn start(&self, layout: &Layout) -> Self::State {
        let home_in_image = |cell| self.image(layout.homes[self.image(cell)].into()) as u16;
        let homes = (0..layout.homes.len()).map(home_in_image).collect();
        let image = Layout { grid: layout.grid, homes, blank: self.image(layout.blank) };
        let homes = layout.tiles().map(|(cell, home)| (home as u64) << (4 * cell)).sum();
        Position { homes, board: self.standings(layout), image: self.standings(&image) }
    }

    #[inline(always)]
    fn begin_move(&self, state: &Self::State, from: usize, to: usize) -> Self::Moving {
        let home = state.homes >> (4 * from) & 15;
        Position {
            homes: state.homes ^ home << (4 * from) ^ home << (4 * to),
            board: self.follow(state.board, home as usize, from, to),
            image: self.follow(state.image, self.image(home as usize), self.image(from), self.image(to)),
        }
    }

    #[inline(always)]
    fn end_move(&self, moving: &Self::Moving) -> Self::State {
        Position { homes: moving.homes, board: moving.board.read(), image: moving.image.read() }
    }

    #[inline(always)]
    fn steps(&self, state: &Self::State) -> usize {
        state.board.total().max(state.image.total())
    }
}
