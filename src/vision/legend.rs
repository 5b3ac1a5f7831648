//! Which face is which tile. A face that is in the legend needs no OCR, and one that is not is a warning.

use std::sync::Arc;

use pathfinding::matrix::Matrix;
use pathfinding::prelude::kuhn_munkres_min;
use serde::{Deserialize, Serialize};

use crate::games::{FIRST_UNNAMED, Faces, Guess};
use crate::grid::Board;
use crate::perception::Thumb;

/// The assignment works in whole numbers, so distances are scaled by this.
const SCALE: f32 = 1000.0;
/// Of two pieces that look alike, the one that is expected in a cell is nearer by this much.
const EXPECTED_BONUS: f32 = 0.3;
/// So many tiles at once may be lit differently than when they were learned.
const MOST_RELIT: usize = 2;
/// One move brings no more new kinds of face than this, and no game has more looks in all than that.
const MOST_NEW: usize = 4;
const MOST_LOOKS: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Legend {
    pub game: String,
    pub faces: Faces,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blank: Option<usize>,
    /// Each look with its number. 0 is an empty cell.
    tiles: Vec<(u32, Thumb)>,
}

impl Legend {
    pub fn new(game: &str, thumbs: &[Arc<Thumb>], guess: &Guess) -> Self {
        let mut tiles: Vec<(u32, Thumb)> = Vec::new();
        for (&value, thumb) in guess.board.cells().iter().zip(thumbs) {
            if !tiles.iter().any(|(known, look)| *known == value && look.matches(thumb)) {
                tiles.push((value, Thumb::clone(thumb)));
            }
        }
        Self { game: game.to_owned(), faces: guess.faces, blank: guess.blank, tiles }
    }

    pub fn shows(&self, thumb: &Thumb, value: u32) -> bool {
        self.tiles.iter().any(|(known, look)| *known == value && look.matches(thumb))
    }

    /// Each cell's number, for a game in which every tile is there once. Fails with the cells that are not known.
    pub fn arrange(&self, thumbs: &[Arc<Thumb>], expected: Option<&Board>) -> Result<Vec<u32>, Vec<usize>> {
        if thumbs.len() != self.tiles.len() {
            return Err(Vec::new());
        }
        let expected = expected.map_or(&[][..], Board::cells);
        if expected.len() == thumbs.len() && thumbs.iter().zip(expected).all(|(thumb, &value)| self.shows(thumb, value))
        {
            return Ok(expected.to_vec());
        }
        let cost = |(cell, tile): (usize, usize)| {
            let (value, look) = &self.tiles[tile];
            // What shows through the blank differs from place to place.
            let distance =
                if *value == 0 { look.distance(&thumbs[cell]).min(1.0) } else { look.distance(&thumbs[cell]) };
            (SCALE * (distance - if expected.get(cell) == Some(value) { EXPECTED_BONUS } else { 0.0 })) as i64
        };
        let (_, tiles) = kuhn_munkres_min(&Matrix::from_fn(thumbs.len(), thumbs.len(), cost));
        let tile = |cell: usize| &self.tiles[tiles[cell]];
        let unknown: Vec<usize> =
            (0..thumbs.len()).filter(|&cell| tile(cell).0 != 0 && !tile(cell).1.matches(&thumbs[cell])).collect();
        if unknown.len() > MOST_RELIT || !unknown.iter().all(|&cell| tile(cell).1.matches_in_other_light(&thumbs[cell]))
        {
            return Err(unknown);
        }
        Ok((0..thumbs.len()).map(|cell| tile(cell).0).collect())
    }

    /// The same for a game in which tiles come and go.
    pub fn look_up(&self, thumbs: &[Arc<Thumb>]) -> Result<Vec<u32>, Vec<usize>> {
        let values: Vec<Option<u32>> = thumbs.iter().map(|thumb| self.value_of(thumb)).collect();
        let unknown = || (0..values.len()).filter(|&cell| values[cell].is_none()).collect();
        values.iter().copied().collect::<Option<_>>().ok_or_else(unknown)
    }

    fn value_of(&self, thumb: &Thumb) -> Option<u32> {
        let distances = self.tiles.iter().map(|(value, look)| (*value, look.distance(thumb)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, distance)| *distance < 1.0).map(|(value, _)| value)
    }

