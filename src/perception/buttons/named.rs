//! Whether a button shows at a place.

use image::RgbImage;

use crate::grid::{Area, Point};
use crate::perception::changes::{ALIKE, MIN_CONTRAST};
use crate::perception::colour::{self, Colour};
use crate::perception::patch::Patch;

/// The place is compared with its earlier look over this share of the screen's shorter side.
const NEARBY: f32 = 0.14;
const NEARBY_SAMPLES: usize = 40;
/// The same thing with less than this share of its earlier contrast lies under a scrim.
const UNDIMMED: f32 = 0.85;

/// A button's outline is traced in a window as wide as the screen's shorter side, at this many samples.
const WINDOW: (usize, usize) = (216, 108);
/// Neighbouring samples of one surface differ by less than this.
const SMOOTH: f32 = 10.0;
/// All the samples of one surface differ from its first by less than this.
const SAME_SURFACE: f32 = 60.0;
/// A button is at least this many samples high.
const MIN_HEIGHT: usize = 8;
/// Its face fills at least this share of its box.
const MIN_FILL: f32 = 0.55;
/// The place may be on the label, so the surface is also sought this many samples above and below it.
const SEEDS: [isize; 5] = [0, -3, 3, -6, 6];

/// A label lies on paper of one colour that fills this share of the place.
const PAPER_SHARE: f32 = 0.6;

/// What is at a button's place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ButtonState {
    Absent,
    /// What was there during the game.
    AsBefore,
    /// A button that has come up since.
    New,
}

/// `earlier` is the whole screen while the game was being played, and `shows_game` says that it still shows behind.
pub(crate) fn look_for_button(image: &RgbImage, earlier: &RgbImage, point: Point, shows_game: bool) -> ButtonState {
    let screen = Area::of_size(image.dimensions());
    if image.dimensions() != earlier.dimensions() || !screen.rounded().contains(point) {
        return ButtonState::Absent;
    }
    let side = NEARBY * screen.shorter_side();
    let nearby = Area::around((point.x as f32, point.y as f32), side, side);
    let [now, before] =
        [image, earlier].map(|image| Patch::cut(image, nearby, (NEARBY_SAMPLES, NEARBY_SAMPLES)).pixels);
    let is_unchanged = now.iter().zip(&before).all(|(&now, &before)| colour::distance(now, before) < colour::SAME);
    if is_unchanged {
        let is_blank = colour::contrast(&now) < MIN_CONTRAST && !has_outline(image, point);
        return if is_blank { ButtonState::Absent } else { ButtonState::AsBefore };
    }
    if colour::correlation(&now, &before) > ALIKE {
        let is_dimmed = colour::contrast(&now) < UNDIMMED * colour::contrast(&before);
        return if is_dimmed { ButtonState::Absent } else { ButtonState::AsBefore };
    }
    // A dialog's button may be only a word. On a screen that has nothing of the game, that could be an advert's.
    if has_outline(image, point) || is_label(&now) && shows_game { ButtonState::New } else { ButtonState::Absent }
}

fn is_label(pixels: &[Colour]) -> bool {
    let paper = colour::usual(pixels);
    let on_paper = pixels.iter().filter(|&&pixel| colour::distance(pixel, paper) < SMOOTH).count();
    colour::contrast(pixels) >= MIN_CONTRAST && on_paper as f32 >= PAPER_SHARE * pixels.len() as f32
}

