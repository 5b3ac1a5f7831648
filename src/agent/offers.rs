//! Which of the buttons on a screen are the game's own, and in reach.

use crate::Screenshot;
use crate::grid::Area;
use crate::perception::{self, ButtonSight, LabelledButton, Role};

/// A screen with more buttons than this is logged with only the first.
const MOST_BUTTONS: usize = 12;

/// Takes the role from every button that must not be pressed, whatever it says, and leaves out those under a scrim.
/// `in_play` is the whole screen while the game was being played, and its board's place.
pub(super) fn vet(
    buttons: Vec<LabelledButton>,
    screenshot: &Screenshot,
    in_play: Option<(&Screenshot, Area)>,
    shows_board: bool,
) -> Vec<LabelledButton> {
    let image = &screenshot.0;
    let has_advert = buttons.iter().any(LabelledButton::marks_advert);
    let is_game_behind =
        shows_board || in_play.is_some_and(|(earlier, board)| perception::is_game_behind(image, &earlier.0, board));
    let vetted = |button: LabelledButton| {
        let sight = in_play.map(|(earlier, _)| perception::look_for_button(image, &earlier.0, button.place()));
        let is_new = sight == Some(ButtonSight::New);
        if sight == Some(ButtonSight::Absent) || !is_new && perception::may_be_under_sheet(image, button.bounds.into())
        {
            return None;
        }
        // Before the first board there is no game to compare with, and only a start is wanted.
        let is_the_games = |role: &Role| if in_play.is_some() { is_game_behind } else { *role == Role::Start };
        Some(LabelledButton { role: button.role.filter(|role| !has_advert && is_the_games(role)), is_new, ..button })
    };
    let mut buttons: Vec<LabelledButton> = buttons.into_iter().filter_map(vetted).collect();
    buttons.sort_by_key(|button| (!button.is_new, button.role.is_none()));
    buttons.truncate(MOST_BUTTONS);
    buttons
}
