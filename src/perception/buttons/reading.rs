//! Reads the label of everything that may be a button.

use image::RgbImage;
use serde::{Deserialize, Serialize};

use super::layout::{self, Label};
use super::vocabulary::{self, Role};
use super::{alert, badge, forbidden, regions, win};
use crate::grid::{Area, Point, Rect};
use crate::perception::model::ModelError;
use crate::perception::patch::Patch;
use crate::perception::text::words::{self, LabelReader, OFFER_ICON, Spelling, TextLine, UNKNOWN};

/// The screen is scaled to at most this many pixels.
const WORKING_PIXELS: f32 = 1_200_000.0;
/// Edges are traced at each of these changes of colour: the first finds faint outlines, the last gets past grain.
const EDGE_CHANGES: [u8; 3] = [12, 28, 56];
/// A last tracing at this change adds the faces that are too faint for those. Grain spoils it, so it has no vote.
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
/// A view that is this much wider holds more than the other's label.
const WIDER: f32 = 1.15;
/// A view that is this much higher is of the outline, and not of a line.
const MUCH_HIGHER: f32 = 2.2;
/// A screen with more lines than this is a page of text, and only the first are read.
const MAX_LABELS: usize = 150;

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
    /// Whether it has a badge, or an icon that may stand for an advert or a price.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub has_badge: bool,
    /// Whether it has its role because the user named it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_named: bool,
}

impl LabelledButton {
    /// With no role, and no size.
    pub fn at(Point { x, y }: Point, label: String) -> Self {
        let bounds = Rect { left: x, top: y, right: x.saturating_add(1), bottom: y.saturating_add(1) };
        Self { role: None, label, bounds, is_new: false, has_badge: false, is_named: false }
    }

    /// Whether the model knows every character of its label.
    pub fn is_fully_read(&self) -> bool {
        !self.label.contains(UNKNOWN)
    }

    pub fn place(&self) -> Point {
        Area::from(self.bounds).middle()
    }

    /// Whether most of its label is letters that the model knows.
    pub fn is_legible(&self) -> bool {
        let letters = self.label.chars().filter(|character| character.is_alphabetic()).count();
        letters >= 2 && 2 * letters > self.label.chars().count()
    }

    pub fn marks_advert(&self) -> bool {
        forbidden::marks_advert(&self.label)
    }

    /// Whether its words or its badge show an advert, a price, a share, a login or a permission.
    pub fn is_forbidden(&self) -> bool {
        self.has_badge || forbidden::is_in_label(&self.label)
    }

    pub fn asks_permission(&self) -> bool {
        forbidden::asks_permission(&self.label)
    }

    /// Whether it is the game's own words of a win. Those are listed with the buttons, even as bare text.
    pub fn is_win_message(&self) -> bool {
        win::is_in(&self.label)
    }

    /// Whether it reads as the words that a user typed, in any case, spacing or width. Characters that the model
    /// does not know all read alike, so several buttons may match.
    pub fn has_label(&self, typed: &str) -> bool {
        let typed = words::letters(&words::as_read(typed));
        !typed.is_empty() && typed == words::letters(&self.label)
    }
}

/// A line as it was traced at one change of colour, and what it says.
struct View {
    label: Label,
    reading: TextLine,
}

