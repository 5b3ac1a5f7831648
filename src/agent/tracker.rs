//! Follows one board from frame to frame: where it is, how its tiles are recognised, and how it is lit.

use std::slice;

use super::appearance::{Appearance, Sample};
use super::look::{BoardView, ObservedBoard, Place, ReadRequest};
use super::problem::Problem;
use super::report::{Outcome, Report};
use super::settings::Settings;
use super::template_learner::TemplateLearner;
use crate::Screenshot;
use crate::games::sliding::{self, Goal};
use crate::games::{GameName, LearnedTiles};
use crate::grid::{Board, Lattice};
use crate::perception::{self, Condition};
use crate::vision::{Cause, Detail, Hints, KnownBoard, Reader, Reading, Refusal, TileHints, TileTemplates};

pub(super) struct BoardTracker<'a> {
    reader: &'a Reader,
    hints: Hints,
    goal: Goal,
    appearance: Appearance,
    /// What the user said that the first board shows, until it has been seen.
    cells: Option<Board>,
    picture: Option<Screenshot>,
    /// `None` while the tiles are read as digits.
    learner: Option<TemplateLearner>,
    last_board: Option<Board>,
    /// Where the board has gone, while it shows a tile that is still to be learned there.
    moved_to: Option<Lattice>,
}

impl<'a> BoardTracker<'a> {
    pub fn new(reader: &'a Reader, settings: &Settings) -> Self {
        let stored = if settings.cells.is_none() { settings.templates.clone() } else { None };
        let sure = |templates| TemplateLearner::new(LearnedTiles { templates, goals: Vec::new() });
        Self {
            reader,
            hints: settings.hints,
            goal: settings.goal.clone().unwrap_or_default(),
            appearance: Appearance::default(),
            cells: settings.cells.clone(),
            picture: settings.picture.clone(),
            learner: stored.map(sure),
            last_board: None,
            moved_to: None,
        }
    }

    pub fn uses_templates(&self) -> bool {
        self.learner.is_some()
    }

    /// Takes what a game taught of the tiles. Gives the templates if the game has borne them out.
    pub fn conclude(&mut self, report: &Report) -> Option<TileTemplates> {
        let learner = self.learner.as_mut()?;
        let is_solved = report.outcome == Outcome::Solved;
        if !learner.goals.is_empty() {
            let (true, Some(finished)) = (is_solved, &report.board) else { return None };
            learner.templates.blank = finished.cells().iter().position(|&piece| piece == 0);
            learner.goals.clear();
        }
        learner.templates.rename(&report.names);
        (is_solved || !report.names.is_empty()).then(|| learner.templates.clone().settled())
    }

    pub fn read(
        &mut self,
        screenshot: &Screenshot,
        focus: &ReadRequest,
        is_streamed: bool,
    ) -> Result<BoardView, Refusal> {
        let reading = match (focus, focus.lattice()) {
            (ReadRequest::Anywhere { last_game }, _) => self.find_first(screenshot, *last_game)?,
            (ReadRequest::Moving(place, boards), Some(lattice)) => {
                return self.read_moving(screenshot, place.game, lattice, boards);
            }
            (ReadRequest::Expecting(place, expected) | ReadRequest::Concluding(place, expected), Some(lattice)) => {
                self.read_in_place(screenshot, place.game, lattice, expected, is_streamed)?
            }
            (ReadRequest::Aftermath(place, _), _) => self.find_again(screenshot, *place, true)?,
            (ReadRequest::Around(place, expected), _) => self.find_expected(screenshot, *place, expected)?,
            (
                ReadRequest::Expecting(place, _) | ReadRequest::Concluding(place, _) | ReadRequest::Moving(place, _),
                None,
            ) => self.find_again(screenshot, *place, false)?,
        };
        self.last_board = Some(reading.board.clone());
        self.moved_to = None;
        let goals = self.learner.as_ref().map(|learner| learner.goals.clone()).unwrap_or_default();
        let is_guess = !goals.is_empty();
        Ok(BoardView::Board(ObservedBoard {
            doubtful: reading.doubtful_cells(),
            condition: self.condition(screenshot, focus, &reading),
            blank: self.learner.as_ref().and_then(|learner| learner.templates.blank),
            is_guess,
            goals: if matches!(focus, ReadRequest::Anywhere { .. }) { goals } else { Vec::new() },
            has_filled_blank: is_guess
                && matches!(focus, ReadRequest::Aftermath(..))
                && self.has_filled_blank(screenshot, &reading),
            faces: reading.faces,
            obscured: reading.obscured,
            ..ObservedBoard::new(reading.game, reading.board, Some(reading.lattice))
        }))
    }

