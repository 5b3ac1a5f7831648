//! Reads short labels in English and Chinese. It knows only the characters that buttons use.

use image::{GrayImage, RgbImage};

use super::ctc;
use super::lines::{LineReader, Steps};
use crate::grid::Area;
use crate::perception::cells::ink;
use crate::perception::model::{self, ModelError};

/// Class 0 is the CTC blank, and these follow.
const ALPHABET: &str = include_str!("../../../models/labels.alphabet").trim_ascii_end();
const BLANK: usize = 0;
/// Stands for any character or icon that is not in the alphabet.
pub(crate) const UNKNOWN: char = '?';
/// Stands for any digit.
const DIGIT: char = '#';
/// Stands for the sign of a price or an advert: a currency sign, a coin, a gem or a video.
pub(crate) const OFFER_ICON: char = '$';
/// Stands for an icon of play, such as a circular arrow or a die.
pub(crate) const PLAY_ICON: char = '~';
/// The emoji that are read as each of those two.
pub(crate) const OFFER_EMOJI: &str = "💰💎🪙💵💳🛒🎁🧧📺🎬🎥📹🎞📤";
pub(crate) const PLAY_EMOJI: &str = "🔄🔃🔁🔀➡🎲🎮🧩🚀🎯🎉✨";
/// These make no difference to a label: a space, punctuation and the icon of play.
const IGNORED: &str = " !,.'~";
/// A character with this chance at some step gives another spelling.
const MIN_OTHER_CHANCE: f32 = 0.02;
/// A line with more other spellings than this is illegible, and the rest are not scored.
const MAX_OTHERS: usize = 48;
/// A longer line is squeezed to this many pixels, which hold some seventy letters.
const MAX_WIDTH: usize = 700;
/// Lines are padded to a multiple of this.
pub(crate) const WIDTH_STEP: usize = 50;

pub(crate) struct LabelReader(LineReader);

pub(crate) struct TextLine {
    /// In lower case.
    pub text: String,
    pub best: Spelling,
    /// What it may also say, where the model is in doubt of one character.
    pub others: Vec<Spelling>,
}

impl TextLine {
    pub fn spellings(&self) -> impl Iterator<Item = &Spelling> {
        self.others.iter().chain([&self.best])
    }
}

pub(crate) struct Spelling {
    /// Without spaces, punctuation and icons of play.
    pub letters: String,
    /// The chance that the line spells them.
    pub likelihood: f32,
    /// The same with an unknown character, or the icon of an offer, at one end.
    pub icon_chance: f32,
}

impl LabelReader {
    pub fn new() -> Result<Self, ModelError> {
        LineReader::new(WIDTH_STEP, || model::embedded(include_bytes!("../../../models/labels.onnx"))).map(Self)
    }

    pub fn read(&self, image: &RgbImage, lines: &[Area]) -> Result<Vec<TextLine>, ModelError> {
        let lifted: Vec<GrayImage> = lines.iter().map(|&line| lift(image, line)).collect();
        Ok(self.0.read(&lifted, &[1 + ALPHABET.chars().count()])?.into_iter().map(decode).collect())
    }
}

/// A line as the model takes it.
pub(crate) fn lift(image: &RgbImage, line: Area) -> GrayImage {
    ink::lift_within(image, line, MAX_WIDTH)
}

fn decode(mut steps: Steps) -> TextLine {
    let spell = |classes: &[usize]| classes.iter().filter_map(|class| ALPHABET.chars().nth(class - 1)).collect();
    let text = spell(&ctc::best_path(&steps, BLANK));
    let ignored: Vec<usize> = IGNORED.chars().filter_map(class).collect();
    for step in &mut steps {
        for &class in &ignored {
            step[BLANK] += std::mem::take(&mut step[class]);
        }
    }
    let chance = |parts: [&[usize]; 2]| ctc::likelihood(&steps, parts.concat(), BLANK);
    let icons: Vec<usize> = [UNKNOWN, OFFER_ICON].into_iter().filter_map(class).collect();
    let spelling = |classes: Vec<usize>| Spelling {
        letters: spell(&classes),
        likelihood: chance([&classes, &[]]),
        icon_chance: icons.iter().map(|&icon| chance([&[icon], &classes]) + chance([&classes, &[icon]])).sum(),
    };
    let best = spelling(ctc::best_path(&steps, BLANK));
    let others = ctc::near_paths(&steps, BLANK, MIN_OTHER_CHANCE).into_iter().take(MAX_OTHERS).map(spelling).collect();
    TextLine { text, best, others }
}

fn class(character: char) -> Option<usize> {
    Some(1 + ALPHABET.chars().position(|known| known == character)?)
}

/// What tells one label from another: `text` without spaces, punctuation and icons of play, and with one `#` for a number.
pub(crate) fn letters(text: &str) -> String {
    let mut letters: Vec<char> = text.chars().filter(|&letter| !IGNORED.contains(letter)).collect();
    letters.dedup_by(|a, b| *a == DIGIT && *b == DIGIT);
    String::from_iter(letters)
}

/// What a perfect model would read.
pub(crate) fn as_read(text: &str) -> String {
    let read = |character: char| match half_width(character).to_ascii_lowercase() {
        '0'..='9' => DIGIT,
        '?' => '!',
        '、' => ',',
        '。' | ':' => '.',
        '’' => '\'',
        '¥' | '￥' | '€' | '£' => OFFER_ICON,
        '→' | '»' | '>' | '↻' | '↺' | '⟳' => PLAY_ICON,
        DIGIT | PLAY_ICON => UNKNOWN,
        emoji if OFFER_EMOJI.contains(emoji) => OFFER_ICON,
        emoji if PLAY_EMOJI.contains(emoji) => PLAY_ICON,
        space if space.is_whitespace() => ' ',
        other => other,
    };
    // U+FE0F only asks for the character before it to be drawn as an emoji.
    let drawn = text.chars().filter(|&character| character != '\u{fe0f}');
    drawn.map(read).map(|character| if ALPHABET.contains(character) { character } else { UNKNOWN }).collect()
}

/// The ASCII character of a full-width form, such as `Ａ`.
fn half_width(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(u32::from(character) - u32::from('！') + u32::from('!')).unwrap_or(character),
        other => other,
    }
}

/// The class of each character of a reading.
#[cfg(feature = "synth")]
pub(crate) fn classes(reading: &str) -> Vec<usize> {
    reading.chars().filter_map(class).collect()
}

#[cfg(any(test, feature = "synth"))]
pub(crate) fn alphabet() -> Vec<char> {
    ALPHABET.chars().collect()
}
