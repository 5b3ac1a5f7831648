//! The models and the games, behind one call.

use std::cell::RefCell;
use std::path::Path;
use std::slice;

use image::imageops;

use super::hints::{Hints, TileHints};
use super::image_tiles::ImageTileReader;
use super::locate::Locator;
use crate::Screenshot;
use crate::games::{BUILT_IN, Game, GridView, Reading, TileTemplates};
use crate::grid::{Board, Lattice};
use crate::perception::{Cause, Detail, Digits, EVEN, LabelledButton, ModelError, Models, Refusal, Scene, Stages};
use crate::store::{self, FileError};

const MAX_MODEL_BYTES: usize = 200 << 20;

/// Finds and reads boards. Threads may share one.
pub struct Reader {
    models: Models,
    other_games: Vec<Box<dyn Game>>,
}

/// A board that has been found, and how its tiles are recognised.
#[derive(Clone, Copy)]
pub(crate) struct KnownBoard<'a> {
    pub game: &'a str,
    pub lattice: Lattice,
    pub templates: Option<&'a TileTemplates>,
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
        Ok(Self { models: Models::new(digits)?, other_games: Vec::new() })
    }

    /// Reads this game's boards too, and lets an agent play them.
    pub fn with_game(mut self, game: impl Game + 'static) -> Self {
        self.other_games.push(Box::new(game));
        self
    }

    /// Finds the board and reads it. It refuses rather than guesses.
    pub fn read(&self, screenshot: &Screenshot, hints: Hints) -> Result<Reading, Refusal> {
        self.read_with(screenshot, hints, TileHints::default())
    }

    pub(crate) fn read_with(
        &self,
        screenshot: &Screenshot,
        hints: Hints,
        tile_hints: TileHints<'_>,
    ) -> Result<Reading, Refusal> {
        self.locate(self.scene(screenshot), hints, tile_hints)
    }

    /// Like [`read`](Self::read), with a picture of each stage.
    pub(crate) fn read_in_stages(
        &self,
        screenshot: &Screenshot,
        hints: Hints,
        tile_hints: TileHints<'_>,
    ) -> (Result<Reading, Refusal>, Stages) {
        let stages = RefCell::default();
        let result = self.locate(Scene { stages: Some(&stages), ..self.scene(screenshot) }, hints, tile_hints);
        (result, stages.into_inner())
    }

    /// Reads a later screenshot of a board that has not moved. Cells that were seen before cost almost nothing.
    pub fn read_again(&self, screenshot: &Screenshot, earlier: &Reading) -> Result<Reading, Refusal> {
        let Reading { game, lattice, .. } = *earlier;
        let templates = earlier.learned.as_ref().map(|learned| &learned.templates);
        let known = KnownBoard { game, lattice, templates };
        let reading = self.read_known(screenshot, known, slice::from_ref(&earlier.board), false)?;
        Ok(Reading { learned: earlier.learned.clone(), ..reading })
    }

    /// Reads a board in its place, with the benefit of the doubt for those that are expected.
    pub(crate) fn read_known(
        &self,
        screenshot: &Screenshot,
        KnownBoard { game, lattice, templates }: KnownBoard<'_>,
        expected: &[Board],
        is_moving: bool,
    ) -> Result<Reading, Refusal> {
        let game = self.game(game).ok_or(Cause::NotAGame)?;
        game.read(&GridView { templates, expected, is_moving, ..GridView::new(self.scene(screenshot), lattice) })
    }

    /// Names the turn if a grid whose cells are unclear would read once turned. That takes time, so play does without.
    pub(crate) fn check_for_turn(&self, screenshot: &Screenshot, refusal: Refusal) -> Refusal {
        let may_be_turned = refusal.cause == Cause::UnclearCells && refusal.seen.contains(&None);
        let (true, Some(mut lattice)) = (may_be_turned, refusal.lattice) else { return refusal };
        let (games, mut turned): (Vec<&dyn Game>, _) = (self.games().collect(), screenshot.clone());
        for _quarter in 1..4 {
            lattice = lattice.turned(turned.0.height() as f32);
            turned = Screenshot(imageops::rotate90(&turned.0));
            let (scene, tile_hints) = (self.scene(&turned), TileHints::default());
            let image_tiles = ImageTileReader { scene, games: &[], tile_hints, is_game_named: false };
            if (Locator { scene, games: &games, hints: Hints::default(), image_tiles }).read_proposed(lattice).is_ok() {
                return Refusal::from(Cause::UnclearCells).with(Detail::Turned);
            }
        }
        refusal
    }

    pub(crate) fn buttons(&self, screenshot: &Screenshot) -> Result<Vec<LabelledButton>, ModelError> {
        self.scene(screenshot).buttons()
    }

    pub(crate) fn is_covered(&self, screenshot: &Screenshot, lattice: Lattice) -> Result<bool, ModelError> {
        let judgement = self.scene(screenshot).judge(lattice)?;
        Ok(judgement.is_some_and(|judgement| lattice.cells().any(|cell| judgement.chance_hidden(cell) > EVEN)))
    }

    pub(crate) fn games(&self) -> impl Iterator<Item = &dyn Game> {
        BUILT_IN.into_iter().chain(self.other_games.iter().map(Box::as_ref))
    }

    pub(crate) fn game(&self, name: &str) -> Option<&dyn Game> {
        self.games().find(|game| game.name() == name)
    }

    /// Forgets the cells that it has seen, so that a benchmark measures recognising them.
    pub(crate) fn forget(&self) {
        self.models.forget();
    }

    pub(crate) fn scene<'a>(&'a self, screenshot: &'a Screenshot) -> Scene<'a> {
        Scene { models: &self.models, image: &screenshot.0, stages: None, lettering: None }
    }

    fn locate(&self, scene: Scene<'_>, mut hints: Hints, tile_hints: TileHints<'_>) -> Result<Reading, Refusal> {
        let is_allowed = |game: &&dyn Game| hints.game.is_none_or(|kind| kind == game.name());
        let mut games: Vec<&dyn Game> = self.games().filter(is_allowed).collect();
        let known = match tile_hints {
            TileHints { templates: Some(templates), .. } => self.game(&templates.game),
            TileHints { cells: Some(board), .. } => games.iter().copied().max_by_key(|game| game.fitting_tiles(board)),
            _ => None,
        };
        if let Some(game) = known {
            games = vec![game];
            hints.grid = tile_hints.cells.map(Board::grid).or(hints.grid);
        }
        let image_tiles = ImageTileReader { scene, games: &games, tile_hints, is_game_named: hints.game.is_some() };
        Locator { scene, games: if known.is_some() { &[] } else { &games }, hints, image_tiles }.read()
    }
}
