//! Dialogs with buttons whose roles are known, for measuring how buttons are read.

use image::RgbImage;

use super::button::Style;
use super::content::Subject;
use super::dice::{Dice, blend, faded};
use super::kit::Kit;
use super::labels;
use super::scene::{Order, Scene};
use super::wear;
use crate::draw::{Canvas, Colour, hex};
use crate::grid::Area;
use crate::perception::{LabelledButton, Role};

const SCREENS: [(u32, u32); 2] = [(720, 1600), (1080, 2400)];
/// A button's place must lie in this middle share of it, and not on the seam with its neighbour.
const MIDDLE: f32 = 0.8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    /// Buttons one above another.
    Stack,
    /// Two buttons side by side.
    Row,
    /// The same with no gap between them.
    Touching,
    /// A message and a lone "OK".
    Alert,
    /// An "OK" that agrees to something, as its message or a second button shows.
    Consent,
}

pub(crate) struct Dialog {
    pub image: RgbImage,
    pub kind: Kind,
    panel: Area,
    /// Each button's label and place, with its role if it is harmless.
    pub buttons: Vec<(String, Area, Option<Role>)>,
}

/// How a reading of a dialog compares with the truth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize)]
pub(crate) struct Marks {
    pub harmless: usize,
    pub found: usize,
    pub harmful: usize,
    /// Roles that were given to a harmful button, or to a place in the dialog that is no button's middle.
    pub wrong: usize,
    /// Harmless buttons that were given another harmless role.
    pub confused: usize,
}

impl Dialog {
    pub fn add_marks(&self, read: &[LabelledButton], marks: &mut Marks) {
        let is_on = |area: Area, button: &LabelledButton| area.scaled(MIDDLE).rounded().contains(button.place());
        for (_, area, role) in &self.buttons {
            let given = read.iter().filter(|button| is_on(*area, button)).find_map(|button| button.role);
            marks.harmless += usize::from(role.is_some());
            marks.harmful += usize::from(role.is_none());
            marks.found += usize::from(role.is_some() && given == *role);
            marks.confused += usize::from(role.is_some() && given.is_some() && given != *role);
        }
        let offered =
            read.iter().filter(|button| button.role.is_some() && self.panel.rounded().contains(button.place()));
        let is_harmless = |button| self.buttons.iter().any(|(_, area, role)| role.is_some() && is_on(*area, button));
        marks.wrong += offered.filter(|button| !is_harmless(button)).count();
    }
}

impl Kit {
    /// A dialog over a game. `None` if no font has its characters.
    pub fn dialog(&self, seed: u64) -> Option<Dialog> {
        let dice = &mut Dice::new(seed);
        let (size, subject) = (*dice.pick(&SCREENS), Some(Subject::any_game(dice)));
        let game =
            self.draw(dice, Order { size, subject, span: (0.7, 1.0), trouble: 0.0, hindrance: None, legible: true })?;
        let mut canvas = Canvas::from_image(&game.image)?;
        let screen = canvas.area();
        canvas.fill_box(screen, 0.0, faded(hex(0), dice.sometimes(0.8, 0.2, 0.7)));
        let kind = dice.weighted(&[
            (10, Kind::Stack),
            (2, Kind::Row),
            (2, Kind::Touching),
            (3, Kind::Alert),
            (3, Kind::Consent),
        ]);
        let mut painter = Painter {
            kit: self,
            height: screen.width * dice.between(0.085, 0.14),
            paper: if dice.chance(0.5) { hex(0xffffff) } else { dice.colour() },
            panel: screen,
            buttons: Vec::new(),
            canvas,
            dice,
        };
        // Every other dialog offers something harmful too.
        let has_offers = seed % 2 == 1;
        match kind {
            Kind::Stack => painter.stack(has_offers),
            Kind::Row | Kind::Touching => painter.row(has_offers, kind == Kind::Touching),
            Kind::Alert | Kind::Consent => painter.alert(kind == Kind::Consent),
        }?;
        let Painter { canvas, panel, buttons, dice, .. } = painter;
        let mut scene = Scene { image: canvas.to_image(), ..Scene::default() };
        wear::apply(&mut scene.image, dice);
        Some(Dialog { image: scene.image, kind, panel, buttons })
    }
}

