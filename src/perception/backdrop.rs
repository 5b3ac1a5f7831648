//! Whether the game's own screen shows behind a dialog.

use image::{RgbImage, imageops};

use super::changes::{ALIKE, MIN_CONTRAST};
use super::colour::{self, Colour};
use super::patch::Patch;
use crate::grid::Area;

/// The screen is compared in this many parts, across and down.
const PARTS: (usize, usize) = (6, 16);
/// The game is behind a dialog if this share of the parts with any marks look as they did.
const GAME_BEHIND: f32 = 0.3;
/// It is also behind if this share of the parts are still marked, or still plain.
const SAME_LAYOUT: f32 = 0.85;
/// A marked part keeps at least this share of its contrast under any scrim.
const DARKEST_SCRIM: f32 = 0.1;
/// A plain part gains less contrast than this.
const GRAIN: f32 = 1.0;
/// This share at the top and the bottom is the system's, and the same over any app.
const SYSTEM_BARS: f32 = 0.04;
/// A screen is put out of focus at this size, with a blur of this many of its pixels.
const SOFT_SIZE: (usize, usize) = (96, 208);
const SOFT_BLUR: f32 = 2.5;

/// Whether much of the screen is as it was during the game, however dimmed. A dialog may hide all of the board, and
/// on a bare page there is nothing else, so the screen is judged both with it and without.
pub(crate) fn is_game_behind(image: &RgbImage, earlier: &RgbImage, board: Area) -> bool {
    if image.dimensions() != earlier.dimensions() {
        return false;
    }
    let views = [board, Area::default()];
    let is_sharp = views.into_iter().any(|left_out| {
        let parts = ScreenParts::of(image, earlier, left_out);
        parts.have_same_layout() || parts.have_same_marks()
    });
    if is_sharp {
        return true;
    }
    let (soft, soft_earlier) = (out_of_focus(image), out_of_focus(earlier));
    let (screen, soft_screen) = (Area::of_size(image.dimensions()), Area::of_size(soft.dimensions()));
    let soft_views = views.map(|left_out| left_out.mapped(screen, soft_screen));
    soft_views.into_iter().any(|left_out| ScreenParts::of(&soft, &soft_earlier, left_out).have_same_marks())
}

/// Many dialogs blur what lies behind them. Blurred once more, that looks as the blurred game does.
fn out_of_focus(image: &RgbImage) -> RgbImage {
    imageops::fast_blur(&Patch::cut(image, Area::of_size(image.dimensions()), SOFT_SIZE).to_image(), SOFT_BLUR)
}

/// One part of the screen, as it is and as it was.
type Part = [Vec<Colour>; 2];

/// The parts that had marks on them, and those that were plain.
struct ScreenParts {
    marked: Vec<Part>,
    plain: Vec<Part>,
}

impl ScreenParts {
    fn of(image: &RgbImage, earlier: &RgbImage, left_out: Area) -> Self {
        let whole = Area::of_size(image.dimensions());
        let screen = whole.grown(0.0, -SYSTEM_BARS * whole.height);
        let (cols, rows) = PARTS;
        let (width, height) = (screen.width / cols as f32, screen.height / rows as f32);
        let area = |index: usize| {
            Area::new((index % cols) as f32 * width, screen.top + (index / cols) as f32 * height, width, height)
        };
        let areas = (0..cols * rows).map(area).filter(|area| area.overlap(left_out) == 0.0);
        let parts = areas.map(|area| [image, earlier].map(|image| colour::sample(image, area)));
        let (marked, plain) = parts.partition(|[_, before]| colour::contrast(before) >= MIN_CONTRAST);
        Self { marked, plain }
    }

    fn have_same_marks(&self) -> bool {
        share(&self.marked, |now, before| colour::correlation(now, before) > ALIKE) >= GAME_BEHIND
    }

    /// On a bare page the only marks may be a count that has changed. They are then still where they were.
    fn have_same_layout(&self) -> bool {
        let marked =
            share(&self.marked, |now, before| colour::contrast(now) > DARKEST_SCRIM * colour::contrast(before));
        let plain = share(&self.plain, |now, before| colour::contrast(now) < colour::contrast(before) + GRAIN);
        marked.min(plain) >= SAME_LAYOUT
    }
}

fn share(parts: &[Part], test: fn(&[Colour], &[Colour]) -> bool) -> f32 {
    parts.iter().filter(|[now, before]| test(now, before)).count() as f32 / parts.len().max(1) as f32
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Canvas, hex};
    use crate::grid::{Grid, Lattice};

    const BOARD: Area = Area { left: 30.0, top: 300.0, width: 480.0, height: 480.0 };

    fn page(board: Area, cover: [u8; 4]) -> RgbImage {
        let mut canvas = Canvas::new((540, 1080), hex(0xffffff)).unwrap();
        for cell in (Lattice { grid: Grid::THREE, area: board }).cells() {
            canvas.fill_box(cell.scaled(0.85), 8.0, hex(0x2f7de1));
            canvas.write("8", cell.scaled(0.5), hex(0xffffff));
        }
        canvas.fill_box(canvas.area(), 0.0, cover);
        canvas.to_image()
    }

    #[test]
    fn on_a_bare_page_the_board_shows_the_game() {
        let earlier = page(BOARD, [0; 4]);
        assert!(is_game_behind(&page(BOARD, [0, 0, 0, 130]), &earlier, BOARD));
        assert!(!is_game_behind(&page(BOARD, hex(0xff8800)), &earlier, BOARD));
    }

    #[test]
    fn the_game_shows_through_frosted_glass_and_another_screen_does_not() {
        let frosted = |board| imageops::fast_blur(&page(board, [0, 0, 0, 90]), 18.0);
        let earlier = page(BOARD, [0; 4]);
        assert!(!ScreenParts::of(&frosted(BOARD), &earlier, Area::default()).have_same_marks());
        assert!(is_game_behind(&frosted(BOARD), &earlier, BOARD));
        assert!(!is_game_behind(&frosted(BOARD.scaled(0.7).shifted(0.0, 90.0)), &earlier, BOARD));
    }
}
