//! The faces that have been learned on a board with no numbers, and learning more as they appear.

use std::sync::Arc;

use super::look::Sight;
use crate::Screenshot;
use crate::grid::{Board, Lattice};
use crate::perception::{Thumb, colour};
use crate::vision::{Cause, Clues, Hints, Legend, Lesson, Reader, Reading, Refusal};

/// No blank has this much contrast.
const FILLED: f32 = 12.0;
/// A new face must hold still for this many looks, or that many in a game whose faces are animated.
const STILL_LOOKS: usize = 2;
const STILL_LOOKS_IF_ANIMATED: usize = 5;
/// An animation must come round again within this many looks.
const LONGEST_LOOP: usize = 24;

pub(super) struct Pupil {
    pub legend: Legend,
    /// Whether the numbering is only a guess, and the others to try if the game does not agree with it.
    pub is_guess: bool,
    runners_up: Vec<Legend>,
    /// The faces of each look since a board was last read, the newest last. Nothing is touched between these.
    unread: Vec<Vec<Arc<Thumb>>>,
    is_animated: bool,
}

impl Pupil {
    pub fn new(Lesson { legend, is_sure, mut runners_up }: Lesson) -> Self {
        runners_up.reverse();
        Self { legend, is_guess: !is_sure, runners_up, unread: Vec::new(), is_animated: false }
    }

    /// Returns false if there is none left.
    pub fn try_runner_up(&mut self) -> bool {
        self.runners_up.pop().map(|legend| self.legend = legend).is_some()
    }

    /// A new face becomes a tile once it has held still or come round again, with nothing over the board.
    pub fn read(
        &mut self,
        reader: &Reader,
        screenshot: &Screenshot,
        lattice: Lattice,
        expected: Option<&Board>,
        is_streamed: bool,
    ) -> Result<Reading, Refusal> {
        let result = reader.read_known(screenshot, &self.legend, lattice, expected);
        let is_open = reader.game(&self.legend.game).is_some_and(|game| !game.is_self_checking());
        let Some(refusal) = result.as_ref().err().filter(|_| is_open) else {
            self.unread.clear();
            return result;
        };
        if self.unread.len() == LONGEST_LOOP {
            self.unread.remove(0);
        }
        self.unread.push(reader.thumbs(screenshot, lattice));
        let Some((legend, is_animated)) = self.with_new_faces(&refusal.doubtful) else { return result };
        // A face that was learned from a small frame may not be known on a capture. Only an animation needs the stream.
        if is_streamed && !is_animated {
            return result;
        }
        if reader.is_covered(screenshot, lattice)? {
            return result;
        }
        self.legend = legend;
        self.is_animated |= is_animated;
        reader.read_known(screenshot, &self.legend, lattice, expected).inspect(|_| self.unread.clear())
    }

    /// The legend with what the unread looks teach about these cells, and whether that is an animation.
    fn with_new_faces(&self, strangers: &[usize]) -> Option<(Legend, bool)> {
        let newest = self.unread.last()?;
        let may_be_new_tiles = 2 * strangers.len() <= newest.len();
        let mut legend = self.legend.clone();
        let mut loops = strangers.iter().filter_map(|&cell| self.loop_in(cell));
        if loops.any(|looks| legend.admit_animation(&looks, may_be_new_tiles)) {
            return Some((legend, true));
        }
        let still_looks = if self.is_animated { STILL_LOOKS_IF_ANIMATED } else { STILL_LOOKS };
        let recent = self.unread.get(self.unread.len().checked_sub(still_looks)?..)?;
        let is_still = |&cell: &usize| recent.iter().all(|look| look.get(cell) == newest.get(cell));
        let new: Vec<&Thumb> = strangers.iter().map(|&cell| &*newest[cell]).collect();
        (may_be_new_tiles && strangers.iter().all(is_still) && legend.admit(&new)).then_some((legend, false))
    }

    /// What a cell has shown since it first looked as it does now, if it has changed in between.
    fn loop_in(&self, cell: usize) -> Option<Vec<&Thumb>> {
        let shown: Vec<&Thumb> = self.unread.iter().filter_map(|look| look.get(cell)).map(Arc::as_ref).collect();
        let now = *shown.last()?;
        let since = |is_same: &dyn Fn(&Thumb) -> bool| {
            let looks = &shown[shown.iter().position(|thumb| is_same(thumb))?..];
            looks.iter().any(|thumb| !is_same(thumb)).then(|| looks.to_vec())
        };
        // A slight animation never leaves what counts as the same look, but it does come back to the very same pixels.
        since(&|thumb| thumb.matches(now)).or_else(|| since(&|thumb| thumb == now))
    }

    /// In its place, or else anywhere.
    pub fn find_again(
        &mut self,
        reader: &Reader,
        screenshot: &Screenshot,
        lattice: Lattice,
        last: Option<&Board>,
    ) -> Result<Reading, Refusal> {
        self.read(reader, screenshot, lattice, last, false).or_else(|refusal| {
            let clues = Clues { legend: Some(&self.legend), ..Clues::default() };
            reader.read_with(screenshot, Hints { grid: Some(lattice.grid), ..Hints::default() }, clues).or(Err(refusal))
        })
    }

    /// Whether a plain blank now shows a picture.
    pub fn has_filled_blank(&self, reader: &Reader, screenshot: &Screenshot, reading: &Reading) -> bool {
        let thumbs = reader.thumbs(screenshot, reading.lattice);
        reading.unseen.iter().any(|&cell| colour::contrast(&thumbs[cell].colours()) > FILLED)
    }

    /// Every cell that should be still must be right.
    pub fn read_passing(
        &self,
        reader: &Reader,
        screenshot: &Screenshot,
        lattice: Lattice,
        boards: &[Board],
    ) -> Result<Sight, Refusal> {
        let mut unseen = Vec::new();
        for (cell, thumb) in reader.thumbs(screenshot, lattice).iter().enumerate() {
            let values: Vec<u32> = boards.iter().map(|board| board.cells()[cell]).collect();
            if !values.iter().any(|&value| self.legend.shows(thumb, value)) {
                if values.windows(2).all(|pair| pair[0] == pair[1]) {
                    return Err(Cause::NotNow.into());
                }
                unseen.push(cell);
            }
        }
        if 2 * unseen.len() > lattice.grid.cell_count() {
            Err(Cause::NotNow.into())
        } else {
            Ok(Sight::InMotion { unseen })
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::{Device, SimulatedPhone};
    use crate::games::{Faces, Guess};
    use crate::grid::Grid;

    #[test]
    fn a_still_face_is_learned_from_captures_and_not_from_the_stream() {
        let reader = Reader::new().unwrap();
        let mut phone = SimulatedPhone::twenty48(Grid::FOUR, 1).unwrap();
        let (screenshot, lattice) =
            (phone.capture().unwrap(), Lattice { grid: Grid::FOUR, area: phone.bounds().into() });
        let slot = phone.board().cells().iter().position(|&tile| tile == 0).unwrap();
        let slots = vec![reader.thumbs(&screenshot, lattice)[slot].clone(); 16];
        let empty =
            Guess { board: Board::from_fn(Grid::FOUR, |_| 0), faces: Faces::Symbols, blank: None, is_sure: true };
        let legend = Legend::new("2048", &slots, &empty);
        let mut pupil = Pupil::new(Lesson { legend, is_sure: true, runners_up: Vec::new() });

        let mut reads = |is_streamed| pupil.read(&reader, &screenshot, lattice, None, is_streamed).is_ok();
        assert_eq!([true, true, true, false].map(&mut reads), [false, false, false, true]);
    }
}