/// Whether the point is on a smooth surface of a button's size that ends on every side.
fn has_outline(image: &RgbImage, point: Point) -> bool {
    let side = Area::of_size(image.dimensions()).shorter_side();
    let window = Area::around((point.x as f32, point.y as f32), side, side / 2.0);
    let patch = Patch::cut(image, window, WINDOW);
    let (x, y) = (WINDOW.0 / 2, WINDOW.1 / 2);
    SEEDS.into_iter().any(|offset| {
        let (cols, rows): (Vec<usize>, Vec<usize>) =
            surface(&patch, x, y.saturating_add_signed(offset)).into_iter().unzip();
        let span = |places: &[usize]| *places.iter().min().unwrap_or(&0)..*places.iter().max().unwrap_or(&0) + 1;
        let (across, down) = (span(&cols), span(&rows));
        let is_enclosed = across.start > 0 && across.end < WINDOW.0 && down.start > 0 && down.end < WINDOW.1;
        let is_solid = cols.len() as f32 >= MIN_FILL * (across.len() * down.len()) as f32;
        is_enclosed && is_solid && down.len() >= MIN_HEIGHT && across.len() >= MIN_HEIGHT && down.contains(&y)
    })
}

/// The samples that join the one at `x`, `y` with no edge between.
fn surface(patch: &Patch, x: usize, y: usize) -> Vec<(usize, usize)> {
    let at = |(x, y): (usize, usize)| patch.pixels[y * patch.width + x];
    let seed = at((x, y));
    let joined = |&(x, y): &(usize, usize)| {
        let around = [(x.wrapping_sub(1), y), (x + 1, y), (x, y.wrapping_sub(1)), (x, y + 1)];
        around.into_iter().filter(move |&next| {
            let is_inside = next.0 < patch.width && next.1 < patch.height;
            is_inside
                && colour::distance(at(next), at((x, y))) < SMOOTH
                && colour::distance(at(next), seed) < SAME_SURFACE
        })
    };
    pathfinding::prelude::bfs_reach((x, y), joined).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Canvas, hex};
    use crate::perception::is_game_behind;

    const PLACE: Point = Point { x: 270, y: 660 };

    fn game() -> Canvas {
        let mut canvas = Canvas::new((540, 1080), hex(0xfaf7f0)).unwrap();
        for row in 0..9 {
            for col in 0..3 {
                let tile = Area::new(40.0 + 160.0 * col as f32, 20.0 + 118.0 * row as f32, 140.0, 100.0);
                canvas.fill_box(tile, 8.0, hex(0x2f7de1));
                canvas.write("8", tile.scaled(0.5), hex(0xffffff));
            }
        }
        canvas
    }

    fn with(layers: &[&dyn Fn(&mut Canvas)]) -> ButtonState {
        let mut canvas = game();
        layers.iter().for_each(|draw| draw(&mut canvas));
        let (image, earlier) = (canvas.to_image(), game().to_image());
        look_for_button(&image, &earlier, PLACE, is_game_behind(&image, &earlier, Area::default()))
    }

    #[test]
    fn only_what_can_be_pressed_counts() {
        let place = Area::around((270.0, 660.0), 200.0, 64.0);
        let scrim = |canvas: &mut Canvas| canvas.fill_box(canvas.area(), 0.0, [0, 0, 0, 110]);
        let dialog = |canvas: &mut Canvas| canvas.fill_box(Area::new(60.0, 380.0, 420.0, 400.0), 9.0, hex(0xffffff));
        let advert = |canvas: &mut Canvas| canvas.fill_box(canvas.area(), 0.0, hex(0xff8800));
        let button = |canvas: &mut Canvas| canvas.fill_box(place, 30.0, hex(0x07c160));
        let label = |canvas: &mut Canvas| canvas.write("1234", place.scaled(0.35), hex(0x202020));
        assert_eq!(with(&[]), ButtonState::AsBefore);
        assert_eq!(with(&[&scrim]), ButtonState::Absent);
        assert_eq!(with(&[&scrim, &dialog]), ButtonState::Absent);
        assert_eq!(with(&[&scrim, &dialog, &button, &label]), ButtonState::New);
        assert_eq!(with(&[&scrim, &dialog, &label]), ButtonState::New);
        assert_eq!(with(&[&advert]), ButtonState::Absent);
        assert_eq!(with(&[&advert, &label]), ButtonState::Absent);
    }
}
