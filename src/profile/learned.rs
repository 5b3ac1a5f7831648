//! What play has learned of a profile's game. It has a file of its own, so that play never writes a profile.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::cache;
use super::file::Profile;
use crate::games::Controls;
use crate::store::FileError;
use crate::vision::TileTemplates;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Learned {
    /// Of the profile that it was learned with. Once that is edited, this no longer holds.
    checksum: u32,
    pub controls: Option<Controls>,
    pub faces: Option<TileTemplates>,
}

impl Learned {
    /// For the profile at `path`. It is empty if nothing was learned with the profile as it is now.
    pub(super) fn load(path: &Path, profile: &Profile) -> Self {
        let checksum = cache::checksum(profile.to_text().as_bytes());
        let stored = cache::load::<Self>(&file_for(path)).filter(|learned| learned.checksum == checksum);
        stored.unwrap_or(Self { checksum, ..Self::default() })
    }

    /// Adds what a game has confirmed. Faces that contradict the calibrated ones are dropped.
    pub(super) fn add(
        path: &Path,
        profile: &Profile,
        controls: Option<Controls>,
        faces: Option<&TileTemplates>,
    ) -> Result<(), FileError> {
        let before = Self::load(path, profile);
        let mut learned = before.clone();
        if profile.controls.is_none() && controls.is_some() {
            learned.controls = controls;
        }
        if let Some(faces) = faces
            && profile.faces.as_ref().is_none_or(|calibrated| faces != calibrated && faces.includes(calibrated))
        {
            learned.faces = Some(faces.clone());
        }
        if learned == before { Ok(()) } else { cache::save(&file_for(path), &learned) }
    }

    pub(super) fn forget(path: &Path) {
        cache::remove(&file_for(path));
    }
}

fn file_for(profile: &Path) -> PathBuf {
    let path = profile.canonicalize().unwrap_or_else(|_| profile.to_owned());
    cache::path("learned", path.as_os_str().as_encoded_bytes())
}
