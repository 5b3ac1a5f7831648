//! The buttons on a screen: finding them, reading their labels, and telling the harmless ones from the rest.

mod alert;
mod badge;
pub(crate) mod forbidden;
mod layout;
mod named;
mod reading;
mod regions;
pub(crate) mod vocabulary;
mod win;

pub(crate) use named::{ButtonState, look_for_button};
pub(crate) use reading::{LabelledButton, read_buttons};
pub use vocabulary::Role;