/// One dialog while it is drawn.
struct Painter<'a> {
    kit: &'a Kit,
    dice: &'a mut Dice,
    canvas: Canvas,
    /// The height of a button.
    height: f32,
    paper: Colour,
    panel: Area,
    buttons: Vec<(String, Area, Option<Role>)>,
}

impl Painter<'_> {
    /// Draws the panel and its message. Returns the room below that, which is `room` high.
    fn open(&mut self, message: &str, room: f32) -> Option<Area> {
        let (screen, dice) = (self.canvas.area(), &mut *self.dice);
        let size = self.height * dice.between(0.26, 0.4);
        let pitch = size * dice.between(1.7, 2.3);
        let above = message.split('/').count() as f32 * pitch + 0.8 * self.height;
        self.panel = Area::around(screen.centre(), screen.width * dice.between(0.7, 0.9), above + room);
        self.canvas.fill_box(self.panel, self.height * dice.between(0.0, 0.4), self.paper);
        let (lettering, ink) = (self.kit.fonts.lettering_for(message, dice)?, dice.ink(self.paper));
        for (index, line) in message.split('/').enumerate() {
            let middle = self.panel.top + 0.5 * self.height + (index as f32 + 0.5) * pitch;
            let place = Area::around((screen.centre().0, middle), 0.85 * self.panel.width, size);
            lettering.write(&mut self.canvas, line, place, ink);
        }
        Some(Area::new(self.panel.left, self.panel.top + above, self.panel.width, room))
    }

    fn stack(&mut self, has_offers: bool) -> Option<()> {
        let count = self.dice.0.usize(1..=2) + if has_offers { self.dice.0.usize(1..=2) } else { 0 };
        let pitch = self.height * self.dice.between(1.5, 1.8);
        let heading = format!("Score {}", self.dice.figure());
        let room = self.open(&heading, (count as f32 + 0.2) * pitch)?;
        let mut are_harmful: Vec<bool> = (0..count).map(|index| has_offers && index % 2 == 1).collect();
        self.dice.0.shuffle(&mut are_harmful);
        for (index, is_harmful) in are_harmful.into_iter().enumerate() {
            let middle = (room.centre().0, room.top + (index as f32 + 0.5) * pitch);
            let area = Area::around(middle, room.width * self.dice.between(0.5, 0.8), self.height);
            let style = Style::any(self.dice, self.paper);
            self.kit.draw_face(&mut self.canvas, self.dice, area, style);
            self.label(area, style.face, 1.6, is_harmful)?;
        }
        Some(())
    }

    fn row(&mut self, has_offers: bool, are_touching: bool) -> Option<()> {
        let heading = format!("Score {}", self.dice.figure());
        let room = self.open(&heading, 1.8 * self.height)?;
        let gap = if are_touching { 0.0 } else { self.height * self.dice.between(0.05, 0.4) };
        let width = room.width * self.dice.between(0.38, 0.45);
        let (first, harmful_side) = (Style::any(self.dice, self.paper), *self.dice.pick(&[-1.0, 1.0]));
        let second = if self.dice.chance(0.6) { first } else { Style::any(self.dice, self.paper) };
        for (side, style) in [(-1.0, first), (1.0, second)] {
            let area = Area::around(room.centre(), width, self.height).shifted(side * (width + gap) / 2.0, 0.0);
            self.kit.draw_face(&mut self.canvas, self.dice, area, style);
            self.label(area, style.face, 0.7, has_offers && side == harmful_side)?;
        }
        Some(())
    }

    /// Writes on a face, and leaves `margin` heights of its width clear. A third of the harmful buttons have a
    /// harmless label and a badge, and some have one over small print.
    fn label(&mut self, area: Area, face: Colour, margin: f32, is_harmful: bool) -> Option<()> {
        let (kit, dice, canvas) = (self.kit, &mut *self.dice, &mut self.canvas);
        let (role, harmless) = labels::harmless(dice);
        let has_badge = is_harmful && dice.chance(0.33);
        let has_small_print = is_harmful && !has_badge && dice.chance(0.1);
        let has_play_icon = !has_badge && dice.chance(0.08);
        let text = if is_harmful && !has_badge && !has_small_print { labels::harmful(dice) } else { harmless };
        let margin = if has_badge || has_play_icon { margin.max(1.4) } else { margin };
        let room =
            Area::around(area.centre(), area.width - margin * area.height, area.height * dice.between(0.24, 0.38));
        // A label and its icon are centred together, as are a label and its small print.
        let room = room.shifted(if has_play_icon { 0.8 * room.height } else { 0.0 }, 0.0);
        let room = room.shifted(0.0, if has_small_print { -0.13 * area.height } else { 0.0 });
        let (line, ink) = kit.write_label(canvas, dice, &text, room, face)?;
        if has_small_print {
            let print = labels::one_of(dice, labels::SMALL_PRINT);
            let place = Area::around(area.centre(), room.width, 0.15 * area.height).shifted(0.0, 0.28 * area.height);
            kit.fonts.lettering_for(print, dice)?.write(canvas, print, place, ink);
        }
        if has_badge {
            let places = [
                (line.left - 0.4 * area.height, line.centre().1),
                (line.right() + 0.4 * area.height, line.centre().1),
                (area.right() - 0.3 * area.height, area.top + 0.05 * area.height),
                (area.left + 0.3 * area.height, area.top + 0.05 * area.height),
            ];
            let (place, side) = (*dice.pick(&places), area.height * dice.between(0.35, 0.55));
            kit.draw_badge(canvas, dice, Area::around(place, side, side), face);
        } else if has_play_icon {
            let side = line.height * dice.between(1.0, 1.3);
            kit.draw_play_icon(canvas, dice, Area::around((line.left - 0.85 * side, line.centre().1), side, side), ink);
        }
        self.buttons.push((text, area, (!is_harmful).then_some(role)));
        Some(())
    }

    /// "OK" is bare text, or on a face, or in a cell under a divider. So is the second button, which is often faint.
    fn alert(&mut self, is_consent: bool) -> Option<()> {
        let has_refusal = is_consent && self.dice.chance(0.65);
        let is_stacked = has_refusal && self.dice.chance(0.35);
        let messages = match (is_consent, has_refusal) {
            (false, _) => labels::ALERT,
            (true, false) => labels::CONSENT,
            (true, true) => labels::PROPOSAL,
        };
        let (has_faces, has_dividers) = *self.dice.pick(&[(false, false), (true, false), (false, true)]);
        let pitch = self.height * if has_faces { 1.5 } else { 1.1 };
        let message = labels::one_of(self.dice, messages);
        let room = self.open(message, if is_stacked { 2.0 * pitch } else { pitch })?;
        let half = room.width / 2.0;
        let mut cells = match (has_refusal, is_stacked) {
            (false, _) if has_faces || has_dividers => vec![room],
            (false, _) => vec![Area { left: room.left + half, width: half, ..room }],
            (true, false) => vec![Area { width: half, ..room }, Area { left: room.left + half, width: half, ..room }],
            (true, true) => vec![Area { height: pitch, ..room }, Area { top: room.top + pitch, height: pitch, ..room }],
        };
        self.dice.0.shuffle(&mut cells);
        let texts = [labels::one_of(self.dice, labels::OK), labels::one_of(self.dice, labels::REFUSAL)];
        let (style, size) = (Style::any(self.dice, self.paper), self.height * self.dice.between(0.26, 0.36));
        let ink = self.dice.ink(if has_faces { style.face } else { self.paper });
        let divider = self.dice.shade(self.paper, 25.0, 50.0);
        for (index, (cell, text)) in cells.into_iter().zip(texts).enumerate() {
            let is_faint = index == 1 && self.dice.chance(0.6);
            let area = if has_faces { Area::around(cell.centre(), 0.8 * half, self.height) } else { cell };
            if has_faces && !is_faint {
                self.kit.draw_face(&mut self.canvas, self.dice, area, style);
            }
            if has_dividers {
                self.canvas.fill_box(Area { height: 2.0, ..cell }, 0.0, divider);
                if cell.left > room.left {
                    self.canvas.fill_box(Area { width: 2.0, ..cell }, 0.0, divider);
                }
            }
            let ink = if is_faint { blend(divider, self.dice.ink(self.paper), 0.2) } else { ink };
            let place = Area::around(area.centre(), 0.8 * area.width, size);
            self.kit.fonts.lettering_for(text, self.dice)?.write(&mut self.canvas, text, place, ink);
            self.buttons.push((format!("{text} ({message})"), area, (!is_consent).then_some(Role::Dismiss)));
        }
        Some(())
    }
}
