//! A sliding puzzle as an app runs it.

use super::goal::Goal;
use super::puzzle::shuffled;
use super::tiles::check_tiles;
use crate::games::{Controls, IllegalBoard, Simulation, Touch, seeded_rng};
use crate::grid::{Board, Grid};

#[derive(Clone, Debug)]
pub(crate) struct SlidingApp {
    board: Board,
    goal: Board,
    pub controls: Controls,
    moves: u64,
    rng: fastrand::Rng,
}

impl SlidingApp {
    /// In this position, with the classic goal.
    pub fn showing(board: Board) -> Result<Self, IllegalBoard> {
        check_tiles(&board)?;
        let goal = Goal::Classic.board(board.grid())?;
        Ok(Self { board, goal, controls: Controls::Tap, moves: 0, rng: seeded_rng(0) })
    }

    pub fn shuffled(grid: Grid, goal: &Goal, seed: u64) -> Result<Self, IllegalBoard> {
        let goal = goal.board(grid)?;
        let mut rng = seeded_rng(seed);
        Ok(Self { board: shuffled(&goal, &mut rng), goal, controls: Controls::Tap, moves: 0, rng })
    }
}

impl Simulation for SlidingApp {
    fn board(&self) -> &Board {
        &self.board
    }

    fn touch(&mut self, touch: Touch) {
        if self.board != self.goal {
            self.moves += self.controls.apply(&mut self.board, touch).len() as u64;
        }
    }

    fn restart(&mut self) {
        self.board = shuffled(&self.goal, &mut self.rng);
        self.moves = 0;
    }

    fn counter(&self) -> u64 {
        self.moves
    }

    fn has_keys(&self) -> bool {
        matches!(self.controls, Controls::Keys | Controls::KeysBlank)
    }

    fn glides(&self) -> bool {
        true
    }
}
