//! How the screen around a board looks. It tells games apart that share one app, as mini programs do.

use std::io::Cursor;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::{ImageError, ImageFormat, ImageReader, Limits, Rgba, RgbaImage, imageops};
use serde::{Deserialize, Serialize};

use crate::Screenshot;
use crate::grid::{Area, Rect};

/// The thumbnail's width, at which text cannot be read.
const WIDTH: u32 = 64;
/// The thumbnail's height.
const HEIGHT: u32 = 128;
/// The rows at the top and at the bottom that the system's bars may take. They look the same in every game.
const SYSTEM_BAR_ROWS: u32 = 5;
/// The board is left out with this many thumbnail pixels around it, where its tiles cast shadows.
const BOARD_MARGIN: f32 = 1.5;
/// Colours that differ by more than this in any channel are different.
const MAX_COLOUR_DIFFERENCE: u8 = 16;
/// Banners may take this share of the surroundings.
const MAX_BANNER_SHARE: f32 = 0.3;
/// This share of the edges must be unchanged. A score or a timer accounts for the rest.
const MIN_UNCHANGED_EDGES: f32 = 0.7;
/// A screen with fewer edges than this is too plain to be told from another.
const MIN_EDGES: usize = 100;

/// A thumbnail of the screen, in which the board and the system's bars are transparent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Surroundings(RgbaImage);

/// How a screen compares with stored surroundings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Likeness {
    /// The same game. The share of unchanged edges ranks several that match.
    Same(f32),
    /// The background is the same, and there is too little on it to go by.
    TooPlain,
    Different,
}

impl Surroundings {
    pub fn of(screenshot: &Screenshot, board: Rect) -> Self {
        let board = Area::from(board).mapped(Area::of_size(screenshot.size()), Area::of_size((WIDTH, HEIGHT)));
        let board = board.grown(BOARD_MARGIN, BOARD_MARGIN).rounded();
        let mut thumbnail = thumbnail(screenshot);
        for (x, y, pixel) in thumbnail.enumerate_pixels_mut() {
            let is_on_bar = !(SYSTEM_BAR_ROWS..HEIGHT - SYSTEM_BAR_ROWS).contains(&y);
            let is_on_board =
                (board.left..board.right).contains(&(x as i32)) && (board.top..board.bottom).contains(&(y as i32));
            if is_on_bar || is_on_board {
                *pixel = Rgba([0; 4]);
            }
        }
        Self(thumbnail)
    }

    pub fn compare(&self, screenshot: &Screenshot) -> Likeness {
        self.compare_with(&thumbnail(screenshot))
    }

    pub fn is_too_plain(&self) -> bool {
        self.compare_with(&self.0) == Likeness::TooPlain
    }

    /// Many games share a plain background, so only edges count in favour: those of titles, panels and buttons.
    fn compare_with(&self, now: &RgbaImage) -> Likeness {
        let stored = &self.0;
        let is_kept = |x: u32, y: u32| stored.get_pixel_checked(x, y).is_some_and(|pixel| pixel[3] != 0);
        let has_changed = |x: u32, y: u32| differ(stored[(x, y)], now[(x, y)]);
        let is_edge = |x: u32, y: u32| {
            let mut neighbours = [(x + 1, y), (x, y + 1)].into_iter().filter(|&(x, y)| is_kept(x, y));
            neighbours.any(|next| differ(stored[(x, y)], stored[next]) || differ(now[(x, y)], now[next]))
        };

        let (mut pixels, mut banner_pixels) = (0, 0);
        let (mut edges, mut unchanged_edges) = (0, 0);
        for y in 0..HEIGHT {
            let row: Vec<u32> = (0..WIDTH).filter(|&x| is_kept(x, y)).collect();
            let changed = row.iter().filter(|&&x| has_changed(x, y)).count();
            pixels += row.len();
            // A banner changes most of a row's width.
            if 2 * changed > row.len() {
                banner_pixels += row.len();
                continue;
            }
            for &x in row.iter().filter(|&&x| is_edge(x, y)) {
                edges += 1;
                unchanged_edges += usize::from(!has_changed(x, y));
            }
        }

        let unchanged = unchanged_edges as f32 / edges.max(1) as f32;
        if banner_pixels as f32 > MAX_BANNER_SHARE * pixels as f32 {
            Likeness::Different
        } else if edges < MIN_EDGES {
            Likeness::TooPlain
        } else if unchanged < MIN_UNCHANGED_EDGES {
            Likeness::Different
        } else {
            Likeness::Same(unchanged)
        }
    }
}

fn thumbnail(screenshot: &Screenshot) -> RgbaImage {
    let small = imageops::resize(&screenshot.0, WIDTH, HEIGHT, imageops::FilterType::Triangle);
    image::DynamicImage::from(small).into_rgba8()
}

