//! Runs any game's simulation as a device.

use std::time::Duration;

use super::screen::{self, RESTART};
use crate::device::{Capabilities, Device, DeviceError, Foreground, Frame, Gesture, Request};
use crate::games::{Simulation, Touch};
use crate::grid::{Area, Board, Direction, Lattice, Point, Rect};
use crate::{Clock, Screenshot};

/// A swipe of no more pixels than this counts as a tap.
const SLOP: i32 = 12;
/// One that lasts this long is a held press.
const HELD: Duration = Duration::from_millis(100);

/// A phone that runs one game, for demonstrations and tests.
#[derive(Clone, Debug)]
pub struct SimulatedPhone {
    pub(super) app: Box<dyn Simulation>,
    /// The board before the last move, and when that was made.
    before: Option<(Board, Duration)>,
    clock: Clock,
    animation: Duration,
}

impl SimulatedPhone {
    /// A phone that shows this game.
    pub fn running(app: impl Simulation) -> Self {
        Self { app: Box::new(app), before: None, clock: Clock::real(), animation: Duration::ZERO }
    }

    /// Makes each move take this long to show, by this clock.
    pub fn with_animation(self, animation: Duration, clock: Clock) -> Self {
        Self { animation, clock, ..self }
    }

    /// The game's true state.
    pub fn board(&self) -> &Board {
        self.app.board()
    }

    /// What it shows now.
    pub fn screenshot(&self) -> Result<Screenshot, DeviceError> {
        let drawn = screen::draw(&*self.app, &self.tiles());
        drawn.ok_or_else(|| DeviceError::Fatal("the simulated screen has no size".to_owned()))
    }

    /// Where the board is drawn.
    pub fn bounds(&self) -> Rect {
        self.lattice().area.rounded()
    }

    /// The middle of the button that starts a new game.
    pub fn restart_button(&self) -> Point {
        RESTART.middle()
    }

    fn lattice(&self) -> Lattice {
        screen::lattice(self.board().grid())
    }

    /// `None` if the gesture starts off the board.
    fn touch(&self, gesture: Gesture) -> Option<Touch> {
        let (from, to) = match gesture {
            Gesture::Key(direction) => return Some(Touch::Key(direction)),
            Gesture::Tap(point) => (point, point),
            Gesture::Swipe { from, to, .. } => (from, to),
        };
        let cell = self.lattice().cell_at(from)?;
        let reach = |way: &Direction| {
            let (x, y) = way.step();
            x * to.x.saturating_sub(from.x) + y * to.y.saturating_sub(from.y)
        };
        let direction = Direction::ALL.into_iter().max_by_key(reach).filter(|direction| reach(direction) > SLOP);
        let press = if matches!(gesture, Gesture::Swipe { duration, .. } if duration >= HELD) {
            Touch::Hold(cell)
        } else {
            Touch::Tap(cell)
        };
        Some(direction.map_or(press, |direction| Touch::Drag(cell, direction)))
    }

    fn play(&mut self, touch: Touch) {
        let before = self.board().clone();
        self.app.touch(touch);
        if *self.board() != before {
            self.before = Some((before, self.clock.now()));
        }
    }

    /// Each tile and where it is just now.
    fn tiles(&self) -> Vec<(u32, Area)> {
        let lattice = self.lattice();
        let placed = |board: &Board| -> Vec<(u32, Area)> {
            board.cells().iter().copied().zip(lattice.cells()).filter(|(value, _)| *value != 0).collect()
        };
        let moving = self.before.as_ref().filter(|(_, since)| self.clock.since(*since) < self.animation);
        let Some((before, since)) = moving else { return placed(self.board()) };
        if !self.app.glides() {
            return placed(before);
        }
        let still_to_go = 1.0 - self.clock.since(*since).div_duration_f32(self.animation);
        let glide = |(value, to): (u32, Area)| {
            let from = before.cells().iter().position(|&tile| tile == value).map_or(to, |cell| lattice.cell(cell));
            (value, to.shifted(still_to_go * (from.left - to.left), still_to_go * (from.top - to.top)))
        };
        placed(self.board()).into_iter().map(glide).collect()
    }
}

impl Device for SimulatedPhone {
    fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError> {
        Ok(Frame::new(self.screenshot()?, request.clock.now(), Foreground::Unknown))
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        for &gesture in gestures {
            if matches!(gesture, Gesture::Tap(point) if RESTART.rounded().contains(point)) {
                self.app.restart();
                self.before = None;
            } else if let Some(touch) = self.touch(gesture) {
                self.play(touch);
            }
        }
        Ok(())
    }

    fn capabilities(&self) -> Capabilities {
        let has_keys = self.app.has_keys();
        Capabilities { has_keys, is_touch_screen: !has_keys, can_overlap: false }
    }
}
