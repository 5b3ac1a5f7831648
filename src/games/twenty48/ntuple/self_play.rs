//! The games that the network learns from, which dwell on late play because that is where games are lost.

use super::training::Learner;
use crate::games::twenty48::bitboard::Bitboard;

/// Moves are learned from in batches this long, while their weights are still in the processor's cache.
const BATCH: usize = 48;
/// A lost game is taken up again from half-way, to practise late play, until it ends within this many moves.
const SHORTEST_RETRY: usize = 60;

/// The games that were played from a new board to their first loss.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    pub games: u64,
    pub total_score: f64,
    pub reached_2048: u64,
    pub reached_16384: u64,
}

impl std::ops::Add for Progress {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            total_score: self.total_score + other.total_score,
            reached_2048: self.reached_2048 + other.reached_2048,
            reached_16384: self.reached_16384 + other.reached_16384,
        }
    }
}

pub(super) struct Game {
    dice: fastrand::Rng,
    board: Bitboard,
    /// The board after each slide since the game was last taken up, with the slide's points.
    history: Vec<(Bitboard, f32)>,
    reviewed: usize,
    is_first_try: bool,
}

impl Game {
    pub fn new(mut dice: fastrand::Rng) -> Self {
        let board = Bitboard::default().with_random_tile(&mut dice).with_random_tile(&mut dice);
        Self { dice, board, history: Vec::new(), reviewed: 0, is_first_try: true }
    }

    pub fn play(&mut self, learner: &Learner<'_>, moves: u64) -> Progress {
        let mut progress = Progress::default();
        for _ in 0..moves {
            let Some((after, score, value)) = learner.best_move(self.board) else {
                learner.review(&self.history[self.reviewed..], 0.0);
                self.start_again(&mut progress);
                continue;
            };
            if self.history.len() - self.reviewed == BATCH {
                learner.review(&self.history[self.reviewed..], value);
                self.reviewed = self.history.len();
            }
            self.history.push((after, score));
            self.board = after.with_random_tile(&mut self.dice);
        }
        progress
    }

    fn start_again(&mut self, progress: &mut Progress) {
        if self.is_first_try {
            let scores = || self.history.iter().map(|&(_, score)| score);
            let best_tile = scores().fold(0.0, f32::max) as u32;
            progress.games += 1;
            progress.total_score += scores().map(f64::from).sum::<f64>();
            progress.reached_2048 += u64::from(best_tile >= 2048);
            progress.reached_16384 += u64::from(best_tile >= 16384);
        }
        if self.history.len() < SHORTEST_RETRY {
            *self = Self::new(self.dice.fork());
        } else {
            self.board = self.history[self.history.len() / 2].0.with_random_tile(&mut self.dice);
            self.history.clear();
            (self.reviewed, self.is_first_try) = (0, false);
        }
    }
}
