//! The games that the network learns from, which dwell on late play because that is where games are lost.

use super::features::Indices;
use super::learner::{GreedyMove, TdLearner};
use crate::games::twenty48::bitboard::Bitboard;

/// Moves are learned from in batches this long, while their weights are still in the processor's cache.
const BATCH: usize = 32;
/// A lost game is taken up again from half-way, unless it ended within this many moves.
const MIN_MOVES_FOR_RETRY: usize = 60;
/// Endless retries would crowd out early play, which the network would then forget.
const CHANCE_TO_GIVE_UP: f32 = 0.15;
const RANK_OF_4096: u8 = 12;
const RANK_OF_16384: u8 = 14;

/// The games that were played from a new board to their first loss.
#[derive(Clone, Copy, Default)]
pub(crate) struct TrainingTally {
    pub games: u64,
    pub total_score: f64,
    pub reached_2048: u64,
    pub reached_16384: u64,
    pub reached_32768: u64,
}

impl std::ops::Add for TrainingTally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            games: self.games + other.games,
            total_score: self.total_score + other.total_score,
            reached_2048: self.reached_2048 + other.reached_2048,
            reached_16384: self.reached_16384 + other.reached_16384,
            reached_32768: self.reached_32768 + other.reached_32768,
        }
    }
}

pub(super) struct TrainingGame {
    rng: fastrand::Rng,
    board: Bitboard,
    /// The board after each slide since the game was last taken up, with the slide's points.
    history: Vec<(Bitboard, f32)>,
    unreviewed: Vec<Indices>,
    /// Where to play on from when the game is given up.
    rehearsal: Option<Bitboard>,
    is_first_try: bool,
}

impl TrainingGame {
    pub fn new(mut rng: fastrand::Rng) -> Self {
        let board = Bitboard::default().with_random_tile(&mut rng).with_random_tile(&mut rng);
        Self { rng, board, history: Vec::new(), unreviewed: Vec::new(), rehearsal: None, is_first_try: true }
    }

    pub fn play(&mut self, learner: &TdLearner<'_>, moves: u64) -> TrainingTally {
        let mut progress = TrainingTally::default();
        for _ in 0..moves {
            let Some(GreedyMove { after, score, value }) = learner.best_move(self.board, &mut self.unreviewed) else {
                learner.review(&self.unreviewed, 0.0);
                self.unreviewed.clear();
                if self.is_first_try {
                    progress = progress + self.outcome();
                    self.rehearsal = self.choose_rehearsal();
                }
                self.start_again();
                continue;
            };
            if self.unreviewed.len() > BATCH {
                learner.review(&self.unreviewed[..BATCH], value);
                self.unreviewed.drain(..BATCH);
            }
            self.history.push((after, score));
            self.board = after.with_random_tile(&mut self.rng);
        }
        progress
    }

    fn outcome(&self) -> TrainingTally {
        let scores = || self.history.iter().map(|&(_, score)| score);
        let reached = |tile: f32| u64::from(scores().any(|score| score >= tile));
        TrainingTally {
            games: 1,
            total_score: scores().map(f64::from).sum(),
            reached_2048: reached(2048.0),
            reached_16384: reached(16384.0),
            reached_32768: reached(32768.0),
        }
    }

    fn start_again(&mut self) {
        let is_retried = self.history.len() >= MIN_MOVES_FOR_RETRY && self.rng.f32() >= CHANCE_TO_GIVE_UP;
        let half_way = is_retried.then(|| self.history[self.history.len() / 2].0);
        let Some(board) = half_way.or_else(|| self.rehearsal.take()) else {
            return *self = Self::new(self.rng.fork());
        };
        self.board = board.with_random_tile(&mut self.rng);
        self.history.clear();
        self.is_first_try = false;
    }

    /// A board from 1 to 2,048 moves before the largest merge, with its larger tiles doubled. A network that has never
    /// made 32768 has no reason to keep 16384 where it can merge; from such boards it finds one.
    fn choose_rehearsal(&mut self) -> Option<Bitboard> {
        let largest_merge = (0..self.history.len()).rev().max_by_key(|&at| self.history[at].1 as u32)?;
        let lead = (self.rng.f32() * 11.0).exp2() as usize;
        let mut ranks = self.history[largest_merge.checked_sub(lead)?].0.ranks();
        let top = ranks.into_iter().max().filter(|top| (RANK_OF_4096..RANK_OF_16384).contains(top))?;
        for _ in top..self.rng.u8(top + 1..=RANK_OF_16384) {
            let least_doubled = self.rng.u8(1..=9);
            ranks = ranks.map(|rank| rank + u8::from(rank >= least_doubled));
        }
        Some(Bitboard::from_ranks(ranks))
    }
}
