//! Reads the label of everything that may be a button.

use image::{GrayImage, RgbImage};

use super::context::ContextModel;
use super::labelled::LabelledButton;
use super::layout::{self, Label};
use super::regions::{self, Region};
use super::vocabulary::{self, Role};
use super::{alert, forbidden};
use crate::grid::{Area, Point};
use crate::perception::model::ModelError;
use crate::perception::patch::Patch;
use crate::perception::text::words::{LabelReader, OFFER_ICON, Spelling, TextLine, UNKNOWN};

/// The screen is scaled to at most this many pixels.
const WORKING_PIXELS: f32 = 1_200_000.0;
/// A last tracing at this change of colour adds the faces that are too faint for the others.
const FAINT_CHANGE: u8 = 5;
/// An English label with this many letters is long.
const MIN_LONG_LABEL: usize = 6;
/// A long label must be this likely to be given a role.
const MIN_LONG_LIKELIHOOD: f32 = 0.02;
/// Any other must be this likely.
const MIN_SHORT_LIKELIHOOD: f32 = 0.4;
/// A label must be this likely to be listed at all.
const MIN_LIKELIHOOD: f32 = 0.3;
/// The usual letter of a message must be this likely, or a forbidden word may have been missed.
const MIN_LETTER_LIKELIHOOD: f32 = 0.8;
/// Above these odds of an icon at either end, a label is not taken for harmless.
const MAX_ICON_ODDS: f32 = 0.05;
/// A letter is narrower than this many heights of its line.
const MAX_LETTER_WIDTH: f32 = 1.3;
/// Two lines are views of the same if this much of one lies in the other.
const SAME_LINE: f32 = 0.6;
/// A screen with more lines than this is a page of text, and only the first are read.
const MAX_LABELS: usize = 150;

/// A line as it was traced at one change of colour, and what it says.
struct View {
    label: Label,
    reading: TextLine,
}

/// A screenshot, traced at the working size.
struct Page<'a> {
    image: &'a RgbImage,
    working: RgbImage,
    changes: GrayImage,
    /// At each of the changes of colour, the faintest first.
    tracings: [Vec<Region>; 3],
}

impl<'a> Page<'a> {
    fn new(image: &'a RgbImage) -> Self {
        let screen = Area::of_size(image.dimensions());
        let scale = (WORKING_PIXELS / screen.size()).sqrt().min(1.0);
        let [width, height] = [screen.width, screen.height].map(|length| ((length * scale) as usize).max(1));
        let working = Patch::cut(image, screen, (width, height)).to_image();
        let changes = regions::changes(&working);
        let tracings = regions::EDGE_CHANGES.map(|change| regions::find(&changes, change));
        Self { image, working, changes, tracings }
    }

    fn on_screen(&self, area: Area) -> Area {
        area.mapped(Area::of_size(self.working.dimensions()), Area::of_size(self.image.dimensions()))
    }

    fn on_working(&self, area: Area) -> Area {
        area.mapped(Area::of_size(self.image.dimensions()), Area::of_size(self.working.dimensions()))
    }

    /// The labels of every tracing, so most are there several times.
    fn labels(&self) -> Vec<Label> {
        let labels: Vec<Label> = self.tracings.iter().flat_map(|regions| layout::labels(regions)).collect();
        let mut faint = layout::labels(&regions::find(&self.changes, FAINT_CHANGE));
        faint.retain(|new| new.face.is_some() && !labels.iter().any(|known| is_same_line(known.line, new.line)));
        let all = labels.into_iter().chain(faint).take(MAX_LABELS);
        all.map(|label| label.mapped(|area| self.on_screen(area))).collect()
    }
}

pub(crate) struct ButtonReader {
    words: LabelReader,
    context: ContextModel,
}

impl ButtonReader {
    pub fn new() -> Result<Self, ModelError> {
        Ok(Self { words: LabelReader::new()?, context: ContextModel::new()? })
    }

    /// From the top of the screen down.
    pub fn read(&self, image: &RgbImage) -> Result<Vec<LabelledButton>, ModelError> {
        let page = Page::new(image);
        let views = self.views(&page)?;
        let found = views.iter().filter_map(|view| Some((view.label, button(view, &views)?)));
        let mut buttons = Vec::new();
        for (label, button) in distinct(found.collect()) {
            buttons.push(self.in_context(&page, &views, label, button)?);
        }
        for message in self.win_messages(&page)? {
            if !buttons.iter().any(|button| button.label == message.label) {
                buttons.push(message);
            }
        }
        buttons.sort_by_key(|button| (button.bounds.top, button.bounds.left));
        Ok(buttons)
    }

