//! Pixels in, lattices of faces out. Nothing here knows any game.
//!
//! A [`Survey`] holds a [`Face`] for each cell of one grid on the screen. A [`Game`](crate::games::Game) says what
//! the faces mean.

pub(crate) mod buttons;
mod candidate;
pub(crate) mod cells;
pub(crate) mod colour;
mod exhibit;
mod light;
pub(crate) mod locate;
mod model;
pub(crate) mod patch;
pub(crate) mod picture;
mod scene;
mod soft;
mod stages;
mod statistics;
mod survey;
pub(crate) mod text;

pub(crate) use buttons::{ButtonSight, LabelledButton, Role, has_reacted, is_game_behind, look_for_button};
pub(crate) use candidate::{Candidate, Told};
pub use cells::face::Face;
pub(crate) use cells::spotter::Sight;
pub(crate) use cells::thumb::Thumb;
pub(crate) use exhibit::Exhibit;
pub(crate) use light::{Condition, may_be_under_sheet};
pub use model::ModelError;
pub(crate) use model::ModelFault;
pub(crate) use scene::{Models, Scene};
pub(crate) use soft::soften;
pub(crate) use stages::Stages;
pub(crate) use statistics::median;
pub use survey::Survey;
pub(crate) use text::digits::Digits;
