//! Choosing a move under any rule. Those with 2048's shape get its players, and the others a short expectimax.

use super::lines;
use super::position::Position;
use super::rule::Rule;
use crate::grid::{Board, Direction};

/// A search looks this many moves ahead.
const PLIES: u32 = 2;
/// With no more empty cells than this, it looks one move further.
const CROWDED: usize = 6;
/// The value of an empty cell.
const EMPTY: f32 = 500.0;
/// The value of two neighbours that can merge.
const PAIR: f32 = 300.0;
/// The cost of a line that is out of order, for each squared rank.
const DISORDER: f32 = 40.0;
/// The value of a board with no move.
const LOST: f32 = -1e6;

/// `None` if the game is over. `next_tile` is the one that the move will deal, if the game has shown it.
pub(crate) fn choose(
    rule: Rule,
    board: &Board,
    next_tile: Option<u32>,
    player: impl FnOnce(Position) -> Option<Direction>,
) -> Option<Direction> {
    if let Some(position) = rule.as_2048(board) {
        return player(position);
    }
    let is_crowded = board.cells().iter().filter(|&&tile| tile == 0).count() <= CROWDED;
    let deals = next_tile.map_or_else(|| rule.deals(), |tile| vec![(tile, 1.0)]);
    best_move(rule, board, &deals, PLIES + u32::from(is_crowded)).map(|(direction, _)| direction)
}

fn best_move(rule: Rule, board: &Board, deals: &[(u32, f32)], plies: u32) -> Option<(Direction, f32)> {
    let valued = |direction| {
        let (after, _) = rule.slide(board, direction)?;
        let value = if plies > 1 {
            expectation(rule, &after, deals, &rule.deal_cells(board, direction, &after), plies - 1)
        } else {
            value(rule, &after)
        };
        Some((direction, value))
    };
    Direction::ALL.into_iter().filter_map(valued).max_by(|a, b| a.1.total_cmp(&b.1))
}

fn expectation(rule: Rule, after: &Board, deals: &[(u32, f32)], cells: &[usize], plies: u32) -> f32 {
    let (mut sum, later_deals) = (0.0, rule.deals());
    for &(tile, chance) in deals {
        for &cell in cells {
            let mut dealt = after.clone();
            dealt.cells_mut()[cell] = tile;
            sum += chance * best_move(rule, &dealt, &later_deals, plies).map_or(LOST, |(_, value)| value);
        }
    }
    sum / cells.len().max(1) as f32
}

fn value(rule: Rule, board: &Board) -> f32 {
    // In Threes a 1 is as good as a 2.
    let rank = |tile: u32| rule.rank(tile).unwrap_or(0) - usize::from(rule.is_threes() && tile > 1);
    let heights: Vec<f32> = board.cells().iter().map(|&tile| rank(tile).pow(2) as f32).collect();
    let mut value = EMPTY * board.cells().iter().filter(|&&tile| tile == 0).count() as f32;
    for line in [Direction::Left, Direction::Up].into_iter().flat_map(|direction| lines::lines(board.grid(), direction))
    {
        let (mut rise, mut fall) = (0.0f32, 0.0f32);
        for pair in line.windows(2) {
            let [a, b] = [pair[0], pair[1]].map(|cell| board.cells()[cell]);
            let step = heights[pair[1]] - heights[pair[0]];
            rise += step.max(0.0);
            fall -= step.min(0.0);
            if a != 0 && b != 0 && rule.merge(a, b).is_some() {
                value += PAIR;
            }
        }
        value -= DISORDER * rise.min(fall);
    }
    value
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;

    /// The moves that a game of Threes lasts.
    fn length_of_game(seed: u64, knows_next_tile: bool) -> usize {
        let (rule, mut rng) = (Rule::Threes, fastrand::Rng::with_seed(seed));
        let next = |board: &Board| {
            let tile = rng.u32(1..=3);
            let way = choose(rule, board, knows_next_tile.then_some(tile), |_| None)?;
            let (mut after, _) = rule.slide(board, way)?;
            let cell = rng.choice(rule.deal_cells(board, way, &after))?;
            after.cells_mut()[cell] = tile;
            Some(after)
        };
        std::iter::successors(Some(Board::from_fn(Grid::FOUR, |cell| cell as u32 % 7 / 2)), next).count()
    }

    #[test]
    fn threes_lasts_longer_with_the_next_tile_known() {
        let [blind, knowing] =
            [false, true].map(|knows| (0..20).map(|seed| length_of_game(seed, knows)).sum::<usize>());
        assert!(10 * knowing > 11 * blind, "{knowing} moves against {blind}");
    }
}
