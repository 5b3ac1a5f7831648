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
mod buttons;
mod driver;
mod event;
mod game_app;
mod look;
mod machine;
mod next_tile;
mod observer;
mod pause;
mod problem;
mod report;
mod settings;
pub(crate) mod stored;
mod template_learner;
mod tracker;

pub use builder::Agent;
pub use event::{Event, Spent};
pub use look::Look;
pub(crate) use look::{BoardView, ObservedBoard, ReadRequest};
pub(crate) use machine::{Action, Context, Machine, Observation, RULES_REVISION};
pub(crate) use observer::MARGIN;
pub use pause::Pause;
pub use problem::Problem;
pub use report::{Outcome, Report};
pub use settings::{NamedButton, Settings};

pub use crate::perception::Role;
