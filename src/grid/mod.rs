//! The words that every stage shares: grids, boards, directions and places on the screen.

mod area;
mod board;
mod direction;
pub(crate) mod document;
mod error;
mod geometry;
pub(crate) mod notation;
mod shape;
pub(crate) mod text;

pub(crate) use area::{Area, Lattice};
pub use board::Board;
pub use direction::Direction;
pub(crate) use error::Mistake;
pub use error::NotationError;
pub use geometry::{Point, Rect};
pub use shape::Grid;
