//! Saving a calibrated board as a profile, for `calibrate` and the window.

use std::collections::BTreeMap;
use std::path::PathBuf;

use anyhow::Result;

use super::cause::{Cause, NegativeResult};
use crate::Screenshot;
use crate::messages::Language;
use crate::perception::Role;
use crate::profile::{self, NamedButton, Profile};
use crate::vision::{Reader, Reading};

/// A profile that lacks only its board.
#[derive(Clone)]
pub(super) struct ProfileDraft {
    pub name: String,
    pub path: PathBuf,
    pub profile: Profile,
    /// What is saved under that name, if it is for the same game.
    earlier: Option<Profile>,
    /// Whether the earlier file is to be kept, even if nothing of it seems to be lost.
    pub always_backs_up: bool,
}

impl ProfileDraft {
    /// Fails if the name is no good, or a newer release wrote its file.
    pub fn new(name: &str) -> Result<Self> {
        Ok(Self {
            name: name.to_owned(),
            path: profile::path_of(name)?,
            profile: Profile::default(),
            earlier: profile::to_be_replaced(name)?,
            always_backs_up: false,
        })
    }

    /// Calibrating the same game again keeps its goal, controls and buttons, where `given` has none.
    pub fn start_from(&mut self, given: Profile, screenshot: &Screenshot) {
        let same_game = self.earlier.take().filter(|earlier| !earlier.is_for_another_game(screenshot));
        self.earlier = same_game.and_then(|earlier| earlier.fitted(screenshot.size()).ok());
        self.profile = given.or(self.earlier.clone().unwrap_or_default());
    }

    /// Returns where the earlier file is kept, if something of it would have been lost.
    pub fn save(
        &self,
        screenshot: &Screenshot,
        reader: &Reader,
        reading: &Reading,
        buttons: &BTreeMap<Role, NamedButton>,
        language: Language,
    ) -> Result<Option<PathBuf>> {
        let profile = Profile { buttons: buttons.clone(), ..self.profile.clone() }.calibrated(screenshot, reading);
        if !profile.reads_back(screenshot, reader, reading) {
            return Err(NegativeResult(Cause::NotSaved, language.does_not_read_back()).into());
        }
        let is_kept_whole = |earlier: &Profile| {
            let keeps_buttons = earlier.buttons.keys().all(|role| buttons.contains_key(role));
            keeps_buttons && (earlier.faces.is_none() || earlier.faces == profile.faces)
        };
        let loses_nothing = !self.always_backs_up && self.earlier.as_ref().is_some_and(is_kept_whole);
        let backup = if self.path.exists() && !loses_nothing { Some(profile::back_up(&self.path)?) } else { None };
        profile::save(&profile, &self.path)?;
        Ok(backup)
    }
}
