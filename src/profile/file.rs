//! A profile and its file.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::device::Button;
use crate::games::Controls;
use crate::games::sliding::Goal;
use crate::grid::text::{self, MAX_TEXT_BYTES};
use crate::grid::{Area, GameKind, Grid, Point, Rect};
use crate::store::{self, FileError, FileFault, Folder};
use crate::vision::{Hints, Legend};

/// The second version adds `faces`. A profile without them is still written as the first.
const VERSION: u32 = 2;
const SHIPPED: [(&str, &str); 1] = [("qq-huarongdao", include_str!("../../calibration/qq-huarongdao.json"))];
/// Screens whose proportions differ by less than this have the same shape.
const SAME_SHAPE: f32 = 0.015;
/// How much of a rough boundary must lie on the screen.
const LEAST_VISIBLE: f32 = 0.9;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Profile {
    #[serde(default, skip_serializing)]
    pub version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    pub game: Option<GameKind>,
    pub grid: Option<Grid>,
    /// The width and height that the places are given in. Without it they are taken as they are.
    pub screen: Option<(u32, u32)>,
    pub bounds: Option<Rect>,
    pub app: Option<String>,
    pub controls: Option<Controls>,
    pub goal: Option<Goal>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub buttons: BTreeMap<Button, Point>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faces: Option<Legend>,
}

#[derive(Debug, PartialEq)]
pub(crate) enum ProfileFault {
    BadName,
    Missing { known: Vec<String> },
    Invalid(String),
    Version(FileFault),
    OtherShape { made_for: (u32, u32), screen: (u32, u32) },
    OffScreen { bounds: Rect, screen: (u32, u32) },
}

/// A profile and where it came from. Shipped ones have no path.
#[derive(Clone)]
pub(crate) struct Named {
    pub name: String,
    pub path: Option<PathBuf>,
    pub profile: Profile,
}

