//! What a person sees of a game: a board that redraws in place on a terminal, and plain lines anywhere else.

use std::io::{IsTerminal, Write};
use std::time::{Duration, Instant};

use anstyle::{Ansi256Color, Style};

use super::output::{self, note};
use crate::agent::event::{Event, Spent};
use crate::grid::{Board, Direction, GameKind};
use crate::language::tr;

const REDRAW_INTERVAL: Duration = Duration::from_millis(40);
/// Backgrounds from the 256-colour palette, all light enough for black digits.
const PALETTE: [u8; 12] = [255, 230, 223, 216, 209, 203, 228, 220, 150, 116, 111, 177];

/// The board's rows, in columns. Styles are stripped on the way out wherever colour is not wanted.
pub(super) fn board_lines(board: &Board, game: GameKind) -> Vec<String> {
    let digits = board.highest().to_string().len();
    let cell = |&value: &u32| {
        let turn = match (value.checked_sub(1), game) {
            (None, _) => return format!(" {:>digits$} ", "."),
            (Some(_), GameKind::Twenty48) => value.ilog2().saturating_sub(1) as usize,
            // Tiles that belong in one row share a colour.
            (Some(place), _) => 2 + 3 * (place as usize / board.grid().cols()) % 10,
        };
        let style = Style::new()
            .fg_color(Some(Ansi256Color(16).into()))
            .bg_color(Some(Ansi256Color(PALETTE[turn % 12]).into()));
        format!("{style} {value:>digits$} {style:#}")
    };
    board.rows().map(|row| row.iter().map(cell).collect()).collect()
}

pub(super) fn board_text(board: &Board, game: GameKind) -> String {
    board_lines(board, game).join("\n")
}

pub(super) fn title(board: &Board, game: GameKind) -> String {
    let grid = board.grid();
    if game == GameKind::Sliding {
        tr!("sliding puzzle, {grid}", "数字华容道，{grid}")
    } else {
        tr!("2048, {grid}", "2048，{grid}")
    }
}

/// Lines at the foot of a terminal that can be drawn again.
#[derive(Default)]
pub(super) struct Panel {
    height: usize,
}

impl Panel {
    pub fn is_possible() -> bool {
        std::io::stderr().is_terminal()
            && std::env::var_os("TERM").is_none_or(|term| term != "dumb")
            && anstyle_query::windows::enable_ansi_colors() != Some(false)
    }

    pub fn draw(&mut self, lines: &[String]) {
        let size = terminal_size::terminal_size_of(std::io::stderr());
        let rows = size.map_or(24, |(_, terminal_size::Height(rows))| usize::from(rows)).saturating_sub(1).max(1);
        let lines = &lines[lines.len().saturating_sub(rows)..];
        let mut text = lines.iter().map(|line| format!("{line}\n")).collect::<String>();
        if anstream::AutoStream::choice(&std::io::stderr()) == anstream::ColorChoice::Never {
            text = anstream::adapter::strip_str(&text).to_string();
        }
        let up = if self.height > 0 { format!("\x1b[{}F", self.height) } else { String::new() };
        // Wrapping is off while drawing, so that a narrow window cuts lines short and the count of them holds.
        let _ = std::io::stderr().write_all(format!("{up}\x1b[J\x1b[?7l{text}\x1b[?7h").as_bytes());
        self.height = lines.len();
    }
}

/// Turns events into one line that says how the game stands.
#[derive(Default)]
pub(super) struct Standing {
    pub game: Option<GameKind>,
    pub line: String,
    began: Option<Instant>,
    moves_left: usize,
}

