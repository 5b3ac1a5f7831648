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
mod locate;
mod overlay;
mod reader;
mod reading;
mod refusal;
#[cfg(test)]
mod tests;

pub(crate) use overlay::overlay;
pub use reader::Reader;
pub(crate) use reading::Tone;
pub use reading::{Hints, Reading};
pub(crate) use refusal::Detail;
pub use refusal::{Cause, Refusal};

pub use crate::perception::ModelError;
