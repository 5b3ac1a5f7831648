//! What a round has learned about its tiles, whether they show numbers or symbols.

use super::numbers::{MoveEffect, Rules};
use super::rule::Rule;
use super::symbols::Ranks;
use crate::grid::{Board, Direction};

#[derive(Clone)]
pub(super) enum Knowledge {
    Numbers(Rules),
    Symbols(Ranks),
}

impl Knowledge {
    /// The likeliest rule. `None` if none has the board's tiles.
    pub fn rule(&self, board: &Board) -> Option<Rule> {
        match self {
            Self::Numbers(rules) => rules.possible(board).first().copied(),
            Self::Symbols(_) => Some(Rule::Classic),
        }
    }

    /// The board in that rule's numbers.
    pub fn values(&self, board: &Board) -> Board {
        match self {
            Self::Numbers(_) => board.clone(),
            Self::Symbols(ranks) => ranks.values(board),
        }
    }

    /// What a swipe leads to under each rule that may hold, the likeliest first.
    pub fn slides(&self, board: &Board, direction: Direction) -> Vec<Option<Board>> {
        match self {
            Self::Numbers(rules) => {
                rules.possible(board).into_iter().map(|rule| Some(rules.slide(rule, board, direction)?.0)).collect()
            }
            Self::Symbols(ranks) => vec![ranks.slide(board, direction)],
        }
    }

    pub fn slide(&self, board: &Board, direction: Direction) -> Option<Board> {
        self.slides(board, direction).into_iter().flatten().next()
    }

    /// What the one swipe made that leads from `before` to `seen`, with its new tile.
    pub fn effect_between(&self, before: &Board, seen: &Board) -> Option<MoveEffect> {
        let explained = Direction::ALL.into_iter().filter_map(|direction| self.explain(before, direction, seen));
        explained.map(|(_, made)| made).find(|made| made.new_tiles == 1)
    }

    /// What is known once the move is taken to have led to `seen`. `None` if it cannot have.
    pub fn explain(&self, before: &Board, direction: Direction, seen: &Board) -> Option<(Self, MoveEffect)> {
        match self {
            Self::Numbers(rules) => {
                rules.explain(before, direction, seen).map(|(rules, made)| (Self::Numbers(rules), made))
            }
            Self::Symbols(ranks) => {
                ranks.explain(before, direction, seen).map(|(ranks, made)| (Self::Symbols(ranks), made))
            }
        }
    }
}
