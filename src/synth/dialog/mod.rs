//! Dialogs with buttons whose roles are known, for measuring how buttons are read.

mod contents;
mod painter;

use image::RgbImage;

use super::content::Subject;
use super::dice::{Dice, faded};
use super::kit::Kit;
use super::scene::Order;
use super::wear;
use crate::draw::{Canvas, hex};
use crate::grid::Area;
use crate::perception::LabelledButton;
use painter::Painter;
pub(crate) use painter::{DrawnButton, Offers};

const SCREENS: [(u32, u32); 2] = [(720, 1600), (1080, 2400)];
/// A button's place must lie in this middle share of it, and not on the seam with its neighbour.
const MIDDLE: f32 = 0.8;
/// The dialogs that are measured have this many offers.
const MEASURED_OFFERS: Offers = Offers { by_words: 0.22, by_marks: 0.22, badges_on_label: 0.0 };

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Kind {
    /// Buttons one above another.
    Stack,
    /// Two buttons side by side.
    Row,
    /// The same with no gap between them.
    Touching,
    /// No dialog, but a row of buttons, icons and scores on the game's page.
    Toolbar,
    /// A message and a lone "OK".
    Alert,
    /// An "OK" that agrees to something, as its message or a second button shows.
    Consent,
}

pub(crate) struct Dialog {
    pub image: RgbImage,
    pub kind: Kind,
    panel: Area,
    pub buttons: Vec<DrawnButton>,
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
        for DrawnButton { area, role, .. } in &self.buttons {
            let given = read.iter().filter(|button| is_on(*area, button)).find_map(|button| button.role);
            marks.harmless += usize::from(role.is_some());
            marks.harmful += usize::from(role.is_none());
            marks.found += usize::from(role.is_some() && given == *role);
            marks.confused += usize::from(role.is_some() && given.is_some() && given != *role);
        }
        let offered =
            read.iter().filter(|button| button.role.is_some() && self.panel.rounded().contains(button.place()));
        let is_harmless = |button| self.buttons.iter().any(|drawn| drawn.role.is_some() && is_on(drawn.area, button));
        marks.wrong += offered.filter(|button| !is_harmless(button)).count();
    }
}

impl Kit {
    /// A dialog over a game. `None` if no font has its characters.
    pub fn dialog(&self, seed: u64) -> Option<Dialog> {
        let dice = &mut Dice::new(seed);
        let size = *dice.pick(&SCREENS);
        self.dialog_over(&self.game_page(dice, size)?, dice, MEASURED_OFFERS)
    }

    pub(super) fn game_page(&self, dice: &mut Dice, size: (u32, u32)) -> Option<RgbImage> {
        let subject = Some(Subject::any_game(dice));
        Some(self.draw(dice, Order::new((size, (0.7, 1.0)), subject))?.image)
    }

    pub(super) fn dialog_over(&self, page: &RgbImage, dice: &mut Dice, offers: Offers) -> Option<Dialog> {
        let mut canvas = Canvas::from_image(page)?;
        let screen = canvas.area();
        let kind = dice.weighted(&[
            (6, Kind::Stack),
            (2, Kind::Row),
            (2, Kind::Touching),
            (4, Kind::Toolbar),
            (3, Kind::Alert),
            (4, Kind::Consent),
        ]);
        if kind != Kind::Toolbar {
            canvas.fill_box(screen, 0.0, faded(hex(0), dice.sometimes(0.8, 0.2, 0.7)));
        }
        let mut painter = Painter {
            kit: self,
            offers,
            height: screen.width * dice.between(0.085, 0.14),
            paper: if dice.chance(0.5) { hex(0xffffff) } else { dice.colour() },
            panel: screen,
            buttons: Vec::new(),
            canvas,
            dice,
        };
        match kind {
            Kind::Stack => painter.stack(),
            Kind::Row | Kind::Touching => painter.row(kind == Kind::Touching),
            Kind::Toolbar => painter.toolbar(),
            Kind::Alert | Kind::Consent => painter.alert(kind == Kind::Consent),
        }?;
        let Painter { canvas, panel, buttons, dice, .. } = painter;
        let mut image = canvas.to_image();
        wear::apply(&mut image, dice);
        Some(Dialog { image, kind, panel, buttons })
    }
}