    fn views(&self, page: &Page<'_>) -> Result<Vec<View>, ModelError> {
        let labels = page.labels();
        let lines: Vec<Area> = labels.iter().map(|label| label.line).collect();
        let readings = self.words.read(page.image, &lines)?;
        let views: Vec<View> =
            labels.into_iter().zip(readings).map(|(label, reading)| View { label, reading }).collect();
        let are_letters: Vec<bool> = views.iter().map(|view| is_letter(view, &views)).collect();
        Ok(views.into_iter().zip(are_letters).filter(|(_, is_letter)| !is_letter).map(|(view, _)| view).collect())
    }

    /// Takes the role away if what lies around the label may make an offer or a consent of it.
    fn in_context(
        &self,
        page: &Page<'_>,
        views: &[View],
        label: Label,
        mut button: LabelledButton,
    ) -> Result<LabelledButton, ModelError> {
        let context = self.context.judge(&page.working, &page.changes, page.on_working(label.line))?;
        button.has_badge |= context.has_badge || context.has_more_text && has_forbidden_line(label.line, views);
        let is_consent =
            vocabulary::is_ok(&button.label) && (context.has_other_button || !self.is_notice(page, label.line)?);
        if button.has_badge || context.has_more_text || is_consent {
            button.role = None;
        }
        if button.role.is_some() {
            button.bounds = label.centred_face().rounded();
        }
        Ok(button)
    }

    /// Whether the label stands under a message that asks for nothing.
    fn is_notice(&self, page: &Page<'_>, label: Area) -> Result<bool, ModelError> {
        let message = alert::message(&page.tracings[0], page.on_working(label));
        let lines: Vec<Area> = message.into_iter().map(|line| page.on_screen(line)).collect();
        Ok(asks_for_nothing(&self.words.read(page.image, &lines)?))
    }

    fn win_messages(&self, page: &Page<'_>) -> Result<Vec<LabelledButton>, ModelError> {
        let lines = layout::text_lines(&page.tracings[1]).into_iter().take(MAX_LABELS);
        let lines: Vec<Area> = lines.map(|line| page.on_screen(line)).collect();
        let message = |(line, reading): (&Area, TextLine)| LabelledButton {
            bounds: line.rounded(),
            ..LabelledButton::at(line.middle(), reading.text.trim().to_owned())
        };
        let messages = lines.iter().zip(self.words.read(page.image, &lines)?).map(message);
        Ok(messages.filter(LabelledButton::is_win_message).collect())
    }
}

/// A lone character is what is left of a message that was not seen.
fn asks_for_nothing(message: &[TextLine]) -> bool {
    let characters = message.iter().flat_map(|line| line.best.letters.chars());
    characters.count() > 1 && !message.iter().any(may_ask_consent)
}

/// Whether a line of a dialog's message is illegible, or has a forbidden word in any of its spellings.
fn may_ask_consent(line: &TextLine) -> bool {
    if line.best.likelihood < MIN_LETTER_LIKELIHOOD.powi(line.best.letters.chars().count() as i32) {
        return true;
    }
    // A doubt about one character makes no price: every "s" looks a little like "$".
    let mut others = line.others.iter().map(|other| other.letters.replace(OFFER_ICON, ""));
    forbidden::is_in_message(&line.text) || others.any(|letters| forbidden::is_in_message(&letters))
}

/// One button for each line, with a role if any view of it has one.
fn distinct(mut found: Vec<(Label, LabelledButton)>) -> Vec<(Label, LabelledButton)> {
    found.sort_by_key(|(_, button)| (button.role.is_none(), !button.is_forbidden()));
    let mut buttons: Vec<(Label, LabelledButton)> = Vec::new();
    for (label, button) in found {
        if !buttons.iter().any(|(known, _)| is_same_line(known.line, label.line)) {
            buttons.push((label, button));
        }
    }
    // What has a button on it is a dialog, and its text a message.
    let places: Vec<Point> =
        buttons.iter().filter(|(_, button)| button.role.is_some()).map(|(_, button)| button.place()).collect();
    buttons.retain(|(_, button)| button.role.is_some() || !places.iter().any(|&place| button.bounds.contains(place)));
    buttons
}

