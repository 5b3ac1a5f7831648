//! What is stored about a game: the profile that the user calibrated and, apart from it, what play has learned.

mod button;
mod cache;
mod choice;
mod file;
mod folder;
mod learned;
mod stopped_game;
mod surroundings;

pub use button::NamedButton;
pub(crate) use choice::{fit_asked_for, recognisable, recognise};
pub(crate) use file::{Profile, ProfileFault};
pub(crate) use folder::{NamedProfile, back_up, is_file_name, load, names, path_of, remove, save, to_be_replaced};
pub(crate) use learned::Learned;
pub(crate) use stopped_game::StoppedGame;
