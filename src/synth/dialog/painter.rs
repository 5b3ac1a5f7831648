//! Where the buttons of each kind of dialog go.

use crate::draw::{Canvas, Colour};
use crate::grid::Area;
use crate::perception::Role;
use crate::synth::button::Style;
use crate::synth::dice::{Dice, faded};
use crate::synth::kit::Kit;
use crate::synth::{labels, surface};

/// The shares of buttons that are harmful.
#[derive(Clone, Copy)]
pub(crate) struct Offers {
    pub by_words: f32,
    /// With a harmless label, and a badge, a price or small print.
    pub by_marks: f32,
    /// The share of corner badges that are put on the label, and not on the face. Some others touch it by chance.
    pub badges_on_label: f32,
}

#[derive(Default)]
pub(crate) struct DrawnButton {
    pub text: String,
    /// `None` if it is harmful.
    pub role: Option<Role>,
    pub area: Area,
    pub label: Area,
    pub badge: Option<Area>,
    /// A price or small print.
    pub more_text: Option<Area>,
}

/// One dialog while it is drawn.
pub(super) struct Painter<'a> {
    pub kit: &'a Kit,
    pub dice: &'a mut Dice,
    pub offers: Offers,
    pub canvas: Canvas,
    /// The height of a button.
    pub height: f32,
    pub paper: Colour,
    pub panel: Area,
    pub buttons: Vec<DrawnButton>,
}

/// How the buttons of an alert look.
#[derive(Clone, Copy, PartialEq)]
enum AlertStyle {
    Faces,
    /// Cells between hairlines, as in WeChat.
    Dividers,
    Bare,
    /// Bare and close together at the right, as in Android's own alerts.
    Material,
}

