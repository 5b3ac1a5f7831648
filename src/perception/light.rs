//! Whether something see-through lies over a board.

use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::colour::{self, Colour};
use super::patch::Patch;
use crate::grid::Area;

/// The screen is sampled this many times across, and the board this many times each way.
const SCREEN_SAMPLES: usize = 36;
const BOARD_SAMPLES: usize = 160;
/// A sheet's paper is at least this bright in every channel.
const PAPER: f32 = 225.0;
/// Paper makes a sheet when it fills this share of the screen. Bars and buttons are smaller.
const MIN_SHEET: f32 = 0.07;
/// The scrim behind a sheet takes at least 20% of the light, so nothing under it is brighter than this.
const BRIGHTEST_UNDER_SCRIM: f32 = 210.0;
/// Where this share of the screen around the board is bright, the board is not under a scrim.
const BRIGHT_SURROUNDINGS: f32 = 0.5;
/// The surroundings reach this share of the board's size past it.
const SURROUNDINGS: f32 = 0.15;

/// How well a board that was read can be trusted to take touches.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Condition {
    #[default]
    Clear,
    /// It is dull beside something bright. That may be a sheet over it, or the game's own look.
    #[serde(rename = "dull")]
    MaybeOverlaid,
    /// It has lost contrast since it was last seen.
    Dimmed,
}

/// Whether the board is dull while a large bright panel lies elsewhere, as it is under a permission request.
pub(crate) fn may_be_under_sheet(image: &RgbImage, board: Area) -> bool {
    if !is_dull(image, board) {
        return false;
    }
    let screen = Area::of_size(image.dimensions());
    let around = board.scaled(1.0 + 2.0 * SURROUNDINGS).intersection(screen);
    let nearby = colour::sample(image, around);
    let outside_board = nearby.len() as f32 * (1.0 - around.share_within(board));
    if nearby.iter().filter(|pixel| is_bright(pixel)).count() as f32 > BRIGHT_SURROUNDINGS * outside_board {
        return false;
    }
    let whole = Patch::cut(image, screen, (SCREEN_SAMPLES, 2 * SCREEN_SAMPLES)).pixels;
    let paper = whole.iter().filter(|pixel| pixel.iter().all(|&level| level >= PAPER)).count();
    paper as f32 >= MIN_SHEET * whole.len() as f32
}

/// Whether nothing on the board is brighter than it could be under a scrim.
pub(crate) fn is_dull(image: &RgbImage, board: Area) -> bool {
    !Patch::cut(image, board, (BOARD_SAMPLES, BOARD_SAMPLES)).pixels.iter().any(is_bright)
}

fn is_bright(pixel: &Colour) -> bool {
    colour::distance(*pixel, [0.0; 3]) > BRIGHTEST_UNDER_SCRIM
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dull_board_is_suspect_only_beside_a_bright_sheet() {
        let board = Area::new(10.0, 100.0, 180.0, 180.0);
        for (name, tile, page, sheet, is_suspect) in [
            ("a scrim and its sheet", 150, 140, 255, true),
            ("a dim screen", 150, 140, 140, false),
            ("a bright game over a banner", 250, 40, 255, false),
            ("a dark board on a white page", 90, 255, 255, false),
        ] {
            let level = |x: u32, y: u32| match (x, y) {
                (10..190, 100..280) => tile,
                (_, 340..) => sheet,
                _ => page,
            };
            let image = RgbImage::from_fn(200, 400, |x, y| [level(x, y); 3].into());
            assert_eq!(may_be_under_sheet(&image, board), is_suspect, "{name}");
        }
    }
}
