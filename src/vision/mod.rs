//! Pixels in, a [`Reading`] out: find the board, cut its cells, lift their ink, read the digits, apply the rules.
//!
//! ```
//! use tilepilot::device::{Device, SimulatedPhone};
//! use tilepilot::vision::{Hints, Reader};
//!
//! let mut phone = SimulatedPhone::sliding("1 2 3/4 5 6/7 0 8".parse()?)?;
//! let reading = Reader::new()?.read(&phone.capture()?, Hints::default())?;
//! assert_eq!(reading.board().to_string(), "1 2 3/4 5 6/7 0 8");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod cells;
mod decode;
mod digits;
mod extent;
mod finder;
mod fit;
mod frame;
mod impostor;
pub(crate) mod ink;
mod locate;
mod model;
pub(crate) mod patch;
pub(crate) mod pictures;
mod reading;
pub(crate) mod spotter;

use std::path::Path;

use self::cells::CellReader;
pub(crate) use self::decode::Survey;
use self::decode::{Decoded, LEAST_CONFIDENCE};
use self::digits::Digits;
use self::finder::Finder;
pub(crate) use self::fit::MAX_SIDE;
use self::locate::Locator;
pub use self::model::ModelError;
use self::pictures::Stages;
pub use self::reading::{Cause, Hints, Reading, Refusal};
use crate::Screenshot;
use crate::games::twenty48;
use crate::grid::{Area, GameKind, Lattice};
use crate::store::{self, FileError};

/// Finds and reads boards. Threads may share one.
pub struct Reader {
    finder: Finder,
    cells: CellReader,
}

impl Reader {
    /// Loads the embedded models.
    pub fn new() -> Result<Self, ModelError> {
        Self::with(Digits::new()?)
    }

    /// Reads digits with another ocrs recognition model, as ONNX or `.rten`.
    pub fn with_ocr_model(path: &Path) -> Result<Self, FileError> {
        let digits = Digits::from_bytes(&store::read_file(path, 200 << 20)?);
        digits.and_then(Self::with).map_err(|error| FileError::new(path, error))
    }

    fn with(digits: Digits) -> Result<Self, ModelError> {
        Ok(Self { finder: Finder::new()?, cells: CellReader::new(digits)? })
    }

    /// Finds the board and reads it. It refuses rather than guesses.
    pub fn read(&self, screenshot: &Screenshot, hints: Hints) -> Result<Reading, Refusal> {
        Locator { reader: self, screenshot, hints, stages: None }.read()
    }

    /// Reads a later screenshot of a board that has not moved. Cells that were seen before cost almost nothing.
    pub fn read_again(&self, screenshot: &Screenshot, earlier: &Reading) -> Result<Reading, Refusal> {
        self.survey_as(screenshot, earlier.lattice, Some(earlier.game))?.read(Some(earlier.game))
    }

    /// Like [`read`](Self::read), with a picture of each stage.
    pub(crate) fn read_in_stages(
        &self,
        screenshot: &Screenshot,
        hints: Hints,
        stages: &mut Stages,
    ) -> Result<Reading, Refusal> {
        Locator { reader: self, screenshot, hints, stages: Some(stages) }.read()
    }

    /// A survey, with second opinions if it does not read without them.
    pub(crate) fn survey_as(
        &self,
        screenshot: &Screenshot,
        lattice: Lattice,
        game: Option<GameKind>,
    ) -> Result<Survey, ModelError> {
        let survey = self.survey(screenshot, lattice)?;
        let is_settled = game == Some(GameKind::Twenty48) || survey.read(game).is_ok();
        if is_settled { Ok(survey) } else { self.with_second_opinions(screenshot, survey) }
    }

    fn survey(&self, screenshot: &Screenshot, lattice: Lattice) -> Result<Survey, ModelError> {
        Ok(Survey { lattice, cells: self.cells.read(&screenshot.0, &lattice.cells().collect::<Vec<_>>())? })
    }

    /// Reads the unclear cells again, cut as the clear ones were: the tiles of one board are all drawn alike.
    ///
    /// A narrow cut can make a legal 2048 tile of part of another, so only a sliding puzzle's rules hear these.
    fn with_second_opinions(&self, screenshot: &Screenshot, mut survey: Survey) -> Result<Survey, ModelError> {
        let (clear, unclear): (Vec<usize>, Vec<usize>) =
            (0..survey.cells.len()).partition(|&cell| survey.cells[cell].is_clear());
        let usual_cut = |digits: u32| {
            let alike = clear
                .iter()
                .map(|&cell| &survey.cells[cell])
                .filter(|cell| cell.best().and_then(u32::checked_ilog10) == Some(digits - 1));
            let edges: Vec<[f32; 4]> = alike.map(|cell| cell.spot.text.into()).collect();
            let median = |edge: usize| ink::quantile(edges.iter().map(|edges| edges[edge]).collect(), 0.5);
            (!edges.is_empty()).then(|| Area::from([0, 1, 2, 3].map(median)))
        };
        let cuts: Vec<Area> = [1, 2].into_iter().filter_map(usual_cut).collect();
        if 3 * clear.len() >= survey.cells.len() {
            for cell in unclear {
                survey.cells[cell] =
                    self.cells.cut_again(&screenshot.0, survey.lattice.cell(cell), &survey.cells[cell], &cuts)?.into();
            }
        }
        Ok(survey)
    }

    /// Forgets the cells that it has seen, so that a benchmark measures recognising them.
    pub(crate) fn forget(&self) {
        self.cells.forget();
    }
}

impl Survey {
    /// Reads the cells as `game`, or as whichever game fits.
    pub(crate) fn read(&self, game: Option<GameKind>) -> Result<Reading, Refusal> {
        let side = self.lattice.grid.longer_side();
        let allowed = [(GameKind::Sliding, MAX_SIDE), (GameKind::Twenty48, twenty48::MAX_SIDE)]
            .into_iter()
            .filter(|&(kind, most)| side <= most && game.is_none_or(|game| game == kind));
        let fit = |decoded: &Decoded| (decoded.confidence >= LEAST_CONFIDENCE, decoded.certainties.iter().sum::<f32>());
        let best = allowed.map(|(kind, _)| self.decode(kind)).reduce(|a, b| if fit(&b) > fit(&a) { b } else { a });
        let Decoded { game, board, certainties, confidence } =
            best.ok_or_else(|| self.refusal(Cause::WrongGrid, Vec::new()))?;

        let blocked: Vec<usize> = self.blocked(game, &board).collect();
        // One obstacle, such as a pointer, hides nothing if its tile is plain or the other tiles show it to be the blank.
        let may_hide =
            |&cell: &usize| confidence < LEAST_CONFIDENCE || game == GameKind::Twenty48 && board.cells()[cell] == 0;
        if blocked.len() > 1 || blocked.iter().any(may_hide) {
            return Err(self.refusal(Cause::NotNow, blocked));
        }
        let reading = Reading { game, lattice: self.lattice, board, certainties, confidence };
        if confidence >= LEAST_CONFIDENCE {
            Ok(reading)
        } else {
            Err(self.refusal(Cause::UnclearCells, reading.doubtful_cells()))
        }
    }

    fn refusal(&self, cause: Cause, doubtful: Vec<usize>) -> Refusal {
        Refusal {
            cause,
            lattice: Some(self.lattice),
            seen: self.cells.iter().map(|cell| cell.best()).collect(),
            doubtful,
        }
    }
}

#[cfg(test)]
mod tests;
