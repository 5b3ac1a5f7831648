//! Touches and moves in the board's own terms. Cells are counted from 0, row by row.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::grid::{Board, Direction};

/// Each touch may double the explanations of what became of a burst. Only this many, with the fewest losses, are kept.
const MAX_EXPLANATIONS: usize = 300;

/// What a finger or a key does. The agent turns it into a [`Gesture`](crate::device::Gesture).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Touch {
    /// On this cell.
    Tap(usize),
    /// From this cell to its neighbour.
    Drag(usize, Direction),
    /// From no cell in particular.
    Swipe(Direction),
    /// An arrow key.
    Key(Direction),
    /// A press that is held for a moment.
    Hold(usize),
    /// A swipe across most of the board.
    LongSwipe(Direction),
}

impl Touch {
    pub(crate) fn direction(self) -> Option<Direction> {
        match self {
            Self::Drag(_, direction) | Self::Swipe(direction) | Self::LongSwipe(direction) | Self::Key(direction) => {
                Some(direction)
            }
            Self::Tap(_) | Self::Hold(_) => None,
        }
    }
}

impl From<Touch> for String {
    fn from(touch: Touch) -> Self {
        match touch {
            Touch::Tap(cell) => format!("tap {cell}"),
            Touch::Drag(cell, direction) => format!("drag {cell} {direction}"),
            Touch::Swipe(direction) => format!("swipe {direction}"),
            Touch::Hold(cell) => format!("hold {cell}"),
            Touch::LongSwipe(direction) => format!("long-swipe {direction}"),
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
            ["hold", cell] => cell.parse().ok().map(Self::Hold),
            ["long-swipe", direction] => way(direction).map(Self::LongSwipe),
            ["key", direction] => way(direction).map(Self::Key),
            _ => None,
        };
        touch.ok_or_else(|| format!("unknown touch {text:?}"))
    }
}

/// One step of a game, as its players count them. One touch may make several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Move {
    /// Tiles go this way.
    Slide(Direction),
    /// This cell is played.
    Cell(usize),
}

impl Move {
    pub(crate) fn slides(directions: &[Direction]) -> Vec<Self> {
        directions.iter().copied().map(Self::Slide).collect()
    }

    /// The directions of those that are slides.
    pub(crate) fn directions(moves: &[Self]) -> Vec<Direction> {
        moves
            .iter()
            .filter_map(|each| if let Self::Slide(direction) = each { Some(*direction) } else { None })
            .collect()
    }

    /// A letter for each slide, and `#` with the number for each cell.
    pub(crate) fn spell(moves: &[Self]) -> String {
        let spelled = |each: &Self| match each {
            Self::Slide(direction) => direction.to_string(),
            Self::Cell(cell) => format!("#{cell}"),
        };
        moves.iter().map(spelled).collect()
    }

    /// Undoes [`spell`](Self::spell), and skips anything else.
    pub(crate) fn parse(text: &str) -> Vec<Self> {
        let parse_at = |(place, letter): (usize, char)| match letter {
            '#' => text[place + 1..].split(|next: char| !next.is_ascii_digit()).next()?.parse().ok().map(Self::Cell),
            _ => Direction::from_letter(letter).map(Self::Slide),
        };
        text.char_indices().filter_map(parse_at).collect()
    }
}

/// What became of some touches.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct TouchResult {
    pub(crate) moves: Vec<Move>,
    /// The places in the burst of those that the game did not take.
    pub(crate) lost: Vec<usize>,
}

impl TouchResult {
    /// The most touches that can have landed on the way from `before` to `after`, the others having been lost.
    ///
    /// `play` does to a board what the game would, and gives the moves made. `None` if no losses explain `after`.
    pub fn explain(
        before: &Board,
        touches: &[Touch],
        after: &Board,
        play: impl Fn(&mut Board, Touch) -> Vec<Move>,
    ) -> Option<Self> {
        let mut as_sent = before.clone();
        let moves: Vec<Move> = touches.iter().flat_map(|&touch| play(&mut as_sent, touch)).collect();
        if as_sent == *after {
            return Some(Self { moves, lost: Vec::new() });
        }
        let mut explanations = vec![(before.clone(), Self::default())];
        for (index, &touch) in touches.iter().enumerate() {
            let mut next = Vec::new();
            for (board, mut touch_result) in explanations {
                let (mut moved, mut landed) = (board.clone(), touch_result.clone());
                landed.moves.extend(play(&mut moved, touch));
                touch_result.lost.push(index);
                next.extend([(moved, landed), (board, touch_result)]);
            }
            // A burst that was cut off loses all its later touches at one stroke.
            next.sort_by_cached_key(|(_, touch_result)| touch_result.lost.chunk_by(|a, b| a + 1 == *b).count());
            let mut seen = HashSet::new();
            next.retain(|(board, _)| seen.insert(board.clone()));
            next.truncate(MAX_EXPLANATIONS);
            explanations = next;
        }
        explanations.into_iter().find(|(board, _)| board == after).map(|(_, touch_result)| touch_result)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(crate::seeded_cases(64))]

        #[test]
        fn spelled_moves_are_parsed_back(numbers in prop::collection::vec(0..120usize, 0..12)) {
            let as_move = |&number: &usize| Direction::ALL.get(number % 8).map_or(Move::Cell(number), |&way| Move::Slide(way));
            let moves: Vec<Move> = numbers.iter().map(as_move).collect();
            prop_assert_eq!(Move::parse(&Move::spell(&moves)), moves);
        }
    }
}
