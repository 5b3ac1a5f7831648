//! What a person sees of a game: a board that redraws in place on a terminal, and plain lines anywhere else.

mod board;
mod events;
mod live;
mod panel;
mod progress;
pub(super) mod results;
pub(super) mod steps;
mod tally;

pub(super) use board::{board_lines, board_text};
pub(super) use events::EventLine;
pub(super) use live::{View, note_start};
pub(super) use panel::Panel;
pub(super) use progress::GameProgress;
pub(super) use tally::Tally;
