//! Turns a device's frame into a look: what is in front, the board, its light, and a button.

use std::sync::Arc;

use super::appearance::{Appearance, Sample};
use super::host::Host;
use super::look::{ButtonWatch, Focus, Look, Place, Seen, Sight};
use super::offers;
use super::problem::Problem;
use super::pupil::Pupil;
use super::report::{Outcome, Report};
use super::settings::Settings;
use crate::Screenshot;
use crate::device::{Content, DeviceError, Foreground, Frame, Recollection, Statement};
use crate::games::Faces;
use crate::grid::{Area, Board, GameKind, Lattice, Point, Rect};
use crate::perception::{self, ButtonSight, Condition};
use crate::vision::{Cause, Clues, Detail, Hints, Legend, Lesson, Reader, Reading, Refusal, Tone};

/// How much beyond the cells is logged, as a share of a cell. Reading looks a little past them.
pub(crate) const MARGIN: f32 = 0.3;
/// A little more is captured, so that rounding never shows in the log.
const CAPTURED_MARGIN: f32 = 0.35;

/// The whole screen at the first board. Buttons are compared with it.
struct FirstScreen {
    screenshot: Arc<Screenshot>,
    board: Area,
    condition: Condition,
}

pub(super) struct Watcher<'a> {
    reader: &'a Reader,
    hints: Hints,
    host: Host,
    first_screen: Option<FirstScreen>,
    appearance: Appearance,
    /// What the user said that the first board shows, until it has been seen.
    cells: Option<Board>,
    picture: Option<Screenshot>,
    /// `None` while the tiles are read as numbers.
    pupil: Option<Pupil>,
    /// Whether the numerals read only when blurred.
    is_softened: bool,
    last_board: Option<Board>,
}

/// The part of the screen that a look needs, if not all of it.
pub(super) fn part_for(focus: &Focus) -> Option<Rect> {
    let lattice = focus.lattice().filter(|_| !focus.is_whole_screen())?;
    Some(lattice.area.grown(0.0, CAPTURED_MARGIN * lattice.pitch().1).rounded())
}

impl<'a> Watcher<'a> {
    pub fn new(reader: &'a Reader, settings: &Settings) -> Self {
        let known =
            |legend: &Legend| Pupil::new(Lesson { legend: legend.clone(), is_sure: true, runners_up: Vec::new() });
        Self {
            reader,
            hints: settings.hints,
            host: Host::default(),
            first_screen: None,
            appearance: Appearance::default(),
            cells: settings.cells.clone(),
            picture: settings.picture.clone(),
            pupil: settings.legend.as_ref().filter(|_| settings.cells.is_none()).map(known),
            is_softened: false,
            last_board: None,
        }
    }

    pub fn knows_tiles_by_looks(&self) -> bool {
        self.pupil.is_some()
    }

    /// Takes what a game taught of the faces, and gives all that is then certain of them.
    pub fn conclude(&mut self, report: &Report) -> Option<Legend> {
        let pupil = self.pupil.as_mut()?;
        pupil.legend.rename(&report.names);
        pupil.is_guess &= report.outcome != Outcome::Solved;
        (!pupil.is_guess || !report.names.is_empty()).then(|| pupil.legend.clone().settled())
    }

