//! The models and the games, behind one call.

use std::cell::RefCell;
use std::path::Path;

use super::interpret;
use super::locate::Locator;
use super::reading::{Hints, Reading};
use super::refusal::{Cause, Refusal};
use crate::Screenshot;
use crate::games::{self, Game};
use crate::grid::{Board, GameKind, Lattice};
use crate::perception::{Digits, ModelError, Models, Scene, Stages, Survey};
use crate::store::{self, FileError};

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
        self.locate(self.scene(screenshot), hints)
    }

    /// Reads a later screenshot of a board that has not moved. Cells that were seen before cost almost nothing.
    pub fn read_again(&self, screenshot: &Screenshot, earlier: &Reading) -> Result<Reading, Refusal> {
        let (game, survey) = self.survey(screenshot, earlier.game, earlier.lattice)?;
        interpret::read(&survey, &[game]).map(|(_, reading)| reading)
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

    /// Like [`read`](Self::read), with a picture of each stage.
    pub(crate) fn read_in_stages(&self, screenshot: &Screenshot, hints: Hints) -> (Result<Reading, Refusal>, Stages) {
        let stages = RefCell::default();
        let result = self.locate(Scene { stages: Some(&stages), ..self.scene(screenshot) }, hints);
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

    fn locate(&self, scene: Scene<'_>, hints: Hints) -> Result<Reading, Refusal> {
        let is_allowed = |game: &&dyn Game| hints.game.is_none_or(|kind| kind == GameKind::of(game.name()));
        let games: Vec<&dyn Game> = self.games().filter(is_allowed).collect();
        Locator { scene, games: &games, hints }.read()
    }
}
