//! Which face is which tile. A face that is in the templates needs no OCR, and one that is not is a warning.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::games::{FIRST_UNNAMED, Guess, TileStyle};
use crate::perception::Thumbnail;

/// One move brings no more new kinds of tile than this.
const MAX_NEW: usize = 4;
/// No game has more tile images than this.
const MAX_TEMPLATES: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct TileTemplates {
    pub game: String,
    pub faces: TileStyle,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub blank: Option<usize>,
    /// Each look with its number. 0 is an empty cell.
    tiles: Vec<(u32, Thumbnail)>,
}

impl TileTemplates {
    pub fn new(game: &str, thumbnails: &[Arc<Thumbnail>], guess: &Guess) -> Self {
        let mut tiles: Vec<(u32, Thumbnail)> = Vec::new();
        for (&value, thumbnail) in guess.board.cells().iter().zip(thumbnails) {
            if !tiles.iter().any(|(known, look)| *known == value && look.matches(thumbnail)) {
                tiles.push((value, Thumbnail::clone(thumbnail)));
            }
        }
        Self { game: game.to_owned(), faces: guess.faces, blank: guess.blank, tiles }
    }

    /// Whether it has every look of `other`, with the same number.
    pub fn includes(&self, other: &Self) -> bool {
        other.tiles.iter().all(|tile| self.tiles.contains(tile))
    }

    pub fn look_count(&self) -> usize {
        self.tiles.len()
    }

    /// The images that are known of this value.
    pub fn looks_of(&self, value: u32) -> impl Iterator<Item = &Thumbnail> {
        self.tiles.iter().filter(move |(known, _)| *known == value).map(|(_, look)| look)
    }

    /// Each cell's number, for a game in which tiles come and go. Fails with the cells that are not known.
    pub fn look_up(&self, thumbnails: &[Arc<Thumbnail>]) -> Result<Vec<u32>, Vec<usize>> {
        let values: Vec<Option<u32>> = thumbnails.iter().map(|thumbnail| self.value_of(thumbnail)).collect();
        let unknown = || (0..values.len()).filter(|&cell| values[cell].is_none()).collect();
        values.iter().copied().collect::<Option<_>>().ok_or_else(unknown)
    }

    fn value_of(&self, thumbnail: &Thumbnail) -> Option<u32> {
        let distances = self.tiles.iter().map(|(value, look)| (*value, look.distance(thumbnail)));
        distances.min_by(|a, b| a.1.total_cmp(&b.1)).filter(|(_, distance)| *distance < 1.0).map(|(value, _)| value)
    }

    /// Gives new faces numbers of their own. Returns false, and adds none, if there are too many to be tiles.
    pub fn admit(&mut self, thumbnails: &[&Thumbnail]) -> bool {
        let mut grown = self.clone();
        for &thumbnail in thumbnails {
            if grown.value_of(thumbnail).is_none() {
                let value = grown.value_when_tinted(thumbnail).unwrap_or_else(|| grown.next_number());
                grown.tiles.push((value, thumbnail.clone()));
            }
        }
        let is_credible = grown.tiles.len() <= (self.tiles.len() + MAX_NEW).min(MAX_TEMPLATES);
        if is_credible {
            *self = grown;
        }
        is_credible
    }

    /// Gives all the looks of one animated tile the same number. Returns false, and adds none, if they are no tile.
    pub fn admit_animation(&mut self, looks: &[&Thumbnail], may_be_new: bool) -> bool {
        let known = looks.iter().filter_map(|look| self.value_of(look)).min();
        let value = known.or(may_be_new.then(|| self.next_number()));
        let Some(value) = value.filter(|&value| value != 0 && self.tiles.len() + looks.len() <= MAX_TEMPLATES) else {
            return false;
        };
        for &look in looks {
            if self.value_of(look).is_none() {
                self.tiles.push((value, look.clone()));
            }
        }
        true
    }

    fn value_when_tinted(&self, thumbnail: &Thumbnail) -> Option<u32> {
        // Where no tile is smooth, a smooth face can only be an empty cell.
        let has_smooth_tiles = self.tiles.iter().any(|(value, look)| *value != 0 && look.is_smooth());
        let is_empty = |look: &Thumbnail| !has_smooth_tiles && thumbnail.is_smooth() && look.is_near(thumbnail);
        let is_same =
            |(value, look): &&(u32, Thumbnail)| look.matches_when_tinted(thumbnail) || *value == 0 && is_empty(look);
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
    fn face(width: u32, shade: u8) -> Arc<Thumbnail> {
        let level = |x: u32| if x.checked_div(width).is_some_and(|stripe| stripe % 2 == 1) { 60 } else { 240 };
        let image = RgbImage::from_fn(96, 96, |x, _| [level(x) - shade; 3].into());
        Arc::new(Thumbnail::cut(&image, Area::of_size((96, 96))))
    }

    fn templates() -> TileTemplates {
        let tiles = vec![(0, Thumbnail::clone(&face(0, 0))), (FIRST_UNNAMED, Thumbnail::clone(&face(20, 0)))];
        TileTemplates { game: String::new(), faces: TileStyle::Symbols, blank: None, tiles }
    }

    #[test]
    fn a_tile_in_the_glow_of_another_keeps_its_number() {
        let (mut templates, faces) = (templates(), [face(20, 9), face(33, 0), face(0, 9)]);
        assert_eq!(templates.look_up(&faces), Err(vec![0, 1, 2]));
        assert!(templates.admit(&[&faces[0], &faces[1], &faces[2]]));
        assert_eq!(templates.look_up(&faces), Ok(vec![FIRST_UNNAMED, FIRST_UNNAMED + 2, 0]));
    }

    #[test]
    fn a_glow_that_fades_across_an_empty_cell_is_no_tile() {
        let image = RgbImage::from_fn(96, 96, |_, y| [215 + (y / 3).min(25) as u8; 3].into());
        let (mut templates, faces) = (templates(), [Arc::new(Thumbnail::cut(&image, Area::of_size((96, 96))))]);
        assert_eq!(templates.look_up(&faces), Err(vec![0]));
        assert!(templates.admit(&[&faces[0]]));
        assert_eq!(templates.look_up(&faces), Ok(vec![0]));
    }

    #[test]
    fn the_looks_of_an_animation_share_a_number() {
        let mut templates = templates();
        assert!(!templates.admit_animation(&[&face(33, 0), &face(0, 0)], true), "it blinks out");
        assert!(!templates.admit_animation(&[&face(33, 0), &face(48, 0)], false), "it may be an advert");
        assert!(templates.admit_animation(&[&face(33, 0), &face(20, 0)], false));
        assert!(templates.admit_animation(&[&face(48, 0), &face(12, 0)], true));
        let values = templates.look_up(&[33, 48, 12].map(|width| face(width, 0)));
        assert_eq!(values, Ok(vec![FIRST_UNNAMED, FIRST_UNNAMED + 2, FIRST_UNNAMED + 2]));
    }
}
