//! 2048 with no phone: whole games for a player, and an app for the simulated screen.

use super::player::Player;
use super::position::Position;
use crate::games::{IllegalBoard, Simulation, Touch, dice};
use crate::grid::{Board, Grid};

/// How a game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The sum of every tile that a merge made.
    pub score: u64,
    /// The highest tile at the end.
    pub best_tile: u32,
    /// How many moves were made.
    pub moves: u64,
}

/// Plays a game with no screen, until it is over or has the tile `until`. The seed decides the tiles dealt.
///
/// Fails if the grid is larger than 8x8.
pub fn simulate(player: &mut dyn Player, grid: Grid, seed: u64, until: Option<u32>) -> Result<Tally, IllegalBoard> {
    let mut dice = dice(seed);
    let mut position = Position::dealt(grid, &mut dice)?;
    let (mut score, mut moves) = (0, 0);
    while until.is_none_or(|tile| position.best_tile() < tile)
        && let Some((after, points)) = player.choose(&position).and_then(|direction| position.slide(direction))
    {
        (position, score, moves) = (after.with_random_tile(&mut dice), score + points, moves + 1);
    }
    Ok(Tally { score, best_tile: position.best_tile(), moves })
}

#[derive(Clone, Debug)]
pub(crate) struct Twenty48App {
    board: Board,
    score: u64,
    dice: fastrand::Rng,
}

impl Twenty48App {
    pub fn dealt(grid: Grid, seed: u64) -> Result<Self, IllegalBoard> {
        Ok(Self { board: Position::dealt(grid, &mut dice(!seed))?.board(), score: 0, dice: dice(seed) })
    }
}

impl Simulation for Twenty48App {
    fn board(&self) -> &Board {
        &self.board
    }

    fn touch(&mut self, touch: Touch) {
        let (Touch::Drag(_, direction) | Touch::Swipe(direction)) = touch else { return };
        if let Some((after, points)) = Position::new(&self.board).ok().and_then(|position| position.slide(direction)) {
            self.board = after.with_random_tile(&mut self.dice).board();
            self.score += points;
        }
    }

    fn restart(&mut self) {
        if let Ok(position) = Position::dealt(self.board.grid(), &mut self.dice) {
            self.board = position.board();
            self.score = 0;
        }
    }

    fn counter(&self) -> u64 {
        self.score
    }

    fn shade(&self, value: u32) -> usize {
        value.checked_ilog2().unwrap_or(0).saturating_sub(1) as usize
    }
}