impl Painter<'_> {
    pub fn stack(&mut self) -> Option<()> {
        let count = self.dice.0.usize(1..=4);
        let pitch = self.height * self.dice.between(1.3, 1.8);
        let room = self.open_with_score((count as f32 + 0.2) * pitch)?;
        for index in 0..count {
            let middle = (room.centre().0, room.top + (index as f32 + 0.5) * pitch);
            let area = Area::around(middle, room.width * self.dice.between(0.4, 0.85), self.height);
            let style = Style::any(self.dice, self.paper);
            self.button(area, style)?;
        }
        Some(())
    }

    pub fn row(&mut self, are_touching: bool) -> Option<()> {
        let room = self.open_with_score(1.8 * self.height)?;
        let gap = if are_touching { 0.0 } else { self.height * self.dice.between(0.05, 0.4) };
        let width = room.width * self.dice.between(0.38, 0.45);
        let first = Style::any(self.dice, self.paper);
        let second = if self.dice.chance(0.6) { first } else { Style::any(self.dice, self.paper) };
        for (side, style) in [(-1.0, first), (1.0, second)] {
            let area = Area::around(room.centre(), width, self.height).shifted(side * (width + gap) / 2.0, 0.0);
            self.button(area, style)?;
        }
        Some(())
    }

    /// Other things lie close around these buttons, and none of them is a badge or a price.
    pub fn toolbar(&mut self) -> Option<()> {
        let screen = self.canvas.area();
        self.height *= self.dice.between(0.6, 1.0);
        self.panel = Area::around(screen.centre(), screen.width, self.height * self.dice.between(1.5, 3.5));
        let backdrop = self.kit.textures.surface(self.dice, [10, 3, 2, 1]);
        backdrop.cover(&mut self.canvas, self.panel, 0.0, self.paper, screen);
        for side in [-1.0, 1.0] {
            let line = Area::around(screen.centre(), screen.width, self.height * self.dice.between(0.2, 0.45));
            let gap = self.height * self.dice.between(0.15, 0.6);
            let line =
                line.shifted(self.dice.jitter(screen.width / 2.0), side * ((self.height + line.height) / 2.0 + gap));
            if line.share_within(self.panel) > 0.4 && self.dice.chance(0.5) {
                self.caption(line, self.paper);
            }
        }
        let (mut style, gap) = (Style::any(self.dice, self.paper), self.height * self.dice.scale(0.1, 0.8));
        let mut left = screen.width * self.dice.scale(0.01, 0.4);
        loop {
            let is_icon = self.dice.chance(0.2);
            let width = self.height * if is_icon { 1.0 } else { self.dice.between(1.8, 4.5) };
            let area = Area::new(left, screen.centre().1 - self.height / 2.0, width, self.height);
            if area.right() > screen.width {
                return Some(());
            }
            if is_icon {
                let (has_face, ink) = (self.dice.chance(0.6), self.dice.ink(style.face));
                self.canvas.fill_box(area, style.rounding * area.height, faded(style.face, f32::from(has_face)));
                surface::icon(&mut self.canvas, self.dice, area.scaled(0.55), ink);
            } else if self.dice.chance(0.15) {
                self.caption(area.grown(0.0, -0.3 * area.height), self.paper);
            } else {
                self.button(area, style)?;
            }
            if self.dice.chance(0.3) {
                style = Style::any(self.dice, self.paper);
            }
            left = area.right() + gap;
        }
    }

    /// A consent may have a second button, which is often faint.
    pub fn alert(&mut self, is_consent: bool) -> Option<()> {
        let has_refusal = is_consent && self.dice.chance(0.65);
        let is_stacked = has_refusal && self.dice.chance(0.5);
        let messages = match (is_consent, has_refusal) {
            (false, _) => labels::ALERT,
            (true, false) => labels::CONSENT,
            (true, true) => labels::PROPOSAL,
        };
        let look = *self.dice.pick(&[AlertStyle::Faces, AlertStyle::Dividers, AlertStyle::Bare, AlertStyle::Material]);
        let has_faces = look == AlertStyle::Faces;
        let pitch = self.height * if has_faces { self.dice.between(1.3, 1.7) } else { self.dice.between(0.7, 1.3) };
        let message = labels::one_of(self.dice, messages);
        let is_flush_left = look == AlertStyle::Material || self.dice.chance(0.15);
        let message_ink = self.dice.ink(self.paper);
        let room = self.open(message, message_ink, if is_stacked { 2.0 * pitch } else { pitch }, is_flush_left)?;
        let mut cells = self.alert_cells(room, look, has_refusal, is_stacked);
        self.dice.0.shuffle(&mut cells);
        let texts = [labels::one_of(self.dice, labels::OK), labels::one_of(self.dice, labels::REFUSAL)];
        let (style, size) = (Style::any(self.dice, self.paper), self.height * self.dice.between(0.22, 0.36));
        // In the message's own ink, a bare button shows only by its place.
        let ink = match has_faces {
            true => self.dice.ink(style.face),
            false if self.dice.chance(0.4) => message_ink,
            false => self.dice.ink(self.paper),
        };
        // Its dividers show a button even if its label is too faint to see.
        let faintest = if look == AlertStyle::Dividers && !is_stacked { 0.0 } else { 7.0 };
        let divider = self.dice.shade(self.paper, 25.0, 50.0);
        let face_width = (room.width * self.dice.between(0.22, 0.6)).min(0.9 * cells[0].width);
        for (index, (cell, text)) in cells.into_iter().zip(texts).enumerate() {
            let is_faint = index == 1 && self.dice.chance(0.5);
            let area = if has_faces { Area::around(cell.centre(), face_width, self.height) } else { cell };
            if has_faces && !is_faint {
                self.kit.draw_face(&mut self.canvas, self.dice, area, style);
            }
            if look == AlertStyle::Dividers {
                self.canvas.fill_box(Area { height: 2.0, ..cell }, 0.0, divider);
                if cell.left > room.left {
                    self.canvas.fill_box(Area { width: 2.0, ..cell }, 0.0, divider);
                }
            }
            let ink = if is_faint { self.dice.shade(self.paper, faintest, 70.0) } else { ink };
            let label = self.write(text, Area::around(area.centre(), 0.8 * area.width, size), ink)?;
            let (text, role) = (format!("{text} ({message})"), (!is_consent).then_some(Role::Dismiss));
            self.buttons.push(DrawnButton { text, role, area, label, ..DrawnButton::default() });
        }
        Some(())
    }

    fn alert_cells(&mut self, room: Area, look: AlertStyle, has_refusal: bool, is_stacked: bool) -> Vec<Area> {
        let across = if has_refusal && !is_stacked { 2.0 } else { 1.0 };
        let width = match look {
            AlertStyle::Material => room.width * self.dice.between(0.2, 0.3),
            AlertStyle::Bare | AlertStyle::Faces if self.dice.chance(0.7) => room.width * self.dice.between(0.25, 0.5),
            _ => room.width / across,
        };
        // A button's place must not tell whether it is alone.
        let anywhere = self.dice.between(0.0, 1.0);
        let from_right = match look {
            AlertStyle::Material => 0.0,
            _ => self.dice.weighted(&[(2, 0.5), (1, 0.0), (2, anywhere)]) * (room.width - across * width),
        };
        let last = Area { left: room.right() - from_right - width, width, ..room };
        if is_stacked {
            let upper = Area { height: room.height / 2.0, ..last };
            vec![upper, upper.shifted(0.0, upper.height)]
        } else if has_refusal {
            vec![last.shifted(-width, 0.0), last]
        } else {
            vec![last]
        }
    }

    fn open_with_score(&mut self, room: f32) -> Option<Area> {
        let heading = format!("Score {}", self.dice.figure());
        let ink = self.dice.ink(self.paper);
        self.open(&heading, ink, room, false)
    }

    /// Draws the panel and its message. Returns the room below that, which is `room` high.
    fn open(&mut self, message: &str, ink: Colour, room: f32, is_flush_left: bool) -> Option<Area> {
        let (screen, dice) = (self.canvas.area(), &mut *self.dice);
        let size = self.height * dice.between(0.24, 0.4);
        let pitch = size * dice.between(1.7, 2.5);
        // Buttons may follow as closely as a further line would, so that only their look tells them from the message.
        let above = message.split('/').count() as f32 * pitch + self.height * (0.5 + dice.sometimes(0.6, 0.1, 1.1));
        let below = self.height * dice.sometimes(0.5, 0.0, 1.8);
        self.panel = Area::around(screen.centre(), screen.width * dice.between(0.7, 0.92), above + room + below);
        self.canvas.fill_box(self.panel, self.height * dice.between(0.0, 0.4), self.paper);
        let lettering = self.kit.fonts.lettering_for(message, dice)?;
        for (index, line) in message.split('/').enumerate() {
            let middle = self.panel.top + 0.5 * self.height + (index as f32 + 0.5) * pitch;
            let mut place = Area::around((screen.centre().0, middle), 0.85 * self.panel.width, size);
            if is_flush_left {
                place.width = lettering.set(line, place)?.area.width;
            }
            lettering.write(&mut self.canvas, line, place, ink);
        }
        Some(Area::new(self.panel.left, self.panel.top + above, self.panel.width, room))
    }

    fn caption(&mut self, room: Area, paper: Colour) {
        let (text, ink) = (format!("Moves {}", self.dice.figure()), self.dice.ink(paper));
        self.kit.fonts.lettering(self.dice).write(&mut self.canvas, &text, room, ink);
    }
}
