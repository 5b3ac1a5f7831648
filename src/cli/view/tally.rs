//! The totals of a whole run, for the live view and the summary.

use std::time::{Duration, Instant};

use crate::agent::{Event, Outcome, Report};
use crate::cli::output::Status;
use crate::messages::Language;

pub(crate) struct Tally {
    /// How many games were asked for. 0 is no limit.
    limit: u32,
    until: Option<u32>,
    began: Instant,
    /// The games that have ended in any way, and the one under way.
    begun: u32,
    finished: u32,
    has_reached: bool,
    moves: u64,
    /// How many of the finished games had a score, and their sum.
    scored: u64,
    score_sum: u64,
    /// Over all games, the one under way too. Games without a score have neither.
    best_score: Option<u64>,
    best_tile: u32,
    worst: Status,
}

impl Tally {
    pub fn new(limit: u32, until: Option<u32>) -> Self {
        Self {
            limit,
            until,
            began: Instant::now(),
            begun: 0,
            finished: 0,
            has_reached: false,
            moves: 0,
            scored: 0,
            score_sum: 0,
            best_score: None,
            best_tile: 0,
            worst: Status::Done,
        }
    }

    pub fn update(&mut self, event: &Event) {
        match event {
            Event::Began { .. } => self.begun += 1,
            Event::Moved { board, score: Some(score), .. } => self.note_score(*score, board.highest()),
            Event::Ended(report) => self.note_end(report),
            _ => {}
        }
    }

    fn note_score(&mut self, score: u64, tile: u32) {
        self.best_score = self.best_score.max(Some(score));
        self.best_tile = self.best_tile.max(tile);
    }

    fn note_end(&mut self, report: &Report) {
        self.moves += report.moves;
        self.has_reached |= report.outcome == Outcome::Reached;
        self.worst = self.worst.max(report.outcome.into());
        if let (Some(score), Some(board)) = (report.score, &report.board) {
            self.note_score(score, board.highest());
        }
        if report.outcome.is_finished() {
            self.finished += 1;
            self.scored += u64::from(report.score.is_some());
            self.score_sum += report.score.unwrap_or(0);
        }
    }

    pub fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub fn until(&self) -> Option<u32> {
        self.until
    }

    /// Whether more than one game was asked for.
    pub fn is_series(&self) -> bool {
        self.limit != 1
    }

    /// Games are only tries at a tile, so one that reaches it makes up for the others.
    pub fn status(&self) -> Status {
        if self.has_reached { Status::Done } else { self.worst }
    }

    /// Which game this is, the best so far, and the time.
    pub fn progress(&self, language: Language) -> Vec<String> {
        let mut parts = Vec::new();
        if self.is_series() {
            let number = self.finished + 1;
            parts.push(if self.limit == 0 {
                language.game_number(number)
            } else {
                language.game_of(number, self.limit)
            });
        }
        if self.finished > 0
            && let Some(score) = self.best_score
        {
            parts.push(language.best_so_far(score, self.best_tile));
        }
        parts.push(language.duration(self.elapsed()));
        parts
    }

    /// A single game's result is its own summary.
    pub fn summary(&self, language: Language) -> Option<String> {
        if !self.is_series() || self.begun == 0 {
            return None;
        }
        let games = match self.until {
            Some(tile) if self.has_reached => language.reached_on_try(tile, self.finished),
            Some(tile) => language.not_reached(tile, language.games_finished(self.finished, self.limit)),
            None => language.games_finished(self.finished, self.limit),
        };
        let mut summary =
            language.run_summary(games, language.count_moves(self.moves), language.duration(self.elapsed()));
        if let Some(score) = self.best_score {
            summary += &language.with_best_score(score, self.best_tile);
        }
        if self.scored > 1 {
            summary += &language.with_mean_score(self.score_sum / self.scored);
        }
        Some(summary)
    }
}
