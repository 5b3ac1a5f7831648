//! Touches in the board's own terms, and what they do under each kind of controls.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::sliding::{blank_cell, slide};
use crate::grid::{Board, Direction, NotationError};
use crate::language::tr;

/// Written `tap 4`, `drag 4 L`, `swipe L` or `key L`, with cells counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) enum Touch {
    Tap(usize),
    Drag(usize, Direction),
    /// From no cell in particular.
    Swipe(Direction),
    Key(Direction),
}

impl From<Touch> for String {
    fn from(touch: Touch) -> Self {
        match touch {
            Touch::Tap(cell) => format!("tap {cell}"),
            Touch::Drag(cell, direction) => format!("drag {cell} {direction}"),
            Touch::Swipe(direction) => format!("swipe {direction}"),
            Touch::Key(direction) => format!("key {direction}"),
        }
    }
}

impl TryFrom<String> for Touch {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let way = |word: &str| word.parse().ok().and_then(Direction::from_letter);
        let touch = match text.split(' ').collect::<Vec<_>>()[..] {
            ["tap", cell] => cell.parse().ok().map(Self::Tap),
            ["drag", cell, direction] => cell.parse().ok().zip(way(direction)).map(|(cell, way)| Self::Drag(cell, way)),
            ["swipe", direction] => way(direction).map(Self::Swipe),
            ["key", direction] => way(direction).map(Self::Key),
            _ => None,
        };
        touch.ok_or_else(|| format!("unknown touch {text:?}"))
    }
}

/// How a sliding puzzle is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Controls {
    /// Tap a neighbour of the blank.
    Tap,
    /// Tap any tile in line with the blank, and all between slide.
    Lines,
    /// Drag a tile into the blank.
    Drag,
    /// Swipe anywhere, and a tile goes that way.
    Swipe,
    /// Swipe anywhere, and the blank goes that way.
    SwipeBlank,
    /// An arrow key moves a tile that way.
    Keys,
    /// An arrow key moves the blank that way.
    KeysBlank,
}

impl Controls {
    pub(crate) const ALL: [Self; 7] =
        [Self::Tap, Self::Lines, Self::Drag, Self::Swipe, Self::SwipeBlank, Self::Keys, Self::KeysBlank];

    pub(crate) fn name(self) -> &'static str {
        ["tap", "lines", "drag", "swipe", "swipe-blank", "keys", "keys-blank"][self as usize]
    }

    /// The touch that moves `run` tiles in `direction`. Only `Lines` can move more than one.
    pub(crate) fn touch(self, board: &Board, direction: Direction, run: usize) -> Option<Touch> {
        let blank = blank_cell(board);
        let tile = (0..run).try_fold(blank, |cell, _| board.grid().neighbour(cell, direction.opposite()))?;
        Some(match self {
            Self::Tap | Self::Lines => Touch::Tap(tile),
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
            (Self::Swipe, Touch::Drag(_, direction) | Touch::Swipe(direction)) => Some((direction, 1)),
            (Self::SwipeBlank, Touch::Drag(_, direction) | Touch::Swipe(direction)) => Some((direction.opposite(), 1)),
            _ => runs.find(|&(direction, run)| self.touch(board, direction, run) == Some(touch)),
        };
        made.into_iter().flat_map(|(direction, run)| vec![direction; run]).filter(|&way| slide(board, way)).collect()
    }

    /// The most touches that can have landed on the way from `before` to `after`, the others having been lost.
    pub(crate) fn explain(self, before: &Board, touches: &[Touch], after: &Board) -> Option<Landing> {
        /// Each touch may double the stories. Those with the fewest losses are kept.
        const MOST_STORIES: usize = 300;
        let mut stories = vec![(before.clone(), Landing::default())];
        for (index, &touch) in touches.iter().enumerate() {
            let mut next: Vec<(Board, Landing)> = Vec::new();
            for (board, landing) in stories {
                let (mut moved, mut landed, mut lost) = (board.clone(), landing.clone(), landing);
                landed.moves.extend(self.apply(&mut moved, touch));
                lost.lost.push(index);
                next.extend([(moved, landed), (board, lost)]);
            }
            // A burst that was cut off loses all its later touches at one stroke.
            next.sort_by_cached_key(|(_, landing)| landing.lost.chunk_by(|a, b| a + 1 == *b).count());
            let mut seen = std::collections::HashSet::new();
            next.retain(|(board, _)| seen.insert(board.clone()));
            next.truncate(MOST_STORIES);
            stories = next;
        }
        stories.into_iter().find(|(board, _)| board == after).map(|(_, landing)| landing)
    }
}

/// What became of some touches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Landing {
    pub moves: Vec<Direction>,
    /// The places of those that the game did not take.
    pub lost: Vec<usize>,
}

impl fmt::Display for Controls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Controls {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::ALL.into_iter().find(|controls| controls.name() == text.trim()).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            NotationError(tr!(
                "{text:?} is not a kind of controls: use one of {names}",
                "{text:?} 不是操作方式：请用 {names} 之一"
            ))
        })
    }
}

crate::grid::serde_as_text!(Controls);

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
        let landing = Controls::Tap.explain(&before, &taps, &board("1 2 3/4 0 6/7 5 8")).unwrap();
        assert_eq!((Direction::spell(&landing.moves), landing.lost), ("LD".to_owned(), vec![2]));
        assert_eq!(Controls::Tap.explain(&before, &taps, &board("0 2 3/1 5 6/4 7 8")), None);
    }
}