impl Standing {
    pub fn update(&mut self, event: &Event<'_>) {
        match *event {
            Event::Began { game, board } => {
                *self = Self { game: Some(game), line: title(board, game), began: Some(Instant::now()), moves_left: 0 }
            }
            Event::Planned { moves, .. } => self.moves_left = moves.len(),
            Event::Moved { board, moves, total, score, .. } => {
                let made = if moves.is_empty() { "-".to_owned() } else { abridged(moves, 64) };
                let pace = total as f32 / self.began.map_or(1.0, |began| began.elapsed().as_secs_f32().max(1e-3));
                let progress = match score {
                    Some(score) => tr!("score {score}, best {}", "得分 {score}，最大 {}", board.highest()),
                    None => tr!("{} to go", "还剩 {} 步", self.moves_left.saturating_sub(moves.len())),
                };
                self.line = tr!(
                    "move {total}: {made}  {progress}, {pace:.1} moves/s",
                    "第 {total} 步：{made}  {progress}，每秒 {pace:.1} 步"
                );
            }
            Event::Underway { sent, of, .. } => {
                self.line = tr!("gesture {sent} of {of}", "第 {sent} 个手势，共 {of} 个")
            }
            Event::Waiting(reason) => self.line = tr!("waiting: {}", "等待中：{}", output::printable(reason)),
            _ => {}
        }
    }
}

fn abridged(moves: &[Direction], most: usize) -> String {
    Direction::spell(&moves[..moves.len().min(most)]) + if moves.len() > most { "…" } else { "" }
}

fn timings(spent: Spent) -> String {
    let Spent { capture, read, think, touch, wait } = spent;
    tr!(
        "  ms: capture {capture:.0}, read {read:.0}, think {think:.0}, touch {touch:.0}, wait {wait:.0}",
        "  毫秒：截图 {capture:.0}，识别 {read:.0}，思考 {think:.0}，触摸 {touch:.0}，等待 {wait:.0}"
    )
}

pub(super) struct View {
    panel: Option<Panel>,
    drawn_at: Instant,
    is_verbose: bool,
    is_dry_run: bool,
    has_shown_plan: bool,
    standing: Standing,
}

impl View {
    /// Timings scroll, so `is_verbose` gives plain lines on a terminal too.
    pub fn new(is_verbose: bool, is_dry_run: bool) -> Self {
        let panel = (Panel::is_possible() && !is_verbose).then(Panel::default);
        Self {
            panel,
            drawn_at: Instant::now(),
            is_verbose,
            is_dry_run,
            has_shown_plan: false,
            standing: Standing::default(),
        }
    }

    pub fn show(&mut self, event: &Event<'_>) {
        self.standing.update(event);
        let game = self.standing.game.unwrap_or(GameKind::Sliding);
        match *event {
            Event::Began { board, .. } => {
                self.has_shown_plan = false;
                self.say(&format!("{}\n{}", self.standing.line, board_text(board, game)));
            }
            Event::Planned { moves, is_optimal }
                if !self.has_shown_plan && (game == GameKind::Sliding || self.is_dry_run) =>
            {
                self.has_shown_plan = true;
                let proof = if is_optimal { tr!(", the fewest possible", "，已是最少") } else { String::new() };
                let shown = abridged(moves, if self.is_dry_run { usize::MAX } else { 60 });
                self.say(&tr!(
                    "plan: {shown} ({}{proof})",
                    "计划：{shown}（{}{proof}）",
                    count_moves(moves.len() as u64)
                ));
            }
            Event::Moved { board, .. } | Event::Underway { board, .. } if self.panel.is_some() => {
                self.redraw(board, game)
            }
            Event::Moved { spent, .. } if self.is_verbose => note(&format!("{}{}", self.standing.line, timings(spent))),
            Event::Moved { moves, .. } if !moves.is_empty() => note(&self.standing.line),
            Event::Waiting(_) => self.say(&self.standing.line.clone()),
            Event::Ended(_) => self.panel.iter_mut().for_each(|panel| panel.draw(&[])),
            _ => {}
        }
    }

    fn redraw(&mut self, board: &Board, game: GameKind) {
        if let Some(panel) = self.panel.as_mut().filter(|_| self.drawn_at.elapsed() >= REDRAW_INTERVAL) {
            panel.draw(&[vec![String::new()], board_lines(board, game), vec![self.standing.line.clone()]].concat());
            self.drawn_at = Instant::now();
        }
    }

    fn say(&mut self, text: &str) {
        self.panel.iter_mut().for_each(|panel| panel.draw(&[]));
        note(text);
    }
}

pub(super) fn count_moves(count: u64) -> String {
    if count == 1 { tr!("1 move", "1 步") } else { tr!("{count} moves", "{count} 步") }
}
