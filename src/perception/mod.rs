//! Pixels in, lattices of faces out. Nothing here knows any game.
//!
//! A [`GridCells`] holds a [`Face`] for each cell of one grid on the screen. A [`Game`](crate::games::Game) says what
//! the faces mean.

mod backdrop;
pub(crate) mod buttons;
pub(crate) mod cells;
mod changes;
pub(crate) mod colour;
mod grid_cells;
mod light;
pub(crate) mod locate;
mod model;
pub(crate) mod other_grids;
pub(crate) mod patch;
pub(crate) mod picture;
pub(crate) mod preview;
mod refusal;
mod scene;
mod stages;
mod statistics;
pub(crate) mod text;

pub(crate) use backdrop::is_game_behind;
pub use buttons::Role;
pub(crate) use buttons::{ButtonState, LabelledButton, look_for_button};
pub(crate) use cells::classifier::CellClass;
pub use cells::face::Face;
pub(crate) use cells::thumbnail::Thumbnail;
pub(crate) use changes::{Change, MoveSign, change_around, move_sign, shows_something_new};
pub use grid_cells::GridCells;
pub(crate) use light::{Condition, is_dull, may_be_under_sheet};
pub use model::ModelError;
pub(crate) use model::ModelFault;
pub(crate) use refusal::Detail;
pub use refusal::{Cause, Refusal};
pub(crate) use scene::{Models, Scene, close_up_scale};
pub(crate) use stages::Stages;
pub(crate) use statistics::{EVEN, ln_factorial, log_sum_exp, median, softmax};
pub(crate) use text::digits::Digits;
