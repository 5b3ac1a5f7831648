//! The phones that the window looks at: real ones by their serials, and a simulated one for each game.

use std::sync::Mutex;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::demo::{DemoGame, DemoPhone};
use super::recent::lock;
use crate::cli::output::Output;
use crate::cli::target::{PhoneOptions, steady_capture};
use crate::device::adb::AdbFault;
use crate::device::{AdbPhone, Foreground};
use crate::messages::{Language, Phrase};
use crate::{Screenshot, Stop};

#[derive(Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Source {
    Phone(String),
    Demo(DemoGame),
}

pub(super) struct Phones {
    pub options: PhoneOptions,
    stop: Stop,
    sliding_demo: DemoPhone,
    twenty48_demo: DemoPhone,
    in_use: Mutex<InUse>,
}

/// A phone does one thing at a time.
#[derive(Default)]
enum InUse {
    #[default]
    None,
    /// It stays open between looks, since a phone with no adb server takes long to connect.
    Watched(Box<WatchedPhone>),
    Played,
}

pub(super) struct WatchedPhone {
    pub phone: AdbPhone,
    /// Whether it has taken a test input, which then need not be sent again.
    pub takes_input: bool,
    serial: String,
}

impl Phones {
    pub fn new(options: PhoneOptions, stop: &Stop) -> Result<Self> {
        Ok(Self {
            options,
            stop: stop.clone(),
            sliding_demo: DemoPhone::new(DemoGame::Sliding)?,
            twenty48_demo: DemoPhone::new(DemoGame::Twenty48)?,
            in_use: Mutex::default(),
        })
    }

    pub fn demo(&self, game: DemoGame) -> DemoPhone {
        match game {
            DemoGame::Sliding => self.sliding_demo.clone(),
            DemoGame::Twenty48 => self.twenty48_demo.clone(),
        }
    }

    pub fn open(&self, serial: &str, stop: &Stop, language: Language) -> Result<AdbPhone, AdbFault> {
        let mut options = self.options.clone();
        options.serial = Some(serial.to_owned());
        Ok(options.open(stop, Output { json: false, language })?.0)
    }

    /// Waits for any look to end, and lets go of its phone. Until [`release`](Self::release), looks are refused.
    pub fn reserve(&self) {
        *lock(&self.in_use) = InUse::Played;
    }

    pub fn release(&self) {
        *lock(&self.in_use) = InUse::None;
    }

    /// After a failure the phone is opened afresh, which tells whether it is still there.
    pub fn watch<T>(
        &self,
        serial: &str,
        language: Language,
        action: impl FnOnce(&mut WatchedPhone) -> Result<T>,
    ) -> Result<T> {
        let mut in_use = lock(&self.in_use);
        if matches!(*in_use, InUse::Played) {
            return Err(Phrase(Language::already_playing).into());
        }
        let mut watched = match std::mem::take(&mut *in_use) {
            InUse::Watched(watched) if watched.serial == serial => watched,
            other => {
                // A cable takes one connection at a time.
                drop(other);
                let phone = self.open(serial, &self.stop, language)?;
                Box::new(WatchedPhone { phone, takes_input: false, serial: serial.to_owned() })
            }
        };
        let result = action(&mut watched)?;
        *in_use = InUse::Watched(watched);
        Ok(result)
    }

    pub fn capture(&self, source: &Source, language: Language) -> Result<(Screenshot, Foreground)> {
        match source {
            Source::Demo(game) => Ok(steady_capture(&mut self.demo(*game))?),
            Source::Phone(serial) => self.watch(serial, language, |watched| Ok(steady_capture(&mut watched.phone)?)),
        }
    }
}
