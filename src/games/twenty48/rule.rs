//! 2048 and its relatives: which tiles there are, which merge, how far they slide, and what is dealt.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::lines::{self, Reach};
use super::node::CHANCE_OF_FOUR;
use super::position::{MAX_SIDE, Position};
use crate::games::{IllegalBoard, Illegality};
use crate::grid::text::{self, serde_as_text};
use crate::grid::{Board, Direction, Mistake, NotationError};

/// How tiles merge.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Rule {
    /// 2, 4, 8: equal tiles add up.
    #[default]
    Classic,
    /// The same from 1.
    Ones,
    /// 1, 2, 3, 5, 8: neighbours in that series add up.
    Fibonacci,
    /// 1 and 2 make 3, equal tiles add up from there, and a move is one cell long.
    Threes,
    /// The merges of Threes, with tiles that slide all the way.
    LongThrees,
    /// Equal tiles add up, from this number: 3, 6, 12.
    #[non_exhaustive]
    Doubles(u32),
    /// Equal tiles make the next power of this number: 3, 9, 27.
    #[non_exhaustive]
    Powers(u32),
}

impl Rule {
    /// The commonest first.
    pub(crate) const ALL: [Self; 12] = [
        Self::Classic,
        Self::Ones,
        Self::Fibonacci,
        Self::Threes,
        Self::LongThrees,
        Self::Doubles(3),
        Self::Doubles(5),
        Self::Powers(3),
        Self::Powers(4),
        Self::Powers(5),
        Self::Powers(6),
        Self::Powers(7),
    ];

    /// The rules that have all of the board's tiles.
    pub(crate) fn fitting(board: &Board) -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().filter(|rule| rule.fits(board))
    }

    pub(crate) fn fits(self, board: &Board) -> bool {
        board.cells().iter().all(|&tile| self.rank(tile).is_some())
    }

    /// Fails if the grid is too large, or a number is no tile.
    pub(crate) fn check(self, board: &Board) -> Result<(), IllegalBoard> {
        Err(IllegalBoard(match board.cells().iter().find(|&&tile| self.rank(tile).is_none()) {
            _ if board.grid().longer_side() > MAX_SIDE => Illegality::TooLarge(board.grid()),
            Some(&tile) if self == Self::Classic => Illegality::NotATile(tile),
            Some(&tile) => Illegality::NotInRule { tile, rule: self.to_string() },
            None => return Ok(()),
        }))
    }

    /// Every tile, the lowest first.
    pub(crate) fn tiles(self) -> impl Iterator<Item = u32> {
        let (first, second) = match self {
            Self::Classic => (2, 4),
            Self::Ones | Self::Fibonacci | Self::Threes | Self::LongThrees => (1, 2),
            Self::Doubles(first) => (first, 2 * first),
            Self::Powers(base) => (base, base * base),
        };
        let next =
            move |&(low, high): &(u32, Option<u32>)| Some((high?, self.merge(high?, high?).or(self.merge(low, high?))));
        std::iter::successors(Some((first, Some(second))), next).map(|(tile, _)| tile)
    }

    /// 0 for an empty cell, and 1 for the lowest tile.
    pub(super) fn rank(self, tile: u32) -> Option<usize> {
        [0].into_iter().chain(self.tiles()).take_while(|&other| other <= tile).position(|other| other == tile)
    }

    pub(super) fn merge(self, a: u32, b: u32) -> Option<u32> {
        let (low, high) = (a.min(b), a.max(b));
        match self {
            Self::Powers(base) if a == b => a.checked_mul(base),
            Self::Fibonacci if high == 1 || low < high && high - low <= low => a.checked_add(b),
            Self::Threes | Self::LongThrees if (low, high) == (1, 2) || a == b && a >= 3 => a.checked_add(b),
            Self::Powers(_) | Self::Fibonacci | Self::Threes | Self::LongThrees => None,
            _ if a == b => a.checked_add(b),
            _ => None,
        }
    }

    pub(super) fn is_threes(self) -> bool {
        matches!(self, Self::Threes | Self::LongThrees)
    }

    pub(super) fn reach(self) -> Reach {
        if self == Self::Threes { Reach::OneCell } else { Reach::ToTheWall }
    }

    /// The board before the new tile appears, and the points scored. `None` if nothing moves.
    pub(crate) fn slide(self, board: &Board, direction: Direction) -> Option<(Board, u64)> {
        lines::slide(board, direction, self.reach(), |a, b| self.merge(a, b))
    }

    /// The tiles that are dealt, the highest first, each with its chance.
    pub(super) fn deals(self) -> Vec<(u32, f32)> {
        let chances: &[f32] = if self.is_threes() { &[1.0 / 3.0; 3] } else { &[1.0 - CHANCE_OF_FOUR, CHANCE_OF_FOUR] };
        let mut deals: Vec<(u32, f32)> = self.tiles().zip(chances.iter().copied()).collect();
        deals.reverse();
        deals
    }

    /// Where the new tile may come. In Threes it follows a line that moved.
    pub(super) fn deal_cells(self, before: &Board, direction: Direction, after: &Board) -> Vec<usize> {
        if self.reach() == Reach::ToTheWall {
            return (0..after.cells().len()).filter(|&cell| after.cells()[cell] == 0).collect();
        }
        let has_moved = |line: &Vec<usize>| line.iter().any(|&cell| before.cells()[cell] != after.cells()[cell]);
        lines::lines(before.grid(), direction).filter(has_moved).filter_map(|line| line.last().copied()).collect()
    }

    /// The 2048 position in which the same moves are good. `None` if this rule has another shape.
    pub(super) fn as_2048(self, board: &Board) -> Option<Position> {
        if self == Self::Fibonacci || self.is_threes() {
            return None;
        }
        let classic = |&tile: &u32| Some(1u32.checked_shl(self.rank(tile)? as u32)? & !1);
        let cells = board.cells().iter().map(classic).collect::<Option<_>>()?;
        Position::new(&Board::new(board.grid(), cells).ok()?).ok()
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic => f.write_str("2048"),
            Self::Ones => f.write_str("ones"),
            Self::Fibonacci => f.write_str("fibonacci"),
            Self::Threes => f.write_str("threes"),
            Self::LongThrees => f.write_str("long-threes"),
            Self::Doubles(first) => write!(f, "doubles-of-{first}"),
            Self::Powers(base) => write!(f, "powers-of-{base}"),
        }
    }
}

