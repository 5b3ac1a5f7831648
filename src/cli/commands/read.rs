//! `tilepilot read`

use std::borrow::Cow;
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use image::{ImageFormat, RgbImage};
use serde::Serialize;
use serde_json::{Value, json};

use crate::cli::options::{BoardOptions, Vision};
use crate::cli::output::{Output, Status, printable, rounded};
use crate::cli::view;
use crate::games::twenty48::Rule;
use crate::games::{GameName, TileStyle, twenty48};
use crate::grid::{Board, Rect};
use crate::messages::help as words;
use crate::messages::{Language, Words, title};
use crate::perception::{LabelledButton, Stages};
use crate::screenshot::{self, MAX_FILE_BYTES, Screenshot};
use crate::store::{self, FileError};
use crate::vision::{self, Reading};

pub(crate) const EXAMPLES: [&str; 3] = ["read shot.png", "read shot.png --overlay seen.png", "read a.png b.jpg --json"];

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(required = true, value_name = "IMAGE", help = words::READ_IMAGES)]
    images: Vec<PathBuf>,
    #[arg(long, value_name = "FILE", help = words::READ_OVERLAY)]
    overlay: Option<PathBuf>,
    #[arg(long, value_name = "DIR", help = words::READ_DEBUG)]
    debug: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let (vision, mut status) = (arguments.board.load(output.language)?, Status::Done);
    let numbers = || (1..=arguments.images.len()).map(|number| (arguments.images.len() > 1).then_some(number));
    let overlays = arguments.overlay.iter().flat_map(|overlay| numbers().map(|number| numbered(overlay, number)));
    store::check_outputs(overlays, arguments.images.iter().cloned().chain(arguments.board.files()))?;
    for (path, number) in arguments.images.iter().zip(numbers()) {
        let mut buttons = Vec::new();
        let result = read(arguments, &vision, path, number, &mut buttons);
        let board = result.as_ref().map_or_else(|_| refusal_fields(path), |reading| fields(path, reading));
        let fields = json!(ReadResult::new(board, &buttons));
        match result {
            Ok(reading) => output.result(&fields, || describe(path, &reading, output.language))?,
            Err(error) => status = status.max(output.fail(&error, fields)),
        }
        if output.json {
            continue;
        }
        for button in &buttons {
            let role = button.role.map_or(output.language.never_pressed(), |role| role.words(output.language));
            output.result(&Value::Null, || output.language.button_read(&button.label, button.place(), role))?;
        }
    }
    Ok(status)
}

pub(super) fn open(path: &Path) -> Result<Screenshot, FileError> {
    if path != Path::new("-") {
        return Screenshot::open(path);
    }
    let bytes =
        store::read_limited(std::io::stdin(), MAX_FILE_BYTES).map_err(|error| FileError::reading(path, &error))?;
    Screenshot::decode(bytes).map_err(|error| FileError::new(path, error))
}

fn read(
    arguments: &Arguments,
    vision: &Vision,
    path: &Path,
    number: Option<usize>,
    buttons: &mut Vec<LabelledButton>,
) -> Result<Reading> {
    let screenshot = open(path)?;
    let hints = vision.hints_for(&screenshot)?;
    *buttons = vision.reader.buttons(&screenshot)?;
    buttons.retain(|button| button.is_legible() && !button.is_win_message());
    let (result, mut stages) = match &arguments.debug {
        Some(_) => vision.reader.read_in_stages(&screenshot, hints, vision.tile_hints()),
        None => (vision.read(&screenshot, hints), Stages::default()),
    };
    if let Some(folder) = &arguments.debug {
        stages.0.push(("overlay", vision::overlay(&screenshot, &result, buttons)));
        let folder = number.map_or(folder.clone(), |number| folder.join(number.to_string()));
        for ((name, picture), place) in stages.0.iter().zip(1..) {
            screenshot::save_png(picture, &folder.join(format!("{place:02}-{name}.png")))?;
        }
    }
    if let Some(overlay) = &arguments.overlay {
        let overlay = numbered(overlay, number);
        save_overlay(&vision::overlay(&screenshot, &result, buttons), &overlay)?;
    }
    Ok(result.map_err(|refusal| vision.reader.check_for_turn(&screenshot, refusal))?)
}

fn numbered(overlay: &Path, number: Option<usize>) -> PathBuf {
    let stem = overlay.file_stem().unwrap_or_default().to_string_lossy();
    let ending = overlay.extension().unwrap_or("png".as_ref()).to_string_lossy();
    number.map_or(overlay.to_owned(), |number| overlay.with_file_name(format!("{stem}-{number}.{ending}")))
}

pub(super) fn save_overlay(picture: &RgbImage, path: &Path) -> Result<()> {
    let mut bytes = std::io::Cursor::new(Vec::new());
    picture.write_to(
        &mut bytes,
        ImageFormat::from_path(path).ok().filter(ImageFormat::writing_enabled).unwrap_or(ImageFormat::Png),
    )?;
    Ok(store::write_atomically(path, |file| file.write_all(bytes.get_ref()))?)
}

/// The JSON of a screenshot whose board was read.
#[derive(Serialize)]
struct BoardResult<'a> {
    file: Cow<'a, str>,
    game: GameName,
    faces: TileStyle,
    rows: usize,
    cols: usize,
    bounds: Rect,
    cells: &'a Board,
    confidence: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    rule: Option<Rule>,
}

/// The JSON of a screenshot with no board. `game` is always null.
#[derive(Serialize)]
struct RefusalResult<'a> {
    file: Cow<'a, str>,
    game: Option<GameName>,
}

/// What `read` gives for each screenshot, whether or not it has a board.
#[derive(Serialize)]
struct ReadResult<'a> {
    #[serde(flatten)]
    board: Value,
    buttons: Vec<&'a LabelledButton>,
    other_buttons: Vec<OtherButton<'a>>,
}

/// A button that has no role, and so is never pressed.
#[derive(Serialize)]
struct OtherButton<'a> {
    label: &'a str,
    bounds: Rect,
}

impl<'a> ReadResult<'a> {
    fn new(board: Value, buttons: &'a [LabelledButton]) -> Self {
        let (buttons, others): (Vec<_>, Vec<_>) = buttons.iter().partition(|button| button.role.is_some());
        let other_buttons = others.iter().map(|button| OtherButton { label: &button.label, bounds: button.bounds });
        Self { board, buttons, other_buttons: other_buttons.collect() }
    }
}

pub(super) fn fields(path: &Path, reading: &Reading) -> Value {
    let board = reading.board();
    json!(BoardResult {
        file: path.to_string_lossy(),
        game: reading.game(),
        faces: reading.faces(),
        rows: board.grid().rows(),
        cols: board.grid().cols(),
        bounds: reading.bounds(),
        cells: board,
        confidence: rounded(reading.confidence(), 3),
        rule: if reading.game() == twenty48::NAME { Rule::fitting(board).next() } else { None },
    })
}

pub(super) fn refusal_fields(path: &Path) -> Value {
    json!(RefusalResult { file: path.to_string_lossy(), game: None })
}

pub(super) fn describe(path: &Path, reading: &Reading, language: Language) -> String {
    let (file, bounds, confidence) = (printable(&path.to_string_lossy()), reading.bounds(), reading.confidence());
    let title = title(language, reading.game(), reading.board().grid());
    let board = view::board_text(reading.board(), reading.game());
    language.reading(file, title, bounds, confidence, board)
}
