//! A cell's look, small enough to keep, by which a tile is known wherever it goes.

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use serde::{Deserialize, Serialize};

use crate::grid::Area;
use crate::perception::colour::{self, Colour};
use crate::perception::patch::Patch;

/// A thumbnail's width and height, in samples.
const SIDE: usize = 16;
/// Three colour levels for each sample.
const LEVELS: usize = 3 * SIDE * SIDE;
/// The share of a cell that is kept: clear of gaps, borders and round corners.
const MIDDLE: f32 = 0.7;
/// Thumbs closer than this show the same thing.
const SAME: f32 = 5.0;
/// Samples further apart than this differ by more than a shade.
const OTHER_COLOUR: f32 = 20.0;
/// Thumbs that correlate better than this show the same thing in another light.
const RELIT: f32 = 0.9;
/// A glow or a shadow changes a thumbnail by no more than this distance.
const TINT_DISTANCE: f32 = 3.0;
/// A glow or a shadow leaves a thumbnail correlated with the original at least this well.
const TINTED: f32 = 0.97;
/// A face with less contrast than this is only a colour.
const PLAIN: f32 = 2.0;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Thumbnail {
    levels: Vec<u8>,
    /// What each level could be if the cell lay half a sample to one side.
    lowest: Vec<u8>,
    highest: Vec<u8>,
}

impl Thumbnail {
    pub fn cut(image: &RgbImage, cell: Area) -> Self {
        Self::of(Patch::cut(image, cell.scaled(MIDDLE), (SIDE, SIDE)).to_image().into_raw())
    }

    fn of(levels: Vec<u8>) -> Self {
        let halfway = |index: usize| {
            let (x, y) = (index / 3 % SIDE, index / 3 / SIDE);
            let around = [
                (x.saturating_sub(1), y),
                ((x + 1).min(SIDE - 1), y),
                (x, y.saturating_sub(1)),
                (x, (y + 1).min(SIDE - 1)),
                (x, y),
            ];
            around.map(|(x, y)| levels[index].midpoint(levels[3 * (y * SIDE + x) + index % 3]))
        };
        let lowest = (0..LEVELS).map(|index| halfway(index).into_iter().fold(u8::MAX, u8::min)).collect();
        let highest = (0..LEVELS).map(|index| halfway(index).into_iter().fold(0, u8::max)).collect();
        Self { levels, lowest, highest }
    }

    /// In units of what still counts as the same thing.
    pub fn distance(&self, other: &Self) -> f32 {
        let excess = |a: &Self, b: &Self| -> u32 {
            let beyond = |((&level, &lowest), &highest): ((&u8, &u8), &u8)| {
                level.saturating_sub(highest).max(lowest.saturating_sub(level))
            };
            a.levels.iter().zip(&b.lowest).zip(&b.highest).map(|bounds| u32::from(beyond(bounds)).pow(2)).sum()
        };
        (excess(self, other).max(excess(other, self)) as f32 / LEVELS as f32).sqrt() / SAME
    }

    pub fn matches(&self, other: &Self) -> bool {
        self.distance(other) < 1.0
    }

    pub fn matches_in_other_light(&self, other: &Self) -> bool {
        colour::correlation(&self.colours(), &other.colours()) > RELIT
    }

    /// Tiles cast glows and shadows on their neighbours.
    pub fn matches_when_tinted(&self, other: &Self) -> bool {
        self.is_near(other) && colour::correlation(&self.colours(), &other.colours()) > TINTED
    }

    pub fn is_near(&self, other: &Self) -> bool {
        self.distance(other) < TINT_DISTANCE
    }

    pub fn is_plain(&self) -> bool {
        colour::contrast(&self.colours()) < PLAIN
    }

    /// Whether it has no edge. A glow or a shadow shades a plain face, but leaves it smooth.
    pub fn is_smooth(&self) -> bool {
        self.highest.iter().zip(&self.lowest).all(|(highest, lowest)| f32::from(highest - lowest) <= colour::SAME)
    }

    /// The share of it that is not of its usual colour.
    pub fn variety(&self) -> f32 {
        let colours = self.colours();
        share_differing(&colours, &vec![colour::usual(&colours); colours.len()])
    }

    pub fn share_unlike(&self, other: &Self) -> f32 {
        share_differing(&self.colours(), &other.colours())
    }

    pub fn colours(&self) -> Vec<Colour> {
        self.levels.as_chunks().0.iter().map(|pixel: &[u8; 3]| pixel.map(f32::from)).collect()
    }
}

fn share_differing(a: &[Colour], b: &[Colour]) -> f32 {
    a.iter().zip(b).filter(|(a, b)| colour::distance(**a, **b) > OTHER_COLOUR).count() as f32 / a.len() as f32
}

impl From<Thumbnail> for String {
    fn from(thumbnail: Thumbnail) -> Self {
        BASE64_STANDARD.encode(thumbnail.levels)
    }
}

impl TryFrom<String> for Thumbnail {
    type Error = base64::DecodeError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let levels = BASE64_STANDARD.decode(text)?;
        if levels.len() == LEVELS {
            Ok(Self::of(levels))
        } else {
            Err(base64::DecodeError::InvalidLength(levels.len()))
        }
    }
}
