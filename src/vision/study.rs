//! Reads a grid whose faces are no numbers: from a legend, from what the user says, or by a game's guess.

use std::sync::Arc;

use image::RgbImage;

use super::legend::Legend;
use super::reading::{Lesson, Reading};
use super::refusal::{Cause, Detail, Refusal};
use crate::games::{Faces, Game, Guess};
use crate::grid::{Board, Lattice};
use crate::perception::locate::tiling::Tiling;
use crate::perception::{Exhibit, Scene, Thumb, median};

/// In a piece of a picture more than this share is off its usual colour, and more than that is unlike the next piece.
const BUSY: f32 = 0.45;
const UNLIKE: f32 = 0.6;

/// What is known of the faces beforehand.
#[derive(Clone, Copy, Default)]
pub(crate) struct Clues<'a> {
    /// What the board shows now.
    pub cells: Option<&'a Board>,
    pub picture: Option<&'a RgbImage>,
    pub legend: Option<&'a Legend>,
    /// Whether a guess will do, since playing it will put it to the test.
    pub may_guess: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Student<'a> {
    pub scene: Scene<'a>,
    pub games: &'a [&'a dyn Game],
    pub clues: Clues<'a>,
    pub is_game_named: bool,
}

impl Student<'_> {
    /// `refusal` is what came of reading the grid as numbers.
    pub fn study(&self, refusal: Refusal) -> Result<Reading, Refusal> {
        let is_grid =
            matches!(refusal.cause, Cause::NotNow | Cause::UnclearCells | Cause::UnclearEdges | Cause::NotAGame);
        let Some(rough) = refusal.lattice.filter(|_| is_grid) else { return Err(refusal) };
        let tiling = Tiling::fit(self.scene.image, rough);
        let lattice = tiling.lattice_or(rough);
        let thumbs = self.scene.thumbs(lattice);
        match (self.clues, self.games) {
            (Clues { legend: Some(legend), .. }, [game]) => read_known(*game, legend, lattice, &thumbs, None),
            (Clues { cells: Some(board), .. }, [game]) if board.grid() == lattice.grid => {
                let guess = Guess { board: board.clone(), faces: Faces::Symbols, blank: None, is_sure: true };
                Ok(learned(*game, lattice, &thumbs, &guess, &[]))
            }
            (Clues { cells: Some(_), .. } | Clues { legend: Some(_), .. }, _) => Err(refusal),
            _ => self.guess(refusal, tiling, lattice, &thumbs),
        }
    }

    fn guess(
        &self,
        refusal: Refusal,
        tiling: Tiling,
        lattice: Lattice,
        thumbs: &[Arc<Thumb>],
    ) -> Result<Reading, Refusal> {
        let exhibit = Exhibit {
            image: self.scene.image,
            tiling,
            survey: &self.scene.survey(refusal.lattice.unwrap_or(lattice))?,
            thumbs,
            picture: self.clues.picture,
            is_named: self.is_game_named,
            looks_like_game: refusal.cause != Cause::NotAGame && refusal.detail != Some(Detail::Covered),
        };
        for &game in self.games {
            let guesses = game.guess(&exhibit);
            let Some((best, others)) = guesses.split_first() else { continue };
            if best.is_sure || self.clues.may_guess {
                return Ok(learned(game, lattice, thumbs, best, others));
            }
            let detail = if best.faces == Faces::Picture { Detail::UnsurePicture } else { Detail::Symbols };
            return Err(Refusal { cause: Cause::UnclearCells, doubtful: Vec::new(), ..refusal }.with(detail));
        }
        Err(refusal)
    }
}

fn learned(game: &dyn Game, lattice: Lattice, thumbs: &[Arc<Thumb>], best: &Guess, others: &[Guess]) -> Reading {
    let legend = |guess| Legend::new(game.name(), thumbs, guess);
    let lesson =
        Lesson { legend: legend(best), is_sure: best.is_sure, runners_up: others.iter().map(legend).collect() };
    Reading {
        lesson: Some(Box::new(lesson)),
        ..Reading::by_looks(game.name(), lattice, best.board.clone(), best.faces)
    }
}

/// Small numbers on the pieces of a picture read in one place and not in the next, so such tiles are better known by
/// their looks. Any other reading is left as it is.
pub(super) fn with_pieces_learned(scene: Scene<'_>, game: &dyn Game, reading: Reading) -> Reading {
    let thumbs = scene.thumbs(reading.lattice);
    let tiles: Vec<&Thumb> =
        thumbs.iter().zip(reading.board.cells()).filter(|(_, tile)| **tile != 0).map(|(thumb, _)| &**thumb).collect();
    let is_busy = median(tiles.iter().map(|tile| tile.variety())) > BUSY;
    let are_unlike = median(tiles.windows(2).map(|pair| pair[0].share_unlike(pair[1]))) > UNLIKE;
    let are_distinct =
        tiles.iter().enumerate().all(|(place, tile)| !tiles[..place].iter().any(|other| other.matches(tile)));
    if !game.is_self_checking() || reading.lesson.is_some() || !(is_busy && are_unlike && are_distinct) {
        return reading;
    }
    let guess = Guess { board: reading.board, faces: Faces::Picture, blank: None, is_sure: true };
    let lattice = Tiling::under(scene.image, reading.lattice).lattice_or(reading.lattice);
    learned(game, lattice, &scene.thumbs(lattice), &guess, &[])
}

/// Reads a board by its tiles' looks alone.
pub(super) fn read_known(
    game: &dyn Game,
    legend: &Legend,
    lattice: Lattice,
    thumbs: &[Arc<Thumb>],
    expected: Option<&Board>,
) -> Result<Reading, Refusal> {
    let values = if game.is_self_checking() { legend.arrange(thumbs, expected) } else { legend.look_up(thumbs) };
    let values = values
        .map_err(|doubtful| Refusal { doubtful, ..Refusal::at(lattice, Cause::NotNow) }.with(Detail::Unfamiliar))?;
    let board = Board::from_fn(lattice.grid, |cell| values[cell]);
    let unseen = (0..values.len()).filter(|&cell| values[cell] == 0 && !legend.shows(&thumbs[cell], 0)).collect();
    Ok(Reading { unseen, ..Reading::by_looks(game.name(), lattice, board, legend.faces) })
}
