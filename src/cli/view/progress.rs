//! Turns events into one line that says how the game stands.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::agent::{Event, Problem};
use crate::cli::output::printable;
use crate::games::Move;
use crate::grid::Board;
use crate::messages::{Language, Words, finding, title};

/// A longer run of moves is cut short, so that it fits a line.
const MAX_MOVES_SHOWN: usize = 60;
/// The pace is measured over this many of the latest boards, so that a wait is soon forgotten.
const MAX_SAMPLES: usize = 100;
/// With fewer boards than this, the pace is too rough for an estimate.
const MIN_SAMPLES: usize = 10;
/// When a tile is made, the rest of the board usually adds up to about this much.
const USUAL_LEFTOVER: u64 = 32;

pub(crate) struct GameProgress {
    pub line: String,
    language: Language,
    samples: VecDeque<Sample>,
    moves_left: usize,
    has_begun: bool,
}

#[derive(Clone, Copy)]
struct Sample {
    at: Instant,
    moves: u64,
    tile_sum: u64,
}

impl GameProgress {
    pub fn new(language: Language) -> Self {
        Self { line: String::new(), language, samples: VecDeque::new(), moves_left: 0, has_begun: false }
    }

    pub fn update(&mut self, event: &Event) {
        let language = self.language;
        match event {
            Event::Began { game, board, .. } => {
                *self = Self { line: title(language, game, board.grid()), has_begun: true, ..Self::new(language) };
                self.add_sample(Instant::now(), 0, board);
            }
            Event::Planned { plan, .. } => self.moves_left = plan.moves().len(),
            Event::Moved { board, moves, total, score, .. } => {
                self.add_sample(Instant::now(), *total, board);
                self.moves_left = self.moves_left.saturating_sub(moves.len());
                let made = if moves.is_empty() { "-".to_owned() } else { abridged(moves) };
                let progress = match score {
                    Some(score) => language.score_so_far(score, board.highest()),
                    None => language.moves_to_go(self.moves_left),
                };
                self.line = language.move_made(total, made, progress, self.per_second(|sample| sample.moves));
            }
            Event::Underway { sent, of, .. } => self.line = language.gestures_sent(sent, of),
            Event::Pressed { label: Some(label), .. } => self.line = language.pressed(printable(label)),
            Event::Pressed { place: Some(place), .. } => self.line = language.pressed_at(place),
            Event::Pressed { .. } => self.line = language.pressed_page_button(),
            // It may only be an advert. If no game follows, the result says what to do.
            Event::Waiting(Problem::NoNewGame) => self.line = language.waiting_for_next_game(),
            // The board has been read before, so advice on finding it would only alarm.
            Event::Waiting(Problem::NoBoard(refusal)) if self.has_begun => {
                self.line = language.waiting_for_board(finding(refusal, language));
            }
            Event::Waiting(problem) => self.line = language.waiting(printable(&problem.words(language))),
            Event::Paused => self.line = language.paused(),
            Event::Resumed => {
                self.samples.clear();
                self.line = language.resumed();
            }
            _ => {}
        }
    }

    /// About how long until this tile is made. Merges keep the sum of the tiles, so that grows at a steady pace.
    pub fn time_to_reach(&self, tile: u32) -> Option<Duration> {
        if self.samples.len() < MIN_SAMPLES {
            return None;
        }
        let missing = (u64::from(tile) + USUAL_LEFTOVER).checked_sub(self.samples.back()?.tile_sum)?;
        Duration::try_from_secs_f64(missing as f64 / self.per_second(|sample| sample.tile_sum)).ok()
    }

    fn add_sample(&mut self, at: Instant, moves: u64, board: &Board) {
        if self.samples.len() == MAX_SAMPLES {
            self.samples.pop_front();
        }
        let tile_sum = board.cells().iter().copied().map(u64::from).sum();
        self.samples.push_back(Sample { at, moves, tile_sum });
    }

    fn per_second(&self, count: fn(&Sample) -> u64) -> f64 {
        let (Some(first), Some(last)) = (self.samples.front(), self.samples.back()) else { return 0.0 };
        count(last).saturating_sub(count(first)) as f64 / (last.at - first.at).as_secs_f64().max(1e-3)
    }
}

pub(super) fn abridged(moves: &[Move]) -> String {
    match moves.split_at_checked(MAX_MOVES_SHOWN) {
        Some((shown, rest)) if !rest.is_empty() => Move::spell(shown) + "…",
        _ => Move::spell(moves),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn calibrating_is_suggested_only_before_a_board_has_been_read() {
        let mut progress = GameProgress::new(Language::English);
        let hidden = Event::Waiting(Problem::NoBoard(crate::vision::Cause::NoGrid.into()));
        progress.update(&hidden);
        assert!(progress.line.contains("calibrate"), "{}", progress.line);
        progress.update(&Event::Began { game: "2048", board: "0 2/2 0".parse().unwrap() });
        progress.update(&hidden);
        assert_eq!(progress.line, "waiting for the board to show again: nothing looks like a grid of tiles");
    }

    #[test]
    fn the_time_left_follows_from_how_fast_the_tiles_add_up() {
        let mut progress = GameProgress::new(Language::English);
        let began = Instant::now();
        for second in 0..=20 {
            assert_eq!(progress.time_to_reach(512).is_some(), second >= 10);
            let board = format!("0 0/4 {}", 100 + 4 * second).parse().unwrap();
            progress.add_sample(began + Duration::from_secs(second), 2 * second, &board);
        }
        // The sum is 184 and grows by 4 a second, towards 544.
        assert_eq!(progress.time_to_reach(512), Some(Duration::from_secs(90)));
        assert_eq!(progress.time_to_reach(128), None);
    }
}
