//! The games that the network learns from, which dwell on late play because that is where games are lost.

use super::archive::Archive;
use super::learner::{GreedyMove, TdLearner, Visit};
use crate::games::twenty48::bitboard::Bitboard;

/// Moves are learned from in batches this long, while their weights are still in the processor's cache.
const BATCH: usize = 32;
/// The moves of a short episode: enough for two stages of the archive, and the merges that end them.
const SHORT_EPISODE: u64 = 256;
/// Short episodes get this many moves for each move of a whole game. With no whole games, early play is forgotten.
const SHORT_PER_WHOLE: u64 = 3;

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

pub(super) struct SelfPlay {
    rng: fastrand::Rng,
    archive: Archive,
    board: Bitboard,
    unreviewed: Vec<Visit>,
    episode: Episode,
}

enum Episode {
    /// From a new board to the end.
    Whole { moves: u64, score: f64, largest_merge: f32 },
    /// One of a series of short ones, each from a board of the archive.
    Short { moves: u64, left_in_series: u64 },
}

impl Episode {
    const NEW_GAME: Self = Self::Whole { moves: 0, score: 0.0, largest_merge: 0.0 };
}

impl SelfPlay {
    pub fn new(mut rng: fastrand::Rng) -> Self {
        let board = new_board(&mut rng);
        Self { rng, archive: Archive::new(), board, unreviewed: Vec::new(), episode: Episode::NEW_GAME }
    }

    pub fn play(&mut self, learner: &TdLearner<'_>, moves: u64) -> TrainingTally {
        let mut tally = TrainingTally::default();
        for _ in 0..moves {
            let Some(GreedyMove { after, score, value }) = learner.best_move(self.board, &mut self.unreviewed) else {
                learner.review(&self.unreviewed, 0.0);
                tally = tally + self.outcome();
                self.start_next_episode();
                continue;
            };
            let is_cut_off = self.count_move(score);
            if is_cut_off || self.unreviewed.len() > BATCH {
                let earlier = ..self.unreviewed.len() - 1;
                learner.review(&self.unreviewed[earlier], value);
                self.unreviewed.drain(earlier);
            }
            if is_cut_off {
                self.start_next_episode();
            } else {
                self.deal_on(after);
            }
        }
        tally
    }

    /// Returns whether the episode has had all its moves.
    fn count_move(&mut self, points: f32) -> bool {
        match &mut self.episode {
            Episode::Whole { moves, score, largest_merge } => {
                *moves += 1;
                *score += f64::from(points);
                *largest_merge = largest_merge.max(points);
                false
            }
            Episode::Short { moves, .. } => {
                *moves += 1;
                *moves == SHORT_EPISODE
            }
        }
    }

    fn deal_on(&mut self, after: Bitboard) {
        let next = after.with_random_tile(&mut self.rng);
        if Archive::stage(next) != Archive::stage(self.board) {
            self.archive.add(next, &mut self.rng);
        }
        self.board = next;
    }

    fn outcome(&self) -> TrainingTally {
        let Episode::Whole { score, largest_merge, .. } = self.episode else { return TrainingTally::default() };
        let reached = |tile: f32| u64::from(largest_merge >= tile);
        TrainingTally {
            games: 1,
            total_score: score,
            reached_2048: reached(2048.0),
            reached_16384: reached(16384.0),
            reached_32768: reached(32768.0),
        }
    }

    fn start_next_episode(&mut self) {
        self.unreviewed.clear();
        let left = match self.episode {
            Episode::Whole { moves, .. } => SHORT_PER_WHOLE * moves / SHORT_EPISODE,
            Episode::Short { left_in_series, .. } => left_in_series,
        };
        (self.board, self.episode) = match self.archive.draw(&mut self.rng) {
            Some(board) if left > 0 => (board, Episode::Short { moves: 0, left_in_series: left - 1 }),
            _ => (new_board(&mut self.rng), Episode::NEW_GAME),
        };
    }
}

fn new_board(rng: &mut fastrand::Rng) -> Bitboard {
    Bitboard::default().with_random_tile(rng).with_random_tile(rng)
}
