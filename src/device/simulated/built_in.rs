//! Shorthands for simulating the built-in games.

use std::any::Any;

use super::phone::SimulatedPhone;
use crate::games::sliding::{Goal, SlidingApp};
use crate::games::twenty48::{Rule, Twenty48App};
use crate::games::{Controls, IllegalBoard};
use crate::grid::{Board, Grid};

impl SimulatedPhone {
    /// A sliding puzzle in this position, played by tapping. Fails if it is not a position.
    pub fn sliding(board: Board) -> Result<Self, IllegalBoard> {
        SlidingApp::showing(board).map(Self::running)
    }

    /// A sliding puzzle, shuffled by the seed so that it can reach `goal`. Fails if the goal does not fit the grid.
    pub fn shuffled(grid: Grid, goal: &Goal, seed: u64) -> Result<Self, IllegalBoard> {
        SlidingApp::shuffled(grid, goal, seed).map(Self::running)
    }

    /// A new game of 2048, dealt by the seed. Fails if the grid is larger than 8x8.
    pub fn twenty48(grid: Grid, seed: u64) -> Result<Self, IllegalBoard> {
        Self::relative(Rule::Classic, grid, seed)
    }

    /// The same under another rule.
    pub fn relative(rule: Rule, grid: Grid, seed: u64) -> Result<Self, IllegalBoard> {
        Twenty48App::dealt(rule, grid, seed).map(Self::running)
    }

    /// Changes how a sliding puzzle is played.
    pub fn with_controls(mut self, wanted: Controls) -> Self {
        let app: &mut dyn Any = &mut *self.app;
        if let Some(puzzle) = app.downcast_mut::<SlidingApp>() {
            puzzle.controls = wanted;
        }
        self
    }
}
