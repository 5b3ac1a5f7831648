//! The colours of an app's tiles.

use crate::draw::Colour;
use crate::synth::dice::{Dice, blend, hsl};

/// Tile and ink colours, which values take in turn.
pub(super) fn any(
    dice: &mut Dice,
    ground: Colour,
    is_colourful: bool,
    has_tiles: bool,
    is_soft: bool,
) -> Vec<(Colour, Colour)> {
    let first = match (has_tiles, is_soft) {
        (false, _) => ground,
        (true, true) => dice.shade(ground, 1.0, 12.0),
        (true, false) => dice.beside(ground, 9.0),
    };
    let ink = dice.ink(first);
    let (saturation, lightness, hue) = (dice.between(0.3, 1.0), dice.between(0.3, 0.85), dice.between(0.0, 12.0));
    let (far, hue_step) = (dice.colour(), dice.scale(0.3, 3.0));
    let colours = if has_tiles { dice.weighted(&[(if is_colourful { 1 } else { 9 }, 1), (2, 3), (6, 17)]) } else { 1 };
    let scheme = dice.0.u8(..3);
    let entry = |turn: usize| match (colours, scheme) {
        (1 | 3, _) if turn < 2 => (first, ink),
        (1, 0) => (first, dice.ink(first)),
        (1, _) => (first, ink),
        (_, 0) => (dice.beside(ground, 12.0), ink),
        (_, 1) => (hsl(hue + hue_step * turn as f32, saturation, lightness), ink),
        _ => (blend(first, far, (turn as f32 / 9.0).min(1.0)), ink),
    };
    (0..colours.max(3)).map(entry).collect()
}