    pub fn look(&mut self, frame: Frame, focus: &Focus, buttons: ButtonWatch) -> Look {
        let Frame { taken_at, foreground, is_streamed, content } = frame;
        let bare = |sight| Look { is_streamed, ..Look::bare(sight, taken_at) };
        let screenshot = match content {
            Content::Pixels(screenshot) => Arc::new(screenshot),
            Content::Stated(statement) => return bare(self.stated(statement)),
            Content::Recalled(None) => {
                return bare(Sight::Hidden(Problem::Device(DeviceError::Passing(String::new()))));
            }
            Content::Recalled(Some(recollection)) => {
                let (button, labels) = (recollection.button, recollection.labels.clone());
                return Look { button, labels, ..bare(self.recalled(recollection, foreground)) };
            }
        };
        if let Some(problem) = self.host.absence(&foreground, &screenshot) {
            return bare(Sight::Hidden(problem));
        }
        let sight = self
            .read(&screenshot, focus, is_streamed)
            .unwrap_or_else(|refusal| Sight::Hidden(Problem::NoBoard(refusal)));
        if let Some(problem) = self.host.follow(foreground, &sight) {
            return bare(Sight::Hidden(problem));
        }
        let mut look = Look { lattice: focus.lattice(), ..bare(sight) };
        if let Sight::Board(seen) = &look.sight {
            look.lattice = seen.lattice;
            self.note_first_board(seen, &screenshot, focus);
        }
        look.button = buttons.named.map(|place| self.button_at(place, &screenshot, look.seen())).unwrap_or_default();
        if buttons.reads_labels {
            let in_play = self.first_screen.as_ref().map(|first| (&*first.screenshot, first.board));
            let shows_board = look.seen().is_some();
            look.labels =
                offers::vet(self.reader.buttons(&screenshot).unwrap_or_default(), &screenshot, in_play, shows_board);
        }
        Look { screenshot: Some(screenshot), ..look }
    }

    fn note_first_board(&mut self, seen: &Seen, screenshot: &Arc<Screenshot>, focus: &Focus) {
        let is_clearer = |first: &FirstScreen| first.condition == Condition::Dull && seen.condition == Condition::Clear;
        if focus.is_whole_screen() && self.first_screen.as_ref().is_none_or(is_clearer) {
            let board = seen.lattice.map(|lattice| lattice.area).unwrap_or_default();
            self.first_screen = Some(FirstScreen { screenshot: screenshot.clone(), board, condition: seen.condition });
        }
    }

    fn button_at(&self, place: Point, screenshot: &Screenshot, seen: Option<&Seen>) -> ButtonSight {
        let is_on_plain_cell = seen.is_some_and(|seen| {
            let cell = seen.lattice.and_then(|lattice| lattice.cell_at(place));
            seen.condition == Condition::Clear && cell.is_some_and(|cell| !seen.unseen.contains(&cell))
        });
        if is_on_plain_cell {
            return ButtonSight::Absent;
        }
        let earlier = self.first_screen.as_ref().map_or(screenshot, |first| &first.screenshot);
        perception::look_for_button(&screenshot.0, &earlier.0, place)
    }

    fn read(&mut self, screenshot: &Screenshot, focus: &Focus, is_streamed: bool) -> Result<Sight, Refusal> {
        let softened = focus
            .lattice()
            .filter(|_| self.is_softened)
            .map(|lattice| Screenshot(perception::soften(&screenshot.0, lattice)));
        let screenshot = softened.as_ref().unwrap_or(screenshot);
        let reading = match (focus, focus.lattice(), &mut self.pupil) {
            (Focus::Anywhere { last_game }, ..) => self.find_first(screenshot, *last_game)?,
            (Focus::Passing(_, boards), Some(lattice), Some(pupil)) => {
                return pupil.read_passing(self.reader, screenshot, lattice, boards);
            }
            (Focus::Passing(place, boards), Some(lattice), None) => {
                return self.read_passing(screenshot, place.game, lattice, boards);
            }
            (Focus::Expecting(_, expected) | Focus::Concluding(_, expected), Some(lattice), Some(pupil)) => {
                pupil.read(self.reader, screenshot, lattice, Some(expected), is_streamed)?
            }
            (Focus::Expecting(place, expected) | Focus::Concluding(place, expected), Some(lattice), None) => {
                self.read_in_place(screenshot, place.game, lattice, expected)?
            }
            (_, Some(lattice), Some(pupil)) => {
                if matches!(focus, Focus::Renumbered(_)) && !pupil.try_runner_up() {
                    return Ok(Sight::Hidden(Problem::OnlyAGuess));
                }
                pupil.find_again(self.reader, screenshot, lattice, self.last_board.as_ref())?
            }
            (
                Focus::Around(place)
                | Focus::Renumbered(place)
                | Focus::Expecting(place, _)
                | Focus::Concluding(place, _)
                | Focus::Passing(place, _),
                ..,
            ) => self.find_again(screenshot, *place)?,
        };
        self.last_board = Some(reading.board.clone());
        let (condition, doubtful) = (self.condition(screenshot, focus, &reading), reading.doubtful_cells());
        let is_guess = self.is_guess(screenshot, focus, &reading);
        let blank = self.pupil.as_ref().and_then(|pupil| pupil.legend.blank);
        let Reading { game, board, lattice, unseen, faces, .. } = reading;
        Ok(Sight::Board(Seen {
            doubtful,
            unseen,
            condition,
            faces,
            blank,
            is_guess,
            ..Seen::new(game, board, Some(lattice))
        }))
    }

