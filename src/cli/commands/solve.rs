//! `tilepilot solve`

use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;
use serde_json::json;

use crate::Screenshot;
use crate::cli::adviser::{Advice, Adviser};
use crate::cli::board_stream::{self, Source};
use crate::cli::options::{self, MindOptions};
use crate::cli::output::{Output, Status, note};
use crate::cli::view::{self, Panel, steps};
use crate::games;
use crate::grid::{Board, GameKind, Grid, NotationError, notation};
use crate::messages::help as words;
use crate::screenshot;
use crate::vision::{Hints, Reader};

pub(crate) const EXAMPLES: [&str; 4] = [
    "solve \"8 6 7/2 5 4/3 0 1\" --show",
    "solve \"2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8\"",
    "solve shot.png",
    "solve boards.txt --json",
];

const SHOW_INTERVAL: Duration = Duration::from_millis(300);
/// A longer solution is shown faster, so that it takes no longer than this many steps.
const UNHURRIED_STEPS: u32 = 100;

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(required = true, help = words::SOLVE_BOARD)]
    board: Vec<String>,
    #[arg(long, value_parser = options::game(), help = words::SOLVE_GAME)]
    game: Option<GameKind>,
    #[arg(long, value_name = "ROWSxCOLS", help = words::SOLVE_GRID)]
    grid: Option<Grid>,
    #[arg(long, conflicts_with = "json", help = words::SOLVE_SHOW)]
    show: bool,
    #[command(flatten)]
    mind: MindOptions,
}

struct Solving<'a> {
    arguments: &'a Arguments,
    adviser: Adviser<'a>,
    output: Output,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let mut solving = Solving { arguments, adviser: Adviser::new(&arguments.mind, output.language)?, output };
    let text = arguments.board.join(" ");
    let typed = notation::board(&text, arguments.grid);
    let path = Path::new(&text);
    let has_ending =
        path.extension().is_some_and(|ending| ending.as_encoded_bytes().iter().any(u8::is_ascii_alphabetic));
    match typed {
        _ if text == "-" => return solving.answer_all(Source::StandardInput),
        Err(_) if screenshot::has_image_ending(path) => solving.answer_screenshot(path)?,
        Err(_) if path.exists() || has_ending => return solving.answer_all(Source::File(path)),
        typed => solving.answer(typed, true)?,
    }
    Ok(Status::Done)
}

impl Solving<'_> {
    fn answer_all(&mut self, source: Source<'_>) -> Result<Status> {
        let mut status = None;
        for board in board_stream::open(source, self.arguments.grid, self.output.language)? {
            let outcome = match self.answer(board?, false) {
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) => self.output.fail(&error, json!({})),
                Ok(()) => Status::Done,
            };
            status = status.max(Some(outcome));
        }
        if status.is_none() && matches!(source, Source::File(_)) {
            bail!(self.output.language.no_board_in_file());
        }
        Ok(status.unwrap_or(Status::Done))
    }

    /// The tiles to tap go to stderr, since scripts expect one line for each board.
    fn answer(&mut self, board: Result<Board, NotationError>, names_tiles: bool) -> Result<()> {
        let (board, language) = (board?, self.output.language);
        let named = self.arguments.game.or(self.arguments.mind.rule.map(|_| GameKind::Twenty48));
        let game = named.unwrap_or_else(|| likely_game(&board));
        let advice = self.adviser.advise(&board, game, None)?;
        self.show(&board, game, &advice)?;
        self.output.result(&advice.fields(), || steps::summary(&advice, language))?;
        if names_tiles && !self.output.json && !advice.moves().is_empty() {
            note(&steps::all_steps(&board, &advice, language));
        }
        Ok(())
    }

    fn answer_screenshot(&mut self, path: &Path) -> Result<()> {
        let (reader, screenshot, language) = (Reader::new()?, Screenshot::open(path)?, self.output.language);
        let hints = Hints { game: self.arguments.game, grid: self.arguments.grid, bounds: None };
        let reading = reader.read(&screenshot, hints).map_err(|refusal| reader.check_for_turn(&screenshot, refusal))?;
        let (board, game) = (reading.board(), reading.game());
        let advice = self.adviser.advise(board, game, reading.blank())?;
        self.show(board, game, &advice)?;
        let mut fields = advice.fields();
        fields["cells"] = json!(board);
        let mut lines = vec![view::board_text(board, game), steps::summary(&advice, language)];
        lines.extend((!advice.moves().is_empty()).then(|| steps::all_steps(board, &advice, language)));
        Ok(self.output.result(&fields, || lines.join("\n"))?)
    }

    /// For `--show`: animates the steps on a terminal, and anywhere else prints the board after each.
    fn show(&self, board: &Board, game: GameKind, advice: &Advice) -> io::Result<()> {
        if !self.arguments.show {
            return Ok(());
        }
        let mut panel = (Panel::is_possible() && io::stdout().is_terminal()).then(Panel::default);
        let steps = steps::steps(board, advice);
        let count = steps.len();
        let caption =
            |number, step: &steps::Step| format!("{number}/{count} {}: {}", step.way, step.words(self.output.language));
        let later = steps.iter().zip(1..).map(|(step, number): (_, usize)| (caption(number, step), &step.after));
        for (caption, board) in [(format!("0/{count}"), board)].into_iter().chain(later) {
            let lines = [vec![caption], view::board_lines(board, game)].concat();
            match &mut panel {
                Some(panel) => {
                    panel.draw(&lines);
                    std::thread::sleep(SHOW_INTERVAL.min(UNHURRIED_STEPS * SHOW_INTERVAL / (count as u32 + 1)));
                }
                None => self.output.result(&json!({}), || lines.join("\n") + "\n")?,
            }
        }
        Ok(())
    }
}

fn likely_game(board: &Board) -> GameKind {
    let games = games::built_in(games::Options::default());
    games::likeliest(&games, board).map_or(GameKind::Other, |game| GameKind::of(game.name()))
}