    /// Gives new faces numbers of their own. Returns false, and adds none, if there are too many to be tiles.
    pub fn admit(&mut self, thumbs: &[&Thumb]) -> bool {
        let mut grown = self.clone();
        for &thumb in thumbs {
            if grown.value_of(thumb).is_none() {
                let value = grown.value_when_tinted(thumb).unwrap_or_else(|| grown.next_number());
                grown.tiles.push((value, thumb.clone()));
            }
        }
        let is_credible = grown.tiles.len() <= (self.tiles.len() + MOST_NEW).min(MOST_LOOKS);
        if is_credible {
            *self = grown;
        }
        is_credible
    }

    /// Gives all the looks of one animated tile the same number. Returns false, and adds none, if they are no tile.
    pub fn admit_animation(&mut self, looks: &[&Thumb], may_be_new: bool) -> bool {
        let known = looks.iter().filter_map(|look| self.value_of(look)).min();
        let value = known.or(may_be_new.then(|| self.next_number()));
        let Some(value) = value.filter(|&value| value != 0 && self.tiles.len() + looks.len() <= MOST_LOOKS) else {
            return false;
        };
        for &look in looks {
            if self.value_of(look).is_none() {
                self.tiles.push((value, look.clone()));
            }
        }
        true
    }

    fn value_when_tinted(&self, thumb: &Thumb) -> Option<u32> {
        // Where no tile is plain, a plain face can only be an empty cell.
        let has_plain_tiles = self.tiles.iter().any(|(value, look)| *value != 0 && look.is_plain());
        let is_empty = |look: &Thumb| !has_plain_tiles && thumb.is_plain() && look.is_near(thumb);
        let is_same = |(value, look): &&(u32, Thumb)| look.matches_when_tinted(thumb) || *value == 0 && is_empty(look);
        self.tiles.iter().find(is_same).map(|(value, _)| *value)
    }

    fn next_number(&self) -> u32 {
        self.tiles.iter().map(|(value, _)| value.saturating_add(2)).fold(FIRST_UNNAMED, u32::max)
    }

    /// `names` has old numbers, each with its new one.
    pub fn rename(&mut self, names: &[(u32, u32)]) {
        for (value, _) in &mut self.tiles {
            *value = names.iter().find(|(old, _)| old == value).map_or(*value, |(_, new)| *new);
        }
    }

    /// Without the faces whose meaning is still unknown.
    pub fn settled(mut self) -> Self {
        self.tiles.retain(|(value, _)| *value < FIRST_UNNAMED);
        self
    }
}

#[cfg(test)]
mod tests {
    use image::RgbImage;

    use super::*;
    use crate::grid::Area;

    /// Stripes of this width, all darker by `shade`. With no width it is plain.
    fn face(width: u32, shade: u8) -> Arc<Thumb> {
        let level = |x: u32| if x.checked_div(width).is_some_and(|stripe| stripe % 2 == 1) { 60 } else { 240 };
        let image = RgbImage::from_fn(96, 96, |x, _| [level(x) - shade; 3].into());
        Arc::new(Thumb::cut(&image, Area::of_size((96, 96))))
    }

    fn legend() -> Legend {
        let tiles = vec![(0, Thumb::clone(&face(0, 0))), (FIRST_UNNAMED, Thumb::clone(&face(20, 0)))];
        Legend { game: String::new(), faces: Faces::Symbols, blank: None, tiles }
    }

    #[test]
    fn a_tile_in_the_glow_of_another_keeps_its_number() {
        let (mut legend, faces) = (legend(), [face(20, 9), face(33, 0), face(0, 9)]);
        assert_eq!(legend.look_up(&faces), Err(vec![0, 1, 2]));
        assert!(legend.admit(&[&faces[0], &faces[1], &faces[2]]));
        assert_eq!(legend.look_up(&faces), Ok(vec![FIRST_UNNAMED, FIRST_UNNAMED + 2, 0]));
    }

    #[test]
    fn the_looks_of_an_animation_share_a_number() {
        let mut legend = legend();
        assert!(!legend.admit_animation(&[&face(33, 0), &face(0, 0)], true), "it blinks out");
        assert!(!legend.admit_animation(&[&face(33, 0), &face(48, 0)], false), "it may be an advert");
        assert!(legend.admit_animation(&[&face(33, 0), &face(20, 0)], false));
        assert!(legend.admit_animation(&[&face(48, 0), &face(12, 0)], true));
        let values = legend.look_up(&[33, 48, 12].map(|width| face(width, 0)));
        assert_eq!(values, Ok(vec![FIRST_UNNAMED, FIRST_UNNAMED + 2, FIRST_UNNAMED + 2]));
    }
}
