//! Turns events into one line that says how the game stands.

use std::time::Instant;

use crate::agent::Event;
use crate::cli::output::printable;
use crate::games::Move;
use crate::messages::{Language, Words, title};

/// A longer run of moves is cut short, so that it fits a line.
const MOST_MOVES_SHOWN: usize = 60;

pub(crate) struct Standing {
    pub line: String,
    language: Language,
    began: Instant,
    moves_left: usize,
}

impl Standing {
    pub fn new(language: Language) -> Self {
        Self { line: String::new(), language, began: Instant::now(), moves_left: 0 }
    }

    pub fn update(&mut self, event: &Event) {
        let language = self.language;
        match event {
            Event::Began { game, board } => {
                *self = Self { line: title(language, game, board.grid()), ..Self::new(language) }
            }
            Event::Planned { choice, .. } => self.moves_left = choice.moves().len(),
            Event::Moved { board, moves, total, score, .. } => {
                let made = if moves.is_empty() { "-".to_owned() } else { abridged(moves) };
                let pace = *total as f32 / self.began.elapsed().as_secs_f32().max(1e-3);
                let progress = match score {
                    Some(score) => language.score_so_far(score, board.highest()),
                    None => language.moves_to_go(self.moves_left.saturating_sub(moves.len())),
                };
                self.line = language.move_made(total, made, progress, pace);
            }
            Event::Underway { sent, of, .. } => self.line = language.gestures_sent(sent, of),
            Event::Waiting(problem) => self.line = language.waiting(printable(&problem.words(language))),
            _ => {}
        }
    }
}

pub(super) fn abridged(moves: &[Move]) -> String {
    match moves.split_at_checked(MOST_MOVES_SHOWN) {
        Some((shown, rest)) if !rest.is_empty() => Move::spell(shown) + "…",
        _ => Move::spell(moves),
    }
}
