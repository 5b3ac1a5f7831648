//! A [`DeviceError`] in either language.
//!
//! That error holds only text, so that any device can make one. A log needs it in both languages, so the built-in devices
//! leave both here as they word a fault.

use std::collections::VecDeque;
use std::error::Error;
use std::sync::{Mutex, PoisonError};

use super::explain::explain;
use super::language::{Language, Words};
use crate::device::{DeviceError, Wording};

/// An error is told soon after it is made, so only the latest are kept.
const MAX_KEPT: usize = 64;

#[derive(PartialEq)]
struct Translation {
    english: String,
    chinese: String,
}

static LATEST: Mutex<VecDeque<Translation>> = Mutex::new(VecDeque::new());

impl Translation {
    fn text(&self, language: Language) -> String {
        match language {
            Language::English => self.english.clone(),
            Language::Chinese => self.chinese.clone(),
        }
    }
}

impl Language {
    /// How a built-in device is to word its faults.
    pub(crate) fn wording(self) -> Wording {
        match self {
            Self::English => Wording(|fault| word_fault(fault, Self::English)),
            Self::Chinese => Wording(|fault| word_fault(fault, Self::Chinese)),
        }
    }
}

fn word_fault(fault: &(dyn Error + 'static), language: Language) -> String {
    let new = Translation { english: explain(fault, Language::English), chinese: explain(fault, Language::Chinese) };
    let text = new.text(language);
    let mut latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
    latest.retain(|kept| *kept != new);
    latest.push_front(new);
    latest.truncate(MAX_KEPT);
    text
}

impl Words for DeviceError {
    /// The error of a device from outside this crate keeps its own words.
    fn words(&self, language: Language) -> String {
        let text = self.to_string();
        let latest = LATEST.lock().unwrap_or_else(PoisonError::into_inner);
        let known = latest.iter().find(|kept| kept.english == text || kept.chinese == text);
        known.map_or(text, |known| known.text(language))
    }
}
