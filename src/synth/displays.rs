//! Digits as electronic displays draw them: in seven segments, or in dots.

use tiny_skia::{Path, PathBuilder};

use super::dice::Dice;
use crate::draw;
use crate::grid::Area;

/// For each digit, a bit for each lit segment: top, upper right, lower right, bottom, lower left, upper left, middle.
const SEGMENTS: [u8; 10] = [0x3f, 0x06, 0x5b, 0x4f, 0x66, 0x6d, 0x7d, 0x07, 0x7f, 0x6f];
/// Each digit on three by five dots, a row to a hexadecimal digit.
const SMALL_DOTS: [u32; 10] =
    [0x75557, 0x26227, 0x71747, 0x71717, 0x55711, 0x74717, 0x74757, 0x71111, 0x75757, 0x75717];
/// Each digit on five by seven dots, a row to a byte.
const LARGE_DOTS: [[u8; 7]; 10] = [
    [14, 17, 19, 21, 25, 17, 14],
    [4, 12, 4, 4, 4, 4, 14],
    [14, 17, 1, 2, 4, 8, 31],
    [30, 1, 1, 14, 1, 1, 30],
    [2, 6, 10, 18, 31, 2, 2],
    [31, 16, 30, 1, 1, 17, 14],
    [6, 8, 16, 30, 17, 17, 14],
    [31, 1, 2, 4, 8, 8, 8],
    [14, 17, 17, 14, 17, 17, 14],
    [14, 17, 17, 15, 1, 2, 12],
];

/// Lengths are shares of a digit's height.
#[derive(Clone, Copy)]
pub(super) enum Display {
    Segments {
        thickness: f32,
        gap: f32,
        width: f32,
    },
    /// `fill` is the share of its place that a dot takes.
    Dots {
        is_large: bool,
        fill: f32,
        is_round: bool,
    },
}

impl Display {
    pub fn any(dice: &mut Dice) -> Self {
        if dice.chance(0.5) {
            let (thickness, gap) = (dice.between(0.06, 0.16), dice.between(-0.04, 0.05));
            return Self::Segments { thickness, gap, width: dice.between(0.45, 0.62) };
        }
        Self::Dots { is_large: dice.chance(0.65), fill: dice.between(0.55, 1.05), is_round: dice.chance(0.6) }
    }

    /// `None` unless the text is all digits.
    pub fn outline(self, text: &str) -> Option<Path> {
        let mut path = PathBuilder::new();
        for (place, digit) in text.chars().enumerate() {
            let (parts, advance) = self.parts(digit.to_digit(10)? as usize);
            let radius = if matches!(self, Self::Dots { is_round: false, .. }) { 0.0 } else { 1.0 };
            for part in parts {
                path.push_path(&draw::rounded_box(part.shifted(place as f32 * advance, 0.0), radius)?);
            }
        }
        path.finish()
    }

    /// The lit parts of a digit, and how far the next digit lies to the right.
    fn parts(self, digit: usize) -> (Vec<Area>, f32) {
        match self {
            Self::Segments { thickness, gap, width } => {
                let across = |y: f32| Area::around((width / 2.0, y), width - thickness - 2.0 * gap, thickness);
                let down = |x: f32, y: f32| Area::around((x, y), thickness, 0.5 - thickness - 2.0 * gap);
                let (right, left) = ([0.25, 0.75].map(|y| down(width, y)), [0.25, 0.75].map(|y| down(0.0, y)));
                let all = [across(0.0), right[0], right[1], across(1.0), left[1], left[0], across(0.5)];
                let lit = (0..7).filter(|segment| SEGMENTS[digit] >> segment & 1 == 1);
                (lit.map(|segment| all[segment]).collect(), width + thickness + 0.14)
            }
            Self::Dots { is_large, fill, .. } => {
                let small = |row: usize| (SMALL_DOTS[digit] >> (16 - 4 * row)) as u8;
                let (rows, cols): (usize, usize) = if is_large { (7, 5) } else { (5, 3) };
                let bits = |row: usize| if is_large { LARGE_DOTS[digit][row] } else { small(row) };
                let pitch = 1.0 / rows as f32;
                let places = (0..rows * cols).map(|dot| (dot / cols, dot % cols));
                let lit = places.filter(|&(row, col)| bits(row) >> (cols - 1 - col) & 1 == 1);
                let dot = |(row, col)| Area::new(col as f32 * pitch, row as f32 * pitch, fill * pitch, fill * pitch);
                (lit.map(dot).collect(), (cols + 1) as f32 * pitch)
            }
        }
    }
}
