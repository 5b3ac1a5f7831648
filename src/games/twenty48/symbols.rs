//! The ranks of tiles that show no numbers, from what merges into what and from what is dealt.
//!
//! On these boards each kind of face has a number that only tells it from the others, until its rank is certain.

use std::collections::{BTreeMap, BTreeSet};

use super::lines::{self, Reach};
use super::numbers::MoveEffect;
use crate::grid::{Board, Direction};

/// Marks the result of a merge that has not been seen before, beside the face that merged.
const UNSEEN: u32 = 1 << 31;
const HIGHEST_RANK: u32 = 30;
/// A face that has been dealt this many times more than any other is the lowest.
const SURELY_LOWEST: u32 = 5;

#[derive(Clone, Default)]
pub(super) struct Ranks {
    /// What two of a face make.
    merges: BTreeMap<u32, u32>,
    deals: BTreeMap<u32, u32>,
    /// Faces that turned out to be another's look in mid-animation, or in another cell.
    aliases: BTreeMap<u32, u32>,
}

fn named_rank(face: u32) -> Option<u32> {
    (face > 1 && face.is_power_of_two()).then(|| face.ilog2())
}

impl Ranks {
    pub fn slide(&self, board: &Board, direction: Direction) -> Option<Board> {
        let merge = |a: u32, b: u32| (a == b).then(|| self.merges.get(&a).copied().unwrap_or(a | UNSEEN));
        lines::slide(&self.unaliased(board), direction, Reach::ToTheWall, merge).map(|(after, _)| after)
    }

    /// What is known once the move is taken to have led to `seen`. `None` if it cannot have.
    pub fn explain(&self, before: &Board, direction: Direction, seen: &Board) -> Option<(Self, MoveEffect)> {
        let explain = |ranks: &Self| {
            let with_new_looks = || ranks.with_new_looks(before, direction, seen);
            let as_known = ranks.explain_as_known(before, direction, seen);
            as_known.or_else(|| with_new_looks()?.explain_as_known(before, direction, seen))
        };
        explain(self).or_else(|| {
            let boards = [before, seen].map(|board| self.unaliased(board));
            let faces: BTreeSet<u32> =
                boards.iter().flat_map(Board::cells).copied().filter(|&face| face != 0).collect();
            // The newest face is the likeliest to be no tile of its own.
            let mut pairs = faces.iter().rev().flat_map(|&alias| faces.iter().map(move |&face| (alias, face)));
            pairs.find_map(|(alias, face)| explain(&self.with_alias(alias, face)?))
        })
    }

    /// Takes each face that was never seen before, and lies where a known one should, for another look of that one.
    fn with_new_looks(&self, before: &Board, direction: Direction, seen: &Board) -> Option<Self> {
        let is_new = |face: u32| {
            let known = [&self.merges, &self.aliases].into_iter().flatten().flat_map(|(from, to)| [from, to]);
            !known.chain(self.deals.keys()).chain(before.cells()).any(|&other| other == face)
        };
        let mut ranks = self.clone();
        for (&expected, &face) in self.slide(before, direction)?.cells().iter().zip(seen.cells()) {
            if face != 0 && expected != 0 && expected & UNSEEN == 0 && is_new(face) {
                ranks = ranks.with_alias(face, expected)?;
            }
        }
        Some(ranks)
    }

    /// `None` if the merges so far show that the two are not the same.
    fn with_alias(&self, alias: u32, face: u32) -> Option<Self> {
        if alias == face || self.merges.contains_key(&alias) || named_rank(alias).is_some() {
            return None;
        }
        let renamed = |other: u32| if other == alias { face } else { other };
        let mut ranks = Self { merges: BTreeMap::new(), ..self.clone() };
        ranks.aliases.values_mut().for_each(|other| *other = renamed(*other));
        ranks.aliases.insert(alias, face);
        let deals = ranks.deals.remove(&alias).unwrap_or(0);
        *ranks.deals.entry(face).or_default() += deals;
        self.merges.iter().all(|(&low, &high)| ranks.add_merge(low, renamed(high))).then_some(ranks)
    }

    fn unaliased(&self, board: &Board) -> Board {
        Board::from_fn(board.grid(), |cell| *self.aliases.get(&board.cells()[cell]).unwrap_or(&board.cells()[cell]))
    }

    fn explain_as_known(&self, before: &Board, direction: Direction, seen: &Board) -> Option<(Self, MoveEffect)> {
        let seen = &self.unaliased(seen);
        let mut learned = self.clone();
        for (&expected, &face) in self.slide(before, direction)?.cells().iter().zip(seen.cells()) {
            if expected & UNSEEN != 0 && !learned.add_merge(expected & !UNSEEN, face) {
                return None;
            }
        }
        let dealt = lines::dealt(&learned.slide(before, direction)?, seen)?;
        for &face in &dealt {
            *learned.deals.entry(face).or_default() += 1;
        }
        let (_, points) =
            lines::slide(&learned.values(before), direction, Reach::ToTheWall, |a, b| (a == b).then_some(2 * a))?;
        Some((learned, MoveEffect { points, new_tiles: dealt.len(), largest_new_tile: 0 }))
    }

    /// Returns false if that contradicts what is known: the faces form one ladder, with no fork and no loop.
    fn add_merge(&mut self, face: u32, result: u32) -> bool {
        if let Some(&known) = self.merges.get(&face) {
            return known == result;
        }
        let is_possible = result != 0
            && !self.merges.values().any(|&other| other == result)
            && !self.ladder(result).any(|higher| higher == face);
        self.merges.insert(face, result);
        is_possible
    }

    fn ladder(&self, from: u32) -> impl Iterator<Item = u32> {
        std::iter::successors(Some(from), |face| self.merges.get(face).copied())
    }

