//! The dents, cracks and chipped edges of tiles that are painted to look like stone or wood.

use std::f32::consts::TAU;

use tiny_skia::PathBuilder;

use super::{BLACK, WHITE};
use crate::draw::{Canvas, Colour};
use crate::grid::Area;
use crate::synth::dice::{Dice, faded};

/// Marks the rim of a tile, and leaves its middle for the number. `ground` is the colour that a chip lays bare.
pub(super) fn draw(canvas: &mut Canvas, dice: &mut Dice, tile: Area, ground: Colour) {
    let side = tile.shorter_side();
    let shadow = faded(BLACK, dice.between(0.2, 0.6));
    let light = faded(WHITE, dice.between(0.05, 0.3));
    for _ in 0..dice.0.u8(..5) {
        let size = side * dice.scale(0.03, 0.15);
        let dent = Area::around(on_rim(tile.scaled(0.68), dice.between(0.0, TAU)), size, size);
        canvas.fill_box(dent.shifted(0.0, 0.15 * size), size, light);
        canvas.fill_box(dent, size, shadow);
    }
    for _ in 0..dice.0.u8(..4) {
        let (angle, width) = (dice.between(0.0, TAU), side * dice.scale(0.008, 0.03));
        let mut crack = PathBuilder::new();
        let (x, y) = on_rim(tile, angle);
        crack.move_to(x, y);
        for depth in [0.85, 0.7, 0.55] {
            let (x, y) = on_rim(tile.scaled(depth), angle + dice.jitter(0.5));
            crack.line_to(x, y);
        }
        if let Some(crack) = crack.finish() {
            canvas.stroke(&crack, width, *dice.pick(&[shadow, light]));
        }
    }
    for _ in 0..dice.0.u8(..8) {
        let [width, height] = [(); 2].map(|()| side * dice.scale(0.04, 0.2));
        let chip = Area::around(on_rim(tile, dice.between(0.0, TAU)), width, height);
        canvas.fill_box(chip.intersection(tile), side, ground);
    }
}

/// Where the ray from the centre at this angle leaves the area.
fn on_rim(area: Area, angle: f32) -> (f32, f32) {
    let ((x, y), (sin, cos)) = (area.centre(), angle.sin_cos());
    let reach = 0.5 / sin.abs().max(cos.abs());
    (x + reach * cos * area.width, y + reach * sin * area.height)
}