    fn condition(&mut self, screenshot: &Screenshot, focus: &Focus, reading: &Reading) -> Condition {
        let samples = samples(reading);
        let is_dimmed = self.appearance.is_dimmed(&samples);
        self.appearance.remember(&samples);
        if is_dimmed {
            Condition::Dimmed
        } else if focus.is_whole_screen() && perception::may_be_under_sheet(&screenshot.0, reading.lattice.area) {
            Condition::Dull
        } else {
            Condition::Clear
        }
    }

    /// A game answers a finished picture by filling in its blank, or with something new off the board.
    fn is_guess(&self, screenshot: &Screenshot, focus: &Focus, reading: &Reading) -> bool {
        let Some(pupil) = self.pupil.as_ref().filter(|pupil| pupil.is_guess && reading.faces == Faces::Picture) else {
            return false;
        };
        let has_changed =
            |first: &FirstScreen| perception::has_reacted(&screenshot.0, &first.screenshot.0, reading.lattice.area);
        let has_answered = || {
            pupil.has_filled_blank(self.reader, screenshot, reading)
                || self.first_screen.as_ref().is_some_and(has_changed)
        };
        !matches!(focus, Focus::Around(_)) || !has_answered()
    }

    fn find_first(&mut self, screenshot: &Screenshot, last_game: Option<&str>) -> Result<Reading, Refusal> {
        // The next level may have other colours, another picture, or another grid than the one that the user named.
        self.appearance = Appearance::default();
        let legend = self.pupil.as_ref().map(|pupil| &pupil.legend);
        if legend.is_some()
            && let Ok(reading) = self.reader.read_with(screenshot, self.hints, Clues { legend, ..Clues::default() })
        {
            return Ok(reading);
        }
        let picture = self.picture.as_ref().map(|picture| &picture.0);
        let clues = Clues { cells: self.cells.as_ref(), picture, legend: None, may_guess: true };
        let reading = self.reader.read_with(screenshot, self.hints, clues).or_else(|refusal| {
            match last_game.filter(|_| refusal.detail != Some(Detail::Covered)) {
                Some(game) => self.reader.read_with(
                    screenshot,
                    Hints { game: Some(GameKind::of(game)), ..Hints::default() },
                    clues,
                ),
                None => Err(refusal),
            }
        })?;
        let mut reading = self.reader.with_pieces_learned(screenshot, reading);
        let lesson = reading.lesson.take();
        // Faces are learned only from a board at rest.
        let is_at_rest = self.last_board.replace(reading.board.clone()).as_ref() == Some(&reading.board);
        if lesson.is_some() && !is_at_rest {
            return Err(Cause::NotNow.into());
        }
        self.cells = None;
        self.is_softened = reading.is_softened;
        self.pupil = lesson.map(|lesson| Pupil::new(*lesson));
        Ok(reading)
    }

