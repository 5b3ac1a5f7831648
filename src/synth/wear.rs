//! What happens to a screen after the app has drawn it.

use image::RgbImage;
use image::codecs::jpeg::JpegEncoder;
use tiny_skia::PathBuilder;

use super::dice::{Dice, faded};
use crate::draw::{Canvas, hex};
use crate::grid::Area;
use crate::perception::patch::Patch;

/// The thin trail, dots and cross hairs that Android's "pointer location" or a game's swipe effect leaves.
pub(super) fn draw_trail(canvas: &mut Canvas, dice: &mut Dice, board: Area) {
    let (screen, mut trail) = (canvas.area(), PathBuilder::new());
    let start = board.shifted(dice.jitter(0.5 * board.width), dice.jitter(0.5 * board.height)).centre();
    let length = dice.between(-0.7, 0.7) * board.width;
    let end = if dice.chance(0.5) { (start.0 + length, start.1) } else { (start.0, start.1 + length) };
    let width = (board.width * dice.scale(0.001, 0.006)).max(0.5);
    let end = (end.0 + dice.sometimes(0.5, -0.1, 0.1) * length, end.1 + dice.sometimes(0.5, -0.1, 0.1) * length);
    trail.move_to(start.0, start.1);
    trail.line_to(end.0, end.1);
    if let Some(trail) = trail.finish() {
        let any = dice.colour();
        canvas.stroke(&trail, width, *dice.pick(&[hex(0xff0000), hex(0x0060ff), any]));
    }
    if dice.chance(0.4) {
        let size = width * dice.between(1.5, 5.0);
        for point in [start, end] {
            canvas.fill_box(Area::around(point, size, size), size, hex(0xff0000));
        }
    }
    if dice.chance(0.5) {
        for hair in [Area::around(end, 2.0 * screen.width, width), Area::around(end, width, 2.0 * screen.height)] {
            canvas.fill_box(hair, 0.0, faded(hex(0x0000c0), 0.8));
        }
    }
}

/// What happens to a screenshot on its way to us: resizing, night mode, dither, and a chat app's JPEG.
pub(super) fn apply(image: &mut RgbImage, dice: &mut Dice) {
    let (whole, (width, height)) = (Area::of_size(image.dimensions()), image.dimensions());
    if dice.chance(0.25) {
        let shift = whole.shifted(dice.jitter(0.5), dice.jitter(0.5));
        *image = Patch::cut(image, shift, (width as usize, height as usize)).to_image();
    }
    if dice.chance(0.12) {
        let (dim, warmth) = (dice.between(0.5, 1.0), dice.between(0.0, 0.4));
        for pixel in image.pixels_mut() {
            let gains = [dim, dim * (1.0 - warmth / 2.0), dim * (1.0 - warmth)];
            pixel.0 = std::array::from_fn(|channel| (f32::from(pixel[channel]) * gains[channel]) as u8);
        }
    }
    if dice.chance(0.1) {
        let dither = dice.0.u8(2..6);
        image.iter_mut().for_each(|level| *level = level.saturating_add(dice.0.u8(..dither)));
    }
    let mut jpeg = Vec::new();
    if dice.chance(0.25)
        && JpegEncoder::new_with_quality(&mut jpeg, dice.0.u8(50..95)).encode_image(&*image).is_ok()
        && let Ok(decoded) = image::load_from_memory(&jpeg)
    {
        *image = decoded.into_rgb8();
    }
}
