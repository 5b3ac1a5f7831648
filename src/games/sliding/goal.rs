//! The orders in which games want their tiles.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::tiles::{check_tiles, missing_tile, place_left_out};
use crate::games::{IllegalBoard, Illegality};
use crate::grid::text::{plain, serde_as_text};
use crate::grid::{Board, Direction, Grid, Mistake, NotationError};

/// The position that counts as solved.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Goal {
    /// Row by row, with the blank last.
    #[default]
    Classic,
    /// Row by row, with the blank first.
    BlankFirst,
    /// Every second row runs from right to left.
    Snake,
    /// Clockwise from the top left, inwards.
    Spiral,
    /// Any position.
    Given(Board),
    /// The highest number first, and the blank last.
    Descending,
}

impl Goal {
    pub(crate) const COMMON: [Self; 5] = [Self::Classic, Self::BlankFirst, Self::Snake, Self::Spiral, Self::Descending];

    /// Row by row, skipping the blank's place.
    pub(crate) fn with_blank_at(grid: Grid, blank: usize) -> Board {
        Board::from_fn(grid, |cell| if cell == blank { 0 } else { (cell + usize::from(cell < blank)) as u32 })
    }

    /// The board's own tiles in rising order, with the blank in this place.
    pub(crate) fn in_order(board: &Board, blank: usize) -> Self {
        let mut goal = board.clone();
        goal.cells_mut().sort_unstable();
        if let Some(up_to_blank) = goal.cells_mut().get_mut(..=blank) {
            up_to_blank.rotate_left(1);
        }
        Self::Given(goal)
    }

    /// The solved position. Fails if a given one is not a position on this grid.
    pub fn board(&self, grid: Grid) -> Result<Board, IllegalBoard> {
        let (count, cols) = (grid.cell_count(), grid.cols());
        let numbered = |place: &dyn Fn(usize) -> usize| Board::from_fn(grid, |cell| ((place(cell) + 1) % count) as u32);
        Ok(match self {
            Self::Classic => numbered(&|cell| cell),
            Self::BlankFirst => numbered(&|cell| cell + count - 1),
            Self::Snake => numbered(&|cell| match grid.row_col(cell) {
                (row, col) if row % 2 == 1 => row * cols + cols - 1 - col,
                _ => cell,
            }),
            Self::Spiral => spiral(grid),
            Self::Descending => Board::from_fn(grid, |cell| (count - 1 - cell) as u32),
            Self::Given(board) if board.grid() == grid && place_left_out(board).is_some() => board.clone(),
            Self::Given(board) if board.grid() == grid => check_tiles(board).map(|()| board.clone())?,
            Self::Given(board) => {
                return Err(IllegalBoard(Illegality::GoalOfOtherGrid { goal: board.grid(), grid }));
            }
        })
    }
}

fn spiral(grid: Grid) -> Board {
    let mut board = Board::from_fn(grid, |_| 0);
    let clockwise = [Direction::Right, Direction::Down, Direction::Left, Direction::Up];
    let (mut cell, mut turns) = (0, 0);
    for tile in 1..grid.cell_count() as u32 {
        board.cells_mut()[cell] = tile;
        let ahead = |turns: usize| grid.neighbour(cell, clockwise[turns % 4]).filter(|&next| board.cells()[next] == 0);
        turns += usize::from(ahead(turns).is_none());
        cell = ahead(turns).unwrap_or(cell);
    }
    board
}

impl fmt::Display for Goal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Classic => f.write_str("classic"),
            Self::BlankFirst => f.write_str("blank-first"),
            Self::Snake => f.write_str("snake"),
            Self::Spiral => f.write_str("spiral"),
            Self::Descending => f.write_str("descending"),
            Self::Given(board) => board.fmt(f),
        }
    }
}

impl FromStr for Goal {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let name = plain(text).to_lowercase();
        if name.contains(|c: char| c.is_ascii_digit()) {
            let board: Board = text.parse()?;
            let Some(missing) = missing_tile(&board) else { return Ok(Self::Given(board)) };
            let (grid, last) = (board.grid().to_string(), board.cells().len() - 1);
            return Err(NotationError(Mistake::GoalLacksTile { missing, grid, last }));
        }
        Self::COMMON
            .into_iter()
            .find(|goal| goal.to_string() == name)
            .ok_or_else(|| NotationError(Mistake::NotAGoal(text.to_owned())))
    }
}

serde_as_text!(Goal);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_named_goals() {
        let boards = Goal::COMMON.map(|goal| goal.board("3x4".parse().unwrap()).unwrap().to_string());
        let expected = [
            "1 2 3 4/5 6 7 8/9 10 11 0",
            "0 1 2 3/4 5 6 7/8 9 10 11",
            "1 2 3 4/8 7 6 5/9 10 11 0",
            "1 2 3 4/10 11 0 5/9 8 7 6",
            "11 10 9 8/7 6 5 4/3 2 1 0",
        ];
        assert_eq!(boards, expected);
    }
}
