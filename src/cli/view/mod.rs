//! What a person sees of a game: a board that redraws in place on a terminal, and plain lines anywhere else.

mod board;
mod live;
mod panel;
pub(super) mod results;
mod standing;
pub(super) mod steps;

pub(super) use board::{board_lines, board_text};
pub(super) use live::{View, note_start};
pub(super) use panel::Panel;
pub(super) use standing::Standing;
