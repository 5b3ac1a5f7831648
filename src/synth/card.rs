//! The card on which many pages set a game together with its title and buttons. It is no part of the board.

use super::dice::{Dice, faded};
use crate::draw::{Canvas, Colour, hex};
use crate::grid::Area;

/// A shadow is drawn as this many layers.
const SHADOW_LAYERS: u8 = 4;

/// Lengths are shares of the board's shorter side.
pub(super) struct Card {
    pub colour: Colour,
    beside: f32,
    above: f32,
    below: f32,
    radius: f32,
    shadow: f32,
}

impl Card {
    pub fn sometimes(dice: &mut Dice, page: Colour) -> Option<Self> {
        dice.chance(0.15).then(|| Self {
            colour: if dice.chance(0.4) { hex(0xffffff) } else { dice.beside(page, 5.0) },
            beside: dice.scale(0.02, 0.2),
            above: dice.scale(0.05, 0.7),
            below: dice.scale(0.05, 0.9),
            radius: dice.sometimes(0.8, 0.01, 0.08),
            shadow: dice.sometimes(0.6, 0.01, 0.05),
        })
    }

    pub fn draw(&self, canvas: &mut Canvas, board: Area) {
        let unit = board.shorter_side();
        let area = board
            .grown(self.beside * unit, (self.above + self.below) * unit / 2.0)
            .shifted(0.0, (self.below - self.above) * unit / 2.0);
        for layer in 1..=SHADOW_LAYERS {
            let spread = self.shadow * unit * f32::from(layer) / f32::from(SHADOW_LAYERS);
            canvas.fill_box(area.grown(spread, spread), self.radius * unit + spread, faded(hex(0), 0.04));
        }
        canvas.fill_box(area, self.radius * unit, self.colour);
    }
}
