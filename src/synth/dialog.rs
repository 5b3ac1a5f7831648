//! Dialogs with buttons whose roles are known, for training the label model and for measuring it.

use image::RgbImage;

use super::content::Subject;
use super::dice::{Dice, faded};
use super::fonts::Effect;
use super::kit::Kit;
use super::scene::{Order, Scene};
use super::{labels, surface};
use crate::draw::{Canvas, Colour, hex};
use crate::grid::Area;
use crate::perception::{LabelledButton, Role};

const SCREENS: [(u32, u32); 2] = [(720, 1600), (1080, 2400)];

pub(crate) struct Dialog {
    pub image: RgbImage,
    /// Each button's label and place, with its role if it is harmless.
    pub buttons: Vec<(String, Area, Option<Role>)>,
}

/// How a reading of a dialog compares with the truth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Marks {
    pub harmless: usize,
    pub found: usize,
    pub harmful: usize,
    /// Harmful buttons that were given a role, and harmless ones that were given another.
    pub wrong: usize,
}

impl Dialog {
    pub fn add_marks(&self, read: &[LabelledButton], marks: &mut Marks) {
        for (_, area, role) in &self.buttons {
            let is_here = |button: &&LabelledButton| area.rounded().contains(Area::from(button.bounds).middle());
            let given = read.iter().filter(is_here).find_map(|button| button.role);
            marks.harmless += usize::from(role.is_some());
            marks.harmful += usize::from(role.is_none());
            marks.found += usize::from(role.is_some() && given == *role);
            marks.wrong += usize::from(given.is_some() && given != *role);
        }
    }
}

impl Kit {
    /// A dialog over a game. Every other seed has harmful buttons too.
    pub fn dialog(&self, seed: u64) -> Option<Dialog> {
        let dice = &mut Dice::new(seed);
        let (size, subject) = (*dice.pick(&SCREENS), Some(Subject::any_game(dice)));
        let game =
            self.draw(dice, Order { size, subject, span: (0.7, 1.0), trouble: 0.0, hindrance: None, legible: true })?;
        let mut canvas = Canvas::from_image(&game.image)?;
        let screen = canvas.area();
        let count = dice.0.usize(1..=2) + if seed % 2 == 1 { dice.0.usize(1..=2) } else { 0 };
        let height = screen.width * dice.between(0.085, 0.14);
        let pitch = height * dice.between(1.5, 1.8);
        let panel = Area::around(screen.centre(), screen.width * dice.between(0.7, 0.9), (count as f32 + 1.5) * pitch);
        let paper = if dice.chance(0.5) { hex(0xffffff) } else { dice.colour() };
        canvas.fill_box(screen, 0.0, faded(hex(0), dice.sometimes(0.8, 0.2, 0.7)));
        canvas.fill_box(panel, height * dice.between(0.0, 0.4), paper);
        let row = |index: usize| (screen.centre().0, panel.top + (index as f32 + 0.7) * pitch);
        let heading = Area::around(row(0), 0.8 * panel.width, 0.45 * height);
        self.fonts.lettering(dice).write(&mut canvas, &format!("Score {}", dice.figure()), heading, dice.ink(paper));
        let mut are_harmful: Vec<bool> = (0..count).map(|index| seed % 2 == 1 && index % 2 == 1).collect();
        dice.0.shuffle(&mut are_harmful);
        let mut buttons = Vec::new();
        for (index, is_harmful) in are_harmful.into_iter().enumerate() {
            let area = Area::around(row(index + 1), panel.width * dice.between(0.5, 0.8), height);
            buttons.push(self.button(&mut canvas, dice, area, paper, is_harmful)?);
        }
        let mut scene = Scene { image: canvas.to_image(), ..Scene::default() };
        scene.wear(dice);
        Some(Dialog { image: scene.image, buttons })
    }

    /// A third of the harmful ones have a harmless label, and a badge.
    fn button(
        &self,
        canvas: &mut Canvas,
        dice: &mut Dice,
        area: Area,
        paper: Colour,
        is_harmful: bool,
    ) -> Option<(String, Area, Option<Role>)> {
        let (role, harmless) = labels::harmless(dice);
        let has_badge = is_harmful && dice.chance(0.33);
        let text = if is_harmful && !has_badge { labels::harmful(dice) } else { harmless };
        let radius = area.height * dice.pick(&[0.0, 0.1, 0.25, 0.5]);
        let is_hollow = dice.chance(0.15);
        let face = if is_hollow { paper } else { dice.beside(paper, 25.0) };
        self.textures.surface(dice, [6, if is_hollow { 0 } else { 4 }, 0, 0]).cover(canvas, area, radius, face, area);
        if is_hollow || dice.chance(0.2) {
            canvas.outline_box(area, radius, area.height * dice.between(0.015, 0.05), dice.ink(paper));
        }
        let room = Area::around(area.centre(), area.width - 1.6 * area.height, area.height * dice.between(0.24, 0.38));
        let line = self.write_label(canvas, dice, &text, room, face)?;
        if has_badge {
            let places = [
                (line.left - 0.4 * area.height, line.centre().1),
                (line.right() + 0.4 * area.height, line.centre().1),
                (area.right() - 0.2 * area.height, area.top + 0.05 * area.height),
                (area.left + 0.2 * area.height, area.top + 0.05 * area.height),
            ];
            let (place, side) = (*dice.pick(&places), area.height * dice.between(0.35, 0.55));
            badge(canvas, dice, Area::around(place, side, side), face);
        }
        Some((text, area, (!is_harmful).then_some(role)))
    }

    /// Returns where the text lies. `None` if no font has its characters.
    pub(super) fn write_label(
        &self,
        canvas: &mut Canvas,
        dice: &mut Dice,
        text: &str,
        room: Area,
        face: Colour,
    ) -> Option<Area> {
        let inscription = self.fonts.lettering_for(text, dice)?.set(text, room)?;
        let ink = dice.ink(face);
        let outline = Effect::Outline(dice.ink(ink), dice.between(0.04, 0.12));
        let shadow = Effect::Shadow(faded(hex(0), 0.4), dice.between(0.02, 0.07));
        inscription.draw(canvas, ink, dice.weighted(&[(16, Effect::Plain), (2, outline), (2, shadow)]));
        Some(inscription.area)
    }
}

/// A coin, a video's triangle, or some other icon.
pub(super) fn badge(canvas: &mut Canvas, dice: &mut Dice, area: Area, face: Colour) {
    let colour = dice.ink(face);
    match dice.0.u8(..4) {
        0 => {
            canvas.fill_box(area, area.height, colour);
            canvas.outline_box(area.scaled(0.65), area.height, 0.08 * area.height, dice.ink(colour));
        }
        1 => {
            canvas.fill_box(area.grown(0.0, -0.1 * area.height), 0.2 * area.height, colour);
            surface::star(canvas, area.scaled(0.6), 3, 0.5, 0.0, face);
        }
        2 => surface::star(canvas, area, 3, 0.5, 0.0, colour),
        _ => surface::icon(canvas, dice, area, colour),
    }
}
