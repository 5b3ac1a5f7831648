//! What the window's threads share.

use std::collections::BTreeMap;
use std::sync::atomic::AtomicUsize;
use std::sync::{Arc, Mutex, OnceLock};

use anyhow::Result;
use serde::Deserialize;

use super::live::{Live, Phase};
use super::phones::Phones;
use super::recent::{Recent, lock};
use crate::agent::Pause;
use crate::cli::calibration::ProfileDraft;
use crate::cli::marks::Marks;
use crate::cli::options::Vision;
use crate::cli::target::PhoneOptions;
use crate::games::GameName;
use crate::messages::{Language, Phrase};
use crate::profile::{self, Learned, NamedProfile, Profile};
use crate::vision::{Reader, Reading};
use crate::{FileError, Screenshot, Stop};

/// A picture may take 150 MB.
const MAX_PICTURES: usize = 6;
/// One is made each time that a person puts a board right.
const MAX_CORRECTIONS: usize = 64;

pub(crate) struct Window {
    /// The language that a page starts in.
    pub(super) language: Language,
    pub(super) opening: Opening,
    /// Requested when the program is ending.
    pub(super) stop: Stop,
    pub(super) reader: Arc<Reader>,
    pub(super) phones: Phones,
    pub(super) pictures: Recent<Picture>,
    /// Profiles that were made in the window, whether or not they were saved.
    pub(super) corrections: Recent<Profile>,
    pub(super) run: Mutex<Run>,
    /// How many connections each open page has, by the name that it chose.
    pub(super) pages: Mutex<BTreeMap<String, usize>>,
    /// How many requests are being answered.
    pub(super) requests: AtomicUsize,
}

/// What the window shows first.
pub(crate) enum Opening {
    Connect,
    Demo,
    /// A screenshot to solve, or why it could not be opened.
    Solve(Result<Screenshot>),
    Pick(Box<Pick>),
}

/// `calibrate --pick`, which ends once the profile is saved.
pub(crate) struct Pick {
    pub screenshot: Screenshot,
    pub game: Option<GameName>,
    pub marks: Marks,
    pub draft: ProfileDraft,
    pub saved: OnceLock<Reading>,
}

pub(super) struct Picture {
    pub screenshot: Screenshot,
    /// The app in front, if it was taken from a phone.
    pub app: Option<String>,
}

#[derive(Default)]
pub(super) struct Run {
    pub live: Live,
    /// Goes up with every change, so that pages are sent only news.
    pub revision: u64,
    /// The page that began it.
    pub page: String,
    pub stop: Stop,
    pub pause: Pause,
}

/// The profile that a page wants used.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum ProfileChoice {
    Saved(String),
    Correction(u64),
}

impl Run {
    pub fn is_under_way(&self) -> bool {
        self.live.phase != Phase::Idle
    }

    pub fn request_stop(&mut self) {
        if self.is_under_way() {
            self.stop.request();
            self.live.phase = Phase::Stopping;
        }
    }
}

impl Window {
    pub fn new(opening: Opening, reader: Arc<Reader>, phone: PhoneOptions, language: Language) -> Result<Self> {
        let stop = Stop::default();
        Ok(Self {
            language,
            opening,
            stop: stop.clone(),
            reader,
            phones: Phones::new(phone, &stop)?,
            pictures: Recent::new(MAX_PICTURES),
            corrections: Recent::new(MAX_CORRECTIONS),
            run: Mutex::default(),
            pages: Mutex::default(),
            requests: AtomicUsize::new(0),
        })
    }

    pub(super) fn pick(&self) -> Option<&Pick> {
        if let Opening::Pick(pick) = &self.opening { Some(pick) } else { None }
    }

    /// What `calibrate --pick` has saved.
    pub fn picked(&self) -> Option<&Reading> {
        self.pick()?.saved.get()
    }

    pub(super) fn change_run<T>(&self, change: impl FnOnce(&mut Run) -> T) -> T {
        let mut run = lock(&self.run);
        run.revision += 1;
        change(&mut run)
    }

    pub(super) fn picture(&self, number: u64) -> Result<Arc<Picture>, Phrase> {
        self.pictures.get(number).ok_or(Phrase(Language::picture_is_gone))
    }

    pub(super) fn vision(&self, choice: Option<&ProfileChoice>, language: Language) -> Result<Vision> {
        let profile = match choice {
            None => None,
            Some(ProfileChoice::Saved(name)) => Some(profile::load(only_a_name(name)?)?),
            Some(&ProfileChoice::Correction(number)) => {
                let profile = self.corrections.get(number).ok_or(Phrase(Language::correction_is_gone))?;
                let name = language.your_correction();
                Some(NamedProfile { name, path: None, profile: Profile::clone(&profile), learned: Learned::default() })
            }
        };
        Ok(Vision::new(self.reader.clone(), profile, language))
    }
}

/// A page may name a profile in the usual folder, but no other file.
pub(super) fn only_a_name(name: &str) -> Result<&str, FileError> {
    if profile::is_file_name(name) {
        return Err(FileError::new(name.as_ref(), Phrase(Language::give_a_plain_name)));
    }
    Ok(name)
}
