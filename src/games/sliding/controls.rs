//! What a touch does to a sliding puzzle under each kind of controls.

use super::tiles::{blank_cell, slide};
use crate::games::{Controls, Move, Touch, TouchResult};
use crate::grid::{Board, Direction};

impl Controls {
    /// The touch that moves `run` tiles in `direction`. Only `Lines` can move more than one.
    pub(crate) fn touch(self, board: &Board, direction: Direction, run: usize) -> Option<Touch> {
        let blank = blank_cell(board);
        let tile = (0..run).try_fold(blank, |cell, _| board.grid().neighbour(cell, direction.opposite()))?;
        Some(match self {
            Self::Tap | Self::Lines => Touch::Tap(tile),
            Self::Hold => Touch::Hold(tile),
            // Dragging the tile itself is a swipe too, so it works whichever of the two the game wants.
            Self::Drag | Self::Swipe => Touch::Drag(tile, direction),
            Self::SwipeBlank => Touch::Drag(blank, direction.opposite()),
            Self::Keys => Touch::Key(direction),
            Self::KeysBlank => Touch::Key(direction.opposite()),
        })
    }

    /// Does to the board what a game with these controls would, and gives the moves made.
    pub(crate) fn apply(self, board: &mut Board, touch: Touch) -> Vec<Direction> {
        let longest = if self == Self::Lines { board.grid().longer_side() } else { 1 };
        let mut runs = (1..=longest).flat_map(|run| Direction::ALL.map(|direction| (direction, run)));
        let made = match (self, touch) {
            (Self::Tap | Self::Lines, Touch::Hold(cell)) => return self.apply(board, Touch::Tap(cell)),
            (Self::Swipe, Touch::Drag(_, direction) | Touch::Swipe(direction)) => Some((direction, 1)),
            (Self::SwipeBlank, Touch::Drag(_, direction) | Touch::Swipe(direction)) => Some((direction.opposite(), 1)),
            _ => runs.find(|&(direction, run)| self.touch(board, direction, run) == Some(touch)),
        };
        made.into_iter().flat_map(|(direction, run)| vec![direction; run]).filter(|&way| slide(board, way)).collect()
    }

    /// What became of the touches, if these controls can lead from `before` to `after`.
    pub(crate) fn explain(self, before: &Board, touches: &[Touch], after: &Board) -> Option<TouchResult> {
        TouchResult::explain(before, touches, after, |board, touch| Move::slides(&self.apply(board, touch)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(text: &str) -> Board {
        text.parse().unwrap()
    }

    #[test]
    fn each_kind_of_controls_understands_its_own_touch() {
        for controls in Controls::ALL {
            let mut played = board("1 2 3/4 5 6/0 7 8");
            let touch = controls.touch(&played, Direction::Left, 1).unwrap();
            assert_eq!(Touch::try_from(String::from(touch)), Ok(touch));
            assert_eq!(controls.apply(&mut played, touch), [Direction::Left], "{controls}");
        }
    }

    #[test]
    fn only_lines_take_a_far_tap() {
        let moved = |controls: Controls| controls.apply(&mut board("1 2 3/4 5 6/0 7 8"), Touch::Tap(8)).len();
        assert_eq!([Controls::Tap, Controls::Lines, Controls::Drag].map(moved), [0, 2, 0]);
    }

    #[test]
    fn a_lost_tap_is_told_from_a_stranger() {
        let (before, taps) = (board("1 2 3/4 5 6/0 7 8"), [7, 4, 5].map(Touch::Tap));
        let touch_result = Controls::Tap.explain(&before, &taps, &board("1 2 3/4 0 6/7 5 8")).unwrap();
        assert_eq!((Move::spell(&touch_result.moves), touch_result.lost), ("LD".to_owned(), vec![2]));
        assert_eq!(Controls::Tap.explain(&before, &taps, &board("0 2 3/1 5 6/4 7 8")), None);
    }
}
