//! Reads short labels in English and Chinese. It knows only the characters that buttons use.

use image::{GrayImage, RgbImage};

use super::ctc;
use super::lines::{LineReader, Steps};
use crate::grid::Area;
use crate::perception::cells::ink;
use crate::perception::model::{self, ModelError};

/// Class 0 is the CTC blank, and these follow. `#` stands for any digit, and `?` for any other character or icon.
const ALPHABET: &str = include_str!("../../../models/labels.alphabet").trim_ascii_end();
const BLANK: usize = 0;
const SPACE: usize = 1;
const UNKNOWN: usize = 2;
/// A longer line is squeezed to this many pixels. No harmless label is so long.
const MAX_WIDTH: usize = 200;

pub(crate) struct Words(LineReader);

pub(crate) struct Phrase {
    /// In lower case.
    pub text: String,
    /// The chance that the line spells it, spaces aside.
    pub likelihood: f32,
    /// The same with an icon or an unknown character at one end.
    pub icon_chance: f32,
}

impl Words {
    pub fn new() -> Result<Self, ModelError> {
        LineReader::new(|| model::embedded(include_bytes!("../../../models/labels.onnx"))).map(Self)
    }

    pub fn read(&self, image: &RgbImage, lines: &[Area]) -> Result<Vec<Phrase>, ModelError> {
        let lifted: Vec<GrayImage> = lines.iter().map(|&line| lift(image, line)).collect();
        Ok(self.0.read(&lifted, &[1 + ALPHABET.chars().count()])?.into_iter().map(phrase).collect())
    }
}

/// A line as the model takes it.
pub(crate) fn lift(image: &RgbImage, line: Area) -> GrayImage {
    ink::lift_within(image, line, MAX_WIDTH)
}

fn phrase(mut steps: Steps) -> Phrase {
    let mut classes = ctc::best_path(&steps, BLANK);
    let text = classes.iter().filter_map(|class| ALPHABET.chars().nth(class - 1)).collect();
    classes.retain(|&class| class != SPACE);
    for step in &mut steps {
        step[BLANK] += step[SPACE];
    }
    let chance = |parts: [&[usize]; 2]| ctc::likelihood(&steps, parts.concat(), BLANK);
    Phrase {
        text,
        likelihood: chance([&classes, &[]]),
        icon_chance: chance([&[UNKNOWN], &classes]) + chance([&classes, &[UNKNOWN]]),
    }
}

/// What a perfect model would read.
#[cfg(any(test, feature = "synth"))]
pub(crate) fn as_read(text: &str) -> String {
    let known = |character: char| match character.to_ascii_lowercase() {
        '0'..='9' => '#',
        '！' => '!',
        lower if lower != '#' && ALPHABET.contains(lower) => lower,
        _ => '?',
    };
    text.chars().map(known).collect()
}

/// The class of each character of `text`.
#[cfg(feature = "synth")]
pub(crate) fn classes(text: &str) -> Vec<usize> {
    let class = |character| Some(1 + ALPHABET.chars().position(|known| known == character)?);
    as_read(text).chars().filter_map(class).collect()
}

#[cfg(any(test, feature = "synth"))]
pub(crate) fn alphabet() -> Vec<char> {
    ALPHABET.chars().collect()
}
