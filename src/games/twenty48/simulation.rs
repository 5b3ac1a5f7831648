//! 2048 with no phone: whole games for a player, and an app for the simulated screen.

use super::hurry;
use super::player::Player;
use super::position::Position;
use super::relatives;
use super::rule::Rule;
use crate::games::{IllegalBoard, Simulation, Touch, seeded_rng};
use crate::grid::{Board, Direction, Grid};

/// A game of Threes starts with this share of its cells filled.
const THREES_START: f32 = 9.0 / 16.0;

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
    /// What the tiles add up to at the end.
    pub total: u64,
}

impl Tally {
    fn new(score: u64, moves: u64, last: &Board) -> Self {
        Self { score, best_tile: last.highest(), moves, total: last.cells().iter().copied().map(u64::from).sum() }
    }
}

/// Plays a game with no screen, until it is over or has the tile `until`. The seed decides the tiles dealt.
///
/// Fails if the grid is larger than 8x8.
pub fn simulate(player: &mut dyn Player, grid: Grid, seed: u64, until: Option<u32>) -> Result<Tally, IllegalBoard> {
    let mut rng = seeded_rng(seed);
    let mut position = Position::dealt(grid, &mut rng)?;
    let (mut score, mut moves) = (0, 0);
    while until.is_none_or(|tile| position.best_tile() < tile)
        && let Some((after, points)) = player.choose(&position).and_then(|direction| position.slide(direction))
    {
        position = after.with_random_tile(&mut rng);
        score += points;
        moves += 1;
    }
    Ok(Tally::new(score, moves, &position.board()))
}

/// The same with several swipes to a look. Also gives the number of looks.
pub(crate) fn simulate_in_a_hurry(
    player: &mut dyn Player,
    seed: u64,
    until: u32,
) -> Result<(Tally, u64), IllegalBoard> {
    let mut rng = seeded_rng(seed);
    let mut position = Position::dealt(Grid::FOUR, &mut rng)?;
    let (mut score, mut moves, mut looks) = (0, 0, 0);
    while position.best_tile() < until
        && let Some(first) = player.choose(&position)
    {
        looks += 1;
        for way in hurry::swipes(position, first, until) {
            let Some((after, points)) = position.slide(way) else { continue };
            position = after.with_random_tile(&mut rng);
            score += points;
            moves += 1;
        }
    }
    Ok((Tally::new(score, moves, &position.board()), looks))
}

/// The same under any rule.
pub(crate) fn simulate_by(
    rule: Rule,
    player: &mut dyn Player,
    grid: Grid,
    seed: u64,
    until: Option<u32>,
) -> Result<Tally, IllegalBoard> {
    if rule == Rule::Classic {
        return simulate(player, grid, seed, until);
    }
    let mut app = Twenty48App::dealt(rule, grid, seed)?;
    let mut moves = 0;
    while until.is_none_or(|tile| app.board.highest() < tile)
        && let Some(direction) = relatives::choose(rule, &app.board, None, |position| player.choose(&position))
        && app.swipe(direction)
    {
        moves += 1;
    }
    Ok(Tally::new(app.score, moves, &app.board))
}

#[derive(Clone, Debug)]
pub(crate) struct Twenty48App {
    rule: Rule,
    board: Board,
    score: u64,
    rng: fastrand::Rng,
}

impl Twenty48App {
    pub fn dealt(rule: Rule, grid: Grid, seed: u64) -> Result<Self, IllegalBoard> {
        let board = Position::new(&Board::from_fn(grid, |_| 0))?.board();
        let mut app = Self { rule, board, score: 0, rng: seeded_rng(!seed) };
        app.restart();
        Ok(Self { rng: seeded_rng(seed), ..app })
    }

    fn swipe(&mut self, direction: Direction) -> bool {
        let Some((after, points)) = self.rule.slide(&self.board, direction) else { return false };
        let cells = self.rule.deal_cells(&self.board, direction, &after);
        self.board = after;
        self.score += points;
        self.deal(cells);
        true
    }

    fn deal(&mut self, cells: Vec<usize>) {
        let mut roll = self.rng.f32();
        let is_rolled = |&(_, chance): &(u32, f32)| {
            roll -= chance;
            roll < 0.0
        };
        let tile = self.rule.deals().into_iter().find(is_rolled).map(|(tile, _)| tile).or(self.rule.tiles().next());
        if let Some((tile, cell)) = tile.zip(self.rng.choice(cells)) {
            self.board.cells_mut()[cell] = tile;
        }
    }
}

impl Simulation for Twenty48App {
    fn board(&self) -> &Board {
        &self.board
    }

    fn touch(&mut self, touch: Touch) {
        if let Some(direction) = touch.direction()
            && !matches!(touch, Touch::Key(_))
        {
            self.swipe(direction);
        }
    }

    fn restart(&mut self) {
        let cells = self.board.cells().len();
        self.board.cells_mut().fill(0);
        self.score = 0;
        for _ in 0..if self.rule == Rule::Threes { (THREES_START * cells as f32) as usize } else { 2 } {
            self.deal((0..cells).filter(|&cell| self.board.cells()[cell] == 0).collect());
        }
    }

    fn counter(&self) -> u64 {
        self.score
    }

    fn shade(&self, value: u32) -> usize {
        self.rule.rank(value).unwrap_or(0).saturating_sub(1)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twenty48::Strategy;

    #[test]
    fn every_relative_is_played_well() {
        for (rule, tile) in [
            (Rule::Ones, 512),
            (Rule::Powers(3), 19683),
            (Rule::Fibonacci, 610),
            (Rule::Threes, 96),
            (Rule::LongThrees, 96),
        ] {
            let mut player = Strategy::Ntuple.player(std::time::Duration::ZERO, 0);
            assert_eq!(simulate_by(rule, &mut *player, Grid::FOUR, 1, Some(tile)).unwrap().best_tile, tile, "{rule}");
        }
    }
}
