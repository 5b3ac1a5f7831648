//! The buttons on a screen: finding them, reading their labels, and telling the harmless ones from the rest.

mod badge;
mod layout;
mod named;
mod reading;
mod regions;
pub(crate) mod vocabulary;

pub(crate) use named::{ButtonSight, has_reacted, is_game_behind, look_for_button};
pub(crate) use reading::{LabelledButton, read_buttons};
pub(crate) use vocabulary::Role;
