//! Reads a stored frame again. It is the only part of the journal that uses the reader.

use std::sync::Arc;

use super::findings::{Difference, Unchecked};
use crate::Screenshot;
use crate::agent::ObservedBoard;
use crate::games::{GameName, TileStyle};
use crate::grid::{Board, Lattice};
use crate::perception::Thumbnail;
use crate::vision::{Cause, Hints, KnownBoard, Reader, Refusal};

/// No more tile images than this are kept for one game.
const MAX_TEMPLATES: usize = 400;

pub(super) struct Rereader<'a> {
    reader: &'a Reader,
    /// The last board that was logged in this game.
    previous: Option<ObservedBoard>,
    /// For pictures and symbols: the tile images of this game's earlier frames, each with its number.
    templates: Vec<(u32, Arc<Thumbnail>)>,
    is_playing: bool,
}

impl<'a> Rereader<'a> {
    pub fn new(reader: &'a Reader) -> Self {
        Self { reader, previous: None, templates: Vec::new(), is_playing: false }
    }

    pub fn begin_game(&mut self) {
        self.is_playing = true;
    }

    pub fn end_game(&mut self) {
        *self = Self::new(self.reader);
    }

    /// Checks that the frame shows the logged board. `prediction` is the board that play expected there.
    pub fn check(
        &mut self,
        frame: &Screenshot,
        lattice: Lattice,
        logged: &ObservedBoard,
        prediction: Option<&Board>,
    ) -> Result<Option<Unchecked>, Difference> {
        if self.reader.game(logged.game).is_none() {
            return Ok(Some(Unchecked::UnknownGame));
        }
        if lattice.grid != logged.board.grid() {
            return Err(Difference::OffFrame);
        }
        let result = match logged.faces {
            TileStyle::Numbers => self.check_numbers(frame, lattice, logged, prediction),
            _ => self.check_images(&self.reader.scene(frame).thumbnails(lattice), logged),
        };
        self.previous = Some(logged.clone());
        result.map_err(|now| Difference::Reading { logged: logged.board.clone(), now: now.map_err(Box::new) })
    }

    /// The board that a frame shows on its own, though play took none from it.
    pub fn read_refused(&self, frame: &Screenshot, lattice: Option<Lattice>) -> Option<Board> {
        match lattice {
            Some(lattice) if !self.templates.is_empty() => {
                let thumbnails = self.reader.scene(frame).thumbnails(lattice);
                let values: Vec<u32> =
                    thumbnails.iter().map(|thumbnail| self.value_of(thumbnail)).collect::<Option<_>>()?;
                Some(Board::from_fn(lattice.grid, |cell| values[cell]))
            }
            _ => self.read_alone(frame, self.previous.as_ref().map(|seen| seen.game), lattice).ok(),
        }
    }

    fn read_alone(
        &self,
        frame: &Screenshot,
        game: Option<GameName>,
        lattice: Option<Lattice>,
    ) -> Result<Board, Refusal> {
        let hints = Hints {
            game,
            grid: lattice.map(|lattice| lattice.grid),
            bounds: lattice.map(|lattice| lattice.area.rounded()),
        };
        self.reader.read(frame, hints).map(|reading| reading.board)
    }

    /// The reader gets the help that it had in play. An error holds how the frame reads now.
    fn check_numbers(
        &self,
        frame: &Screenshot,
        lattice: Lattice,
        logged: &ObservedBoard,
        prediction: Option<&Board>,
    ) -> Result<Option<Unchecked>, Result<Board, Refusal>> {
        let reads_as_logged = |expected: &Board| {
            let known = KnownBoard { game: logged.game, lattice, templates: None };
            let reading = self.reader.read_known(frame, known, std::slice::from_ref(expected), false);
            reading.is_ok_and(|reading| reading.board == logged.board)
        };
        let previous = self.previous.as_ref().map(|seen| &seen.board);
        if prediction.into_iter().chain(previous).any(reads_as_logged) {
            return Ok(None);
        }
        let now = self.read_alone(frame, Some(logged.game), Some(lattice));
        if now.as_ref() == Ok(&logged.board) {
            Ok(None)
        } else if reads_as_logged(&logged.board) {
            Ok(Some(Unchecked::UnclearFrame))
        } else {
            Err(now)
        }
    }

    /// Play numbered the tiles from the whole screen or from a profile, and neither is in the log. So the first frame
    /// of a game takes its numbers from the log, and each later one is read by the tile images of those before it.
    fn check_images(
        &mut self,
        thumbnails: &[Arc<Thumbnail>],
        logged: &ObservedBoard,
    ) -> Result<Option<Unchecked>, Result<Board, Refusal>> {
        // Earlier releases gave a guessed picture new numbers, with no move, when the game did not accept its order.
        let is_renumbered = |previous: &ObservedBoard| {
            logged.is_guess
                && previous.board != logged.board
                && self.agrees(thumbnails, previous)
                && !self.agrees(thumbnails, logged)
        };
        let is_first =
            !self.is_playing || self.templates.is_empty() || self.previous.as_ref().is_some_and(is_renumbered);
        if is_first {
            self.templates.clear();
            if thumbnails.iter().all(|thumbnail| thumbnail.is_plain() && thumbnail.matches(&thumbnails[0])) {
                return Err(Err(Cause::NoGrid.into()));
            }
        } else if !self.agrees(thumbnails, logged) {
            return Err(self.read_images(thumbnails, logged));
        }
        for (cell, (&value, thumbnail)) in logged.board.cells().iter().zip(thumbnails).enumerate() {
            if !logged.obscured.contains(&cell) && !self.shows(thumbnail, value) && self.templates.len() < MAX_TEMPLATES
            {
                self.templates.push((value, thumbnail.clone()));
            }
        }
        Ok(is_first.then_some(Unchecked::TileNumbers))
    }

    fn agrees(&self, thumbnails: &[Arc<Thumbnail>], seen: &ObservedBoard) -> bool {
        self.read_images(thumbnails, seen).is_ok_and(|board| board == seen.board)
    }

    /// A tile that was not seen before keeps its logged number, as long as most of the board is known.
    fn read_images(&self, thumbnails: &[Arc<Thumbnail>], logged: &ObservedBoard) -> Result<Board, Refusal> {
        let mut values = logged.board.cells().to_vec();
        let mut unknown = 0;
        for (cell, (value, thumbnail)) in values.iter_mut().zip(thumbnails).enumerate() {
            if logged.obscured.contains(&cell) || self.shows(thumbnail, *value) {
                continue;
            }
            let is_relit =
                self.templates.iter().any(|(known, image)| known == value && image.matches_in_other_light(thumbnail));
            match self.value_of(thumbnail) {
                Some(other) if !(is_relit && logged.faces == TileStyle::Picture) => *value = other,
                _ => unknown += 1,
            }
        }
        if 2 * unknown > values.len() {
            return Err(Cause::UnclearCells.into());
        }
        Ok(Board::from_fn(logged.board.grid(), |cell| values[cell]))
    }

    fn shows(&self, thumbnail: &Thumbnail, value: u32) -> bool {
        self.templates.iter().any(|(known, image)| *known == value && image.matches(thumbnail))
    }

    fn value_of(&self, thumbnail: &Thumbnail) -> Option<u32> {
        let matching = self.templates.iter().filter(|(_, image)| image.matches(thumbnail));
        matching.min_by(|a, b| a.1.distance(thumbnail).total_cmp(&b.1.distance(thumbnail))).map(|(value, _)| *value)
    }
}
