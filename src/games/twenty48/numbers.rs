//! Which rule a game with numbers follows. Every rule that has explained the moves so far is kept.

use super::lines;
use super::rule::Rule;
use crate::grid::{Board, Direction};

/// A smaller tile that failed to merge was more likely misread than the game's last.
const MIN_TOP: u32 = 64;

/// A move that was seen.
#[derive(Clone, Copy)]
pub(super) struct MoveEffect {
    pub points: u64,
    pub new_tiles: usize,
    /// 0 if there is none, or its value is not known.
    pub largest_new_tile: u32,
}

#[derive(Clone)]
pub(super) struct Rules {
    given: Option<Rule>,
    possible: Vec<Rule>,
    /// A tile that does not merge.
    top: Option<u32>,
}

impl Rules {
    pub fn new(given: Option<Rule>) -> Self {
        Self { given, possible: Vec::new(), top: None }
    }

    /// After a board that no move explains, any rule may hold again.
    pub fn doubt(&mut self) {
        *self = Self::new(self.given);
    }

    /// The likeliest first. With none that the moves allow, all that have the board's tiles.
    pub fn possible(&self, board: &Board) -> Vec<Rule> {
        let known: Vec<Rule> = self.possible.iter().copied().filter(|rule| rule.fits(board)).collect();
        if known.is_empty() {
            Rule::fitting(board).filter(|&rule| self.given.is_none_or(|given| given == rule)).collect()
        } else {
            known
        }
    }

    pub fn slide(&self, rule: Rule, board: &Board, direction: Direction) -> Option<(Board, u64)> {
        lines::slide(board, direction, rule.reach(), |a, b| if self.top == Some(a) { None } else { rule.merge(a, b) })
    }

    /// What is known once the move is taken to have led to `seen`. `None` if it cannot have.
    pub fn explain(&self, before: &Board, direction: Direction, seen: &Board) -> Option<(Self, MoveEffect)> {
        let capped = || (before.highest() >= MIN_TOP).then(|| Self { top: Some(before.highest()), ..self.clone() });
        self.narrowed(before, direction, seen).or_else(|| capped()?.narrowed(before, direction, seen))
    }

    fn narrowed(&self, before: &Board, direction: Direction, seen: &Board) -> Option<(Self, MoveEffect)> {
        let effect_by = |rule: Rule| {
            let (after, points) = self.slide(rule, before, direction)?;
            let dealt = lines::dealt(&after, seen)?;
            let largest_new_tile = dealt.iter().copied().max().unwrap_or(0);
            rule.fits(seen).then_some((rule, MoveEffect { points, new_tiles: dealt.len(), largest_new_tile }))
        };
        let effects: Vec<(Rule, MoveEffect)> = self.possible(before).into_iter().filter_map(effect_by).collect();
        // One new tile is the usual number, so a rule that needs another is out.
        let (_, made) = *effects.iter().min_by_key(|(_, made)| made.new_tiles.abs_diff(1))?;
        let possible =
            effects.iter().filter(|(_, other)| other.new_tiles == made.new_tiles).map(|(rule, _)| *rule).collect();
        Some((Self { possible, ..self.clone() }, made))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_swipe_to_the_left_tells_the_rules_apart() {
        for (before, seen, rule) in [
            ("0 0 2 2/0 0 0 0", "4 0 0 0/0 0 0 2", Some(Rule::Classic)),
            ("0 0 2 2/0 0 0 0", "4 0 0 0/0 0 0 1", Some(Rule::Ones)),
            ("0 0 1 2/0 0 0 0", "3 0 0 0/0 0 0 1", Some(Rule::Fibonacci)),
            ("0 0 1 2/0 0 0 0", "0 1 2 3/0 0 0 0", Some(Rule::Threes)),
            ("0 0 3 3/0 0 0 0", "9 0 0 0/0 0 0 3", Some(Rule::Powers(3))),
            ("0 0 64 64/0 0 0 0", "64 64 0 0/0 0 0 2", Some(Rule::Classic)),
            ("0 0 8 8/0 0 0 0", "8 8 0 0/0 0 0 4", None),
        ] {
            let seen = seen.parse().unwrap();
            let explained = Rules::new(None).explain(&before.parse().unwrap(), Direction::Left, &seen);
            assert_eq!(explained.map(|(rules, _)| rules.possible(&seen)[0]), rule, "{seen}");
        }
    }
}
