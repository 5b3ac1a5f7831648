//! The simulated phone, which a person and the agent can touch at the same time.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::recent::lock;
use crate::Clock;
use crate::device::{Device, DeviceError, Frame, Gesture, Request, SimulatedPhone};
use crate::games::sliding::Goal;
use crate::games::{Controls, IllegalBoard};
use crate::grid::{Grid, Point};

/// How long a tile takes to slide.
const GLIDE: Duration = Duration::from_millis(80);

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum DemoGame {
    #[serde(rename = "sliding")]
    Sliding,
    #[serde(rename = "2048")]
    Twenty48,
}

/// Its clones are the same phone.
#[derive(Clone)]
pub(super) struct DemoPhone(Arc<Mutex<SimulatedPhone>>);

impl DemoPhone {
    pub fn new(game: DemoGame) -> Result<Self, IllegalBoard> {
        let seed = fastrand::u64(..);
        let phone = match game {
            DemoGame::Sliding => SimulatedPhone::shuffled(Grid::FOUR, &Goal::Classic, seed)?
                .with_controls(Controls::Lines)
                .with_animation(GLIDE, Clock::real()),
            DemoGame::Twenty48 => SimulatedPhone::twenty48(Grid::FOUR, seed)?,
        };
        Ok(Self(Arc::new(Mutex::new(phone))))
    }

    pub fn restart_button(&self) -> Point {
        lock(&self.0).restart_button()
    }
}

impl Device for DemoPhone {
    fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError> {
        lock(&self.0).capture(request)
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        lock(&self.0).send(gestures)
    }
}