/// `views` are all the lines, as traced at each change of colour in turn.
fn button(View { label, reading }: &View, views: &[View]) -> Option<LabelledButton> {
    let harmless = harmless_spelling(reading);
    let is_forbidden = forbidden::is_in_label(&reading.text);
    let has_words = reading.text.contains(|character: char| character.is_alphabetic() || character == OFFER_ICON)
        || reading.text.matches(UNKNOWN).count() > 1;
    // A forbidden word on a button counts however poorly the rest of it was read.
    let is_clear = reading.best.likelihood >= MIN_LIKELIHOOD || is_forbidden && label.face.is_some();
    if harmless.is_none() && !(has_words && is_clear) {
        return None;
    }
    let has_badge = views_of(label.line, views).any(|view| has_icon(&view.reading))
        || label.shared_face.is_some_and(|face| has_offer(face, views))
        || harmless.as_ref().is_some_and(|(spelling, ..)| spelling.icon_chance > MAX_ICON_ODDS * spelling.likelihood);
    let role = if has_badge { None } else { harmless.as_ref().map(|(_, role, _)| *role) };
    let is_button = role.is_some() || label.face.is_some() || is_forbidden;
    is_button.then(|| LabelledButton {
        role,
        label: harmless.map_or_else(|| reading.text.trim().to_owned(), |(.., text)| text),
        bounds: label.face.unwrap_or(label.line).rounded(),
        is_new: false,
        is_named: false,
        has_badge,
    })
}

/// The likeliest harmless label that the line may spell, with its role and its usual spelling.
fn harmless_spelling(reading: &TextLine) -> Option<(&Spelling, Role, String)> {
    if forbidden::is_in_label(&reading.text) {
        return None;
    }
    // One wrong letter makes no other word of a long label, but a letter more may, and so may one Chinese character.
    let is_likely = |spelling: &&Spelling| {
        let letters = &spelling.letters;
        if letters.is_ascii() && letters.len() >= MIN_LONG_LABEL {
            spelling.likelihood >= MIN_LONG_LIKELIHOOD && letters.len() >= reading.best.letters.chars().count()
        } else {
            spelling.likelihood >= MIN_SHORT_LIKELIHOOD.max(reading.best.likelihood)
        }
    };
    let likely = reading.spellings().filter(is_likely);
    let harmless = likely.filter_map(|spelling| {
        let (role, text) = vocabulary::look_up(&spelling.letters)?;
        Some((spelling, role, text))
    });
    harmless.max_by(|(a, ..), (b, ..)| a.likelihood.total_cmp(&b.likelihood))
}

/// Whether an icon was read as one more character of a harmless label.
fn has_icon(reading: &TextLine) -> bool {
    let letters = &reading.best.letters;
    reading.best.likelihood >= MIN_LIKELIHOOD
        && vocabulary::look_up(letters).is_none()
        && vocabulary::look_up(letters.trim_matches([UNKNOWN, OFFER_ICON, '#'])).is_some()
}

/// Whether the view is only the inside of one letter of another, whose strokes were traced as a face.
fn is_letter(view: &View, views: &[View]) -> bool {
    let Some(face) = view.label.face else { return false };
    views.iter().any(|other| {
        let line = other.label.line;
        face.share_within(line) > SAME_LINE
            && face.width < MAX_LETTER_WIDTH * line.height
            && other.reading.best.likelihood >= MIN_LIKELIHOOD
            && vocabulary::look_up(&view.reading.text).is_none()
    })
}

/// Whether any label on the face is a number or has a forbidden word.
fn has_offer(face: Area, views: &[View]) -> bool {
    let mut texts = views.iter().filter(|view| view.label.line.overlap(face) > 0.0).map(|view| &view.reading.text);
    texts.any(|text| text.contains('#') || forbidden::is_in_label(text))
}

/// Whether the face under `line` has another line, with a forbidden word in it.
fn has_forbidden_line(line: Area, views: &[View]) -> bool {
    let Some(face) = views_of(line, views).find_map(|view| view.label.face) else { return false };
    let is_other =
        |view: &&View| view.label.line.share_within(face) > SAME_LINE && !is_same_line(view.label.line, line);
    let mut readings = views.iter().filter(is_other).map(|view| &view.reading);
    readings.any(|reading| reading.best.likelihood >= MIN_LIKELIHOOD && forbidden::is_in_label(&reading.text))
}

fn views_of(line: Area, views: &[View]) -> impl Iterator<Item = &View> {
    views.iter().filter(move |view| is_same_line(view.label.line, line))
}

fn is_same_line(a: Area, b: Area) -> bool {
    a.share_within(b).max(b.share_within(a)) > SAME_LINE
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_character_is_no_message() {
        let line = |text: &str| TextLine {
            text: text.to_owned(),
            best: Spelling { letters: text.to_owned(), likelihood: 1.0, icon_chance: 0.0 },
            others: Vec::new(),
        };
        assert!(asks_for_nothing(&[line("成功")]));
        assert!(!asks_for_nothing(&[line("成")]));
        assert!(!asks_for_nothing(&[]));
    }
}