fn differ(a: Rgba<u8>, b: Rgba<u8>) -> bool {
    (0..3).any(|channel| a[channel].abs_diff(b[channel]) > MAX_COLOUR_DIFFERENCE)
}

/// A PNG in base 64.
impl From<Surroundings> for String {
    fn from(surroundings: Surroundings) -> Self {
        let mut png = Cursor::new(Vec::new());
        // Encoding a small image into memory cannot fail.
        let _ = surroundings.0.write_to(&mut png, ImageFormat::Png);
        BASE64_STANDARD.encode(png.into_inner())
    }
}

impl TryFrom<String> for Surroundings {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let png = BASE64_STANDARD.decode(text).map_err(|error| error.to_string())?;
        let image = decode_small_png(png).map_err(|error| error.to_string())?;
        if image.dimensions() != (WIDTH, HEIGHT) {
            return Err(format!("expected a {WIDTH}x{HEIGHT} picture"));
        }
        Ok(Self(image))
    }
}

fn decode_small_png(png: Vec<u8>) -> Result<RgbaImage, ImageError> {
    let mut limits = Limits::default();
    limits.max_image_width = Some(WIDTH);
    limits.max_image_height = Some(HEIGHT);
    let mut reader = ImageReader::with_format(Cursor::new(png), ImageFormat::Png);
    reader.limits(limits);
    Ok(reader.decode()?.into_rgba8())
}

#[cfg(test)]
mod tests {
    use image::RgbImage;

    use super::*;

    const BOARD: Rect = Rect { left: 16, top: 160, right: 240, bottom: 384 };
    const TITLE: [u32; 4] = [60, 30, 200, 46];
    const SCORE: [u32; 4] = [108, 92, 148, 108];
    const PANEL: [u32; 4] = [80, 70, 176, 120];
    const BUTTON: [u32; 4] = [70, 400, 186, 430];
    const BANNER: [u32; 4] = [0, 446, 256, 490];

    /// Each box is filled with stripes of this period. A long period leaves it plain.
    fn screen(ground: u8, boxes: &[([u32; 4], u32)]) -> Screenshot {
        let level = |x: u32, y: u32| {
            let holds = |([left, top, right, bottom], _): &&([u32; 4], u32)| {
                (*left..*right).contains(&x) && (*top..*bottom).contains(&y)
            };
            boxes
                .iter()
                .rfind(holds)
                .map_or(ground, |(_, period)| if (x / period).is_multiple_of(2) { 40 } else { 170 })
        };
        Screenshot(RgbImage::from_fn(256, 512, |x, y| [level(x, y); 3].into()))
    }

    fn game(more: &[([u32; 4], u32)]) -> Screenshot {
        screen(250, &[&[(TITLE, 9), (PANEL, 999), (SCORE, 7), (BUTTON, 999)], more].concat())
    }

    #[test]
    fn a_game_is_recognised_with_another_score_board_and_banner() {
        let stored = Surroundings::of(&game(&[]), BOARD);
        assert_eq!(stored.compare(&game(&[([16, 160, 240, 384], 11)])), Likeness::Same(1.0));
        assert!(matches!(stored.compare(&game(&[(SCORE, 12), (BANNER, 5)])), Likeness::Same(_)));
    }

    #[test]
    fn another_layout_or_background_is_another_game() {
        let stored = Surroundings::of(&game(&[]), BOARD);
        let other_layout = screen(250, &[(TITLE, 13), ([20, 80, 90, 130], 999), (BUTTON, 999)]);
        let other_ground = screen(200, &[(TITLE, 9), (PANEL, 999), (SCORE, 7), (BUTTON, 999)]);
        for other in [other_layout, other_ground, screen(250, &[])] {
            assert_eq!(stored.compare(&other), Likeness::Different);
        }
    }

    #[test]
    fn a_bare_screen_tells_nothing() {
        let status_bar = [([0, 0, 256, 14], 6)];
        let stored = Surroundings::of(&screen(250, &status_bar), BOARD);
        assert_eq!(stored.compare(&screen(250, &status_bar)), Likeness::TooPlain);
        assert_eq!(stored.compare(&game(&[])), Likeness::Different);
        assert!(stored.is_too_plain() && !Surroundings::of(&game(&[]), BOARD).is_too_plain());
    }

    #[test]
    fn it_is_stored_without_loss_and_only_at_its_own_size() {
        let stored = Surroundings::of(&game(&[]), BOARD);
        assert_eq!(Surroundings::try_from(String::from(stored.clone())), Ok(stored));
        for size in [1, 300] {
            assert!(Surroundings::try_from(String::from(Surroundings(RgbaImage::new(size, size)))).is_err());
        }
    }
}
