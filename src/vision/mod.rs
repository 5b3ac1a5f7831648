//! Pixels in, a [`Reading`] out: offers each grid that [`perception`](crate::perception) finds to the games, and
//! keeps the best answer.
//!
//! ```
//! use tilepilot::device::{Device, SimulatedPhone};
//! use tilepilot::vision::{Hints, Reader};
//!
//! let mut phone = SimulatedPhone::sliding("1 2 3/4 5 6/7 0 8".parse()?)?;
//! let reading = Reader::new()?.read(&phone.capture()?, Hints::default())?;
//! assert_eq!(reading.board().to_string(), "1 2 3/4 5 6/7 0 8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod interpret;
mod legend;
mod locate;
mod overlay;
mod reader;
mod reading;
mod refusal;
mod study;
#[cfg(test)]
mod tests;

pub(crate) use legend::Legend;
pub(crate) use overlay::overlay;
pub use reader::Reader;
pub use reading::{Hints, Reading};
pub(crate) use reading::{Lesson, Tone};
pub(crate) use refusal::Detail;
pub use refusal::{Cause, Refusal};
pub(crate) use study::Clues;

pub use crate::perception::ModelError;