/// From the top of the screen down.
pub(crate) fn read_buttons(reader: &LabelReader, image: &RgbImage) -> Result<Vec<LabelledButton>, ModelError> {
    let screen = Area::of_size(image.dimensions());
    let scale = (WORKING_PIXELS / screen.size()).sqrt().min(1.0);
    let [width, height] = [screen.width, screen.height].map(|length| ((length * scale) as usize).max(1));
    let working = Patch::cut(image, screen, (width, height)).to_image();
    let on_screen = |area: Area| area.mapped(Area::of_size(working.dimensions()), screen);
    let on_working = |area: Area| area.mapped(screen, Area::of_size(working.dimensions()));
    let changes = regions::changes(&working);
    let tracings = EDGE_CHANGES.map(|change| regions::find(&changes, change));
    let mut labels: Vec<Label> = tracings.iter().flat_map(|regions| layout::labels(regions)).collect();
    let faint_tracing = regions::find(&changes, FAINT_CHANGE);
    let mut faint = layout::labels(&faint_tracing);
    faint.retain(|new| new.face.is_some() && !labels.iter().any(|known| is_same_line(known.line, new.line)));
    labels.append(&mut faint);
    let labels: Vec<Label> = labels.into_iter().take(MAX_LABELS).map(|label| label.mapped(on_screen)).collect();
    let lines: Vec<Area> = labels.iter().map(|label| label.line).collect();
    let readings = reader.read(image, &lines)?;
    let views: Vec<View> = labels.into_iter().zip(readings).map(|(label, reading)| View { label, reading }).collect();
    let are_letters: Vec<bool> = views.iter().map(|view| is_letter(view, &views)).collect();
    let views: Vec<View> =
        views.into_iter().zip(are_letters).filter(|(_, is_letter)| !is_letter).map(|(view, _)| view).collect();

    let mut buttons =
        distinct(views.iter().filter_map(|view| Some((view.label, button(image, view, &views)?))).collect());
    for (label, button) in &mut buttons {
        if button.role.is_none() || !vocabulary::is_ok(&button.label) {
            continue;
        }
        let (line, face) = (on_working(label.line), label.face.map(on_working));
        let message = alert::message(&working, &tracings[0], &layout::text_lines(&faint_tracing), line, face);
        let lines: Vec<Area> = message.into_iter().flatten().map(on_screen).collect();
        if lines.is_empty() || reader.read(image, &lines)?.iter().any(may_ask_consent) {
            button.role = None;
        }
    }
    let mut buttons: Vec<LabelledButton> = buttons.into_iter().map(|(_, button)| button).collect();
    let text = layout::text_lines(&tracings[1]).into_iter().map(on_screen);
    let text: Vec<Area> = text.take(MAX_LABELS).collect();
    for (line, reading) in text.iter().zip(reader.read(image, &text)?) {
        let label = reading.text.trim().to_owned();
        let message = LabelledButton {
            role: None,
            label,
            bounds: line.rounded(),
            is_new: false,
            is_named: false,
            has_badge: false,
        };
        if message.is_win_message() && !buttons.iter().any(|button| button.label == message.label) {
            buttons.push(message);
        }
    }
    buttons.sort_by_key(|button| (button.bounds.top, button.bounds.left));
    Ok(buttons)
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
fn button(image: &RgbImage, View { label, reading }: &View, views: &[View]) -> Option<LabelledButton> {
    let harmless = harmless_spelling(reading);
    let is_forbidden = forbidden::is_in_label(&reading.text);
    let has_words = reading.text.contains(|character: char| character.is_alphabetic() || character == OFFER_ICON)
        || reading.text.matches(UNKNOWN).count() > 1;
    // A forbidden word on a button counts however poorly the rest of it was read.
    let is_clear = reading.best.likelihood >= MIN_LIKELIHOOD || is_forbidden && label.face.is_some();
    if harmless.is_none() && !(has_words && is_clear) {
        return None;
    }
    let own: Vec<&View> = views.iter().filter(|other| is_same_line(other.label.line, label.line)).collect();
    let face = label.face.or_else(|| own.iter().find_map(|other| other.label.face));
    let has_badge = own.iter().any(|view| shows_icon(view, label.line))
        || label.shared_face.is_some_and(|face| has_offer(face, views))
        || face.is_some_and(|face| has_forbidden_line(face, label.line, views))
        || harmless.as_ref().is_some_and(|(spelling, ..)| spelling.icon_chance > MAX_ICON_ODDS * spelling.likelihood)
        || face.is_some_and(|face| badge::is_on_corner(image, face, label.line));
    let role = if has_badge || shows_more(label, &own) { None } else { harmless.as_ref().map(|(_, role, _)| *role) };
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

/// Whether an icon lies on the face beside `line`, or was read as one more character of a harmless label.
fn shows_icon(View { label, reading }: &View, line: Area) -> bool {
    let letters = &reading.best.letters;
    let is_in_line = reading.best.likelihood >= MIN_LIKELIHOOD
        && vocabulary::look_up(letters).is_none()
        && vocabulary::look_up(letters.trim_matches([UNKNOWN, OFFER_ICON, '#'])).is_some();
    is_in_line || label.icon.is_some_and(|icon| icon.share_within(line) < SAME_LINE)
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

/// Whether the face has another line than `line`, with a forbidden word in it.
fn has_forbidden_line(face: Area, line: Area, views: &[View]) -> bool {
    let is_other =
        |view: &&View| view.label.line.share_within(face) > SAME_LINE && !is_same_line(view.label.line, line);
    let mut readings = views.iter().filter(is_other).map(|view| &view.reading);
    readings.any(|reading| reading.best.likelihood >= MIN_LIKELIHOOD && forbidden::is_in_label(&reading.text))
}

/// Whether there is more on the button than this label. One of its views may be spoiled by grain or a faint
/// outline, so they vote, and the finest decides a tie.
fn shows_more(label: &Label, own: &[&View]) -> bool {
    let is_longer =
        |view: &View| view.label.line.width > WIDER * label.line.width && harmless_spelling(&view.reading).is_none();
    let has_face = own.iter().any(|view| view.label.face.is_some());
    let voters = own.iter().filter(|view| {
        view.label.face.is_some() == has_face && view.label.line.height < MUCH_HIGHER * label.line.height
    });
    let vote = |view: &&View| {
        let shows_more = view.label.has_extras || is_longer(view);
        // Small print that was traced as part of the label leaves nothing else on the face.
        let may_hold_more =
            view.label.line.height >= WIDER * label.line.height && harmless_spelling(&view.reading).is_none();
        (shows_more || !may_hold_more).then_some(shows_more)
    };
    let votes: Vec<bool> = voters.filter_map(vote).collect();
    let against = votes.iter().filter(|&&vote| vote).count();
    2 * against > votes.len() || 2 * against == votes.len() && votes.first() != Some(&false)
}

fn is_same_line(a: Area, b: Area) -> bool {
    a.share_within(b).max(b.share_within(a)) > SAME_LINE
}

#[cfg(test)]
mod tests {
    use super::*;

    fn logged(fields: &str) -> LabelledButton {
        serde_json::from_str(&format!(r#"{{"role": null, "bounds": [0, 0, 90, 30], {fields}}}"#)).unwrap()
    }

    #[test]
    fn a_logged_button_is_forbidden_by_its_words_or_its_badge() {
        assert!(logged(r#""label": "看视频继续""#).is_forbidden());
        assert!(logged(r#""label": "继续", "has_badge": true"#).is_forbidden());
        assert!(!logged(r#""label": "继续""#).is_forbidden());
    }

    #[test]
    fn a_view_that_took_in_the_small_print_does_not_outvote_one_that_saw_it() {
        let view = |text: &str, height: f32, has_extras: bool| {
            let (line, face) = (Area::new(180.0, 10.0, 120.0, height), Some(Area::new(0.0, 0.0, 480.0, 90.0)));
            let label = Label { line, face, has_extras, icon: None, shared_face: None };
            let best = Spelling { letters: text.to_owned(), likelihood: 1.0, icon_chance: 0.0 };
            View { label, reading: TextLine { text: text.to_owned(), best, others: Vec::new() } }
        };
        let (joined, apart, alone) = (view("??", 80.0, false), view("开始", 47.0, true), view("开始", 47.0, false));
        assert!(shows_more(&apart.label, &[&joined, &apart]));
        assert!(!shows_more(&alone.label, &[&joined, &alone]));
    }

    #[test]
    fn a_logged_label_tells_a_permission_or_a_win() {
        assert!(logged(r#""label": "allow""#).asks_permission());
        assert!(logged(r#""label": "you win!""#).is_win_message());
    }

    #[test]
    fn typed_words_match_in_any_case_spacing_or_width() {
        let cases = [
            ("play again", "ＰＬＡＹ　Again！", true),
            ("playagain", " play  again ", true),
            ("再来一局", "再 来 一 局", true),
            ("level ##", "Level 7", true),
            ("??", "冲鸭", true),
            ("???", "冲鸭", false),
            ("play again", "play", false),
            ("看视频继续", "继续", false),
            ("!", " ", false),
        ];
        for (label, typed, matches) in cases {
            assert_eq!(logged(&format!(r#""label": "{label}""#)).has_label(typed), matches, "{label}, {typed}");
        }
    }
}
