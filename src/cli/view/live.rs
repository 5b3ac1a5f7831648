//! Shows one device's game as it goes.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::board::{board_lines, board_text};
use super::panel::Panel;
use super::standing::{Standing, abridged};
use crate::agent::Event;
use crate::cli::output::note;
use crate::games::{Choice, Move};
use crate::grid::{Board, GameKind};
use crate::messages::Language;

const REDRAW_INTERVAL: Duration = Duration::from_millis(40);

static STARTED_AT: LazyLock<Instant> = LazyLock::new(Instant::now);

/// Marks the start of the process, for `--verbose`.
pub(crate) fn note_start() {
    LazyLock::force(&STARTED_AT);
}

pub(crate) struct View {
    language: Language,
    panel: Option<Panel>,
    drawn_at: Instant,
    is_verbose: bool,
    is_dry_run: bool,
    has_planned: bool,
    /// Where the time of this game has gone.
    spent: [f32; 5],
    game: GameKind,
    standing: Standing,
}

impl View {
    /// Timings scroll, so `is_verbose` gives plain lines on a terminal too.
    pub fn new(language: Language, is_verbose: bool, is_dry_run: bool) -> Self {
        if is_verbose {
            note(&language.start_up(STARTED_AT.elapsed().as_millis()));
        }
        Self {
            language,
            panel: (Panel::is_possible() && !is_verbose).then(Panel::default),
            drawn_at: Instant::now(),
            is_verbose,
            is_dry_run,
            has_planned: false,
            spent: [0.0; 5],
            game: GameKind::Other,
            standing: Standing::new(language),
        }
    }

    pub fn show(&mut self, event: &Event) {
        self.standing.update(event);
        match event {
            Event::Began { game, board } => {
                self.game = GameKind::of(game);
                self.has_planned = false;
                self.say(&format!("{}\n{}", self.standing.line, board_text(board, self.game)));
            }
            Event::Planned { choice, .. } if !self.has_planned => self.show_plan(choice),
            Event::Moved { board, .. } | Event::Underway { board, .. } if self.panel.is_some() => self.redraw(board),
            Event::Moved { spent, .. } if self.is_verbose => {
                self.spent.iter_mut().zip(spent.parts()).for_each(|(sum, part)| *sum += part);
                note(&format!("{}{}", self.standing.line, self.timings(spent.parts())));
            }
            Event::Moved { moves, .. } if !moves.is_empty() => note(&self.standing.line),
            Event::Waiting(_) => self.say(&self.standing.line.clone()),
            Event::Pressed { label: Some(label), .. } => self.say(&self.language.pressed(label)),
            Event::Ended(_) if self.is_verbose => {
                let spent = std::mem::take(&mut self.spent);
                note(&self.language.in_all(self.timings(spent)));
            }
            Event::Ended(_) => self.clear(),
            _ => {}
        }
    }

    /// A game that is played a move at a time has no plan worth showing.
    fn show_plan(&mut self, choice: &Choice) {
        self.has_planned = true;
        let moves = choice.moves();
        if moves.len() > 1 || choice.is_optimal || self.is_dry_run {
            let proof = if choice.is_optimal { self.language.fewest_possible() } else { String::new() };
            let shown = if self.is_dry_run { Move::spell(moves) } else { abridged(moves) };
            let count = self.language.count_moves(moves.len() as u64);
            self.say(&self.language.plan(shown, count, proof));
        }
    }

    fn timings(&self, [capture, read, think, touch, wait]: [f32; 5]) -> String {
        self.language.timings(capture, read, think, touch, wait)
    }

    fn redraw(&mut self, board: &Board) {
        if let Some(panel) = self.panel.as_mut().filter(|_| self.drawn_at.elapsed() >= REDRAW_INTERVAL) {
            panel
                .draw(&[vec![String::new()], board_lines(board, self.game), vec![self.standing.line.clone()]].concat());
            self.drawn_at = Instant::now();
        }
    }

    fn clear(&mut self) {
        if let Some(panel) = &mut self.panel {
            panel.draw(&[]);
        }
    }

    fn say(&mut self, text: &str) {
        self.clear();
        note(text);
    }
}
