//! The models and the games, behind one call.

use std::cell::RefCell;
use std::path::Path;
use std::sync::Arc;

use super::interpret;
use super::legend::Legend;
use super::locate::Locator;
use super::reading::{Hints, Reading};
use super::refusal::{Cause, Detail, Refusal};
use super::study::{self, Clues, Student};
use crate::Screenshot;
use crate::games::{self, Faces, Game};
use crate::grid::{Board, GameKind, Lattice};
use crate::perception::{self, Digits, LabelledButton, ModelError, Models, Scene, Stages, Survey, Thumb};
use crate::store::{self, FileError};
use image::imageops;

const MAX_MODEL_BYTES: usize = 200 << 20;

/// Finds and reads boards. Threads may share one.
pub struct Reader {
    models: Models,
    games: Vec<Box<dyn Game>>,
}

impl Reader {
    /// Loads the embedded models.
    pub fn new() -> Result<Self, ModelError> {
        Self::with(Digits::new()?)
    }

    /// Reads digits with another ocrs recognition model, as ONNX or `.rten`.
    pub fn with_ocr_model(path: &Path) -> Result<Self, FileError> {
        let digits = Digits::from_bytes(&store::read_file(path, MAX_MODEL_BYTES)?);
        digits.and_then(Self::with).map_err(|error| FileError::new(path, error))
    }

    fn with(digits: Digits) -> Result<Self, ModelError> {
        Ok(Self { models: Models::new(digits)?, games: games::built_in(games::Options::default()) })
    }

    /// Reads this game's boards too, and lets an agent play them.
    pub fn with_game(mut self, game: impl Game + 'static) -> Self {
        self.games.push(Box::new(game));
        self
    }

    /// Finds the board and reads it. It refuses rather than guesses.
    pub fn read(&self, screenshot: &Screenshot, hints: Hints) -> Result<Reading, Refusal> {
        self.read_with(screenshot, hints, Clues::default())
    }

    pub(crate) fn read_with(
        &self,
        screenshot: &Screenshot,
        hints: Hints,
        clues: Clues<'_>,
    ) -> Result<Reading, Refusal> {
        self.locate(self.scene(screenshot), hints, clues)
    }

    /// Names the turn if the screenshot would read once turned. That takes three more searches, so play does without.
    pub(crate) fn check_for_turn(&self, screenshot: &Screenshot, refusal: Refusal) -> Refusal {
        let turns = [imageops::rotate90, imageops::rotate270, imageops::rotate180];
        let reads = |turned| {
            self.read(&Screenshot(turned), Hints::default()).is_ok_and(|reading| reading.faces == Faces::Numbers)
        };
        let may_be_turned = refusal.lattice.is_some()
            && !matches!(refusal.detail, Some(Detail::UnsurePicture | Detail::Symbols | Detail::Covered));
        if may_be_turned && turns.into_iter().any(|turn| reads(turn(&screenshot.0))) {
            return Refusal::from(Cause::UnclearCells).with(Detail::Turned);
        }
        refusal
    }

    /// Reads a later screenshot of a board that has not moved. Cells that were seen before cost almost nothing.
    pub fn read_again(&self, screenshot: &Screenshot, earlier: &Reading) -> Result<Reading, Refusal> {
        if let Some(lesson) = &earlier.lesson {
            let reading = self.read_known(screenshot, &lesson.legend, earlier.lattice, Some(&earlier.board))?;
            return Ok(Reading { lesson: earlier.lesson.clone(), ..reading });
        }
        let softened = earlier.is_softened.then(|| Screenshot(perception::soften(&screenshot.0, earlier.lattice)));
        let (game, survey) = self.survey(softened.as_ref().unwrap_or(screenshot), earlier.game, earlier.lattice)?;
        interpret::read(&survey, &[game]).map(|(_, reading)| Reading { is_softened: earlier.is_softened, ..reading })
    }

