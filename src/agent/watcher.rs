//! Turns a device's frame into a look: what is in front, the board, its light, and a button.

use std::sync::Arc;

use super::appearance::{Appearance, Sample};
use super::look::{Focus, Look, Place, Seen, Sight};
use super::problem::Problem;
use crate::Screenshot;
use crate::device::{Content, DeviceError, Foreground, Frame, Recollection, Statement};
use crate::grid::{Board, GameKind, Lattice, Point, Rect};
use crate::perception::{self, ButtonSight, Condition};
use crate::vision::{Cause, Hints, Reader, Reading, Refusal, Tone};

/// How much beyond the cells is logged, as a share of a cell. Reading looks a little past them.
pub(crate) const MARGIN: f32 = 0.3;
/// A little more is captured, so that rounding never shows in the log.
const CAPTURED_MARGIN: f32 = 0.35;

pub(super) struct Watcher<'a> {
    reader: &'a Reader,
    hints: Hints,
    /// The app that showed the first board.
    app: Option<String>,
    /// The whole screen at the first board, and how clear that was. Buttons are compared with it.
    first_screen: Option<(Arc<Screenshot>, Condition)>,
    appearance: Appearance,
}

/// The part of the screen that a look needs, if not all of it.
pub(super) fn part_for(focus: &Focus) -> Option<Rect> {
    let lattice = focus.lattice().filter(|_| !focus.is_whole_screen())?;
    Some(lattice.area.grown(0.0, CAPTURED_MARGIN * lattice.pitch().1).rounded())
}

impl<'a> Watcher<'a> {
    pub fn new(reader: &'a Reader, hints: Hints) -> Self {
        Self { reader, hints, app: None, first_screen: None, appearance: Appearance::default() }
    }

    /// `button` is the place of one that may be wanted.
    pub fn look(&mut self, frame: Frame, focus: &Focus, button: Option<Point>) -> Look {
        let Frame { taken_at, foreground, content } = frame;
        let bare = |sight| Look {
            taken_at,
            read_at: taken_at,
            screenshot: None,
            lattice: None,
            sight,
            button: ButtonSight::Absent,
        };
        let screenshot = match content {
            Content::Pixels(screenshot) => Arc::new(screenshot),
            Content::Stated(statement) => return bare(self.stated(statement)),
            Content::Recalled(None) => {
                return bare(Sight::Hidden(Problem::Device(DeviceError::Passing(String::new()))));
            }
            Content::Recalled(Some(recollection)) => {
                return Look { button: recollection.button, ..bare(self.recalled(recollection, foreground)) };
            }
        };
        if let Some(problem) = self.absence(&foreground, &screenshot) {
            return bare(Sight::Hidden(problem));
        }
        let sight = self.read(&screenshot, focus).unwrap_or_else(|refusal| Sight::Hidden(Problem::NoBoard(refusal)));
        let mut look = Look { lattice: focus.lattice(), ..bare(sight) };
        look.button = button.map(|place| self.button_at(place, &screenshot, look.seen())).unwrap_or_default();
        if let Sight::Board(seen) = &look.sight {
            look.lattice = seen.lattice;
            self.note_first_board(seen, foreground, &screenshot, focus);
        }
        Look { screenshot: Some(screenshot), ..look }
    }

    /// Why the frame may not be the game's.
    fn absence(&self, foreground: &Foreground, screenshot: &Screenshot) -> Option<Problem> {
        match (foreground, &self.app) {
            (Foreground::Dark, _) => Some(Problem::Dark),
            (Foreground::Locked, _) => Some(Problem::Locked),
            (Foreground::App(app), Some(game)) if app != game => Some(Problem::OtherApp(app.clone())),
            _ if screenshot.is_black() => Some(Problem::Dark),
            // The focus is on no window for a moment between two apps, so then the frame may be anyone's.
            (Foreground::Unknown, Some(_)) => Some(Problem::FrontUnknown),
            _ => None,
        }
    }

    fn note_first_board(&mut self, seen: &Seen, foreground: Foreground, screenshot: &Arc<Screenshot>, focus: &Focus) {
        // Under a sheet the focus may be the sheet's.
        if let (Foreground::App(app), Condition::Clear) = (foreground, seen.condition) {
            self.app.get_or_insert(app);
        }
        let is_clearer =
            |(_, condition): &(_, Condition)| *condition == Condition::Dull && seen.condition == Condition::Clear;
        if focus.is_whole_screen() && self.first_screen.as_ref().is_none_or(is_clearer) {
            self.first_screen = Some((screenshot.clone(), seen.condition));
        }
    }

    fn button_at(&self, place: Point, screenshot: &Screenshot, seen: Option<&Seen>) -> ButtonSight {
        let is_on_plain_cell = seen.is_some_and(|seen| {
            let cell = seen.lattice.and_then(|lattice| lattice.cell_at(place));
            seen.condition == Condition::Clear && cell.is_some_and(|cell| !seen.unseen.contains(&cell))
        });
        match &self.first_screen {
            Some((earlier, _)) if !is_on_plain_cell => perception::look_for_button(&screenshot.0, &earlier.0, place),
            _ => ButtonSight::Absent,
        }
    }

    fn read(&mut self, screenshot: &Screenshot, focus: &Focus) -> Result<Sight, Refusal> {
        let reading = match (focus, focus.lattice()) {
            (Focus::Anywhere { last_game }, _) => {
                // The next level may have other colours.
                self.appearance = Appearance::default();
                self.find_first(screenshot, *last_game)?
            }
            (Focus::Expecting(place, expected), Some(lattice)) => {
                self.read_in_place(screenshot, place.game, lattice, expected)?
            }
            (Focus::Passing(place, boards), Some(lattice)) => {
                return self.read_passing(screenshot, place.game, lattice, boards);
            }
            (Focus::Around(place) | Focus::Expecting(place, _) | Focus::Passing(place, _), _) => {
                self.find_again(screenshot, *place)?
            }
        };
        let samples = samples(&reading);
        let condition = if self.appearance.is_dimmed(&samples) {
            Condition::Dimmed
        } else if focus.is_whole_screen() && perception::may_be_under_sheet(&screenshot.0, reading.lattice.area) {
            Condition::Dull
        } else {
            Condition::Clear
        };
        self.appearance.remember(&samples);
        let doubtful = reading.doubtful_cells();
        let Reading { game, board, lattice, unseen, .. } = reading;
        Ok(Sight::Board(Seen { doubtful, unseen, condition, ..Seen::new(game, board, Some(lattice)) }))
    }

    /// The next level may have another grid than the one that the user named.
    fn find_first(&self, screenshot: &Screenshot, last_game: Option<&str>) -> Result<Reading, Refusal> {
        self.reader.read(screenshot, self.hints).or_else(|refusal| match last_game {
            Some(game) => self.reader.read(screenshot, Hints { game: Some(GameKind::of(game)), ..Hints::default() }),
            None => Err(refusal),
        })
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
        let reading = self.reader.read_expecting(screenshot, game, lattice, expected)?;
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
        let Recollection { reading, lattice, unseen, condition, is_won, .. } = recollection;
        let reading = reading.and_then(|(name, board)| Some((self.reader.game(&name)?.name(), board)));
        match (reading, condition, foreground) {
            (Some((game, board)), ..) => {
                Sight::Board(Seen { unseen, condition, is_won, ..Seen::new(game, board, lattice) })
            }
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
