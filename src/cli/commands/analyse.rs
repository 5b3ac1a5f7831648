//! `tilepilot analyse`: each move of a game of 2048 beside the best one.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde::Serialize;

use super::{read, replay};
use crate::cli::cause::{Cause, NegativeResult};
use crate::cli::options::{self, BoardOptions, Vision};
use crate::cli::output::{Output, Status, note, printable, progress_bar};
use crate::cli::view;
use crate::games::twenty48::analysis::{GameAnalysis, MoveAnalysis};
use crate::games::twenty48::endgame::Chance;
use crate::games::twenty48::record::{self, GameRecord, SeenBoard, Source};
use crate::games::twenty48::{self, Rule, Strategy};
use crate::journal::{self, Log};
use crate::messages::Language;
use crate::messages::help as words;
use crate::store::FileError;

pub(crate) const EXAMPLES: [&str; 2] = ["analyse last", "analyse screenshots/ --json"];

/// The thought for each move. More brings the player no measured gain.
const THINK: Duration = Duration::from_millis(1);

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(value_name = "RUN|FOLDER", help = words::ANALYSE_PATH)]
    path: PathBuf,
    #[arg(long, help = words::RULE)]
    rule: Option<Rule>,
    #[arg(long, value_name = "MS", value_parser = options::milliseconds, help = words::ANALYSE_THINK)]
    think: Option<Duration>,
    #[command(flatten)]
    board: BoardOptions,
}

/// One game's line of JSON.
#[derive(Serialize)]
struct GameResult<'a> {
    /// The run, or the folder of screenshots.
    path: &'a str,
    #[serde(flatten)]
    game: &'a GameAnalysis,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    crate::cli::interrupt::exit_on_ctrl_c();
    let language = output.language;
    let paths = replay::expand(&arguments.path, language)?;
    let (runs, screenshots): (Vec<_>, Vec<_>) = paths.into_iter().partition(|path| journal::is_run(path));
    let mut games = 0;
    let mut print = |path: &Path, boards: Vec<SeenBoard>| -> io::Result<()> {
        let path = path.to_string_lossy();
        for record in record::games(boards, arguments.rule) {
            games += 1;
            let game = analyse(record, arguments.think.unwrap_or(THINK));
            let text = || format!("{}\n{}\n", printable(&path), describe(&game, language));
            output.result(&GameResult { path: &path, game: &game }, text)?;
        }
        Ok(())
    };
    for run in &runs {
        print(run, journal::twenty48_boards(&Log::open(run)?))?;
    }
    if !screenshots.is_empty() {
        print(&arguments.path, read_boards(&screenshots, &arguments.board.load(language)?, output)?)?;
    }
    if games == 0 {
        return Err(NegativeResult(Cause::NoMoves, language.no_move_to_analyse()).into());
    }
    Ok(Status::Done)
}

/// The games of 2048 in a logged run. There are none if no move of that game was seen.
pub(crate) fn analyse_run(run: &Path) -> Result<Vec<GameAnalysis>, FileError> {
    let records = record::games(journal::twenty48_boards(&Log::open(run)?), None);
    Ok(records.into_iter().map(|record| analyse(record, THINK)).collect())
}

fn analyse(record: GameRecord, think: Duration) -> GameAnalysis {
    GameAnalysis::of(record, &mut *Strategy::Ntuple.player(think, 0))
}

/// A screenshot with no board of 2048 is named and left out. It is an error only if it is the one that was asked for.
fn read_boards(screenshots: &[PathBuf], vision: &Vision, output: Output) -> Result<Vec<SeenBoard>> {
    let bar = progress_bar(screenshots.len() as u64, output.language.reading_screenshots());
    let mut boards = Vec::new();
    for path in screenshots {
        match read_board(path, vision, output.language) {
            Ok(board) => boards.push(board),
            Err(error) if screenshots.len() == 1 => return Err(error),
            Err(error) => {
                let left_out = output.language.screenshot_left_out(path.display(), output.explain(&error));
                bar.suspend(|| note(&printable(&left_out)));
            }
        }
        bar.inc(1);
    }
    bar.finish_and_clear();
    Ok(boards)
}

fn read_board(path: &Path, vision: &Vision, language: Language) -> Result<SeenBoard> {
    let screenshot = read::open(path)?;
    let reading = vision.read(&screenshot, vision.hints_for(&screenshot)?)?;
    if reading.game() != twenty48::NAME {
        return Err(NegativeResult(Cause::NoMoves, language.not_2048()).into());
    }
    let source = Source::File(path.to_string_lossy().into_owned());
    Ok(SeenBoard { board: reading.board().clone(), faces: reading.faces(), source })
}

/// The worst mistakes come last, where a terminal leaves them on view.
fn describe(game: &GameAnalysis, language: Language) -> String {
    let mut lines = Vec::new();
    for judged in &game.moves {
        if judged.follows_gap {
            lines.push(format!("{:>5}  {}", "…", language.moves_not_seen()));
        }
        lines.push(format!("{:>5}  {}", judged.number, compare(judged, language)));
    }
    lines.push(String::new());
    let moves = language.count_moves(game.moves.len() as u64);
    lines.push(language.analysis_summary(moves, game.best_moves, game.score, game.best_tile));
    if game.gaps > 0 {
        lines.push(language.analysis_gaps(game.gaps));
    }
    lines.push(match game.mistakes {
        _ if game.moves.iter().all(|judged| judged.loss.is_none()) => language.losses_unknown(),
        0 => language.no_mistake(),
        count => language.worst_mistakes(count),
    });
    for judged in game.worst_moves() {
        let place = match &judged.source {
            Source::Step(step) => language.at_look(step),
            Source::File(file) => printable(file),
        };
        lines.push(String::new());
        lines.push(language.mistake_heading(judged.number, place, compare(judged, language)));
        lines.push(view::board_text(&judged.cells, twenty48::NAME));
    }
    lines.join("\n")
}

fn compare(judged: &MoveAnalysis, language: Language) -> String {
    let [played, best] = [judged.played, judged.best].map(|way| language.way(way));
    let verdict = match judged.loss {
        _ if judged.played == judged.best => language.was_best(played),
        Some(loss) if judged.is_mistake => language.was_mistake(played, best, 100.0 * loss),
        Some(_) => language.was_nearly_best(played, best),
        None => language.was_not_best(played, best),
    };
    let Some(Chance { tile, value }) = judged.best_chance else { return verdict };
    match judged.chance {
        Some(left) if judged.played != judged.best => {
            language.with_chance_left(verdict, tile, 100.0 * left.value, 100.0 * value)
        }
        _ => language.with_chance(verdict, tile, 100.0 * value),
    }
}
