//! Which of the buttons on a screen are the game's own, and in reach.

use std::collections::BTreeMap;

use image::RgbImage;

use super::settings::NamedButton;
use crate::grid::{Area, Point};
use crate::perception::{self, ButtonState, LabelledButton, Role};

/// A screen with more buttons than this is logged with only the first.
const MAX_BUTTONS: usize = 12;

/// One frame, beside the game's screen as it was in play.
pub(super) struct ButtonScreen<'a> {
    pub image: &'a RgbImage,
    /// `None` before the first board.
    pub in_play: Option<&'a RgbImage>,
    /// Whether the game shows, however dimmed.
    pub shows_game: bool,
    /// The cells that are in plain view, and so have no button on them.
    pub plain_cells: Vec<Area>,
}

impl ButtonScreen<'_> {
    /// The buttons that are not under a scrim. Only those that may be pressed have a role.
    pub fn safe_buttons(&self, read: &[LabelledButton], named: &BTreeMap<Role, NamedButton>) -> Vec<LabelledButton> {
        let mut buttons: Vec<LabelledButton> = read.iter().filter_map(|button| self.in_reach(button)).collect();
        // A banner's mark that was there during the game says nothing about a dialog.
        let has_advert =
            buttons.iter().any(|button| button.marks_advert() && (button.is_new || self.in_play.is_none()));
        if !self.shows_game || has_advert {
            buttons.retain(|button| !button.is_win_message());
        }
        for button in &mut buttons {
            // Before the first board there is no game to compare with, and only a start is wanted.
            let is_the_games = if self.in_play.is_some() { self.shows_game } else { button.role == Some(Role::Start) };
            if has_advert || !is_the_games {
                button.role = None;
            }
        }
        let find = |(&role, button): (&Role, &NamedButton)| {
            let found = match button {
                NamedButton::At(place) => self.at_place(*place, read),
                NamedButton::Labelled(label) => self.with_label(label, &buttons),
            };
            Some(LabelledButton { role: Some(role), is_named: true, ..found? })
        };
        let named: Vec<LabelledButton> = if has_advert { Vec::new() } else { named.iter().filter_map(find).collect() };
        buttons.extend(named);
        buttons.sort_by_key(|button| {
            (!button.is_named, !button.is_new, button.role.is_none() && !button.is_win_message())
        });
        buttons.truncate(MAX_BUTTONS);
        buttons
    }

    fn in_reach(&self, button: &LabelledButton) -> Option<LabelledButton> {
        let is_new = match self.in_play {
            // Words need no paper or outline, as a button does.
            Some(earlier) if button.role.is_none() && (button.is_win_message() || button.marks_advert()) => {
                perception::shows_something_new(self.image, earlier, button.bounds.into())
            }
            Some(earlier) => match perception::look_for_button(self.image, earlier, button.place(), self.shows_game) {
                ButtonState::Absent => return None,
                sight => sight == ButtonState::New,
            },
            None => false,
        };
        let is_under_sheet = !is_new && perception::may_be_under_sheet(self.image, button.bounds.into());
        (!is_under_sheet).then(|| LabelledButton { is_new, ..button.clone() })
    }

    fn at_place(&self, place: Point, read: &[LabelledButton]) -> Option<LabelledButton> {
        let there: Vec<&LabelledButton> = read.iter().filter(|button| button.bounds.contains(place)).collect();
        if there.iter().any(|button| button.is_forbidden())
            || self.plain_cells.iter().any(|cell| cell.rounded().contains(place))
        {
            return None;
        }
        let sight = perception::look_for_button(self.image, self.in_play.unwrap_or(self.image), place, self.shows_game);
        let label = there.first().map(|button| button.label.clone()).unwrap_or_default();
        let button = LabelledButton { is_new: sight == ButtonState::New, ..LabelledButton::at(place, label) };
        (sight != ButtonState::Absent).then_some(button)
    }

    fn with_label(&self, label: &str, buttons: &[LabelledButton]) -> Option<LabelledButton> {
        // Characters that the model does not know all read alike, so such a label counts only on the game's dialog.
        let is_told_apart = |button: &LabelledButton| button.is_fully_read() || button.is_new && self.shows_game;
        let matching: Vec<&LabelledButton> =
            buttons.iter().filter(|button| button.has_label(label) && is_told_apart(button)).collect();
        let button = match matching[..] {
            [only] => only,
            [first, ..] if first.is_fully_read() => matching.iter().find(|button| button.is_new).unwrap_or(&first),
            _ => return None,
        };
        (!button.is_forbidden()).then(|| button.clone())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::draw::{Canvas, hex};

    const PLACE: Point = Point { x: 270, y: 660 };

    /// The buttons that may be pressed when a dialog with these labels has come up, the first at `PLACE`.
    fn pressable(labels: &[(&str, Option<Role>)], named: NamedButton) -> Vec<String> {
        let mut canvas = Canvas::new((540, 1080), hex(0xfaf7f0)).unwrap();
        let in_play = canvas.to_image();
        let button = |(row, &(label, role)): (usize, &(&str, Option<Role>))| {
            let area = Area::around((270.0, 660.0 + 100.0 * row as f32), 200.0, 64.0);
            canvas.fill_box(area, 30.0, hex(0x07c160));
            LabelledButton { role, bounds: area.rounded(), ..LabelledButton::at(PLACE, label.to_owned()) }
        };
        let read: Vec<LabelledButton> = labels.iter().enumerate().map(button).collect();
        let image = &canvas.to_image();
        let screen = ButtonScreen { image, in_play: Some(&in_play), shows_game: true, plain_cells: Vec::new() };
        let buttons = screen.safe_buttons(&read, &[(Role::Restart, named)].into());
        buttons.into_iter().filter(|button| button.role.is_some()).map(|button| button.label).collect()
    }

    #[test]
    fn a_named_place_is_not_pressed_while_it_shows_an_offer() {
        assert_eq!(pressable(&[("go", None)], NamedButton::At(PLACE)), ["go"]);
        assert_eq!(pressable(&[("看视频继续", None)], NamedButton::At(PLACE)), [""; 0]);
        assert_eq!(
            pressable(&[("play again", Some(Role::Restart)), ("install", None)], NamedButton::At(PLACE)),
            [""; 0]
        );
    }

    #[test]
    fn a_named_label_must_be_harmless_and_told_from_the_others() {
        let named = |label: &str| NamedButton::Labelled(label.to_owned());
        assert_eq!(pressable(&[("share", None), ("onward", None)], named("Onward")), ["onward"]);
        assert_eq!(pressable(&[("share", None)], named("Share")), [""; 0]);
        assert_eq!(pressable(&[("??", None)], named("鹤鸭")), ["??"]);
        assert_eq!(pressable(&[("??", None), ("??", None)], named("鹤鸭")), [""; 0]);
    }
}
