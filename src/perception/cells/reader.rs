//! Gives each cell its face, and remembers the faces that it has seen.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use image::RgbImage;

use super::face::Face;
use super::spotter::{self, Sight, Spot, Spotter};
use super::thumb::Thumb;
use super::{ink, mark};
use crate::grid::Area;
use crate::perception::colour;
use crate::perception::model::ModelError;
use crate::perception::patch::Patch;
use crate::perception::text::digits::Digits;
use crate::perception::text::transcript::Transcript;

/// About 3 MB. A game shows far fewer different cells, unless its background moves.
const REMEMBERED: usize = 4096;
/// Small batches stay in the processor's cache.
const BATCH: usize = 16;
/// Below this chance of a number, reading a cell's digits is a waste of time.
const WORTH_READING: f32 = 0.02;
/// Above this chance of an obstacle the digits are read too, since it may be a long number.
const SURELY_BLOCKED: f32 = 0.9;
/// Tiles stay below this chance of an obstacle, and titles and scores rise above it.
const WORDLIKE: f32 = 0.03;
/// From here on a number is long enough to be taken for a word.
const LONG_NUMBER: u32 = 1000;
/// No word spells a long number this surely.
const SURELY_SPELLED: f32 = 0.99;
/// The share of the spotter's window that holds nothing but the cell's own tile or slot.
const MIDDLE: f32 = 0.55;
/// The share in which a tiny number is sought.
const HEART: f32 = 0.42;
/// The share that has tiles' own edges just outside it.
const RIM: f32 = 0.68;
/// The share of that window that is the cell.
const WHOLE_CELL: f32 = 0.9;

pub(crate) struct FaceReader {
    spotter: Spotter,
    digits: Digits,
    /// By a hash of the cell's exact pixels, so that a remembered face is never a near miss.
    seen: Mutex<HashMap<u64, Arc<Face>>>,
    thumbs: Mutex<HashMap<u64, Arc<Thumb>>>,
}

impl FaceReader {
    pub fn new(digits: Digits) -> Result<Self, ModelError> {
        Ok(Self { spotter: Spotter::new()?, digits, seen: Mutex::default(), thumbs: Mutex::default() })
    }

    pub fn forget(&self) {
        self.seen().clear();
        self.thumbs.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub fn thumb(&self, image: &RgbImage, cell: Area) -> Arc<Thumb> {
        let mut thumbs = self.thumbs.lock().unwrap_or_else(PoisonError::into_inner);
        if thumbs.len() >= REMEMBERED {
            thumbs.clear();
        }
        thumbs.entry(fingerprint(image, cell)).or_insert_with(|| Arc::new(Thumb::cut(image, cell))).clone()
    }

    pub fn read(&self, image: &RgbImage, cells: &[Area]) -> Result<Vec<Arc<Face>>, ModelError> {
        let keys: Vec<u64> = cells.iter().map(|&cell| fingerprint(image, cell)).collect();
        let mut faces: Vec<Option<Arc<Face>>> = keys.iter().map(|key| self.seen().get(key).cloned()).collect();
        let new: Vec<usize> = (0..cells.len()).filter(|&index| faces[index].is_none()).collect();
        for batch in new.chunks(BATCH) {
            let areas: Vec<Area> = batch.iter().map(|&index| cells[index]).collect();
            let recognised = self.recognise(image, &areas)?;
            let mut seen = self.seen();
            if seen.len() >= REMEMBERED {
                seen.clear();
            }
            for (&index, face) in batch.iter().zip(recognised) {
                let face = Arc::new(face);
                seen.insert(keys[index], face.clone());
                faces[index] = Some(face);
            }
        }
        Ok(faces.into_iter().flatten().collect())
    }

    /// The face with a second opinion from each of `cuts`, which take the cell as the unit square.
    pub fn cut_again(&self, image: &RgbImage, cell: Area, first: &Face, cuts: &[Area]) -> Result<Face, ModelError> {
        let lines: Vec<_> = cuts.iter().map(|cut| ink::lift(image, cut.mapped(Area::of_size((1, 1)), cell))).collect();
        Ok(Face { second_opinions: self.digits.read(&lines)?, ..first.clone() })
    }

    fn seen(&self) -> MutexGuard<'_, HashMap<u64, Arc<Face>>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recognise(&self, image: &RgbImage, cells: &[Area]) -> Result<Vec<Face>, ModelError> {
        let patches: Vec<Patch> = cells.iter().map(|&cell| spotter::cut(image, cell)).collect();
        let spots = self.spotter.spot(&patches)?;
        let inked = spots.iter().zip(cells).filter(|(spot, _)| may_have_digits(spot));
        let lines: Vec<_> = inked.map(|(spot, &cell)| ink::lift(image, spot.text_in(cell))).collect();
        let mut transcripts = self.digits.read(&lines)?.into_iter();
        let face = |(spot, patch): (Spot, &Patch)| {
            let transcript = may_have_digits(&spot).then(|| transcripts.next()).flatten();
            let is_long_number = transcript.as_ref().is_some_and(spells_long_number);
            let ground = colour::usual(&patch.middle(MIDDLE));
            Face {
                spot: if is_long_number { spot.unblocked() } else { spot },
                is_wordlike: spot.chance(Sight::Blocked) > WORDLIKE,
                ground,
                rim: colour::usual(&patch.ring(RIM)),
                mark: mark::find(&patch.middle(HEART), ground),
                contrast: colour::contrast(&patch.middle(WHOLE_CELL)),
                transcript,
                second_opinions: Vec::new(),
            }
        };
        Ok(spots.into_iter().zip(&patches).map(face).collect())
    }
}

fn may_have_digits(spot: &Spot) -> bool {
    spot.chance(Sight::Number) > WORTH_READING || spot.chance(Sight::Blocked) > SURELY_BLOCKED
}

fn spells_long_number(transcript: &Transcript) -> bool {
    transcript.best().is_some_and(|value| value >= LONG_NUMBER && transcript.likelihood(value) > SURELY_SPELLED)
}

fn fingerprint(image: &RgbImage, cell: Area) -> u64 {
    let visible = cell.intersection(Area::of_size(image.dimensions())).rounded();
    let mut hasher = rustc_hash::FxBuildHasher.build_hasher();
    <[f32; 4]>::from(cell).map(|edge| (4.0 * edge).round() as i32).hash(&mut hasher);
    for y in visible.top..visible.bottom {
        let at = |x: i32| 3 * (y as usize * image.width() as usize + x as usize);
        hasher.write(image.as_raw().get(at(visible.left)..at(visible.right)).unwrap_or_default());
    }
    hasher.finish()
}
