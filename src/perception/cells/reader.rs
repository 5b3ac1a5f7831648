//! Gives each cell its face, and remembers the faces that it has seen.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use image::RgbImage;

use super::classifier::{self, CellClass, CellClassifier, CellScores};
use super::face::Face;
use super::ink;
use super::lettering::Lettering;
use super::thumbnail::Thumbnail;
use crate::grid::Area;
use crate::perception::colour;
use crate::perception::model::ModelError;
use crate::perception::patch::Patch;
use crate::perception::text::digits::Digits;

/// About 3 MB. A game shows far fewer different cells, unless its background moves.
const REMEMBERED: usize = 4096;
/// Small batches stay in the processor's cache.
const BATCH: usize = 16;
/// Below this chance of a number or an obstacle, reading a cell's digits is a waste of time.
const WORTH_READING: f32 = 0.02;
/// The share of the classifier's window that holds nothing but the cell's own tile or slot.
const MIDDLE: f32 = 0.55;
/// The share that has tiles' own edges just outside it.
const RIM: f32 = 0.68;
/// The share of that window that is the cell.
const WHOLE_CELL: f32 = 0.9;

pub(crate) struct FaceReader {
    classifier: CellClassifier,
    digits: Digits,
    /// By a hash of the cell's exact pixels, so that a remembered face is never a near miss.
    seen: Mutex<HashMap<u64, Arc<Face>>>,
    thumbnails: Mutex<HashMap<u64, Arc<Thumbnail>>>,
}

impl FaceReader {
    pub fn new(digits: Digits) -> Result<Self, ModelError> {
        Ok(Self { classifier: CellClassifier::new()?, digits, seen: Mutex::default(), thumbnails: Mutex::default() })
    }

    pub fn forget(&self) {
        self.seen().clear();
        self.thumbnails.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    pub fn thumbnail(&self, image: &RgbImage, cell: Area) -> Arc<Thumbnail> {
        let mut thumbnails = self.thumbnails.lock().unwrap_or_else(PoisonError::into_inner);
        if thumbnails.len() >= REMEMBERED {
            thumbnails.clear();
        }
        thumbnails.entry(fingerprint(image, cell)).or_insert_with(|| Arc::new(Thumbnail::cut(image, cell))).clone()
    }

    pub fn read(
        &self,
        image: &RgbImage,
        cells: &[Area],
        lettering: Option<Lettering>,
    ) -> Result<Vec<Arc<Face>>, ModelError> {
        let key = |&cell: &Area| rustc_hash::FxBuildHasher.hash_one((fingerprint(image, cell), lettering));
        let keys: Vec<u64> = cells.iter().map(key).collect();
        let mut faces: Vec<Option<Arc<Face>>> = keys.iter().map(|key| self.seen().get(key).cloned()).collect();
        let new: Vec<usize> = (0..cells.len()).filter(|&index| faces[index].is_none()).collect();
        for batch in new.chunks(BATCH) {
            let areas: Vec<Area> = batch.iter().map(|&index| cells[index]).collect();
            let recognised = match lettering {
                Some(lettering) => self.recognise_by(lettering, image, &areas)?,
                None => self.recognise(image, &areas)?,
            };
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

    fn seen(&self) -> MutexGuard<'_, HashMap<u64, Arc<Face>>> {
        self.seen.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn recognise(&self, image: &RgbImage, cells: &[Area]) -> Result<Vec<Face>, ModelError> {
        let patches: Vec<Patch> = cells.iter().map(|&cell| classifier::cut(image, cell)).collect();
        let spots = self.classifier.spot(&patches)?;
        let inked = spots.iter().zip(cells).filter(|(spot, _)| may_have_digits(spot));
        let lines: Vec<_> = inked.map(|(spot, &cell)| ink::lift(image, spot.text_in(cell))).collect();
        let mut transcripts = self.digits.read(&lines)?.into_iter();
        let face = |(spot, patch): (CellScores, &Patch)| {
            let transcript = may_have_digits(&spot).then(|| transcripts.next()).flatten();
            Face {
                spot,
                ground: colour::usual(&patch.middle(MIDDLE)),
                rim: colour::usual(&patch.ring(RIM)),
                contrast: colour::contrast(&patch.middle(WHOLE_CELL)),
                transcript,
            }
        };
        Ok(spots.into_iter().zip(&patches).map(face).collect())
    }

    /// Each face as it reads alone and by the board's lettering.
    fn recognise_by(&self, lettering: Lettering, image: &RgbImage, cells: &[Area]) -> Result<Vec<Face>, ModelError> {
        let mut faces: Vec<Face> = self.read(image, cells, None)?.into_iter().map(Arc::unwrap_or_clone).collect();
        let (mut lines, mut drawn_on) = (Vec::new(), Vec::new());
        for (face, &cell) in faces.iter_mut().zip(cells).filter(|(face, _)| !face.looks(CellClass::Empty)) {
            if let Some((line, text)) = lettering.lift(image, cell) {
                lines.push(line);
                drawn_on.push((face, text));
            }
        }
        for ((face, text), transcript) in drawn_on.into_iter().zip(self.digits.read(&lines)?) {
            face.reread(text, transcript);
        }
        Ok(faces)
    }
}

/// What lies on a tile, such as a pointer, may leave its number in view.
fn may_have_digits(spot: &CellScores) -> bool {
    spot.chance(CellClass::Number) + spot.chance(CellClass::Blocked) > WORTH_READING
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
