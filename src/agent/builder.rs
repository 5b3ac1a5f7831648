//! Putting an agent together.

use std::sync::Mutex;

use super::driver::{Driver, Recall};
use super::event::{Event, Spent};
use super::machine::{Abilities, Context, Machine};
use super::report::Report;
use super::settings::Settings;
use super::watcher::Watcher;
use crate::device::Device;
use crate::games::sliding::Solver;
use crate::games::twenty48::{self, Player};
use crate::games::{self, Game};
use crate::vision::Reader;
use crate::{Clock, Stop};

/// Plays whichever game a device shows.
pub struct Agent<'a> {
    device: &'a mut dyn Device,
    reader: &'a Reader,
    settings: Settings,
    options: games::Options<'a>,
    clock: Clock,
    stop: Option<Stop>,
    /// Decides the random delays.
    seed: u64,
    recall: Option<Recall<'a>>,
}

impl<'a> Agent<'a> {
    /// With the default settings, solver and strategy.
    pub fn new(device: &'a mut dyn Device, reader: &'a Reader) -> Self {
        Self {
            device,
            reader,
            settings: Settings::default(),
            options: games::Options::default(),
            clock: Clock::real(),
            stop: None,
            seed: fastrand::u64(..),
            recall: None,
        }
    }

    /// Plays by these settings.
    pub fn with_settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Solves sliding puzzles with this.
    pub fn with_solver(mut self, solver: Box<dyn Solver + Send + 'a>) -> Self {
        self.options.sliding.solver = Mutex::new(solver);
        self
    }

    /// Chooses 2048 moves with this.
    pub fn with_player(mut self, player: Box<dyn Player + Send + 'a>) -> Self {
        self.options.twenty48 = twenty48::Options::with_player(player);
        self
    }

    /// Lets the player work on the likely next boards while a swipe goes out.
    pub(crate) fn thinking_ahead(mut self, thinks_ahead: bool) -> Self {
        self.options.twenty48.thinks_ahead = thinks_ahead;
        self
    }

    pub(crate) fn with_seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Takes its moves from a log.
    pub(crate) fn recalling(self, recall: Recall<'a>) -> Self {
        Self { recall: Some(recall), ..self }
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

    /// Plays, and gives a report for each game. There is always at least one.
    pub fn play(self) -> Vec<Report> {
        self.play_with_events(|_| {})
    }

    /// Like [`play`](Self::play), and tells `listener` of everything that happens.
    pub fn play_with_events(self, mut listener: impl FnMut(&Event)) -> Vec<Report> {
        let Self { device, reader, settings, mut options, clock, stop, seed, recall } = self;
        settings.apply_to(&mut options);
        if let Some(stop) = &stop {
            options.set_stop(stop);
            device.set_stop(stop);
        }
        // The reader has these too, but without the settings. The first of a name is the one that is played.
        let built_in = games::built_in(options);
        let games: Vec<&dyn Game> =
            built_in.iter().map(Box::as_ref).chain(reader.games().map(|game| game as _)).collect();
        let abilities = Abilities {
            has_keys: device.has_keys(),
            is_touch_screen: device.is_touch_screen(),
            can_overlap: device.can_overlap(),
        };
        let driver = Driver {
            device,
            watcher: Watcher::new(reader, &settings),
            clock,
            stop: stop.clone().unwrap_or_default(),
            recall,
            listener: &mut listener,
            spent: Spent::default(),
        };
        let reports = driver.run(Machine::new(Context::new(&games, settings, abilities, seed)));
        if stop.is_some() {
            device.set_stop(&Stop::default());
        }
        device.watch(None);
        reports
    }
}
