//! How the agent's looks and settings are spelled in a run's log. docs/formats.md lists the keys.

use std::time::Duration;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::problem::Problem;
use crate::device::DeviceError;
use crate::games::{self, GameName};
use crate::vision::{Cause, Detail, Refusal};

/// About a year, which keeps sums of logged times far from overflowing.
const MAX_SECONDS: f64 = 3e7;

pub(crate) fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The name is empty for a game that this release does not have.
pub(super) fn game_name<'de, D: Deserializer<'de>>(from: D) -> Result<GameName, D::Error> {
    Ok(games::named(&String::deserialize(from)?).unwrap_or_default())
}

fn to_seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

fn from_seconds(seconds: f64) -> Duration {
    Duration::from_micros((seconds.clamp(0.0, MAX_SECONDS) * 1e6).round() as u64)
}

/// A time as a number of seconds, to the microsecond.
pub(crate) mod seconds {
    use super::*;

    pub fn serialize<S: Serializer>(time: &Duration, to: S) -> Result<S::Ok, S::Error> {
        to_seconds(*time).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Duration, D::Error> {
        f64::deserialize(from).map(from_seconds)
    }
}

/// The same for a time that may be absent.
pub(crate) mod optional_seconds {
    use super::*;

    pub fn serialize<S: Serializer>(time: &Option<Duration>, to: S) -> Result<S::Ok, S::Error> {
        time.map(to_seconds).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
        Ok(Option::deserialize(from)?.map(from_seconds))
    }
}

/// A range of times as its two ends in seconds.
pub(super) mod delay {
    use super::*;

    type Delay = Option<std::ops::RangeInclusive<Duration>>;

    pub fn serialize<S: Serializer>(delay: &Delay, to: S) -> Result<S::Ok, S::Error> {
        delay.as_ref().map(|range| [*range.start(), *range.end()].map(to_seconds)).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Delay, D::Error> {
        let ends = Option::<[f64; 2]>::deserialize(from)?;
        Ok(ends.map(|[min, max]| from_seconds(min)..=from_seconds(max)))
    }
}

/// The metric as whether whole lines are counted.
pub(super) mod by_lines {
    use super::*;
    use crate::games::sliding::Metric;

    pub fn serialize<S: Serializer>(metric: &Metric, to: S) -> Result<S::Ok, S::Error> {
        (*metric == Metric::Lines).serialize(to)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Metric, D::Error> {
        let by_lines = Option::<bool>::deserialize(from)?;
        Ok(if by_lines == Some(true) { Metric::Lines } else { Metric::Tiles })
    }
}

/// Why a look has no board, in a word that every release knows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Obstacle {
    DeviceError,
    Dark,
    Locked,
    OtherApp,
    /// Tiles are on their way as planned.
    InMotion,
    Covered,
    Moving,
    /// Covered or moving.
    #[serde(rename = "not_now")]
    Obstructed,
    Dimmed,
    CutOff,
    #[serde(other)]
    NoBoard,
}

impl From<&Problem> for Obstacle {
    fn from(problem: &Problem) -> Self {
        match problem {
            Problem::Device(_) => Self::DeviceError,
            Problem::Dark => Self::Dark,
            Problem::Locked => Self::Locked,
            Problem::OtherApp(_) | Problem::FrontUnknown => Self::OtherApp,
            Problem::Dimmed => Self::Dimmed,
            Problem::NoBoard(refusal) => match (&refusal.cause, refusal.detail) {
                (Cause::Obstructed, Some(Detail::Covered)) => Self::Covered,
                (Cause::Obstructed, Some(Detail::Moving)) => Self::Moving,
                (Cause::Obstructed, _) => Self::Obstructed,
                (Cause::CutOff, _) => Self::CutOff,
                _ => Self::NoBoard,
            },
            _ => Self::NoBoard,
        }
    }
}

impl Obstacle {
    /// A problem that gives this obstacle.
    pub(super) fn problem(self, is_fatal: bool) -> Problem {
        let obstructed = |detail| Problem::NoBoard(Refusal { detail, ..Cause::Obstructed.into() });
        match self {
            Self::DeviceError => Problem::Device(device_error(is_fatal)),
            Self::Dark => Problem::Dark,
            Self::Locked => Problem::Locked,
            Self::OtherApp => Problem::FrontUnknown,
            Self::Dimmed => Problem::Dimmed,
            Self::Covered => obstructed(Some(Detail::Covered)),
            Self::Moving | Self::InMotion => obstructed(Some(Detail::Moving)),
            Self::Obstructed => obstructed(None),
            Self::CutOff => Problem::NoBoard(Cause::CutOff.into()),
            Self::NoBoard => Problem::NoBoard(Cause::NoGrid.into()),
        }
    }
}

/// A logged failure of the device. The rules of play ask only whether it is fatal.
pub(crate) fn device_error(is_fatal: bool) -> DeviceError {
    if is_fatal { DeviceError::Fatal(String::new()) } else { DeviceError::Transient(String::new()) }
}
