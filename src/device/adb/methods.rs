//! Chooses how to capture, by timing each way in the course of play.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::store;

/// Of the cache file.
const VERSION: u32 = 1;
/// One capture in this many tries a way that has not been timed, so that a short game pays for few trials.
const TRIAL_EVERY: u32 = 32;
/// Within this many captures, the next one is too likely to be the one that must beat a win dialog to the screen.
const SHORT_GAME: u32 = 100;
/// A way that has never worked is ruled out after this many bad frames.
const MAX_FAILURES: u8 = 3;
/// For a capture on a phone where none has been timed.
const FIRST_LIMIT: Duration = Duration::from_secs(15);

/// In the order in which they are tried: the likeliest winner first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Method {
    GzipRows,
    Gzip,
    RawRows,
    Raw,
    Png,
}

impl Method {
    pub const ALL: [Self; 5] = [Self::GzipRows, Self::Gzip, Self::RawRows, Self::Raw, Self::Png];

    pub fn is_rows(self) -> bool {
        matches!(self, Self::GzipRows | Self::RawRows)
    }

    pub fn is_gzip(self) -> bool {
        matches!(self, Self::GzipRows | Self::Gzip)
    }
}

#[derive(Default, Serialize, Deserialize)]
struct Remembered {
    version: u32,
    #[serde(default)]
    stream: Option<bool>,
    seconds: BTreeMap<Method, f32>,
}

/// The quickest way so far on one phone. It is kept in a file, which is only a cache.
pub(super) struct Methods {
    file: Option<PathBuf>,
    seconds: BTreeMap<Method, f32>,
    /// In a row, with no success in this run.
    failures: [u8; Method::ALL.len()],
    has_worked: [bool; Method::ALL.len()],
    captures: u32,
    /// Whether the stream was quicker when it was last timed.
    pub stream: Option<bool>,
}

impl Methods {
    pub fn new(file: Option<PathBuf>) -> Self {
        let stored = file.as_ref().and_then(|file| serde_json::from_slice(&store::read_file(file, 1 << 20).ok()?).ok());
        let Remembered { mut seconds, stream, .. } =
            stored.filter(|stored: &Remembered| stored.version == VERSION).unwrap_or_default();
        seconds.retain(|_, seconds| (0.0..60.0).contains(seconds));
        Self { file, seconds, failures: [0; _], has_worked: [false; _], captures: 0, stream }
    }

    /// The way to capture now, and how long to give it. `can_wait` says that a slow frame would miss nothing.
    pub fn choose(&mut self, rows_are_known: bool, can_wait: bool) -> (Method, Duration) {
        self.captures += 1;
        let is_trial_due = self.captures.is_multiple_of(TRIAL_EVERY) && (can_wait || self.captures > SHORT_GAME);
        let is_usable =
            |method: &Method| (rows_are_known || !method.is_rows()) && self.failures[*method as usize] < MAX_FAILURES;
        let timed = self.seconds.iter().filter(|(method, _)| is_usable(method)).min_by(|a, b| a.1.total_cmp(b.1));
        let untimed = Method::ALL.into_iter().filter(is_usable).find(|method| !self.seconds.contains_key(method));
        match (timed, untimed) {
            (Some((_, &best)), Some(trial)) if trial == Method::GzipRows || is_trial_due => {
                (trial, Duration::from_secs_f32(0.2 + 1.5 * best))
            }
            (Some((&method, &seconds)), _) => (method, Duration::from_secs_f32(3.0 + 3.0 * seconds).min(FIRST_LIMIT)),
            (None, untimed) => (untimed.unwrap_or(Method::Png), FIRST_LIMIT),
        }
    }

    pub fn is_untimed(&self, method: Method) -> bool {
        !self.seconds.contains_key(&method)
    }

    pub fn worked(&mut self, method: Method, time: Duration) {
        (self.failures[method as usize], self.has_worked[method as usize]) = (0, true);
        self.took(method, time);
    }

    pub fn took(&mut self, method: Method, time: Duration) {
        let seconds = self.seconds.entry(method).or_insert(time.as_secs_f32());
        *seconds += 0.2 * (time.as_secs_f32() - *seconds);
    }

    /// A way that has worked is not blamed for a bad frame. `is_certain` rules it out at once.
    pub fn failed(&mut self, method: Method, is_certain: bool) {
        let failures = &mut self.failures[method as usize];
        *failures = if is_certain {
            MAX_FAILURES
        } else {
            failures.saturating_add(u8::from(!self.has_worked[method as usize]))
        };
    }
}

impl Drop for Methods {
    fn drop(&mut self) {
        let remembered =
            Remembered { version: VERSION, stream: self.stream, seconds: std::mem::take(&mut self.seconds) };
        if let Some(file) = &self.file
            && !remembered.seconds.is_empty()
        {
            let _ = store::write_atomically(file, |file| Ok(serde_json::to_writer(file, &remembered)?));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quickest_wins_and_is_remembered() {
        let folder = tempfile::tempdir().unwrap();
        let file = Some(folder.path().join("phone.json"));
        let mut methods = Methods::new(file.clone());
        for _ in 0..5 * TRIAL_EVERY {
            let (method, _) = methods.choose(true, true);
            methods.worked(method, Duration::from_millis([300, 400, 100, 200, 900][method as usize]));
        }
        drop(methods);
        let mut methods = Methods::new(file);
        assert_eq!([true, false].map(|rows| methods.choose(rows, true).0), [Method::RawRows, Method::Raw]);
    }
}