    fn find_again(&self, screenshot: &Screenshot, place: Place) -> Result<Reading, Refusal> {
        let grid = place.lattice.map(|lattice| lattice.grid);
        let anywhere = Hints { game: Some(GameKind::of(place.game)), grid, bounds: None };
        let Some(lattice) = place.lattice else { return self.reader.read(screenshot, anywhere) };
        self.reader.read(screenshot, near(place.game, lattice)).or_else(|refusal| {
            // What covers the board says more than that there is none elsewhere.
            let is_in_place = refusal.cause == Cause::NotNow;
            self.reader.read(screenshot, anywhere).map_err(|elsewhere| if is_in_place { refusal } else { elsewhere })
        })
    }

    fn read_in_place(
        &self,
        screenshot: &Screenshot,
        game: &str,
        lattice: Lattice,
        expected: &Board,
    ) -> Result<Reading, Refusal> {
        let expecting = |board| self.reader.read_expecting(screenshot, game, lattice, board);
        // The touch may have been lost.
        let as_before = || self.last_board.as_ref().and_then(|board| expecting(board).ok());
        let reading = expecting(expected).or_else(|refusal| as_before().ok_or(refusal))?;
        if self.appearance.has_changed_ground(&samples(&reading)) {
            // Only the finder can tell a flat cover from an empty cell, and it is too slow to ask every time.
            self.reader.read(screenshot, near(game, lattice))?;
        }
        Ok(reading)
    }

    fn read_passing(
        &self,
        screenshot: &Screenshot,
        game: &str,
        lattice: Lattice,
        boards: &[Board],
    ) -> Result<Sight, Refusal> {
        let (game, survey) = self.reader.survey(screenshot, game, lattice)?;
        let shown = game.in_passing(&survey, boards).ok_or(Cause::NotNow)?;
        let tones = survey.faces().map(Tone::from).enumerate();
        let samples: Vec<Sample> = tones.filter_map(|(cell, tone)| Some((cell, shown[cell]?, tone))).collect();
        if self.appearance.is_dimmed(&samples) {
            return Ok(Sight::Hidden(Problem::Dimmed));
        }
        let is_seen = |cell: usize| shown[cell].is_some_and(|value| survey.faces[cell].plainly_shows(value));
        Ok(Sight::InMotion { unseen: survey.cells_where(|cell, _| !is_seen(cell)) })
    }

    fn stated(&self, Statement { board, score, is_won }: Statement) -> Sight {
        match self.reader.game(&Statement::GAME.to_string()) {
            Some(game) => Sight::Board(Seen { page_score: score, is_won, ..Seen::new(game.name(), board, None) }),
            None => Sight::Hidden(Problem::NoBoard(Cause::NotAGame.into())),
        }
    }

    fn recalled(&self, recollection: Recollection, foreground: Foreground) -> Sight {
        let Recollection { reading, lattice, unseen, condition, is_won, faces, blank, is_guess, .. } = recollection;
        let reading = reading.and_then(|(name, board)| Some((self.reader.game(&name)?.name(), board)));
        match (reading, condition, foreground) {
            (Some((game, board)), ..) => Sight::Board(Seen {
                unseen,
                condition,
                is_won,
                faces,
                blank,
                is_guess,
                ..Seen::new(game, board, lattice)
            }),
            (None, Condition::InMotion, _) => Sight::InMotion { unseen },
            (None, _, Foreground::Unknown) => Sight::Hidden(Problem::NoBoard(Cause::NoGrid.into())),
            (None, ..) => Sight::Hidden(Problem::FrontUnknown),
        }
    }
}

fn near(game: &str, lattice: Lattice) -> Hints {
    Hints { game: Some(GameKind::of(game)), grid: Some(lattice.grid), bounds: Some(lattice.area.rounded()) }
}

fn samples(reading: &Reading) -> Vec<Sample> {
    let cells = (0..reading.tones.len()).filter(|cell| !reading.unseen.contains(cell));
    cells.map(|cell| (cell, reading.board.cells()[cell], reading.tones[cell])).collect()
}
