//! What each cell looks like, before any game's rules are applied.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError};

use image::RgbImage;

use super::digits::{Digits, Transcript};
use super::ink;
use super::model::ModelError;
use super::spotter::{Sight, Spot, Spotter};
use crate::grid::Area;

/// About 3 MB. A game shows far fewer different cells, unless its background moves.
const REMEMBERED: usize = 4096;

#[derive(Debug)]
pub(super) struct Evidence {
    pub spot: Spot,
    /// Off the board this marks a title or a score, whatever its digits spell.
    pub is_wordlike: bool,
    /// `None` for a cell that is plainly empty.
    transcript: Option<Transcript>,
    /// From cutting the cell as others were cut.
    second_opinions: Vec<Transcript>,
}

impl Evidence {
    /// How likely the cell is to show this number.
    pub fn of_number(&self, value: u32) -> f32 {
        // Digits that read clearly count for something even where the spotter doubted that there were any.
        let is_number = self.spot.chance(Sight::Number) + 0.05 * self.spot.chance(Sight::Picture) + 0.01;
        self.transcript.as_ref().map_or(0.0, |transcript| is_number.min(1.0) * transcript.likelihood(value))
    }

    /// How likely the number is by the best of the other cuts.
    pub fn on_second_opinion(&self, value: u32) -> f32 {
        self.second_opinions.iter().map(|transcript| transcript.likelihood(value)).fold(0.0, f32::max)
    }

    pub fn is_clear(&self) -> bool {
        self.best().is_some_and(|value| self.of_number(value).max(self.of_empty(false)) > 0.97)
    }

    /// How likely it is to be empty, or to print 0. A sliding puzzle's blank may also hold a picture.
    pub fn of_empty(&self, may_hold_picture: bool) -> f32 {
        let no_digits = self.transcript.as_ref().map_or(1.0, Transcript::likelihood_of_nothing);
        let picture = if may_hold_picture {
            self.spot.chance(Sight::Picture)
                + 0.5 * self.spot.chance(Sight::Number)
                + 0.1 * self.spot.chance(Sight::Blocked)
        } else {
            0.0
        };
        (self.spot.chance(Sight::Empty) * (0.3 + 0.7 * no_digits) + picture * no_digits + self.of_number(0)).min(1.0)
    }

    /// What it reads as with no rules to help: 0 if empty, `None` if unclear.
    pub fn best(&self) -> Option<u32> {
        let number = self.transcript.as_ref().and_then(Transcript::best).filter(|&value| self.of_number(value) > 0.5);
        number.or((self.of_empty(false) > 0.5).then_some(0))
    }
}

pub(super) struct CellReader {
    spotter: Spotter,
    digits: Digits,
    /// By a hash of the cell's exact pixels, so that a remembered reading is never a near miss.
    seen: Mutex<HashMap<u64, Arc<Evidence>>>,
}

impl CellReader {
    pub fn new(digits: Digits) -> Result<Self, ModelError> {
        Ok(Self { spotter: Spotter::new()?, digits, seen: Mutex::default() })
    }

    pub fn forget(&self) {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub fn read(&self, image: &RgbImage, cells: &[Area]) -> Result<Vec<Arc<Evidence>>, ModelError> {
        let keys: Vec<u64> = cells.iter().map(|&cell| fingerprint(image, cell)).collect();
        let mut known: Vec<Option<Arc<Evidence>>> = {
            let seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
            keys.iter().map(|key| seen.get(key).cloned()).collect()
        };
        let new: Vec<usize> = (0..cells.len()).filter(|&index| known[index].is_none()).collect();
        // Small batches stay in the processor's cache.
        for batch in new.chunks(16) {
            let fresh = self.recognise(image, &batch.iter().map(|&index| cells[index]).collect::<Vec<_>>())?;
            let mut seen = self.seen.lock().unwrap_or_else(PoisonError::into_inner);
            if seen.len() >= REMEMBERED {
                seen.clear();
            }
            for (&index, evidence) in batch.iter().zip(fresh) {
                seen.insert(keys[index], known[index].insert(Arc::new(evidence)).clone());
            }
        }
        Ok(known.into_iter().flatten().collect())
    }

    /// `cuts` take the cell as the unit square.
    pub fn cut_again(
        &self,
        image: &RgbImage,
        cell: Area,
        first: &Evidence,
        cuts: &[Area],
    ) -> Result<Evidence, ModelError> {
        let lines: Vec<_> = cuts.iter().map(|cut| ink::lift(image, cut.mapped(Area::of_size((1, 1)), cell))).collect();
        Ok(Evidence {
            spot: first.spot,
            is_wordlike: first.is_wordlike,
            transcript: first.transcript.clone(),
            second_opinions: self.digits.read(&lines)?,
        })
    }

    fn recognise(&self, image: &RgbImage, cells: &[Area]) -> Result<Vec<Evidence>, ModelError> {
        let spots = self.spotter.spot(image, cells)?;
        let may_have_digits = |spot: &Spot| spot.chance(Sight::Number) > 0.02 || spot.chance(Sight::Blocked) > 0.9;
        let inked = spots.iter().zip(cells).filter(|(spot, _)| may_have_digits(spot));
        let lines: Vec<_> = inked.map(|(spot, &cell)| ink::lift(image, spot.text_in(cell))).collect();
        let mut transcripts = self.digits.read(&lines)?.into_iter();
        let evidence = |spot: Spot| {
            let transcript = may_have_digits(&spot).then(|| transcripts.next()).flatten();
            let is_wordlike = spot.chance(Sight::Blocked) > 0.03;
            let spot = if transcript.as_ref().is_some_and(spells_long_tile) { spot.unblocked() } else { spot };
            Evidence { spot, is_wordlike, transcript, second_opinions: Vec::new() }
        };
        Ok(spots.into_iter().map(evidence).collect())
    }
}

/// The spotter can take a long number for a word. But no word, and no part of another tile, spells one of these.
fn spells_long_tile(transcript: &Transcript) -> bool {
    transcript
        .best()
        .is_some_and(|value| value >= 1024 && value.is_power_of_two() && transcript.likelihood(value) > 0.99)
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
