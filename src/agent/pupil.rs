//! The faces that have been learned on a board with no numbers, and learning more as they appear.

use std::sync::Arc;

use super::look::Sight;
use crate::Screenshot;
use crate::grid::{Board, Lattice};
use crate::perception::{Thumb, colour};
use crate::vision::{Cause, Clues, Hints, Legend, Lesson, Reader, Reading, Refusal};

/// No blank has this much contrast.
const FILLED: f32 = 12.0;

pub(super) struct Pupil {
    pub legend: Legend,
    /// Whether the numbering is only a guess, and the others to try if the game does not agree with it.
    pub is_guess: bool,
    runners_up: Vec<Legend>,
    /// The faces of the last look that were not known.
    strangers: Vec<(usize, Arc<Thumb>)>,
}

impl Pupil {
    pub fn new(Lesson { legend, is_sure, mut runners_up }: Lesson) -> Self {
        runners_up.reverse();
        Self { legend, is_guess: !is_sure, runners_up, strangers: Vec::new() }
    }

    /// Returns false if there is none left.
    pub fn try_runner_up(&mut self) -> bool {
        self.runners_up.pop().map(|legend| self.legend = legend).is_some()
    }

    /// A new face becomes a tile once it has held still for two looks, with nothing over the board.
    pub fn read(
        &mut self,
        reader: &Reader,
        screenshot: &Screenshot,
        lattice: Lattice,
        expected: Option<&Board>,
    ) -> Result<Reading, Refusal> {
        let result = reader.read_known(screenshot, &self.legend, lattice, expected);
        let earlier = std::mem::take(&mut self.strangers);
        let is_open = reader.game(&self.legend.game).is_some_and(|game| !game.is_self_checking());
        let Some(refusal) = result.as_ref().err().filter(|_| is_open) else { return result };
        let thumbs = reader.thumbs(screenshot, lattice);
        self.strangers = refusal.doubtful.iter().map(|&cell| (cell, thumbs[cell].clone())).collect();
        let is_still = self.strangers == earlier;
        let new: Vec<&Thumb> = self.strangers.iter().map(|(_, thumb)| &**thumb).collect();
        if is_still
            && 2 * new.len() <= thumbs.len()
            && !reader.is_covered(screenshot, lattice)?
            && self.legend.admit(&new)
        {
            return reader.read_known(screenshot, &self.legend, lattice, expected);
        }
        result
    }

    /// In its place, or else anywhere.
    pub fn find_again(
        &mut self,
        reader: &Reader,
        screenshot: &Screenshot,
        lattice: Lattice,
        last: Option<&Board>,
    ) -> Result<Reading, Refusal> {
        self.read(reader, screenshot, lattice, last).or_else(|refusal| {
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