    fn condition(&mut self, screenshot: &Screenshot, focus: &ReadRequest, reading: &Reading) -> Condition {
        let samples = self.samples(reading);
        let is_dimmed = self.appearance.is_dimmed(&samples);
        self.appearance.remember(&samples);
        if is_dimmed {
            Condition::Dimmed
        } else if focus.is_whole_screen() && perception::may_be_under_sheet(&screenshot.0, reading.lattice.area) {
            Condition::MaybeOverlaid
        } else {
            Condition::Clear
        }
    }

    /// Many games answer a finished picture by showing its last piece. A bubble or a dialog on the blank is no piece.
    fn has_filled_blank(&self, screenshot: &Screenshot, reading: &Reading) -> bool {
        let thumbnails = self.reader.scene(screenshot).thumbnails(reading.lattice);
        reading.obscured.iter().any(|&cell| TemplateLearner::is_piece(&thumbnails[cell]))
            && self.reader.is_covered(screenshot, reading.lattice) == Ok(false)
    }

    fn find_first(&mut self, screenshot: &Screenshot, last_game: Option<GameName>) -> Result<Reading, Refusal> {
        // The next level may have other colours, another picture, or another grid than the one that the user named.
        self.appearance = Appearance::default();
        let templates = self.learner.as_ref().map(|learner| &learner.templates);
        if templates.is_some()
            && let Ok(reading) =
                self.reader.read_with(screenshot, self.hints, TileHints { templates, ..TileHints::default() })
        {
            return Ok(reading);
        }
        let picture = self.picture.as_ref().map(|picture| &picture.0);
        let tile_hints = TileHints { cells: self.cells.as_ref(), picture, templates: None, may_guess: true };
        let mut reading = match (self.reader.read_with(screenshot, self.hints, tile_hints), last_game) {
            (Err(refusal), Some(game)) if refusal.detail != Some(Detail::Covered) => {
                self.reader.read_with(screenshot, anywhere(game), tile_hints)?
            }
            (result, _) => result?,
        };
        let guesses = reading.learned.take();
        // Templates are taken only from a board at rest.
        let is_at_rest = self.last_board.replace(reading.board.clone()).as_ref() == Some(&reading.board);
        if guesses.is_some() && !is_at_rest {
            return Err(Cause::Obstructed.into());
        }
        self.cells = None;
        self.learner = guesses.map(|guesses| TemplateLearner::new(*guesses));
        Ok(reading)
    }

    /// In its place, or else anywhere. If the game `may_be_over`, its next level counts too, with any grid.
    fn find_again(&mut self, screenshot: &Screenshot, place: Place, may_be_over: bool) -> Result<Reading, Refusal> {
        let Some(lattice) = self.moved_to.or(place.lattice) else {
            return self.reader.read(screenshot, anywhere(place.game));
        };
        let in_place = match &mut self.learner {
            Some(learner) => learner.read(self.reader, screenshot, lattice, self.last_board.as_slice(), false),
            None => self.reader.read(screenshot, near(place.game, lattice)),
        };
        let Err(refusal) = in_place else { return in_place };
        let templates = self.learner.as_ref().map(|learner| &learner.templates);
        let may_change_grid = may_be_over && templates.is_none();
        let hints = Hints { grid: (!may_change_grid).then_some(lattice.grid), ..anywhere(place.game) };
        match self.reader.read_with(screenshot, hints, TileHints { templates, ..TileHints::default() }) {
            // Part of a board can pass for a smaller one.
            Ok(reading) if reading.lattice.grid == lattice.grid || reading.obscured.is_empty() => Ok(reading),
            // A new highest tile may bring a longer title, which pushes the board down.
            Err(elsewhere) if elsewhere.may_be_new_faces() && !refusal.may_be_new_faces() => {
                self.moved_to = elsewhere.lattice;
                Err(elsewhere)
            }
            // What covers the board says more than that there is none elsewhere.
            Err(elsewhere) if refusal.cause != Cause::Obstructed => Err(elsewhere),
            _ => Err(refusal),
        }
    }

