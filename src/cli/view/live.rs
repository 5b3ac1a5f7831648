//! Shows one device's game as it goes.

use std::sync::LazyLock;
use std::time::{Duration, Instant};

use super::board::{board_lines, board_text};
use super::panel::Panel;
use super::progress::{GameProgress, abridged};
use super::tally::Tally;
use crate::agent::Event;
use crate::cli::output::note;
use crate::games::{GameName, Move, Plan};
use crate::grid::Board;
use crate::messages::Language;

/// The board is drawn no more often than this.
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
    can_pause: bool,
    has_planned: bool,
    /// Where the time of this game has gone.
    spent: [f32; 5],
    game: GameName,
    progress: GameProgress,
}

impl View {
    /// Timings scroll, so `is_verbose` gives plain lines on a terminal too.
    pub fn new(language: Language, is_verbose: bool, is_dry_run: bool, can_pause: bool) -> Self {
        if is_verbose {
            note(&language.start_up(STARTED_AT.elapsed().as_millis()));
        }
        Self {
            language,
            panel: (Panel::is_possible() && !is_verbose).then(Panel::default),
            drawn_at: Instant::now(),
            is_verbose,
            is_dry_run,
            can_pause,
            has_planned: false,
            spent: [0.0; 5],
            game: "",
            progress: GameProgress::new(language),
        }
    }

    pub fn show(&mut self, event: &Event, tally: &Tally) {
        let line_before = self.progress.line.clone();
        self.progress.update(event);
        match event {
            Event::Began { game, board } => {
                self.game = game;
                self.has_planned = false;
                self.say(&format!("{}\n{}", self.progress.line, board_text(board, self.game)));
            }
            Event::Planned { plan, .. } if !self.has_planned => self.show_plan(plan),
            Event::Moved { board, .. } | Event::Underway { board, .. } if self.panel.is_some() => {
                self.redraw(board, tally)
            }
            Event::Moved { spent, .. } if self.is_verbose => {
                self.spent.iter_mut().zip(spent.parts()).for_each(|(sum, part)| *sum += part);
                note(&format!("{}{}", self.progress.line, self.timings(spent.parts())));
            }
            Event::Moved { moves, .. } if !moves.is_empty() => note(&self.progress.line),
            Event::Waiting(_) if self.progress.line == line_before => {}
            Event::Waiting(_) | Event::Pressed { .. } | Event::Paused | Event::Resumed => {
                self.say(&self.progress.line.clone())
            }
            Event::Ended(_) if self.is_verbose => {
                let spent = std::mem::take(&mut self.spent);
                note(&self.language.in_all(self.timings(spent)));
            }
            Event::Ended(_) => self.clear(),
            _ => {}
        }
    }

    /// A game that is played a move at a time has no plan worth showing.
    fn show_plan(&mut self, plan: &Plan) {
        self.has_planned = true;
        let moves = plan.moves();
        if moves.len() > 1 || plan.is_optimal || self.is_dry_run {
            let proof = if plan.is_optimal { self.language.fewest_possible() } else { String::new() };
            let shown = if self.is_dry_run { Move::spell(moves) } else { abridged(moves) };
            let count = self.language.count_moves(moves.len() as u64);
            self.say(&self.language.plan(shown, count, proof));
        }
    }

    fn timings(&self, [capture, read, think, touch, wait]: [f32; 5]) -> String {
        self.language.timings(capture, read, think, touch, wait)
    }

    fn redraw(&mut self, board: &Board, tally: &Tally) {
        if self.drawn_at.elapsed() < REDRAW_INTERVAL {
            return;
        }
        let mut lines = vec![String::new()];
        lines.extend(board_lines(board, self.game));
        lines.push(self.progress.line.clone());
        lines.push(self.run_line(tally));
        if let Some(panel) = &mut self.panel {
            panel.draw(&lines);
        }
        self.drawn_at = Instant::now();
    }

    fn run_line(&self, tally: &Tally) -> String {
        let mut parts = tally.progress(self.language);
        if let Some(tile) = tally.until()
            && let Some(left) = self.progress.time_to_reach(tile)
        {
            parts.push(self.language.time_to_tile(self.language.rough_duration(left), tile));
        }
        if self.can_pause {
            parts.push(self.language.space_pauses());
        }
        parts.join(" | ")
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
