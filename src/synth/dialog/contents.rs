//! What is on one button: its label, and whatever makes an offer of it.

use super::painter::{DrawnButton, Painter};
use crate::draw::Colour;
use crate::grid::Area;
use crate::synth::button::Style;
use crate::synth::fonts::Effect;
use crate::synth::labels;

/// What a button has besides its label.
#[derive(Clone, Copy, PartialEq)]
enum Extra {
    Nothing,
    PlayIcon,
    SideBadge,
    CornerBadge,
    SmallPrint,
    /// Further along the label's line.
    Price,
}

const OFFER_MARKS: [(u32, Extra); 4] =
    [(4, Extra::SideBadge), (7, Extra::CornerBadge), (3, Extra::SmallPrint), (2, Extra::Price)];

impl Painter<'_> {
    pub(super) fn button(&mut self, area: Area, style: Style) -> Option<()> {
        let (kit, dice) = (self.kit, &mut *self.dice);
        kit.draw_face(&mut self.canvas, dice, area, style);
        let (role, mut text) = labels::harmless(dice);
        let lot = dice.between(0.0, 1.0);
        let is_harmless = lot >= self.offers.by_marks + self.offers.by_words;
        let extra = if lot < self.offers.by_marks {
            dice.weighted(&OFFER_MARKS)
        } else {
            dice.weighted(&[(10, Extra::Nothing), (1, Extra::PlayIcon)])
        };
        if !is_harmless && lot >= self.offers.by_marks {
            text = labels::harmful(dice);
        }
        let side = *dice.pick(&[-1.0, 1.0]);
        let room = self.label_room(area, extra, side);
        let (label, ink) = kit.write_label(&mut self.canvas, self.dice, &text, room, style.face)?;
        let mut button = DrawnButton { text, role: is_harmless.then_some(role), area, label, ..DrawnButton::default() };
        match extra {
            Extra::Nothing => {}
            Extra::PlayIcon => {
                let size = label.height * self.dice.between(1.0, 1.3);
                let place = Area::around((label.left - 0.85 * size, label.centre().1), size, size);
                kit.draw_play_icon(&mut self.canvas, self.dice, place, ink);
            }
            Extra::SideBadge => button.badge = Some(self.side_badge(&button, side, style.face)),
            Extra::CornerBadge => button.badge = Some(self.corner_badge(&button, side, style.face)?),
            Extra::SmallPrint => {
                let place = Area::around(area.centre(), room.width, 0.15 * area.height);
                let print = labels::one_of(self.dice, labels::SMALL_PRINT);
                button.more_text = Some(self.write(print, place.shifted(0.0, side * 0.28 * area.height), ink)?);
            }
            Extra::Price => button.more_text = Some(self.price(&button, ink)?),
        }
        self.buttons.push(button);
        Some(())
    }

    /// Returns where the text lies.
    pub(super) fn write(&mut self, text: &str, room: Area, ink: Colour) -> Option<Area> {
        let inscription = self.kit.fonts.lettering_for(text, self.dice)?.set(text, room)?;
        inscription.draw(&mut self.canvas, ink, Effect::Plain);
        Some(inscription.area)
    }

    /// A label and its extra are often centred together. The extra goes to `side`.
    fn label_room(&mut self, area: Area, extra: Extra, side: f32) -> Area {
        let (unit, dice) = (area.height, &mut *self.dice);
        let height = unit * dice.between(0.24, if extra == Extra::SmallPrint { 0.36 } else { 0.48 });
        let padded = area.width - unit * dice.between(0.4, 0.9);
        let room = |width: f32| Area::around(area.centre(), width, height);
        match extra {
            Extra::Nothing | Extra::CornerBadge => room(padded).shifted(0.0, dice.jitter(0.08 * unit)),
            Extra::PlayIcon => room(padded - 1.6 * height).shifted(0.8 * height, 0.0),
            Extra::SideBadge if dice.chance(0.5) => room(area.width - 1.4 * unit),
            Extra::SideBadge => room(area.width - unit).shifted(-side * 0.3 * unit, 0.0),
            Extra::SmallPrint => room(padded).shifted(0.0, -side * 0.13 * unit),
            Extra::Price if dice.chance(0.4) => room(0.4 * padded),
            Extra::Price => room(0.55 * padded).shifted(-0.2 * padded, 0.0),
        }
    }

    /// Beside the label, or at the end of the face.
    fn side_badge(&mut self, DrawnButton { area, label, .. }: &DrawnButton, side: f32, face: Colour) -> Area {
        let size = area.height * self.dice.between(0.35, 0.55);
        let x = if self.dice.chance(0.5) {
            label.centre().0 + side * (label.width / 2.0 + 0.4 * area.height)
        } else {
            area.centre().0 + side * (area.width / 2.0 - 0.38 * area.height)
        };
        let place = Area::around((x, label.centre().1), size, size);
        self.kit.draw_badge(&mut self.canvas, self.dice, place, face);
        place
    }

    /// An icon, or a word on a tag.
    fn corner_badge(&mut self, DrawnButton { area, label, .. }: &DrawnButton, side: f32, face: Colour) -> Option<Area> {
        let size = area.height * self.dice.between(0.35, 0.55);
        let x = area.centre().0 + side * (area.width / 2.0 - area.height * self.dice.between(0.25, 0.4));
        let mut centre = (x, area.top + area.height * self.dice.between(0.03, 0.15));
        if self.dice.chance(self.offers.badges_on_label) {
            let across = label.width / 2.0 - size * self.dice.between(-0.3, 0.8);
            centre = (label.centre().0 + side * across, label.top - size * self.dice.between(0.05, 0.55));
        }
        let place = Area::around(centre, size, size);
        if self.dice.chance(0.8) {
            self.kit.draw_badge(&mut self.canvas, self.dice, place, face);
            return Some(place);
        }
        let (tag, colour) = (Area::around(place.centre(), 1.3 * size, 0.75 * size), self.dice.ink(face));
        self.canvas.fill_box(tag, tag.height * self.dice.between(0.0, 0.5), colour);
        let (word, ink) = (labels::one_of(self.dice, labels::TAG), self.dice.ink(colour));
        self.write(word, tag.scaled(0.65), ink)?;
        Some(tag)
    }

    fn price(&mut self, DrawnButton { area, label, .. }: &DrawnButton, ink: Colour) -> Option<Area> {
        let spare = area.right() - 0.15 * area.height - label.right();
        let left = label.right() + spare * self.dice.between(0.2, 0.6);
        let width = (label.right() + spare - left).min(3.0 * label.height);
        let price = labels::one_of(self.dice, labels::PRICE);
        self.write(price, Area { left, width, ..*label }, ink)
    }
}