/// Text with a separator or the ending `.json` is a file. Anything else names a profile in the usual folder.
pub(crate) fn path_of(name: &str) -> Result<PathBuf, FileError> {
    if name.contains(std::path::is_separator) || name.to_lowercase().ends_with(".json") {
        return Ok(name.into());
    }
    if name.is_empty() || name.starts_with('.') || name.contains(|c: char| c.is_control() || r#"\:*?"<>|"#.contains(c))
    {
        let problem = ProfileFault::BadName;
        return Err(FileError::new(name.escape_debug().to_string().as_ref(), problem));
    }
    Ok(Folder::Profiles.path().join(format!("{name}.json")))
}

/// The names of the saved profiles, then of the shipped ones.
pub(crate) fn names() -> Vec<String> {
    let files = fs::read_dir(Folder::Profiles.path()).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        files.filter_map(|file| Some(file.file_name().to_str()?.strip_suffix(".json")?.to_owned())).collect();
    names.sort();
    let shipped =
        SHIPPED.map(|(name, _)| name.to_owned()).into_iter().filter(|name| !names.contains(name)).collect::<Vec<_>>();
    [names, shipped].concat()
}

pub(crate) fn load(name: &str) -> Result<Named, FileError> {
    let path = path_of(name)?;
    let (text, is_saved) = match SHIPPED.iter().find(|(shipped, _)| *shipped == name) {
        _ if path.exists() || path == Path::new(name) => {
            (text::decode(&store::read_file(&path, MAX_TEXT_BYTES)?), true)
        }
        Some((_, text)) => ((*text).to_owned(), false),
        None => {
            let problem = ProfileFault::Missing { known: names() };
            return Err(FileError::new(name.as_ref(), problem));
        }
    };
    let profile = Profile::parse(&text).map_err(|problem| FileError::new(&path, problem))?;
    Ok(Named { name: name.to_owned(), path: is_saved.then_some(path), profile })
}

/// The saved profile of this name, if it can be read. Fails if a newer release wrote it, since saving would lose some.
pub(crate) fn to_be_replaced(name: &str) -> Result<Option<Profile>, FileError> {
    let is_newer = |error: &FileError| {
        let problem: &dyn std::error::Error = &*error.problem;
        matches!(problem.downcast_ref(), Some(ProfileFault::Version(_)))
    };
    match load(name) {
        Err(error) if is_newer(&error) => Err(error),
        loaded => Ok(loaded.ok().filter(|named| named.path.is_some()).map(|named| named.profile)),
    }
}

impl Profile {
    /// With whatever it leaves open taken from `other`, which is for the same screen.
    pub fn or(self, other: Self) -> Self {
        Self {
            version: self.version,
            note: self.note.or(other.note),
            game: self.game.or(other.game),
            grid: self.grid.or(other.grid),
            screen: self.screen.or(other.screen),
            bounds: self.bounds.or(other.bounds),
            app: self.app.or(other.app),
            controls: self.controls.or(other.controls),
            goal: self.goal.or(other.goal),
            buttons: other.buttons.into_iter().chain(self.buttons).collect(),
            faces: self.faces.or(other.faces),
        }
    }

    fn parse(text: &str) -> Result<Self, ProfileFault> {
        let invalid = ProfileFault::Invalid;
        // Curly quotes and full-width punctuation come from editors and Chinese keyboards, but are fine inside a note.
        let as_typed = || text::plain(&text.replace(['“', '”'], "\""));
        let mut value: Value = serde_json::from_str(text)
            .or_else(|error| serde_json::from_str(&as_typed()).map_err(|_| invalid(error.to_string())))?;
        let fields = value.as_object_mut().ok_or_else(|| invalid("expected { … }".to_owned()))?;
        store::check_version(fields.get("version").and_then(Value::as_u64).unwrap_or(1), VERSION)
            .map_err(ProfileFault::Version)?;
        for (key, field) in fields.iter_mut() {
            // People write these as they do on the command line.
            match (key.as_str(), &*field) {
                ("game", Value::Number(number)) => *field = number.to_string().into(),
                ("bounds", Value::String(text)) => {
                    *field = <[i32; 4]>::from(text.parse::<Rect>().map_err(|error| invalid(error.to_string()))?).into()
                }
                _ => {}
            }
            Self::deserialize(serde_json::json!({key: field}))
                .map_err(|error| invalid(format!("\"{key}\": {error}")))?;
        }
        Self::deserialize(value).map_err(|error| invalid(error.to_string()))
    }

    /// What it says of the board, except where `given` says otherwise.
    pub fn hints(&self, given: Hints) -> Hints {
        Hints { game: given.game.or(self.game), grid: given.grid.or(self.grid), bounds: given.bounds.or(self.bounds) }
    }

    /// One key to a line, for people to edit.
    pub fn to_text(&self) -> String {
        let fields = serde_json::to_value(self).unwrap_or_default();
        let version = if self.faces.is_some() { VERSION } else { 1 };
        let set = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        format!(
            "{{\n  \"version\": {version}{}\n}}\n",
            set.map(|(key, value)| format!(",\n  \"{key}\": {value}")).collect::<String>()
        )
    }

    pub fn save(&self, path: &Path) -> Result<(), FileError> {
        store::write_atomically(path, |file| file.write_all(self.to_text().as_bytes()))
    }

    /// The same profile in the pixels of this screen, or why it does not fit there.
    pub fn fitted(&self, size @ (width, height): (u32, u32)) -> Result<Self, ProfileFault> {
        let (made_for @ (old_width, old_height), screen) = (self.screen.unwrap_or(size), Area::of_size(size));
        let stretch = (width as f32 / old_width as f32) / (height as f32 / old_height as f32);
        if !(1.0 - SAME_SHAPE..1.0 + SAME_SHAPE).contains(&stretch) {
            return Err(ProfileFault::OtherShape { made_for, screen: size });
        }
        let scaled = |area: Area| area.mapped(Area::of_size(made_for), screen);
        let bounds = self.bounds.map(|bounds| scaled(bounds.into()));
        if let Some(bounds) = bounds.filter(|bounds| bounds.intersection(screen).size() < LEAST_VISIBLE * bounds.size())
        {
            return Err(ProfileFault::OffScreen { bounds: bounds.rounded(), screen: size });
        }
        let place = |point: &Point| scaled(Area::new(point.x as f32, point.y as f32, 1.0, 1.0)).middle();
        let buttons = self.buttons.iter().map(|(&button, point)| (button, place(point))).collect();
        Ok(Self { screen: Some(size), bounds: bounds.map(Area::rounded), buttons, ..self.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../tests/formats/profile-1.json");

    #[test]
    fn a_profile_is_saved_as_it_was_read() {
        assert_eq!(Profile::parse(SAMPLE).unwrap().to_text(), SAMPLE.replace("\r\n", "\n"));
        assert_eq!(Profile::parse(SHIPPED[0].1).unwrap().bounds, "30,550,1100,1620".parse().ok());
    }

    #[test]
    fn it_is_read_as_people_type_it() {
        let clean = Profile::parse(r#"{"game": "2048", "bounds": [1, 2, 30, 40]}"#).unwrap();
        for typed in
            [r#"{"game": 2048, "bounds": "1,2,30,40"}"#, "｛“game”：“2048”，\r\n“bounds”：［１，２，３０，４０］｝"]
        {
            assert_eq!(Profile::parse(typed).as_ref(), Ok(&clean), "{typed}");
        }
    }

    #[test]
    fn a_fault_is_named() {
        for (text, fault) in [
            (r#"{"bonds": [1, 2, 3, 4]}"#, "`bonds`"),
            (r#"{"bounds": [1, 2, 3]}"#, "\"bounds\""),
            (r#"{"buttons": {"retry": [1, 2]}}"#, "`retry`"),
            (r#"{"version": 3, "new": 1}"#, "upgrade"),
            ("{\n\"grid\" \"3x3\"}", "line 2"),
        ] {
            assert!(Profile::parse(text).unwrap_err().to_string().contains(fault), "{text}");
        }
    }

    #[test]
    fn it_fits_screens_of_its_shape_only() {
        let profile = Profile::parse(SAMPLE).unwrap();
        let half = profile.fitted((540, 1200)).unwrap();
        assert_eq!(
            (half.bounds, half.buttons[&Button::Restart]),
            ("20,280,520,780".parse().ok(), Point { x: 270, y: 900 })
        );
        assert!(profile.fitted((1080, 1920)).unwrap_err().to_string().contains("another shape"));
        let shipped = Profile::parse(SHIPPED[0].1).unwrap();
        assert!(shipped.fitted((1080, 2400)).is_ok());
        assert!(shipped.fitted((720, 1280)).unwrap_err().to_string().contains("does not fit"));
    }
}
