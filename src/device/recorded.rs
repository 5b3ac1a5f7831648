//! A logged run as a device. It answers as the phone did, and notes the first thing that is asked differently.

use std::iter::Peekable;
use std::time::Duration;

use super::frame::{Content, Foreground, Frame, Recollection};
use super::gesture::{Button, Gesture};
use super::interface::{Device, DeviceError};
use crate::{Clock, Screenshot, Stop};

/// One thing that passed between the agent and the phone.
pub(crate) enum Moment {
    /// With no `recollection`, the capture failed.
    Frame {
        taken_at: Duration,
        read_at: Duration,
        foreground: Foreground,
        recollection: Option<Recollection>,
    },
    Touch {
        gestures: Vec<String>,
        at: Duration,
        done_at: Duration,
        has_failed: bool,
    },
    Press {
        at: Duration,
    },
    HeldBack {
        at: Duration,
    },
}

/// Where a replay left its log. A side with no gestures did something else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Departure {
    pub step: u32,
    pub logged: Vec<String>,
    pub now: Vec<String>,
}

/// Each with the number of the look that it is, or follows.
pub(crate) type Moments = Box<dyn Iterator<Item = (u32, Moment)> + Send>;

pub(crate) struct Recording {
    pub moments: Peekable<Moments>,
    pub has_keys: bool,
    pub is_touch_screen: bool,
    pub can_overlap: bool,
    /// A pretended clock, which is moved on to each moment's time.
    pub clock: Clock,
    /// Requested when the log ends or is departed from.
    pub stop: Stop,
    pub departure: Option<Departure>,
}

impl Recording {
    /// The first departure, counting an end that came too soon.
    pub fn finish(mut self) -> Option<Departure> {
        let next = self.moments.next();
        self.depart(next, Vec::new());
        self.departure
    }

    fn depart(&mut self, logged: Option<(u32, Moment)>, now: Vec<String>) -> DeviceError {
        if let Some((step, moment)) = logged {
            let logged = if let Moment::Touch { gestures, .. } = moment { gestures } else { Vec::new() };
            self.departure.get_or_insert(Departure { step, logged, now });
        }
        self.stop.request();
        failure()
    }
}

/// The agent is told no more of a logged failure than that there was one.
fn failure() -> DeviceError {
    DeviceError::Passing(String::new())
}

impl Device for Recording {
    fn capture(&mut self) -> Result<Screenshot, DeviceError> {
        Err(failure())
    }

    fn frame(&mut self, gestures: &[Gesture], _: &Clock) -> Result<Frame, DeviceError> {
        if !gestures.is_empty() {
            self.send(gestures)?;
        }
        match self.moments.next() {
            Some((_, Moment::Frame { taken_at, read_at, foreground, recollection })) => {
                self.clock.sleep_until(read_at);
                let is_streamed = recollection.as_ref().is_some_and(|recollection| recollection.is_streamed);
                Ok(Frame { taken_at, foreground, is_streamed, content: Content::Recalled(recollection) })
            }
            other => Err(self.depart(other, Vec::new())),
        }
    }

    fn is_ready_by(&mut self, deadline: Duration, _: &Clock) -> bool {
        match self.moments.peek() {
            Some(&(_, Moment::HeldBack { at })) => {
                self.moments.next();
                self.clock.sleep_until(at);
                false
            }
            Some(&(_, Moment::Touch { at, .. })) => {
                self.clock.sleep_until(at);
                true
            }
            _ => self.clock.now() <= deadline,
        }
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        let now: Vec<String> = gestures.iter().map(Gesture::to_string).collect();
        match self.moments.next() {
            Some((_, Moment::Touch { gestures, done_at, has_failed, .. })) if gestures == now => {
                self.clock.sleep_until(done_at);
                if has_failed { Err(failure()) } else { Ok(()) }
            }
            Some((_, Moment::Press { at })) if matches!(gestures, [Gesture::Tap(_)]) => {
                self.clock.sleep_until(at);
                Ok(())
            }
            other => Err(self.depart(other, now)),
        }
    }

    fn press(&mut self, _: Button) -> Result<bool, DeviceError> {
        let Some(&(_, Moment::Press { at })) = self.moments.peek() else { return Ok(false) };
        self.moments.next();
        self.clock.sleep_until(at);
        Ok(true)
    }

    fn has_keys(&self) -> bool {
        self.has_keys
    }

    fn is_touch_screen(&self) -> bool {
        self.is_touch_screen
    }

    fn can_overlap(&self) -> bool {
        self.can_overlap
    }
}
