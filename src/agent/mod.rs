//! Plays whichever game a device shows: look, think, touch, and check on the screen that the moves happened.
//!
//! ```
//! use tilepilot::agent::{Agent, Outcome};
//! use tilepilot::device::SimulatedPhone;
//! use tilepilot::vision::Reader;
//!
//! let mut phone = SimulatedPhone::sliding("1 2 3/4 0 6/7 5 8".parse()?)?;
//! let reports = Agent::new(&mut phone, &Reader::new()?).play();
//! assert_eq!((reports[0].outcome, reports[0].moves), (Outcome::Solved, 2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod appearance;
mod builder;
mod driver;
mod event;
mod host;
mod look;
mod machine;
mod offers;
mod problem;
mod pupil;
mod report;
mod settings;
mod watcher;

pub use builder::Agent;
pub use event::{Event, Spent};
pub use look::Look;
pub(crate) use look::Sight;
pub(crate) use machine::RULES_REVISION;
pub use problem::Problem;
pub use report::{Outcome, Report};
pub use settings::Settings;
pub(crate) use watcher::MARGIN;
