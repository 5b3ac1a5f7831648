//! The templates of a board whose tiles show no digits, and learning more as new tiles appear.

use std::sync::Arc;

use crate::Screenshot;
use crate::games::LearnedTiles;
use crate::grid::{Board, Lattice};
use crate::perception::{Thumbnail, colour};
use crate::vision::{Detail, KnownBoard, Reader, Reading, Refusal, TileTemplates};

/// No blank has this much contrast.
const MIN_PIECE_CONTRAST: f32 = 12.0;
/// A new tile must hold still for this many looks.
const STILL_LOOKS: usize = 2;
/// The same in a game whose tiles are animated.
const STILL_LOOKS_IF_ANIMATED: usize = 5;
/// An animation must come round again within this many looks.
const MAX_LOOP: usize = 24;

pub(super) struct TemplateLearner {
    pub templates: TileTemplates,
    /// The boards that may show a picture finished, until the game has accepted one.
    pub goals: Vec<Board>,
    /// The tiles of each look since a board was last read, the newest last. Nothing is touched between these.
    unread: Vec<Vec<Arc<Thumbnail>>>,
    is_animated: bool,
}

impl TemplateLearner {
    pub fn new(LearnedTiles { templates, goals }: LearnedTiles) -> Self {
        Self { templates, goals, unread: Vec::new(), is_animated: false }
    }

    pub fn is_piece(thumbnail: &Thumbnail) -> bool {
        colour::contrast(&thumbnail.colours()) > MIN_PIECE_CONTRAST
    }

    /// A new image becomes a tile once it has held still or come round again, with nothing over the board.
    pub fn read(
        &mut self,
        reader: &Reader,
        screenshot: &Screenshot,
        lattice: Lattice,
        expected: &[Board],
        is_streamed: bool,
    ) -> Result<Reading, Refusal> {
        let read_by = |templates: &TileTemplates| {
            let known = KnownBoard { game: &templates.game, lattice, templates: Some(templates) };
            reader.read_known(screenshot, known, expected, false)
        };
        let refusal = match read_by(&self.templates) {
            Err(refusal) if refusal.detail == Some(Detail::Unlearned) => refusal,
            result => {
                self.unread.clear();
                return result;
            }
        };
        if self.unread.len() == MAX_LOOP {
            self.unread.remove(0);
        }
        self.unread.push(reader.scene(screenshot).thumbnails(lattice));
        let Some((templates, is_animated)) = self.with_new_faces(&refusal.doubtful) else { return Err(refusal) };
        // A tile that was learned from a small frame may not be known on a capture. Only an animation needs the stream.
        if is_streamed && !is_animated || reader.is_covered(screenshot, lattice)? {
            return Err(refusal);
        }
        self.templates = templates;
        self.is_animated |= is_animated;
        read_by(&self.templates).inspect(|_| self.unread.clear())
    }

    /// The templates with what the unread looks teach about these cells, and whether that is an animation.
    fn with_new_faces(&self, unknown: &[usize]) -> Option<(TileTemplates, bool)> {
        let newest = self.unread.last()?;
        let may_be_new_tiles = 2 * unknown.len() <= newest.len();
        let mut templates = self.templates.clone();
        let mut loops = unknown.iter().filter_map(|&cell| self.loop_in(cell));
        if loops.any(|looks| templates.admit_animation(&looks, may_be_new_tiles)) {
            return Some((templates, true));
        }
        let still_looks = if self.is_animated { STILL_LOOKS_IF_ANIMATED } else { STILL_LOOKS };
        let recent = self.unread.get(self.unread.len().checked_sub(still_looks)?..)?;
        let is_still = |&cell: &usize| recent.iter().all(|look| look.get(cell) == newest.get(cell));
        let new: Vec<&Thumbnail> = unknown.iter().map(|&cell| &*newest[cell]).collect();
        (may_be_new_tiles && unknown.iter().all(is_still) && templates.admit(&new)).then_some((templates, false))
    }

    /// What a cell has shown since it first looked as it does now, if it has changed in between.
    fn loop_in(&self, cell: usize) -> Option<Vec<&Thumbnail>> {
        let shown: Vec<&Thumbnail> = self.unread.iter().filter_map(|look| look.get(cell)).map(Arc::as_ref).collect();
        let now = *shown.last()?;
        let since = |is_same: &dyn Fn(&Thumbnail) -> bool| {
            let looks = &shown[shown.iter().position(|thumbnail| is_same(thumbnail))?..];
            looks.iter().any(|thumbnail| !is_same(thumbnail)).then(|| looks.to_vec())
        };
        // A slight animation never leaves what counts as the same look, but it does come back to the very same pixels.
        since(&|thumbnail| thumbnail.matches(now)).or_else(|| since(&|thumbnail| thumbnail == now))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::SimulatedPhone;
    use crate::games::Guess;
    use crate::grid::Grid;

    #[test]
    fn a_still_face_is_learned_from_captures_and_not_from_the_stream() {
        let reader = Reader::new().unwrap();
        let phone = SimulatedPhone::twenty48(Grid::FOUR, 1).unwrap();
        let (screenshot, lattice) =
            (phone.screenshot().unwrap(), Lattice { grid: Grid::FOUR, area: phone.bounds().into() });
        let slot = phone.board().cells().iter().position(|&tile| tile == 0).unwrap();
        let slots = vec![reader.scene(&screenshot).thumbnails(lattice)[slot].clone(); 16];
        let empty = Guess::new(Board::from_fn(Grid::FOUR, |_| 0));
        let templates = TileTemplates::new("2048", &slots, &empty);
        let mut learner = TemplateLearner::new(LearnedTiles { templates, goals: Vec::new() });

        let mut reads = |is_streamed| learner.read(&reader, &screenshot, lattice, &[], is_streamed).is_ok();
        assert_eq!([true, true, true, false].map(&mut reads), [false, false, false, true]);
    }
}
