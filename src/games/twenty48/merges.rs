//! The quick measure of a player: boards from shortly before a large merge, and whether it gets through them.
//!
//! Nearly all of a game's moves are safe. Most games are lost when every tile from 256 up is on the board at once.

use std::time::Duration;

use super::bitboard::Bitboard;
use super::block::lacks_block;
use super::player::Player;
use super::position::Position;
use super::strategy::Strategy;
use crate::games::{IllegalBoard, seeded_rng};
use crate::grid::Grid;

/// The merges that are measured.
pub(crate) const LARGE_MERGES: [u32; 3] = [8192, 16384, 32768];
/// A trial starts when the tiles add up to this much less than the merge.
const LEAD: u32 = 256;
/// A trial is passed when the tiles add up to this much more than the merge.
const TAIL: u32 = 128;
/// On the way to a trial's board, a lost game is taken up again from one of its boards this far apart.
const SAVE_EVERY: u32 = 512;

/// Whether the player gets through a merge. The seed fixes the board, for any player, and the tiles dealt.
pub(crate) fn gets_through(player: &mut dyn Player, merge: u32, seed: u64) -> Result<bool, IllegalBoard> {
    let mut rng = seeded_rng(seed);
    let start = board_with_total(merge.saturating_sub(LEAD), &mut rng)?;
    Ok(play_to_total(player, start, merge.saturating_add(TAIL), &mut rng).is_some())
}

/// A board from a game of the embedded network with no search. It has not lost the block, which a search seldom does.
fn board_with_total(total: u32, rng: &mut fastrand::Rng) -> Result<Position, IllegalBoard> {
    let mut player = Strategy::Ntuple.player(Duration::ZERO, 0);
    let first = Position::dealt(Grid::FOUR, rng)?;
    let mut saved = Vec::new();
    loop {
        let last = saved.last().copied().unwrap_or(first);
        if total_of(&last) >= total {
            return Ok(last);
        }
        let next_total = total.min(SAVE_EVERY * (saved.len() as u32 + 1));
        match play_to_total(&mut *player, last, next_total, rng) {
            Some(position) if next_total < total || !Bitboard::capped(&position).is_some_and(lacks_block) => {
                saved.push(position)
            }
            // The saved board itself may have been past help.
            _ => drop(saved.pop()),
        }
    }
}

/// `None` if the game is lost first.
fn play_to_total(player: &mut dyn Player, start: Position, total: u32, rng: &mut fastrand::Rng) -> Option<Position> {
    let mut position = start;
    while total_of(&position) < total {
        let (after, _) = position.slide(player.choose(&position)?)?;
        position = after.with_random_tile(rng);
    }
    Some(position)
}

fn total_of(position: &Position) -> u32 {
    position.tiles().sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_seed_fixes_a_board_from_shortly_before_the_merge() {
        let board = |seed| board_with_total(16384 - LEAD, &mut seeded_rng(seed)).unwrap();
        assert!((16128..16132).contains(&total_of(&board(1))));
        assert_eq!(board(1).board(), board(1).board());
        assert_ne!(board(1).board(), board(2).board());
    }

    #[test]
    fn it_tells_a_strong_player_from_a_weak_one() {
        let passed = |strategy: Strategy| {
            let mut player = strategy.player(Duration::ZERO, 0);
            (0..20).filter(|&seed| gets_through(&mut *player, 8192, seed).unwrap()).count()
        };
        assert!(passed(Strategy::Ntuple) >= 15);
        assert!(passed(Strategy::Weighted) <= 5);
    }
}
