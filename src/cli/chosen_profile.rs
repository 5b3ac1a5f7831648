//! The profile that a run plays with.

use anyhow::Result;

use super::options::Vision;
use super::output::{note, printable};
use super::target::steady_capture;
use crate::agent::Report;
use crate::device::{Device, Foreground};
use crate::messages::Language;
use crate::profile::{self, NamedProfile, Profile};
use crate::store::FileError;

#[derive(Default)]
pub(super) struct ChosenProfile {
    /// In this screen's pixels, and with what earlier runs learned. It is empty if there is no profile.
    pub in_play: Profile,
    source: Option<NamedProfile>,
}

impl ChosenProfile {
    /// The profile that was named, or else a saved one that recognises the game on view.
    pub fn choose(vision: &Vision, device: &mut dyn Device, language: Language) -> Result<Self> {
        if let Some(named) = &vision.profile {
            return Ok(Self::new(named.clone(), vision.profile_for(&steady_capture(device)?.0)?));
        }
        let saved = profile::recognisable();
        if !saved.is_empty()
            && vision.given.bounds.is_none()
            && let Ok((screenshot, Foreground::App(app))) = steady_capture(device)
            && let Some((named, fitted)) = profile::recognise(saved, &app, &screenshot, &vision.reader, vision.given)
        {
            note(&language.using_profile(printable(&named.name)));
            return Ok(Self::new(named, fitted));
        }
        Ok(Self::default())
    }

    fn new(named: NamedProfile, fitted: Profile) -> Self {
        let controls = fitted.controls.or(named.learned.controls);
        // Learned faces include the calibrated ones.
        let faces = named.learned.faces.clone().or(fitted.faces);
        Self { in_play: Profile { controls, faces, ..fitted }, source: Some(named) }
    }

    /// Keeps what a game confirmed for the next run. Controls that an option named were not learned.
    pub fn learn_from(&self, report: &Report, are_controls_named: bool) -> Result<(), FileError> {
        match &self.source {
            Some(named) if report.moves > 0 => {
                let controls = if are_controls_named { None } else { report.controls };
                named.learn(controls, report.templates.as_ref())
            }
            _ => Ok(()),
        }
    }
}
