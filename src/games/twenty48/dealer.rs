//! Whether the tiles still to be dealt can end a game.

use super::rule::Rule;
use crate::grid::{Board, Direction};

/// Up to this many swipes are played out. More that can fill the board are assumed to be able to end the game.
const MAX_SWIPES_PLAYED_OUT: usize = 4;

pub(super) struct Dealer {
    pub rule: Rule,
    /// The tiles that may be dealt.
    pub tiles: Vec<u32>,
}

impl Dealer {
    /// Whether every tile that may be dealt on this board leaves no move.
    pub fn must_end(&self, after: &Board) -> bool {
        empty_cells(after).count() == 1 && self.deal(after).all(|dealt| self.is_over(&dealt))
    }

    /// Whether these swipes can leave no move, with any tiles dealt and any of the swipes lost.
    pub fn may_end(&self, board: &Board, swipes: &[Direction]) -> bool {
        let Some((&first, later)) = swipes.split_first() else { return false };
        // A swipe fills at most one cell.
        if empty_cells(board).count() > swipes.len() {
            return false;
        }
        if swipes.len() > MAX_SWIPES_PLAYED_OUT || self.may_end(board, later) {
            return true;
        }
        let Some((after, _)) = self.rule.slide(board, first) else { return false };
        self.deal(&after).any(|dealt| self.is_over(&dealt) || self.may_end(&dealt, later))
    }

    fn deal(&self, after: &Board) -> impl Iterator<Item = Board> {
        let deals = empty_cells(after).flat_map(|cell| self.tiles.iter().map(move |&tile| (cell, tile)));
        deals.map(|(cell, tile)| {
            let mut dealt = after.clone();
            dealt.cells_mut()[cell] = tile;
            dealt
        })
    }

    fn is_over(&self, board: &Board) -> bool {
        empty_cells(board).next().is_none()
            && Direction::ALL.into_iter().all(|way| self.rule.slide(board, way).is_none())
    }
}

fn empty_cells(board: &Board) -> impl Iterator<Item = usize> {
    (0..board.cells().len()).filter(|&cell| board.cells()[cell] == 0)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Direction::{Down, Right};

    #[test]
    fn a_game_may_end_only_if_the_swipes_can_fill_the_board() {
        let dealer = Dealer { rule: Rule::Classic, tiles: vec![2, 4] };
        let may_end = |board: &str, swipes: &[Direction]| dealer.may_end(&board.parse().unwrap(), swipes);
        assert!(may_end("8 16 0/2 32 64/8 16 128", &[Right]));
        assert!(!may_end("8 16 32/2 32 64/0 0 128", &[Down]));
        assert!(may_end("8 0 0/256 32 64/8 64 128", &[Right, Right]));
        let must_end = |after: &str| dealer.must_end(&after.parse().unwrap());
        assert_eq!(["0 8 16/2 32 64/8 16 128", "0 8 16/256 32 64/8 16 128"].map(must_end), [false, true]);
    }
}
