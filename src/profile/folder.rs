//! Finding, loading, replacing and removing profiles.

use std::fs;
use std::path::{Path, PathBuf};

use super::file::{Profile, ProfileFault};
use super::learned::Learned;
use crate::games::Controls;
use crate::grid::text::{self, MAX_TEXT_BYTES};
use crate::store::{self, FileError, Folder};
use crate::vision::TileTemplates;

/// The profiles that are built in, by name.
const SHIPPED: [(&str, &str); 1] = [("qq-huarongdao", include_str!("../../calibration/qq-huarongdao.json"))];

/// A profile, where it came from, and what play has learned with it.
#[derive(Clone)]
pub(crate) struct NamedProfile {
    pub name: String,
    /// Shipped profiles have none.
    pub path: Option<PathBuf>,
    pub profile: Profile,
    pub learned: Learned,
}

impl NamedProfile {
    /// Keeps what a game has confirmed. The profile's own file is not touched.
    pub fn learn(&self, controls: Option<Controls>, faces: Option<&TileTemplates>) -> Result<(), FileError> {
        match &self.path {
            Some(path) => Learned::add(path, &self.profile, controls, faces),
            None => Ok(()),
        }
    }
}

/// Text with a separator or the ending `.json` is a file. Anything else names a profile in the usual folder.
pub(crate) fn is_file_name(name: &str) -> bool {
    name.contains(std::path::is_separator) || name.to_lowercase().ends_with(".json")
}

pub(crate) fn path_of(name: &str) -> Result<PathBuf, FileError> {
    if is_file_name(name) {
        return Ok(name.into());
    }
    let is_forbidden = |character: char| character.is_control() || r#"\:*?"<>|"#.contains(character);
    if name.is_empty() || name.starts_with('.') || name.contains(is_forbidden) {
        return Err(FileError::new(name.escape_debug().to_string().as_ref(), ProfileFault::BadName));
    }
    Ok(Folder::Profiles.path().join(format!("{name}.json")))
}

/// The names of the saved profiles, then of the shipped ones.
pub(crate) fn names() -> Vec<String> {
    let files = fs::read_dir(Folder::Profiles.path()).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned())).collect();
    names.sort();
    for (shipped, _) in SHIPPED {
        if !names.iter().any(|name| name == shipped) {
            names.push(shipped.to_owned());
        }
    }
    names
}

pub(crate) fn load(name: &str) -> Result<NamedProfile, FileError> {
    let path = path_of(name)?;
    let parse = |text: &str| Profile::parse(text).map_err(|fault| FileError::new(&path, fault));
    if path.exists() || path == Path::new(name) {
        let profile = parse(&text::decode(&store::read_file(&path, MAX_TEXT_BYTES)?))?;
        let learned = Learned::load(&path, &profile);
        return Ok(NamedProfile { name: name.to_owned(), path: Some(path), profile, learned });
    }
    let Some((_, text)) = SHIPPED.iter().find(|(shipped, _)| *shipped == name) else {
        return Err(FileError::new(name.as_ref(), ProfileFault::Missing { known: names() }));
    };
    Ok(NamedProfile { name: name.to_owned(), path: None, profile: parse(text)?, learned: Learned::default() })
}

/// The saved profile of this name, if it can be read. Fails if a newer release wrote it, since saving would lose some.
pub(crate) fn to_be_replaced(name: &str) -> Result<Option<Profile>, FileError> {
    let is_newer = |error: &FileError| {
        let problem: &dyn std::error::Error = &*error.problem;
        matches!(problem.downcast_ref(), Some(ProfileFault::Version(_)))
    };
    match load(name) {
        Ok(NamedProfile { path: Some(_), profile, .. }) => Ok(Some(profile)),
        Err(error) if is_newer(&error) => Err(error),
        _ => Ok(None),
    }
}

/// Writes a profile that the user has just calibrated, and forgets what was learned with the one before.
pub(crate) fn save(profile: &Profile, path: &Path) -> Result<(), FileError> {
    store::write_atomically(path, |file| file.write_all(profile.to_text().as_bytes()))?;
    Learned::forget(path);
    Ok(())
}

/// Copies the file to a name that no earlier copy has, and returns that.
pub(crate) fn back_up(path: &Path) -> Result<PathBuf, FileError> {
    let mut backup = path.with_added_extension("bak");
    let mut number = 1;
    while backup.exists() {
        number += 1;
        backup = path.with_added_extension(format!("bak{number}"));
    }
    fs::copy(path, &backup).map_err(|error| FileError::writing(&backup, &error))?;
    Ok(backup)
}

pub(crate) fn remove(path: &Path) -> Result<(), FileError> {
    Learned::forget(path);
    fs::remove_file(path).map_err(|error| FileError::writing(path, &error))
}
