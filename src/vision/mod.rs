//! Pixels in, a [`Reading`] out: weighs each game against the others, and against no game, on each grid that
//! [`perception`](crate::perception) finds.
//!
//! ```
//! use tilepilot::device::SimulatedPhone;
//! use tilepilot::vision::{Hints, Reader};
//!
//! let phone = SimulatedPhone::sliding("1 2 3/4 5 6/7 0 8".parse()?)?;
//! let reading = Reader::new()?.read(&phone.screenshot()?, Hints::default())?;
//! assert_eq!(reading.board().to_string(), "1 2 3/4 5 6/7 0 8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod hints;
mod image_tiles;
mod locate;
mod overlay;
mod propose;
mod reader;
#[cfg(test)]
mod tests;
mod weigh;

pub use hints::Hints;
pub(crate) use hints::TileHints;
pub(crate) use overlay::overlay;
pub(crate) use reader::KnownBoard;
pub use reader::Reader;

pub use crate::games::Reading;
pub(crate) use crate::games::TileTemplates;
pub(crate) use crate::perception::Detail;
pub use crate::perception::{Cause, ModelError, Refusal};
