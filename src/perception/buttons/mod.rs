//! The buttons on a screen: finding them, reading their labels, and telling the harmless ones from the rest.

mod alert;
mod context;
pub(crate) mod forbidden;
mod labelled;
pub(crate) mod layout;
mod named;
mod reading;
pub(crate) mod regions;
pub(crate) mod vocabulary;
mod win;
pub(crate) mod window;

pub(crate) use labelled::LabelledButton;
pub(crate) use named::{ButtonState, look_for_button};
pub(crate) use reading::ButtonReader;
pub use vocabulary::Role;
