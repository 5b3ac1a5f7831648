//! Putting an agent together.

use super::driver::Driver;
use super::event::{Event, Spent};
use super::machine::{Context, Machine};
use super::observer::Observer;
use super::pause::Pause;
use super::report::Report;
use super::settings::Settings;
use crate::device::Device;
use crate::games::sliding::Solver;
use crate::games::twenty48::{CachedPlayer, Player};
use crate::games::{Game, Solvers};
use crate::vision::Reader;
use crate::{Clock, Stop};

/// Plays whichever game a device shows.
pub struct Agent<'a> {
    device: &'a mut dyn Device,
    reader: &'a Reader,
    settings: Settings,
    solvers: Solvers<'a>,
    clock: Clock,
    stop: Option<Stop>,
    pause: Pause,
    /// Decides the random delays.
    seed: u64,
}

impl<'a> Agent<'a> {
    /// With the default settings, solver and strategy.
    pub fn new(device: &'a mut dyn Device, reader: &'a Reader) -> Self {
        Self {
            device,
            reader,
            settings: Settings::default(),
            solvers: Solvers::default(),
            clock: Clock::real(),
            stop: None,
            pause: Pause::default(),
            seed: fastrand::u64(..),
        }
    }

    /// Plays by these settings.
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Solves sliding puzzles with this.
    pub fn with_solver(mut self, solver: Box<dyn Solver + Send + 'a>) -> Self {
        self.solvers.sliding = solver;
        self
    }

    /// Chooses 2048 moves with this.
    pub fn with_player(mut self, player: Box<dyn Player + Send + 'a>) -> Self {
        self.solvers.twenty48 = CachedPlayer::new(player);
        self
    }

    /// Lets the player work on the likely next boards while a swipe goes out.
    pub(crate) fn thinking_ahead(mut self, thinks_ahead: bool) -> Self {
        self.solvers.twenty48.thinks_ahead = thinks_ahead;
        self
    }

    pub(crate) fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Waits by this clock.
    pub fn with_clock(self, clock: Clock) -> Self {
        Self { clock, ..self }
    }

    /// Ends as [`Outcome::Interrupted`](super::Outcome::Interrupted) when asked to, even in the middle of a search or
    /// a capture.
    pub fn with_stop(self, stop: Stop) -> Self {
        Self { stop: Some(stop), ..self }
    }

    /// Holds still while this is on, and takes a new look before it touches again.
    pub fn with_pause(self, pause: Pause) -> Self {
        Self { pause, ..self }
    }

    /// Plays, and gives a report for each game. There is always at least one.
    pub fn play(self) -> Vec<Report> {
        self.play_with_events(|_| {})
    }

    /// Like [`play`](Self::play), and tells `listener` of everything that happens.
    pub fn play_with_events(self, mut listener: impl FnMut(&Event)) -> Vec<Report> {
        let Self { device, reader, settings, mut solvers, clock, stop, pause, seed } = self;
        if let Some(stop) = &stop {
            solvers.set_stop(stop);
            device.set_stop(stop);
        }
        let games: Vec<&dyn Game> = reader.games().collect();
        let observer = Observer::new(reader, &settings);
        let machine = Machine::new(Context::new(&games, settings, device.capabilities(), seed));
        let driver = Driver {
            device,
            observer,
            solvers,
            clock,
            stop: stop.clone().unwrap_or_default(),
            pause,
            listener: &mut listener,
            spent: Spent::default(),
            needs: None,
            has_touched: false,
        };
        let reports = driver.run(machine);
        if stop.is_some() {
            device.set_stop(&Stop::default());
        }
        reports
    }
}
