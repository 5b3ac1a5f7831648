//! Looks a board up in the tables.

use super::rules::{SMALLEST_CELL, TABLED};
use super::table::Table;
use crate::games::twenty48::bitboard::Bitboard;
use crate::games::twenty48::block::{BLOCK, BLOCK_CELLS};
use crate::games::twenty48::node::Node;
use crate::games::twenty48::position::Position;
use crate::games::twenty48::rule::Rule;
use crate::grid::{Board, Direction};

/// What the tables know of a board's moves. By default that is nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Odds {
    /// The tile that is being built.
    tile: u32,
    chances: [Option<f32>; 4],
}

/// How likely best play is to build `tile` beside its twin in the block, without moving the block.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub(crate) struct Chance {
    pub tile: u32,
    pub value: f64,
}

impl Chance {
    /// The chance after a move, if a table has it. The tables assume the original game's tiles, and how it deals them.
    pub fn after(rule: Rule, board: &Board, way: Direction) -> Option<Self> {
        let position = Position::new(board).ok()?;
        if rule == Rule::Classic { Odds::on(&position).after(way) } else { None }
    }
}

impl Odds {
    pub fn on(position: &Position) -> Self {
        Bitboard::capped(position).map(Self::on_bitboard).unwrap_or_default()
    }

    pub(in crate::games::twenty48) fn on_bitboard(board: Bitboard) -> Self {
        Self::look_up(board).unwrap_or_default()
    }

    fn look_up(board: Bitboard) -> Option<Self> {
        // A quick test first: every tabled block has five tiles from 256 up.
        if board.cells_from(8).count_ones() < 5 {
            return None;
        }
        let (symmetry, turned) = board.symmetries().into_iter().enumerate().find(|(_, turned)| is_locked(*turned))?;
        let index = TABLED.iter().position(|endgame| endgame.target == turned.rank(SMALLEST_CELL))?;
        let (endgame, table) = (TABLED[index], &Table::embedded()[index]);
        if endgame.is_won(turned) {
            return None;
        }
        let chance = |way: Direction| {
            let after = board.after(way)?.0.symmetries()[symmetry];
            match after.0 & BLOCK.0 == turned.0 & BLOCK.0 {
                true if endgame.is_won(after) => Some(1.0),
                true => table.chance(Bitboard(after.0 | BLOCK.0)),
                false => None,
            }
        };
        Some(Self { tile: 1 << endgame.target, chances: Direction::ALL.map(chance) })
    }

    /// `None` for a move that shifts the block, or that leads to a board which best play hardly ever meets.
    pub fn after(&self, way: Direction) -> Option<Chance> {
        // Rounding down keeps a small risk from being shown as none.
        let rounded = |chance: f32| (f64::from(chance) * 1e4).floor() / 1e4;
        self.chances[way as usize].map(|chance| Chance { tile: self.tile, value: rounded(chance) })
    }

    /// Whether no other move has a better chance. Several moves may win at once, or be all but safe.
    pub fn is_best(&self, way: Direction) -> bool {
        self.chances.iter().all(|chance| *chance <= self.chances[way as usize])
    }

    pub fn has_move(&self) -> bool {
        self.chances.iter().any(Option::is_some)
    }
}

/// Whether the top left block has six different tiles that the others do not outrank, with the smallest in its place.
fn is_locked(board: Bitboard) -> bool {
    let smallest = board.rank(SMALLEST_CELL);
    let ranks: u16 = BLOCK_CELLS.iter().fold(0, |ranks, &cell| ranks | 1 << board.rank(cell));
    let free = Bitboard(board.0 & !BLOCK.0).ranks();
    ranks.count_ones() as usize == BLOCK_CELLS.len()
        && ranks.trailing_zeros() == u32::from(smallest)
        && free.into_iter().all(|rank| rank <= smallest)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twenty48::position::tests::position;

    fn best(board: &str) -> Option<(Direction, Chance)> {
        let odds = Odds::on(&position(board));
        Direction::ALL.into_iter().rev().find(|&way| odds.is_best(way)).and_then(|way| Some((way, odds.after(way)?)))
    }

    #[test]
    fn an_endgame_is_found_in_any_corner_and_with_any_large_tiles() {
        let (way, chance) = best("16384 8192 2048 0/4096 1024 512 2/2 4 2 0/0 2 0 0").unwrap();
        assert!(way == Direction::Left && chance.tile == 512 && chance.value == 0.8208, "{chance:?}");
        assert_eq!(best("0 0 2 0/0 2 4 2/2 512 1024 4096/0 2048 8192 65536"), Some((Direction::Right, chance)));
        assert_eq!(best("16384 4096 2 0/8192 1024 4 2/2048 512 2 0/0 2 0 0"), Some((Direction::Up, chance)));
        let (_, chance) = best("16384 8192 2048 0/4096 1024 256 2/2 4 2 0/0 2 0 0").unwrap();
        assert!(chance.tile == 256 && chance.value == 0.9808, "{chance:?}");
    }

    #[test]
    fn the_move_that_makes_the_twin_is_certain_and_then_the_search_takes_over() {
        let certain = Some((Direction::Right, Chance { tile: 512, value: 1.0 }));
        assert_eq!(best("16384 8192 2048 2/4096 1024 512 4/2 256 256 8/4 8 16 32"), certain);
        assert_eq!(best("16384 8192 2048 2/4096 1024 512 4/2 2 512 8/4 8 16 32"), None);
    }

    #[test]
    fn a_block_that_can_merge_or_is_out_of_order_is_in_no_table() {
        assert_eq!(best("16384 8192 1024 0/4096 1024 512 2/2 4 2 0/0 2 0 0"), None);
        assert_eq!(best("16384 8192 2048 0/4096 256 512 2/2 4 2 0/0 2 0 0"), None);
        assert_eq!(best("16384 8192 2048 0/4096 8 512 2/2 4 2 1024/0 2 0 0"), None);
    }
}
