//! Reads the label of everything that may be a button.

use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::layout::{self, Label};
use super::vocabulary::{self, Role};
use super::{badge, regions};
use crate::grid::{Area, Point, Rect};
use crate::perception::model::ModelError;
use crate::perception::patch::Patch;
use crate::perception::text::words::{Phrase, Words};

/// The screen is scaled to at most this many pixels.
const WORKING_PIXELS: f32 = 1_200_000.0;
/// Edges are traced at each of these changes of colour: the first finds faint outlines, the last gets past grain.
const EDGE_CHANGES: [u8; 3] = [12, 28, 56];
/// A harmless label must be this likely, and another that likely to be worth a word.
const SURELY_SPELLED: f32 = 0.4;
const LEGIBLE: f32 = 0.3;
/// Above this chance of an icon at either end, a label is not taken for harmless.
const MAY_HAVE_ICON: f32 = 0.02;
/// Two lines are views of the same if this much of one lies in the other.
const SAME_LINE: f32 = 0.6;
/// A view that is this much wider holds more than the other's label.
const WIDER: f32 = 1.15;
/// One that is this much higher is of the outline, and not of a line.
const MUCH_HIGHER: f32 = 2.2;
/// A screen with more lines than this is a page of text, and only the first are read.
const MOST_LABELS: usize = 150;

/// A button whose label was read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LabelledButton {
    /// `None` if it is not known to be harmless.
    pub role: Option<Role>,
    /// In lower case, with `?` for a character that the model does not know and `#` for a digit.
    pub label: String,
    pub bounds: Rect,
    /// Whether it has come up since the game began. It is false where that is not known.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_new: bool,
}

impl LabelledButton {
    pub fn place(&self) -> Point {
        Area::from(self.bounds).middle()
    }

    /// Whether most of its label is letters that the model knows.
    pub fn is_legible(&self) -> bool {
        let letters = self.label.chars().filter(|character| character.is_alphabetic()).count();
        letters >= 2 && 2 * letters > self.label.chars().count()
    }

    pub fn marks_advert(&self) -> bool {
        vocabulary::marks_advert(&self.label)
    }
}

/// From the top of the screen down.
pub(crate) fn read_buttons(words: &Words, image: &RgbImage) -> Result<Vec<LabelledButton>, ModelError> {
    let screen = Area::of_size(image.dimensions());
    let scale = (WORKING_PIXELS / screen.size()).sqrt().min(1.0);
    let [width, height] = [screen.width, screen.height].map(|length| ((length * scale) as usize).max(1));
    let working = Patch::cut(image, screen, (width, height)).to_image();
    let on_screen = |area: Area| area.mapped(Area::of_size(working.dimensions()), screen);
    let labels = EDGE_CHANGES.into_iter().flat_map(|change| layout::labels(&regions::find(&working, change)));
    let labels: Vec<Label> = labels
        .map(|label| Label { line: on_screen(label.line), face: label.face.map(on_screen), ..label })
        .take(MOST_LABELS)
        .collect();
    let lines: Vec<Area> = labels.iter().map(|label| label.line).collect();
    let views: Vec<(Label, Phrase)> = labels.into_iter().zip(words.read(image, &lines)?).collect();
    let mut buttons: Vec<(Area, LabelledButton)> = Vec::new();
    let mut found: Vec<(Area, LabelledButton)> =
        views.iter().filter_map(|(label, phrase)| Some((label.line, button(image, label, phrase, &views)?))).collect();
    found.sort_by_key(|(_, button)| button.role.is_none());
    for (line, button) in found {
        if !buttons.iter().any(|(known, _)| is_same_line(*known, line)) {
            buttons.push((line, button));
        }
    }
    // What has a button on it is a dialog, and its text a message.
    let places: Vec<Point> =
        buttons.iter().filter(|(_, button)| button.role.is_some()).map(|(_, button)| button.place()).collect();
    buttons.retain(|(_, button)| button.role.is_some() || !places.iter().any(|&place| button.bounds.contains(place)));
    buttons.sort_by_key(|(_, button)| (button.bounds.top, button.bounds.left));
    Ok(buttons.into_iter().map(|(_, button)| button).collect())
}

/// `views` are all the lines, as traced at each change of colour in turn.
fn button(image: &RgbImage, label: &Label, phrase: &Phrase, views: &[(Label, Phrase)]) -> Option<LabelledButton> {
    let entry = vocabulary::look_up(&phrase.text).filter(|_| phrase.likelihood >= SURELY_SPELLED);
    let mut faces =
        views.iter().filter(|(other, _)| is_same_line(other.line, label.line)).filter_map(|(other, _)| other.face);
    let face = label.face.or_else(|| faces.next());
    let has_badge =
        || phrase.icon_chance > MAY_HAVE_ICON || face.is_some_and(|face| badge::is_on_corner(image, face, label.line));
    let role = entry.filter(|_| !shows_more(label, views) && !has_badge()).map(|(role, _)| role);
    let has_words = phrase.text.chars().any(char::is_alphabetic) && phrase.likelihood >= LEGIBLE;
    let is_button = role.is_some() || label.face.is_some() || vocabulary::marks_advert(&phrase.text);
    (has_words && is_button).then(|| LabelledButton {
        role,
        label: entry.map_or(phrase.text.trim(), |(_, text)| text).to_owned(),
        bounds: label.face.unwrap_or(label.line).rounded(),
        is_new: false,
    })
}

/// Whether there is more on the button than this label. One tracing may be spoiled by grain or a faint outline, so
/// they vote, and the finest decides a tie.
fn shows_more(label: &Label, views: &[(Label, Phrase)]) -> bool {
    let own: Vec<&(Label, Phrase)> = views.iter().filter(|(other, _)| is_same_line(other.line, label.line)).collect();
    let is_longer = |(other, its): &&(Label, Phrase)| {
        let is_wider = other.line.width > WIDER * label.line.width;
        is_wider && vocabulary::look_up(&its.text).is_none()
    };
    let has_icon = |(other, its): &&(Label, Phrase)| {
        let beside_icon = its.text.trim_matches(['?', '#', ' ']);
        other.has_icon
            || beside_icon != its.text.trim() && its.likelihood >= LEGIBLE && vocabulary::look_up(beside_icon).is_some()
    };
    if own.iter().any(has_icon) {
        return true;
    }
    let has_face = own.iter().any(|(other, _)| other.face.is_some());
    let voters = own
        .iter()
        .filter(|(other, _)| other.face.is_some() == has_face && other.line.height < MUCH_HIGHER * label.line.height);
    let votes: Vec<bool> = voters.map(|view| view.0.has_extras || is_longer(view)).collect();
    let against = votes.iter().filter(|&&vote| vote).count();
    2 * against > votes.len() || 2 * against == votes.len() && votes.first() != Some(&false)
}

fn is_same_line(a: Area, b: Area) -> bool {
    a.share_within(b).max(b.share_within(a)) > SAME_LINE
}