    /// Reads a board in its known place, with the benefit of the doubt for the one that is expected.
    pub(crate) fn read_expecting(
        &self,
        screenshot: &Screenshot,
        game: &str,
        lattice: Lattice,
        expected: &Board,
    ) -> Result<Reading, Refusal> {
        let (game, survey) = self.survey(screenshot, game, lattice)?;
        interpret::read_expecting(&survey, game, expected)
    }

    /// Reads a board in its known place by its tiles' looks alone.
    pub(crate) fn read_known(
        &self,
        screenshot: &Screenshot,
        legend: &Legend,
        lattice: Lattice,
        expected: Option<&Board>,
    ) -> Result<Reading, Refusal> {
        let game = self.game(&legend.game).ok_or(Cause::NotAGame)?;
        study::read_known(game, legend, lattice, &self.thumbs(screenshot, lattice), expected)
    }

    /// The same reading, with a lesson if its numbers are on the pieces of a picture.
    pub(crate) fn with_pieces_learned(&self, screenshot: &Screenshot, reading: Reading) -> Reading {
        let Some(game) = self.game(reading.game) else { return reading };
        study::with_pieces_learned(self.scene(screenshot), game, reading)
    }

    pub(crate) fn buttons(&self, screenshot: &Screenshot) -> Result<Vec<LabelledButton>, ModelError> {
        self.scene(screenshot).buttons()
    }

    pub(crate) fn thumbs(&self, screenshot: &Screenshot, lattice: Lattice) -> Vec<Arc<Thumb>> {
        self.scene(screenshot).thumbs(lattice)
    }

    pub(crate) fn is_covered(&self, screenshot: &Screenshot, lattice: Lattice) -> Result<bool, ModelError> {
        let maps = self.scene(screenshot).close_up(lattice.area, lattice.grid.cell_count())?;
        Ok(!maps.covered_cells(lattice).is_empty())
    }

    /// Like [`read`](Self::read), with a picture of each stage.
    pub(crate) fn read_in_stages(
        &self,
        screenshot: &Screenshot,
        hints: Hints,
        clues: Clues<'_>,
    ) -> (Result<Reading, Refusal>, Stages) {
        let stages = RefCell::default();
        let result = self.locate(Scene { stages: Some(&stages), ..self.scene(screenshot) }, hints, clues);
        (result, stages.into_inner())
    }

    /// The game of this name, and the faces at a known place.
    pub(crate) fn survey(
        &self,
        screenshot: &Screenshot,
        game: &str,
        lattice: Lattice,
    ) -> Result<(&dyn Game, Survey), Refusal> {
        let game = self.game(game).ok_or(Cause::NotAGame)?;
        Ok((game, interpret::survey(self.scene(screenshot), lattice, &[game])?))
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = &dyn Game> {
        self.games.iter().map(Box::as_ref)
    }

    pub(crate) fn game(&self, name: &str) -> Option<&dyn Game> {
        self.games().find(|game| game.name() == name)
    }

    /// Forgets the cells that it has seen, so that a benchmark measures recognising them.
    pub(crate) fn forget(&self) {
        self.models.forget();
    }

    fn scene<'a>(&'a self, screenshot: &'a Screenshot) -> Scene<'a> {
        Scene { models: &self.models, image: &screenshot.0, stages: None }
    }

    fn locate(&self, scene: Scene<'_>, mut hints: Hints, clues: Clues<'_>) -> Result<Reading, Refusal> {
        let is_allowed = |game: &&dyn Game| hints.game.is_none_or(|kind| kind == GameKind::of(game.name()));
        let mut games: Vec<&dyn Game> = self.games().filter(is_allowed).collect();
        let known = match clues {
            Clues { legend: Some(legend), .. } => self.game(&legend.game),
            Clues { cells: Some(board), .. } => games.iter().copied().max_by_key(|game| game.fitting_tiles(board)),
            _ => None,
        };
        if let Some(game) = known {
            games = vec![game];
            hints.grid = clues.cells.map(Board::grid).or(hints.grid);
        }
        let student = Student { scene, games: &games, clues, is_game_named: hints.game.is_some() };
        Locator { scene, games: if known.is_some() { &[] } else { &games }, hints, student }.read()
    }
}