    /// A board that is uncovered and in its place gets the same benefit of the doubt as in a look at that place alone.
    fn find_expected(&mut self, screenshot: &Screenshot, place: Place, expected: &Board) -> Result<Reading, Refusal> {
        self.find_again(screenshot, place, false).or_else(|refusal| match refusal.lattice.zip(place.lattice) {
            Some((found, known)) if refusal.cause == Cause::UnclearCells && found.is_same_as(known) => {
                self.read_in_place(screenshot, place.game, known, expected, false).or(Err(refusal))
            }
            _ => Err(refusal),
        })
    }

    fn read_in_place(
        &mut self,
        screenshot: &Screenshot,
        game: GameName,
        lattice: Lattice,
        expected: &Board,
        is_streamed: bool,
    ) -> Result<Reading, Refusal> {
        // The last board is a candidate too, because the touch may have been lost.
        let candidates = [slice::from_ref(expected), self.last_board.as_slice()].concat();
        if let Some(learner) = &mut self.learner {
            return learner.read(self.reader, screenshot, lattice, &candidates, is_streamed);
        }
        let reading = self.reader.read_known(screenshot, self.known(game, lattice), &candidates, false)?;
        if self.appearance.has_changed_ground(&self.samples(&reading)) {
            // Only the finder can tell a flat cover from an empty cell, and it is too slow to ask every time.
            self.reader.read(screenshot, near(game, lattice))?;
        }
        Ok(reading)
    }

    /// Each cell that is in view must show what it does on one of the boards that the moves go through.
    fn read_moving(
        &self,
        screenshot: &Screenshot,
        game: GameName,
        lattice: Lattice,
        boards: &[Board],
    ) -> Result<BoardView, Refusal> {
        let reading = self.reader.read_known(screenshot, self.known(game, lattice), boards, true)?;
        let last_showing =
            |cell: usize| boards.iter().rposition(|board| board.cells().get(cell) == reading.board.cells().get(cell));
        let in_view = (0..reading.board.cells().len()).filter(|cell| !reading.obscured.contains(cell));
        let passed = in_view.map(last_showing).min().flatten().ok_or(Cause::Obstructed)?;
        if self.appearance.is_dimmed(&self.samples(&reading)) {
            return Ok(BoardView::Hidden(Problem::Dimmed));
        }
        Ok(BoardView::InMotion { obscured: reading.obscured, passed })
    }

    fn samples(&self, reading: &Reading) -> Vec<Sample> {
        let goal = self.goal.board(reading.board.grid()).ok().filter(|_| reading.game == sliding::NAME);
        let sample = |cell: usize| {
            let value = reading.board.cells()[cell];
            let is_in_place = goal.as_ref().is_some_and(|goal| goal.cells()[cell] == value);
            Sample { cell, value, tone: reading.tones[cell], is_in_place }
        };
        (0..reading.tones.len()).filter(|cell| !reading.obscured.contains(cell)).map(sample).collect()
    }

    fn known<'k>(&'k self, game: &'k str, lattice: Lattice) -> KnownBoard<'k> {
        let templates = self.learner.as_ref().map(|learner| &learner.templates);
        KnownBoard { game, lattice, templates }
    }
}

fn anywhere(game: GameName) -> Hints {
    Hints { game: Some(game), ..Hints::default() }
}

fn near(game: GameName, lattice: Lattice) -> Hints {
    Hints { grid: Some(lattice.grid), bounds: Some(lattice.area.rounded()), ..anywhere(game) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::SimulatedPhone;
    use crate::games::{Guess, twenty48};
    use crate::grid::{Area, Grid};

    #[test]
    fn a_new_face_is_learned_on_a_board_that_has_moved() {
        let reader = Reader::new().unwrap();
        let phone = SimulatedPhone::twenty48(Grid::FOUR, 1).unwrap();
        let (screenshot, area) = (phone.screenshot().unwrap(), Area::from(phone.bounds()));
        let slot = phone.board().cells().iter().position(|&tile| tile == 0).unwrap();
        let slots = vec![reader.scene(&screenshot).thumbnails(Lattice { grid: Grid::FOUR, area })[slot].clone(); 16];
        let empty = Board::from_fn(Grid::FOUR, |_| 0);
        let templates = Some(TileTemplates::new(twenty48::NAME, &slots, &Guess::new(empty.clone())));
        let mut tracker = BoardTracker::new(&reader, &Settings { templates, ..Settings::default() });

        let before = Lattice { grid: Grid::FOUR, area: area.shifted(0.0, -60.0) };
        let focus = ReadRequest::Around(Place { game: twenty48::NAME, lattice: Some(before) }, empty);
        assert_eq!([(); 3].map(|()| tracker.read(&screenshot, &focus, false).is_ok()), [false, false, true]);
    }
}
