//! The one loop: look, think, touch, and check on the screen that the moves happened.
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

pub(crate) mod event;
pub(crate) mod eyes;
mod game;
mod hand;
mod pace;
mod report;
mod run;
mod sliding;
pub(crate) mod twenty48;
mod wait;

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use self::event::Event;
pub use self::report::{Outcome, Report};
use self::run::Run;
use crate::device::{Button, Device};
use crate::games::Controls;
use crate::games::sliding::{AutoSolver, Goal, Metric, Solver};
use crate::games::twenty48::{Player, Strategy};
use crate::grid::Point;
use crate::vision::{Hints, Reader};
use crate::{Clock, Stop};

/// How long a 2048 player thinks on a move unless told otherwise. It is small beside the time of a capture.
pub(crate) const USUAL_2048_THINK: Duration = Duration::from_millis(5);

/// How to play. Start from the default and change what you need.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// What is known about the board.
    pub hints: Hints,
    /// The sliding puzzle's goal.
    pub goal: Goal,
    /// What to minimise. With `None`, whichever the controls make fastest.
    pub metric: Option<Metric>,
    /// How the sliding puzzle is played. With `None`, that is learned from the first moves.
    pub controls: Option<Controls>,
    /// Look and plan, but touch nothing.
    pub dry_run: bool,
    /// Stop once this many moves were seen to happen.
    pub max_moves: Option<u64>,
    /// Stop 2048 at this tile.
    pub until: Option<u32>,
    /// How many games to play. More than one needs a restart button.
    pub games: u32,
    /// Wait a random time in this range after each move.
    pub delay: Option<RangeInclusive<Duration>>,
    /// How long to wait for a board that is missing or does not respond.
    pub patience: Duration,
    /// The only places off the board that may be touched.
    pub buttons: BTreeMap<Button, Point>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            hints: Hints::default(),
            goal: Goal::Classic,
            metric: None,
            controls: None,
            dry_run: false,
            max_moves: None,
            until: None,
            games: 1,
            delay: None,
            patience: Duration::from_secs(30),
            buttons: BTreeMap::new(),
        }
    }
}

/// Plays whichever game a device shows.
pub struct Agent<'a> {
    device: &'a mut dyn Device,
    reader: &'a Reader,
    settings: Settings,
    minds: Minds<'a>,
    clock: Clock,
    stop: Stop,
}

/// What chooses the moves in each game.
struct Minds<'a> {
    solver: Box<dyn Solver + Send + 'a>,
    player: Box<dyn Player + Send + 'a>,
    /// Whether the player may be asked about boards that never come. That would upset one that has a memory.
    player_thinks_ahead: bool,
}

impl<'a> Agent<'a> {
    /// With the default settings, solver and strategy.
    pub fn new(device: &'a mut dyn Device, reader: &'a Reader) -> Self {
        let player = Strategy::default().player(USUAL_2048_THINK, 0);
        let minds = Minds { solver: Box::new(AutoSolver::default()), player, player_thinks_ahead: true };
        Self { device, reader, settings: Settings::default(), minds, clock: Clock::real(), stop: Stop::default() }
    }

    /// Plays by these settings.
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Solves sliding puzzles with this.
    pub fn with_solver(mut self, solver: Box<dyn Solver + Send + 'a>) -> Self {
        self.minds.solver = solver;
        self
    }

    /// Chooses 2048 moves with this.
    pub fn with_player(mut self, player: Box<dyn Player + Send + 'a>) -> Self {
        (self.minds.player, self.minds.player_thinks_ahead) = (player, false);
        self
    }

    /// Lets the player work on the likely next boards while a swipe goes out.
    pub(crate) fn thinking_ahead(mut self, thinks_ahead: bool) -> Self {
        self.minds.player_thinks_ahead = thinks_ahead;
        self
    }

    /// Waits by this clock.
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Ends as [`Outcome::Interrupted`] when asked to.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop, ..self }
    }

    /// Plays, and gives a report for each game. There is always at least one.
    pub fn play(self) -> Vec<Report> {
        self.play_reporting(&mut |_| {})
    }

    pub(crate) fn play_reporting(mut self, listener: &mut dyn FnMut(&Event<'_>)) -> Vec<Report> {
        Run::new(self.device, self.reader, self.settings, self.clock, self.stop, listener).play(&mut self.minds)
    }
}