impl FromStr for Rule {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let name = text::plain(text).to_lowercase();
        Self::ALL.into_iter().find(|rule| rule.to_string() == name).ok_or_else(|| {
            let names = Self::ALL.map(|rule| rule.to_string()).join(", ");
            NotationError(Mistake::NotARule { text: text.to_owned(), names })
        })
    }
}

serde_as_text!(Rule);

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::grid::Grid;

    #[test]
    fn each_rule_has_its_tiles_and_its_merges() {
        for (name, tiles, before, after) in [
            ("ones", [1, 2, 4, 8, 16], "1 1 1 0/0 2 0 2", "2 1 0 0/4 0 0 0"),
            ("fibonacci", [1, 2, 3, 5, 8], "1 1 2 2/5 3 3 8", "2 2 2 0/8 3 8 0"),
            ("threes", [1, 2, 3, 6, 12], "2 2 1 3/0 3 3 0", "2 3 3 0/3 3 0 0"),
            ("doubles-of-3", [3, 6, 12, 24, 48], "3 3 6 0/0 0 0 3", "6 6 0 0/3 0 0 0"),
            ("powers-of-3", [3, 9, 27, 81, 243], "3 3 9 9/0 0 0 3", "9 27 0 0/3 0 0 0"),
        ] {
            let rule: Rule = name.parse().unwrap();
            assert_eq!(rule.tiles().take(5).collect::<Vec<_>>(), tiles, "{name}");
            assert_eq!(rule.slide(&before.parse().unwrap(), Direction::Left).unwrap().0.to_string(), after, "{name}");
            assert!(rule.tiles().count() < 50);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn the_classic_rule_agrees_with_the_quick_position(rows in 2..9usize, cols in 2..9usize, seed: u64, way in 0..4usize) {
            let mut rng = fastrand::Rng::with_seed(seed);
            let board = Board::from_fn(Grid::new(rows, cols).unwrap(), |_| (1 << rng.u8(..4)) & !1);
            let quick = Position::new(&board).unwrap().slide(Direction::ALL[way]);
            prop_assert_eq!(Rule::Classic.slide(&board, Direction::ALL[way]), quick.map(|(after, points)| (after.board(), points)));
        }
    }
}
