//! What the state machine asks for, and what it is told.

use std::time::Duration;

use super::gestures::HOLD;
use crate::agent::look::{Look, ReadRequest};
use crate::device::{DeviceError, Gesture};
use crate::games::{Ending, Plan, Touch};
use crate::grid::{Board, Point};
use crate::perception::Role;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Action {
    /// Answered by `Looked`.
    Look {
        not_before: Duration,
        focus: ReadRequest,
        reads_buttons: bool,
    },
    /// Answered by `Thought`.
    Think,
    /// Answered by `Sent` or `TooLate`, or by `Looked` if the screen is watched meanwhile.
    Touch(Burst),
    /// Answered by `Sent`, `TooLate` or `NoButton`.
    Press(Press),
    Finish,
}

impl Action {
    pub fn not_before(&self) -> Duration {
        match self {
            Self::Look { not_before, .. } | Self::Touch(Burst { not_before, .. }) => *not_before,
            Self::Think | Self::Press(_) | Self::Finish => Duration::ZERO,
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Press {
    pub role: Role,
    /// With none, the device is asked to find the button.
    pub place: Option<Point>,
    /// What was read on it.
    pub label: Option<String>,
    pub is_held: bool,
    pub deadline: Duration,
}

impl Press {
    pub fn gesture(&self) -> Option<Gesture> {
        let place = self.place?;
        Some(if self.is_held { Gesture::Swipe { from: place, to: place, duration: HOLD } } else { Gesture::Tap(place) })
    }
}

/// Gestures that go out in one call.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Burst {
    pub touches: Vec<Touch>,
    pub gestures: Vec<Gesture>,
    /// The board that they should lead to.
    pub expected: Board,
    pub not_before: Duration,
    /// After this, the frame that allows them is too old.
    pub deadline: Duration,
    /// How to look at the screen while they go out.
    pub watching: Option<ReadRequest>,
}

#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "there is only one at a time")]
pub(crate) enum Observation {
    Looked(Look),
    Thought {
        plan: Result<Plan, Ending>,
        at: Duration,
    },
    Sent {
        began: Duration,
        at: Duration,
        failure: Option<DeviceError>,
    },
    /// The deadline had passed, and nothing was sent.
    TooLate(Duration),
    NoButton,
    Stopped(Duration),
}

impl Observation {
    pub fn time(&self) -> Option<Duration> {
        match self {
            Self::Looked(look) => Some(look.read_at),
            Self::Thought { at, .. } | Self::Sent { at, .. } | Self::TooLate(at) | Self::Stopped(at) => Some(*at),
            Self::NoButton => None,
        }
    }
}
