//! `tilepilot solve`

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;
use serde::Serialize;
use serde_json::{Value, json};

use crate::Screenshot;
use crate::cli::adviser::{Advice, Adviser};
use crate::cli::board_stream::{self, BoardSource};
use crate::cli::keyboard::{self, StepKey};
use crate::cli::options::{self, BoardOptions, SolverOptions};
use crate::cli::output::{Output, Status, note, printable};
use crate::cli::solution::Solution;
use crate::cli::view::{self, Panel, steps};
use crate::games;
use crate::games::{GameName, twenty48};
use crate::grid::{Board, Grid, NotationError, notation};
use crate::messages::help as words;
use crate::{screenshot, store, web};

pub(crate) const EXAMPLES: [&str; 4] = [
    "solve \"8 6 7/2 5 4/3 0 1\" --show",
    "solve \"2 2 0 0/0 4 0 0/0 0 0 0/0 0 0 8\"",
    "solve shot.png --html steps.html",
    "solve boards.txt --json",
];

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(required = true, help = words::SOLVE_BOARD)]
    board: Vec<String>,
    #[arg(long, value_parser = options::game(), help = words::SOLVE_GAME)]
    game: Option<GameName>,
    #[arg(long, value_name = "ROWSxCOLS", help = words::SOLVE_GRID)]
    grid: Option<Grid>,
    #[arg(long, conflicts_with = "json", help = words::SOLVE_SHOW)]
    show: bool,
    #[arg(long, value_name = "FILE", help = words::SOLVE_HTML)]
    html: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = words::PICTURE)]
    picture: Option<PathBuf>,
    #[command(flatten)]
    mind: SolverOptions,
}

/// The JSON for a screenshot, which also gives the board that was read.
#[derive(Serialize)]
struct ScreenshotResult<'a> {
    #[serde(flatten)]
    advice: Value,
    cells: &'a Board,
}

struct Solving<'a> {
    arguments: &'a Arguments,
    adviser: Adviser<'a>,
    output: Output,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let mut solving = Solving { arguments, adviser: Adviser::new(&arguments.mind, output.language)?, output };
    store::check_outputs(arguments.html.clone(), arguments.mind.weights.clone())?;
    let text = arguments.board.join(" ");
    let typed = notation::board(&text, arguments.grid);
    let path = Path::new(&text);
    let has_ending =
        path.extension().is_some_and(|ending| ending.as_encoded_bytes().iter().any(u8::is_ascii_alphabetic));
    match typed {
        _ if arguments.picture.is_some() && !screenshot::has_image_ending(path) => {
            bail!(output.language.picture_is_for_screenshot())
        }
        _ if text == "-" => return solving.answer_all(BoardSource::StandardInput),
        Err(_) if screenshot::has_image_ending(path) => solving.answer_screenshot(path)?,
        Err(_) if path.exists() || has_ending => return solving.answer_all(BoardSource::File(path)),
        typed => solving.answer(typed, true)?,
    }
    Ok(Status::Done)
}

impl Solving<'_> {
    fn answer_all(&mut self, source: BoardSource<'_>) -> Result<Status> {
        if self.arguments.html.is_some() {
            bail!(self.output.language.html_is_for_one_board());
        }
        let mut status = None;
        for board in board_stream::open(source, self.arguments.grid)? {
            let outcome = match self.answer(board?, false) {
                Err(error) if error.is::<io::Error>() => return Err(error),
                Err(error) => self.output.fail(&error, json!({})),
                Ok(()) => Status::Done,
            };
            status = status.max(Some(outcome));
        }
        if status.is_none() && matches!(source, BoardSource::File(_)) {
            bail!(self.output.language.no_board_in_file());
        }
        Ok(status.unwrap_or(Status::Done))
    }

    /// The tiles to tap go to stderr, since scripts expect one line for each board.
    fn answer(&mut self, board: Result<Board, NotationError>, names_tiles: bool) -> Result<()> {
        let (board, language) = (board?, self.output.language);
        let named = self.arguments.game.or(self.arguments.mind.rule.map(|_| twenty48::NAME));
        let game = named.unwrap_or_else(|| games::likeliest(&board).name());
        let advice = self.adviser.advise(&board, game, None)?;
        self.write_page(|| Solution::new(&board, game, &advice))?;
        self.show(&board, game, &advice)?;
        self.output.result(&advice.fields(), || steps::summary(&advice, language))?;
        if names_tiles && !self.output.json && !advice.moves().is_empty() {
            note(&steps::all_steps(&board, &advice, language));
        }
        Ok(())
    }

    fn answer_screenshot(&mut self, path: &Path) -> Result<()> {
        let (Arguments { game, grid, html, picture, .. }, language) = (self.arguments, self.output.language);
        store::check_outputs(html.clone(), [path.to_owned()].into_iter().chain(picture.clone()))?;
        let options = BoardOptions { game: *game, grid: *grid, picture: picture.clone(), ..BoardOptions::default() };
        let (vision, screenshot) = (options.load(language)?, Screenshot::open(path)?);
        let reading = vision.read(&screenshot, vision.given);
        let reading = reading.map_err(|refusal| vision.reader.check_for_turn(&screenshot, refusal))?;
        let (board, game) = (reading.board(), reading.game());
        let advice = self.adviser.advise(board, game, reading.blank)?;
        self.write_page(|| Solution::new(board, game, &advice).with_tiles_from(&screenshot, &reading))?;
        self.show(board, game, &advice)?;
        let fields = json!(ScreenshotResult { advice: advice.fields(), cells: board });
        let mut lines = vec![view::board_text(board, game), steps::summary(&advice, language)];
        lines.extend((!advice.moves().is_empty()).then(|| steps::all_steps(board, &advice, language)));
        Ok(self.output.result(&fields, || lines.join("\n"))?)
    }

    /// For `--html`.
    fn write_page(&self, solution: impl FnOnce() -> Solution) -> Result<()> {
        let Some(path) = &self.arguments.html else { return Ok(()) };
        let page = web::solution_page(self.output.language.tag(), &solution());
        store::write_atomically(path, |file| file.write_all(page.as_bytes()))?;
        note(&self.output.language.wrote(printable(&path.to_string_lossy())));
        Ok(())
    }

    /// For `--show`: steps by keys on a terminal, and anywhere else prints the board after each step.
    fn show(&self, board: &Board, game: GameName, advice: &Advice) -> io::Result<()> {
        if !self.arguments.show {
            return Ok(());
        }
        let language = self.output.language;
        let steps = steps::steps(board, advice);
        let count = steps.len();
        let lines_after = |number: usize| {
            let (caption, board) = match number.checked_sub(1).map(|index| &steps[index]) {
                Some(step) => (format!("{number}/{count} {}: {}", step.way, step.words(language)), &step.after),
                None => (format!("0/{count}"), board),
            };
            [vec![caption], view::board_lines(board, game)].concat()
        };
        if !(Panel::is_possible() && io::stdout().is_terminal() && io::stdin().is_terminal()) {
            return (0..=count)
                .try_for_each(|number| self.output.result(&json!({}), || lines_after(number).join("\n") + "\n"));
        }
        let (mut panel, mut number) = (Panel::default(), 0);
        while number < count {
            panel.draw(&[lines_after(number), vec![language.keys_for_steps()]].concat());
            match keyboard::wait_for_step() {
                StepKey::Next => number += 1,
                StepKey::Back => number = number.saturating_sub(1),
                StepKey::Quit => break,
            }
        }
        panel.draw(&lines_after(number));
        Ok(())
    }
}
