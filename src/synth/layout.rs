//! Where a grid lies on the screen.

use super::content::{Content, Subject};
use super::dice::Dice;
use super::lookalike::Lookalike;
use crate::grid::{Area, Lattice};

/// The grid spans between `least` and `most` of the screen, in its tighter direction.
pub(super) fn place(dice: &mut Dice, content: &Content, screen: Area, (least, most): (f32, f32)) -> Lattice {
    let lookalike = if let Subject::Other(lookalike) = content.subject { Some(lookalike) } else { None };
    let aspect = match lookalike {
        Some(lookalike) => lookalike.aspect(dice),
        None if dice.chance(0.16) => dice.scale(0.72, 1.5),
        None => 1.0,
    };
    let (width, height) = (content.grid.cols() as f32 * aspect, content.grid.rows() as f32);
    let fills_width = most >= 1.0 && dice.chance(if lookalike.is_some() { 0.3 } else { 0.1 });
    let span = if fills_width { 1.0 } else { most - (most - least) * dice.between(0.0, 1.0).powf(1.6) };
    // An oblong board that reaches the screen's edge is, pixel for pixel, a square one that is cut off.
    let span = if lookalike.is_none() && !content.grid.is_square() { span.min(0.85) } else { span };
    let scrolls = lookalike.is_some_and(Lookalike::scrolls) && screen.height > screen.width && dice.chance(0.6);
    let scale = span * (screen.width / width).min(if scrolls { f32::MAX } else { screen.height / height });
    let (width, height) = (width * scale, height * scale);
    let across = if dice.chance(0.6) { 0.5 } else { dice.between(0.0, 1.0) };
    let is_keyboard = matches!(lookalike, Some(Lookalike::Keypad | Lookalike::Calculator)) && dice.chance(0.6);
    let top = if scrolls {
        dice.between(0.05, 0.3) * screen.height
    } else if is_keyboard {
        (1.0 - dice.sometimes(0.6, 0.0, 0.15)) * (screen.height - height)
    } else {
        (0.55 + dice.jitter(0.45)) * (screen.height - height)
    };
    Lattice { grid: content.grid, area: Area::new(across * (screen.width - width), top, width, height) }
}