    /// The board in 2048's numbers. A face that no merge has placed yet gets the lowest rank that is free.
    pub fn values(&self, board: &Board) -> Board {
        let board = &self.unaliased(board);
        let ranks = self.ranks(board);
        Board::from_fn(board.grid(), |cell| ranks.get(&board.cells()[cell]).map_or(0, |(rank, _)| 1 << rank))
    }

    /// Each face whose rank is certain, with its number.
    pub fn certain(&self, board: &Board) -> Vec<(u32, u32)> {
        let ranks = self.ranks(&self.unaliased(board));
        let named = |(look, face): (u32, u32)| {
            ranks.get(&face).filter(|(_, is_certain)| *is_certain).map(|(rank, _)| (look, 1 << rank))
        };
        ranks.keys().map(|&face| (face, face)).chain(self.aliases.clone()).filter_map(named).collect()
    }

    /// Each face's rank, and whether it is certain.
    fn ranks(&self, board: &Board) -> BTreeMap<u32, (u32, bool)> {
        let faces: BTreeSet<u32> =
            board.cells().iter().chain(self.merges.keys()).copied().filter(|&face| face != 0).collect();
        let feet = faces.iter().filter(|face| !self.merges.values().any(|result| result == *face));
        let mut ladders: Vec<Vec<u32>> = feet.map(|&foot| self.ladder(foot).collect()).collect();
        let deals = |face: &u32| self.deals.get(face).copied().unwrap_or(0);
        let copies = |face: &u32| board.cells().iter().filter(|&other| other == face).count();
        // Low tiles are the ones that are dealt, and the ones that there are many of.
        ladders.sort_by_key(|ladder| {
            std::cmp::Reverse((foot_rank(ladder).is_some(), deals(&ladder[0]), copies(&ladder[0])))
        });
        let mut ranks: BTreeMap<u32, (u32, bool)> = BTreeMap::new();
        for ladder in ladders {
            let is_free =
                |foot: &u32| !ranks.values().any(|(rank, _)| (*foot..foot + ladder.len() as u32).contains(rank));
            let lead = deals(&ladder[0]).saturating_sub(
                self.deals.iter().filter(|(face, _)| **face != ladder[0]).map(|(_, &count)| count).max().unwrap_or(0),
            );
            let (foot, is_certain) = match foot_rank(&ladder).filter(is_free) {
                Some(rank) => (rank, true),
                None => ((1..).find(is_free).unwrap_or(1), lead >= SURELY_LOWEST && ranks.is_empty()),
            };
            ranks.extend(
                ladder.into_iter().zip(foot..).map(|(face, rank)| (face, (rank.min(HIGHEST_RANK), is_certain))),
            );
        }
        ranks
    }
}

/// The rank of a ladder's lowest face, if one of its faces has a known rank.
fn foot_rank(ladder: &[u32]) -> Option<u32> {
    ladder.iter().zip(0..).find_map(|(&face, height)| named_rank(face)?.checked_sub(height).filter(|&rank| rank > 0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::twenty48::{Position, Strategy};
    use crate::games::{FIRST_UNNAMED, seeded_rng};

    #[test]
    fn ranks_are_learned_from_the_middle_of_a_game() {
        // The order of these numbers says nothing of the ranks.
        let disguised = |position: Position| {
            Board::from_fn(position.grid(), |cell| {
                position.tile(cell).checked_ilog2().map_or(0, |rank| FIRST_UNNAMED + 2 * (rank * 7 % 19))
            })
        };
        let mut position = Position::new(&"16 8 4 0/2 4 0 0/0 0 2 0/0 0 0 0".parse().unwrap()).unwrap();
        let (mut ranks, mut rng) = (Ranks::default(), seeded_rng(1));
        let mut player = Strategy::Monotonic.player(std::time::Duration::ZERO, 0);
        for _ in 0..50 {
            let before = disguised(position);
            let direction = player.choose(&Position::new(&ranks.values(&before)).unwrap()).unwrap();
            position = position.slide(direction).unwrap().0.with_random_tile(&mut rng);
            ranks = ranks.explain(&before, direction, &disguised(position)).unwrap().0;
        }
        assert_eq!(ranks.values(&disguised(position)), position.board());
        assert!(ranks.certain(&disguised(position)).len() >= 5);
    }

    #[test]
    fn a_look_in_mid_animation_turns_out_to_be_a_known_face() {
        let board = |text: &str| text.parse().unwrap();
        let (ranks, _) =
            Ranks::default().explain(&board("0 3 3/0 0 0"), Direction::Left, &board("5 0 0/0 0 3")).unwrap();
        let (ranks, _) = ranks.explain(&board("5 0 0/0 0 3"), Direction::Down, &board("3 0 0/7 0 3")).unwrap();
        assert_eq!(ranks.values(&board("3 5 7/0 0 0")), board("2 4 4/0 0 0"));
    }

    #[test]
    fn several_faces_may_get_a_new_look_in_one_move() {
        let board = |text: &str| text.parse().unwrap();
        let (ranks, _) =
            Ranks::default().explain(&board("0 3 5/0 0 7"), Direction::Left, &board("9 11 0/13 0 3")).unwrap();
        assert_eq!(ranks.values(&board("9 11 13/0 0 0")), ranks.values(&board("3 5 7/0 0 0")));
    }

    #[test]
    fn a_face_cannot_merge_into_itself_or_into_nothing() {
        for seen in ["3 0 0/0 0 3", "0 0 0/0 0 5"] {
            assert!(
                Ranks::default()
                    .explain(&"0 3 3/0 0 0".parse().unwrap(), Direction::Left, &seen.parse().unwrap())
                    .is_none()
            );
        }
    }
}
