//! A profile and its file.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::button::NamedButton;
use super::surroundings::{Likeness, Surroundings};
use crate::Screenshot;
use crate::games::sliding::Goal;
use crate::games::{Controls, GameName, TileStyle};
use crate::grid::{Area, Grid, Point, Rect, text};
use crate::perception::Role;
use crate::store::{self, FileFault};
use crate::vision::{Hints, Reader, Reading, TileHints, TileTemplates};

/// The second version adds `faces`. The third adds `surroundings`, and buttons given by their labels.
const VERSION: u32 = 3;
/// Screens whose proportions differ by less than this have the same shape.
const MAX_STRETCH: f32 = 0.015;
/// How much of a rough boundary must lie on the screen.
const MIN_VISIBLE: f32 = 0.9;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Profile {
    #[serde(default, skip_serializing)]
    pub version: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(default, deserialize_with = "known_game")]
    pub game: Option<GameName>,
    pub grid: Option<Grid>,
    /// The width and height that the places are given in. Without it they are taken as they are.
    pub screen: Option<(u32, u32)>,
    pub bounds: Option<Rect>,
    pub app: Option<String>,
    pub controls: Option<Controls>,
    pub goal: Option<Goal>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub buttons: BTreeMap<Role, NamedButton>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub faces: Option<TileTemplates>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub surroundings: Option<Surroundings>,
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

fn known_game<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Option<GameName>, D::Error> {
    let name = Option::<String>::deserialize(from)?;
    name.as_deref().map(crate::games::named).transpose().map_err(serde::de::Error::custom)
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
            surroundings: self.surroundings.or(other.surroundings),
        }
    }

    /// With the board of this reading in place of any earlier one, faces included.
    pub fn calibrated(self, screenshot: &Screenshot, reading: &Reading) -> Self {
        let faces = match &reading.learned {
            Some(learned) => Some(learned.templates.clone()),
            None if reading.faces() == TileStyle::Numbers => None,
            // It was read by this profile's own faces.
            None => self.faces,
        };
        Self {
            version: VERSION,
            game: Some(reading.game()),
            grid: Some(reading.board().grid()),
            screen: Some(screenshot.size()),
            bounds: Some(reading.bounds()),
            faces,
            surroundings: Some(Surroundings::of(screenshot, reading.bounds())),
            ..self
        }
    }

    /// Whether this profile alone gives the same board from the screenshot.
    pub fn reads_back(&self, screenshot: &Screenshot, reader: &Reader, reading: &Reading) -> bool {
        let tile_hints = TileHints { templates: self.faces.as_ref(), ..TileHints::default() };
        let read = |hints: Hints| reader.read_with(screenshot, hints, tile_hints);
        // As in use, a board that does not read in its place is looked for afresh.
        let again = read(self.hints(Hints::default())).or_else(|_| read(Hints { game: self.game, ..Hints::default() }));
        again.is_ok_and(|again| again.board() == reading.board())
    }

    /// Whether it holds what is needed to pick it unasked.
    pub fn is_recognisable(&self) -> bool {
        let is_distinctive = |surroundings: &Surroundings| self.has_symbols() || !surroundings.is_too_plain();
        self.app.is_some() && self.surroundings.as_ref().is_some_and(is_distinctive)
    }

    /// Faces that were typed are a game's own, unlike digits, so they can tell it on a plain screen.
    pub(super) fn has_symbols(&self) -> bool {
        self.faces.as_ref().is_some_and(|templates| templates.faces == TileStyle::Symbols)
    }

    /// Whether the screenshot plainly shows another game than the one that it was calibrated on.
    pub fn is_for_another_game(&self, screenshot: &Screenshot) -> bool {
        self.surroundings.as_ref().is_some_and(|stored| stored.compare(screenshot) == Likeness::Different)
    }

    pub(super) fn parse(text: &str) -> Result<Self, ProfileFault> {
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
        let mut profile = Self::deserialize(value).map_err(|error| invalid(error.to_string()))?;
        for button in profile.buttons.values_mut() {
            if let NamedButton::Labelled(text) = button {
                *button = text.parse().map_err(|error| invalid(format!("\"buttons\": {error}")))?;
            }
        }
        Ok(profile)
    }

    /// What it says of the board, except where `given` says otherwise.
    pub fn hints(&self, given: Hints) -> Hints {
        Hints { game: given.game.or(self.game), grid: given.grid.or(self.grid), bounds: given.bounds.or(self.bounds) }
    }

    /// One key to a line, for people to edit.
    pub fn to_text(&self) -> String {
        let fields = serde_json::to_value(self).unwrap_or_default();
        let version = self.version.max(1);
        let set = fields.as_object().into_iter().flatten().filter(|(_, value)| !value.is_null());
        format!(
            "{{\n  \"version\": {version}{}\n}}\n",
            set.map(|(key, value)| format!(",\n  \"{key}\": {value}")).collect::<String>()
        )
    }

    /// The same profile in the pixels of this screen, or why it does not fit there.
    pub fn fitted(&self, size @ (width, height): (u32, u32)) -> Result<Self, ProfileFault> {
        let (made_for @ (old_width, old_height), screen) = (self.screen.unwrap_or(size), Area::of_size(size));
        let stretch = (width as f32 / old_width as f32) / (height as f32 / old_height as f32);
        if !(1.0 - MAX_STRETCH..1.0 + MAX_STRETCH).contains(&stretch) {
            return Err(ProfileFault::OtherShape { made_for, screen: size });
        }
        let scaled = |area: Area| area.mapped(Area::of_size(made_for), screen);
        let bounds = self.bounds.map(|bounds| scaled(bounds.into()));
        if let Some(bounds) = bounds.filter(|bounds| bounds.intersection(screen).size() < MIN_VISIBLE * bounds.size()) {
            return Err(ProfileFault::OffScreen { bounds: bounds.rounded(), screen: size });
        }
        let mut buttons = self.buttons.clone();
        for button in buttons.values_mut() {
            if let NamedButton::At(Point { x, y }) = *button {
                *button = NamedButton::At(scaled(Area::new(x as f32, y as f32, 1.0, 1.0)).middle());
            }
        }
        Ok(Self { screen: Some(size), bounds: bounds.map(Area::rounded), buttons, ..self.clone() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SAMPLE: &str = include_str!("../../tests/formats/profile-1.json");
    const SHIPPED: &str = include_str!("../../calibration/qq-huarongdao.json");

    #[test]
    fn a_profile_is_saved_as_it_was_read() {
        for sample in [SAMPLE, include_str!("../../tests/formats/profile-2.json")] {
            assert_eq!(Profile::parse(sample).unwrap().to_text(), sample.replace("\r\n", "\n"));
        }
        assert_eq!(Profile::parse(SHIPPED).unwrap().bounds, "30,550,1100,1620".parse().ok());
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
            (r#"{"buttons": {"next": [1]}}"#, "or a label"),
            (r#"{"buttons": {"next": "540"}}"#, "\"buttons\""),
            (r#"{"surroundings": "AAAA"}"#, "\"surroundings\""),
            (r#"{"version": 4, "new": 1}"#, "upgrade"),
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
            (half.bounds, half.buttons[&Role::Restart].clone()),
            ("20,280,520,780".parse().ok(), NamedButton::At(Point { x: 270, y: 900 }))
        );
        assert!(profile.fitted((1080, 1920)).unwrap_err().to_string().contains("another shape"));
        let shipped = Profile::parse(SHIPPED).unwrap();
        assert!(shipped.fitted((1080, 2400)).is_ok());
        assert!(shipped.fitted((720, 1280)).unwrap_err().to_string().contains("does not fit"));
    }
}
