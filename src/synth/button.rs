//! One button: its face, its label and its icons.

use std::f32::consts::TAU;

use tiny_skia::{FilterQuality, PathBuilder, PixmapPaint, Transform};

use super::dice::{Dice, faded};
use super::fonts::Effect;
use super::kit::Kit;
use super::{labels, surface};
use crate::draw::{Canvas, Colour, hex};
use crate::grid::Area;
use crate::perception::text::words::{OFFER_EMOJI, OFFER_ICON, PLAY_EMOJI, PLAY_ICON, UNKNOWN};

/// How the buttons of one dialog look.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub face: Colour,
    /// The corners' radius, in heights of the button.
    pub rounding: f32,
    pub outline: Option<Colour>,
    pub is_hollow: bool,
    /// A shadow or a raised edge: its colour, and how far it is moved across and down, in heights of the button.
    pub shadow: Option<(Colour, (f32, f32))>,
}

impl Style {
    pub fn any(dice: &mut Dice, paper: Colour) -> Self {
        let is_hollow = dice.chance(0.15);
        Self {
            face: if is_hollow { paper } else { dice.beside(paper, 25.0) },
            rounding: *dice.pick(&[0.0, 0.1, 0.25, 0.5]),
            outline: (is_hollow || dice.chance(0.2)).then(|| dice.ink(paper)),
            is_hollow,
            shadow: (!is_hollow && dice.chance(0.3)).then(|| {
                let (colour, down) = (dice.colour(), dice.between(0.02, 0.12));
                let colour = dice.weighted(&[(3, faded(hex(0), 0.15)), (2, faded(hex(0), 0.5)), (1, colour)]);
                (colour, (if dice.chance(0.3) { down } else { 0.0 }, down))
            }),
        }
    }
}

impl Kit {
    pub(super) fn draw_face(&self, canvas: &mut Canvas, dice: &mut Dice, area: Area, style: Style) {
        let radius = style.rounding * area.height;
        if let Some((colour, (across, down))) = style.shadow {
            canvas.fill_box(area.shifted(across * area.height, down * area.height), radius, colour);
        }
        let surface = self.textures.surface(dice, if style.is_hollow { [1, 0, 0, 0] } else { [6, 4, 0, 0] });
        surface.cover(canvas, area, radius, style.face, area);
        if let Some(colour) = style.outline {
            canvas.outline_box(area, radius, area.height * dice.between(0.015, 0.05), colour);
        }
    }

    /// Returns where the text lies, and its ink. `None` if no font has its characters.
    pub(super) fn write_label(
        &self,
        canvas: &mut Canvas,
        dice: &mut Dice,
        text: &str,
        room: Area,
        face: Colour,
    ) -> Option<(Area, Colour)> {
        let inscription = self.fonts.lettering_for(text, dice)?.set(text, room)?;
        let ink = dice.ink(face);
        let outline = Effect::Outline(dice.ink(ink), dice.between(0.04, 0.12));
        let shadow = Effect::Shadow(faded(hex(0), 0.4), dice.between(0.02, 0.07));
        inscription.draw(canvas, ink, dice.weighted(&[(16, Effect::Plain), (2, outline), (2, shadow)]));
        Some((inscription.area, ink))
    }

    /// Draws a coin, a video's triangle or some other icon that may mark an offer. Returns what it should be read as.
    pub(super) fn draw_badge(&self, canvas: &mut Canvas, dice: &mut Dice, area: Area, face: Colour) -> char {
        let (emoji, reading) = *dice.pick(&[(OFFER_EMOJI, OFFER_ICON), (labels::OTHER_EMOJI, UNKNOWN)]);
        if dice.chance(0.35) && self.draw_emoji(canvas, dice, emoji, area).is_some() {
            return reading;
        }
        let colour = dice.ink(face);
        match dice.0.u8(..4) {
            0 => {
                canvas.fill_box(area, area.height, colour);
                canvas.outline_box(area.scaled(0.65), area.height, 0.08 * area.height, dice.ink(colour));
                OFFER_ICON
            }
            1 => {
                canvas.fill_box(area.grown(0.0, -0.1 * area.height), 0.2 * area.height, colour);
                surface::star(canvas, area.scaled(0.6), 3, 0.5, 0.0, face);
                OFFER_ICON
            }
            2 => {
                surface::star(canvas, area, 3, 0.5, 0.0, colour);
                UNKNOWN
            }
            _ => {
                surface::icon(canvas, dice, area, colour);
                UNKNOWN
            }
        }
    }

    /// `None` if no font has emoji.
    pub(super) fn draw_any_emoji(&self, canvas: &mut Canvas, dice: &mut Dice, area: Area) -> Option<()> {
        self.draw_emoji(canvas, dice, labels::PICTURE_EMOJI, area)
    }

    /// Draws an arrow or an emoji of play. Returns what it should be read as.
    pub(super) fn draw_play_icon(&self, canvas: &mut Canvas, dice: &mut Dice, area: Area, ink: Colour) -> char {
        if dice.chance(0.6) && self.draw_emoji(canvas, dice, PLAY_EMOJI, area).is_some() {
            return PLAY_ICON;
        }
        let arrow = dice.pick(&labels::ARROWS.chars().collect::<Vec<_>>()).to_string();
        match self.fonts.lettering_for(&arrow, dice) {
            Some(lettering) if dice.chance(0.5) => lettering.write(canvas, &arrow, area, ink),
            _ => circular_arrow(canvas, dice, area, ink),
        }
        PLAY_ICON
    }

    /// Draws one of `choices`. `None` if no font has it.
    fn draw_emoji(&self, canvas: &mut Canvas, dice: &mut Dice, choices: &str, area: Area) -> Option<()> {
        let picture = self.fonts.emoji(*dice.pick(&choices.chars().collect::<Vec<_>>()))?;
        let (across, down) = (area.width / picture.width() as f32, area.height / picture.height() as f32);
        let place = Transform::from_scale(across, down).post_translate(area.left, area.top);
        let paint = PixmapPaint { quality: FilterQuality::Bilinear, ..PixmapPaint::default() };
        canvas.0.draw_pixmap(0, 0, picture.as_ref(), &paint, place, None);
        Some(())
    }
}

/// One or two arrows that run round a circle.
fn circular_arrow(canvas: &mut Canvas, dice: &mut Dice, area: Area, colour: Colour) {
    let ((x, y), radius) = (area.centre(), 0.38 * area.height);
    let (count, start, way) = (dice.0.u8(1..=2), dice.between(0.0, 1.0), *dice.pick(&[1.0, -1.0]));
    let (sweep, width) = (1.0 / f32::from(count) - dice.between(0.15, 0.22), area.height * dice.between(0.08, 0.16));
    let at = |turn: f32| (x + radius * (TAU * turn).cos(), y + radius * (TAU * turn).sin());
    for arrow in 0..count {
        let turn = |share: f32| start + f32::from(arrow) / 2.0 + way * sweep * share;
        let mut path = PathBuilder::new();
        for step in 0..=16u8 {
            let (x, y) = at(turn(f32::from(step) / 16.0));
            if step == 0 { path.move_to(x, y) } else { path.line_to(x, y) }
        }
        if let Some(path) = path.finish() {
            canvas.stroke(&path, width, colour);
        }
        let head = Area::around(at(turn(1.0)), 0.48 * area.height, 0.48 * area.height);
        surface::star(canvas, head, 3, 0.5, turn(1.0) + way * 0.25, colour);
    }
}
