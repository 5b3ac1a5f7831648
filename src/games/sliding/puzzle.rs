//! A position with its goal, and whether that can be reached.

use super::goal::Goal;
use super::layout::Layout;
use super::solvers::Shortage;
use super::tiles::{check_tiles, place_left_out, slide};
use crate::games::IllegalBoard;
use crate::grid::{Board, Direction, Grid};

/// Why there is no solution.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SolveError {
    /// The board or the goal is not a position.
    Illegal(IllegalBoard),
    /// No moves lead to the goal.
    Unsolvable {
        /// The common goals that can be reached instead.
        reachable: Vec<Goal>,
    },
    /// A proof of the shortest solution was asked for on a grid where that is hopeless.
    ProofOutOfReach(Grid),
    /// The tables that were asked for do not fit.
    NoRoomForTables(Shortage),
    /// Another solver gave up, for the reason given.
    GaveUp(String),
}

impl From<IllegalBoard> for SolveError {
    fn from(illegal: IllegalBoard) -> Self {
        Self::Illegal(illegal)
    }
}

/// A position, and a goal that it can reach.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Puzzle {
    board: Board,
    goal: Board,
}

impl Puzzle {
    /// Fails unless the board holds each tile once and can reach the goal. That is decided at once, on any grid.
    pub fn new(board: Board, goal: &Goal) -> Result<Self, SolveError> {
        let goal = goal.board(board.grid())?;
        // A board may lack another tile than the last, but only the one that its goal lacks too.
        if place_left_out(&board).is_none() || place_left_out(&board) != place_left_out(&goal) {
            check_tiles(&board)?;
            check_tiles(&goal)?;
        }
        if Layout::new(&board, &goal).is_solvable() {
            return Ok(Self { board, goal });
        }
        let is_reachable = |goal: &Goal| {
            check_tiles(&board).is_ok()
                && goal.board(board.grid()).is_ok_and(|goal| Layout::new(&board, &goal).is_solvable())
        };
        Err(SolveError::Unsolvable { reachable: Goal::COMMON.into_iter().filter(is_reachable).collect() })
    }

    /// Where the tiles are.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where they should be.
    pub fn goal(&self) -> &Board {
        &self.goal
    }

    /// Whether every tile is in its place.
    pub fn is_solved(&self) -> bool {
        self.board == self.goal
    }

    /// Moves a tile into the blank. Returns false, and changes nothing, if no tile can go that way.
    pub fn slide(&mut self, direction: Direction) -> bool {
        slide(&mut self.board, direction)
    }
}

/// A uniformly random position, other than `goal`, that can reach it.
pub(crate) fn shuffled(goal: &Board, rng: &mut fastrand::Rng) -> Board {
    let mut board = goal.clone();
    while board == *goal || !Layout::new(&board, goal).is_solvable() {
        rng.shuffle(board.cells_mut());
    }
    board
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::sliding::tiles::blank_cell;
    use crate::grid::Grid;

    #[test]
    fn a_board_may_lack_another_tile_than_the_last_if_its_goal_does_too() {
        let board: Board = "1 2 3/4 6 0/7 8 9".parse().unwrap();
        assert_eq!(place_left_out(&board), Some(4));
        let mut puzzle = Puzzle::new(board.clone(), &Goal::in_order(&board, 4)).unwrap();
        assert!(puzzle.slide(Direction::Right) && puzzle.is_solved());
        assert!(matches!(Puzzle::new(board, &Goal::Classic), Err(SolveError::Illegal(_))));
        for other in ["1 2 3/4 5 6/7 8 0", "1 2 3/4 6 0/7 8 8", "1 2 3/4 5 6/7 8 9"] {
            assert_eq!(place_left_out(&other.parse().unwrap()), None, "{other}");
        }
    }

    #[test]
    fn an_unreachable_goal_suggests_one_that_is_reachable() {
        let board: Board = "1 0 2 3/4 5 6 7/8 9 10 11/12 13 14 15".parse().unwrap();
        let error = Puzzle::new(board, &Goal::Classic).unwrap_err();
        assert!(error.to_string().contains("--goal blank-first"), "{error}");
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(128))]

        #[test]
        fn moves_keep_a_board_solvable_and_a_swap_does_not(
            rows in 2..8usize, cols in 2..8usize, goal in 0..4usize, ways in prop::collection::vec(0..4usize, 0..200),
        ) {
            let goal = &Goal::COMMON[goal];
            let mut board = goal.board(Grid::new(rows, cols).unwrap()).unwrap();
            for way in ways {
                slide(&mut board, Direction::ALL[way]);
            }
            prop_assert!(Puzzle::new(board.clone(), goal).is_ok());
            let first = if blank_cell(&board) < 2 { 2 } else { 0 };
            board.cells_mut().swap(first, first + 1);
            let is_refused = matches!(Puzzle::new(board, goal), Err(SolveError::Unsolvable { .. }));
            prop_assert!(is_refused);
        }
    }
}
