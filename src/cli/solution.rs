//! A solution as a web page steps through it: in the window, and in the file that `solve --html` writes.

use image::imageops;
use serde::Serialize;

use super::adviser::Advice;
use super::view::steps as terminal_steps;
use crate::games::{GameName, TileStyle};
use crate::grid::{Area, Board, Rect};
use crate::messages::{Text, title};
use crate::vision::Reading;
use crate::{Screenshot, web};

/// The longer side of the picture that the tiles are cut from, in pixels.
const MAX_TILES_SIDE: u32 = 1000;

#[derive(Serialize)]
pub(super) struct Solution {
    title: Text,
    summary: Text,
    cells: Board,
    steps: Vec<Step>,
    /// For a swipe, the board that it leaves.
    after_swipe: Option<Board>,
    rivals: Vec<Rival>,
    tiles: Option<TilesPicture>,
    /// Whether the tiles show the numbers by which the steps name them.
    has_numbers: bool,
}

/// One tap or swipe.
#[derive(Clone, Serialize)]
pub(super) struct Step {
    way: char,
    /// The tiles that slide, the one to tap last. There are none in 2048.
    tiles: Vec<u32>,
    /// The cell that each of them comes from. It goes to the cell of the one before, and the first goes to the blank.
    cells: Vec<usize>,
}

/// Another swipe, and its worth as a share of the best one's.
#[derive(Clone, Serialize)]
pub(super) struct Rival {
    way: char,
    worth: f32,
}

/// The board, cut out of its screenshot.
#[derive(Serialize)]
struct TilesPicture {
    url: String,
    size: (u32, u32),
}

impl Solution {
    pub fn new(board: &Board, game: GameName, advice: &Advice) -> Self {
        let after_swipe = match *advice {
            Advice::Swipe { way, rule, .. } => rule.slide(board, way).map(|(after, _)| after),
            Advice::Solution { .. } => None,
        };
        Self {
            title: Text::of(|language| title(language, game, board.grid())),
            summary: Text::of(|language| match advice {
                Advice::Swipe { chance: Some(chance), .. } => {
                    language.with_chance(language.best_swipe(), chance.tile, 100.0 * chance.value)
                }
                Advice::Swipe { .. } => language.best_swipe(),
                Advice::Solution { moves, .. } if moves.is_empty() => language.already_solved(),
                Advice::Solution { moves, is_optimal, metric } => {
                    let proof = if *is_optimal { language.fewest_possible() } else { String::new() };
                    terminal_steps::count(moves, *metric, language) + &proof
                }
            }),
            cells: board.clone(),
            steps: steps(board, advice).collect(),
            after_swipe,
            rivals: rivals(advice),
            tiles: None,
            has_numbers: true,
        }
    }

    /// Nothing else of the screenshot is kept, so the page can be shared.
    pub fn with_tiles_from(self, screenshot: &Screenshot, reading: &Reading) -> Self {
        let on_screen = Area::from(reading.bounds()).intersection(Area::of_size(screenshot.size())).rounded();
        let Rect { left, top, right, bottom } = on_screen;
        let size = (right.abs_diff(left), bottom.abs_diff(top));
        let board = imageops::crop_imm(&screenshot.0, left as u32, top as u32, size.0, size.1).to_image();
        let tiles = TilesPicture { url: web::jpeg_url(&board, MAX_TILES_SIDE), size };
        Self { tiles: Some(tiles), has_numbers: reading.faces() == TileStyle::Numbers, ..self }
    }
}

pub(super) fn steps<'a>(board: &Board, advice: &'a Advice) -> Box<dyn Iterator<Item = Step> + 'a> {
    match advice {
        Advice::Swipe { way, .. } => {
            Box::new(std::iter::once(Step { way: way.letter(), tiles: Vec::new(), cells: Vec::new() }))
        }
        Advice::Solution { moves, metric, .. } => {
            let slides = terminal_steps::slides(board, moves, *metric);
            Box::new(slides.map(|step| Step { way: step.way.letter(), tiles: step.tiles, cells: step.cells }))
        }
    }
}

pub(super) fn rivals(advice: &Advice) -> Vec<Rival> {
    match advice {
        Advice::Swipe { rivals, .. } => rivals.iter().map(|&(way, worth)| Rival { way: way.letter(), worth }).collect(),
        Advice::Solution { .. } => Vec::new(),
    }
}
