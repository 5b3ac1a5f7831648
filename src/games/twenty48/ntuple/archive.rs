//! Boards from every stage of the game, for training to start from.
//!
//! Games are lost on the few boards that are crowded with large tiles, so those stages are drawn most.

use crate::games::twenty48::bitboard::Bitboard;
use crate::games::twenty48::block::lacks_block;

/// A stage is the boards whose tiles add up to the same multiple of this.
const STAGE_LENGTH: u32 = 256;
/// The stages up to the merge into 32768. After it the tiles are halved, and earlier stages come again.
const STAGES: usize = 128;
const BOARDS_PER_STAGE: usize = 128;
/// How often a stage is drawn, by how many large tiles it has. With six or more, the endgame tables do most of the play.
const ODDS: [u32; 8] = [1, 1, 1, 2, 3, 5, 5, 5];
/// Play with no search loses the block far more often than real play does, so few such boards are kept.
const CHANCE_TO_KEEP_UNTIDY: f32 = 0.1;

pub(super) struct Archive([Vec<Bitboard>; STAGES]);

impl Archive {
    pub fn new() -> Self {
        Self(std::array::from_fn(|_| Vec::new()))
    }

    /// Its binary digits are the large tiles that a tidy board has.
    pub fn stage(board: Bitboard) -> usize {
        (board.total() / STAGE_LENGTH) as usize
    }

    /// A stage that is full gives up one of its boards, so that they keep up with how the network plays.
    pub fn add(&mut self, board: Bitboard, rng: &mut fastrand::Rng) {
        let Some(boards) = self.0.get_mut(Self::stage(board)) else { return };
        if lacks_block(board) && rng.f32() > CHANCE_TO_KEEP_UNTIDY {
            return;
        }
        if boards.len() == BOARDS_PER_STAGE {
            boards.swap_remove(rng.usize(..BOARDS_PER_STAGE));
        }
        boards.push(board);
    }

    pub fn draw(&self, rng: &mut fastrand::Rng) -> Option<Bitboard> {
        let stages = self.0.iter().enumerate().filter(|(_, boards)| !boards.is_empty());
        let with_odds = stages.map(|(stage, boards)| (ODDS[stage.count_ones() as usize], boards));
        let mut ticket = rng.choice(0..with_odds.clone().map(|(odds, _)| odds).sum())?;
        for (odds, boards) in with_odds {
            if ticket < odds {
                return rng.choice(boards).copied();
            }
            ticket -= odds;
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crowded_stage_is_drawn_more_often() {
        let (mut archive, mut rng) = (Archive::new(), fastrand::Rng::with_seed(1));
        assert_eq!(archive.draw(&mut rng), None);
        let (roomy, crowded) = (Bitboard(0xd), Bitboard(0x8a_09bc));
        [roomy, crowded].into_iter().for_each(|board| archive.add(board, &mut rng));
        let drawn = (0..10_000).filter(|_| archive.draw(&mut rng) == Some(roomy)).count();
        assert!((1550..1800).contains(&drawn), "{drawn}");
    }
}
