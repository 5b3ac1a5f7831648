//! What a person has marked on a screenshot, and whether that is a whole board.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Screenshot;
use crate::games;
use crate::games::GameName;
use crate::grid::{Area, Board, Grid, Lattice, Rect};
use crate::messages::{Language, Text, title};
use crate::perception::Role;
use crate::profile::{NamedButton, Profile};
use crate::vision::{Cause, Hints, Reader, Reading, Refusal, TileHints};

/// Marks that have this share of themselves on a grid, or cover this share of it, are meant for that grid.
const MIN_SHARE_ON_GRID: f32 = 0.5;
/// With no board found, the marks start at this share of the screen's shorter side.
const FIRST_SIZE: f32 = 0.8;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Marks {
    bounds: Rect,
    grid: Grid,
    pub buttons: BTreeMap<Role, NamedButton>,
    /// What the person typed over the reading.
    #[serde(default)]
    cells: Option<Board>,
    /// Whether they stand by marks that disagree with the grid that was found there.
    #[serde(default)]
    insists: bool,
}

/// What the page is to show.
#[derive(Default, Serialize)]
pub(super) struct Answer {
    /// The game and its size, if the marks may be saved.
    title: Option<Text>,
    error: Option<Text>,
    cells: Vec<Option<u32>>,
    doubtful: Vec<usize>,
    /// Other marks to offer.
    snap: Option<Snap>,
    /// Whether the person may overrule the error.
    may_insist: bool,
}

#[derive(Serialize)]
struct Snap {
    bounds: Rect,
    grid: Grid,
}

impl Marks {
    /// As if these had been typed on the page.
    pub fn type_cells(&mut self, cells: Option<Board>) {
        if let Some(cells) = cells {
            self.grid = cells.grid();
            self.cells = Some(cells);
        }
    }
}

impl Answer {
    fn refusing(error: impl Fn(Language) -> String, snap: Option<Lattice>) -> Self {
        let snap = snap.map(|lattice| Snap { bounds: lattice.area.rounded(), grid: lattice.grid });
        Self { error: Some(Text::of(error)), snap, ..Self::default() }
    }
}

pub(super) struct Checker<'a> {
    screenshot: &'a Screenshot,
    reader: &'a Reader,
    game: Option<GameName>,
    /// The grid that is found with no marks.
    found: Option<Lattice>,
}

impl<'a> Checker<'a> {
    pub fn new(screenshot: &'a Screenshot, reader: &'a Reader, game: Option<GameName>) -> Self {
        let found = lattice_of(reader.read(screenshot, Hints { game, ..Hints::default() }));
        Self { screenshot, reader, game, found }
    }

    /// `earlier` gives the buttons, and the numbers of tiles that show none.
    pub fn first_marks(&self, hints: Hints, earlier: &Profile) -> Marks {
        let screen = Area::of_size(self.screenshot.size());
        let middle = Area::around(screen.centre(), screen.shorter_side(), screen.shorter_side()).scaled(FIRST_SIZE);
        let (area, grid) = self.found.map_or((middle, Grid::FOUR), |lattice| (lattice.area, lattice.grid));
        let mut marks = Marks {
            bounds: hints.bounds.unwrap_or(area.rounded()),
            grid: hints.grid.unwrap_or(grid),
            buttons: earlier.buttons.clone(),
            cells: None,
            insists: false,
        };
        // Digits that can be read are shown as they read, so that marking again repairs what was typed wrongly.
        if earlier.faces.is_some() && self.read_cells(&marks).is_err() {
            let by_faces = TileHints { templates: earlier.faces.as_ref(), ..TileHints::default() };
            if let Ok(reading) = self.reader.read_with(self.screenshot, earlier.hints(hints), by_faces) {
                (marks.bounds, marks.grid) = (reading.bounds(), reading.board().grid());
                marks.cells = Some(reading.board().clone());
            }
        }
        marks
    }

    /// The reading if it may be saved, and what the page is to show.
    pub fn check(&self, marks: &Marks) -> (Option<Reading>, Answer) {
        match self.read(marks) {
            Ok(reading) => {
                let answer = Answer {
                    title: Some(Text::of(|language| title(language, reading.game(), reading.board().grid()))),
                    cells: reading.board().cells().iter().copied().map(Some).collect(),
                    doubtful: reading.doubtful_cells(),
                    ..Answer::default()
                };
                (Some(reading), answer)
            }
            Err(answer) => (None, *answer),
        }
    }

    fn read(&self, marks: &Marks) -> Result<Reading, Box<Answer>> {
        let marked = Lattice { grid: marks.grid, area: marks.bounds.into() };
        // Any part of a 2048 board is a legal board too, so reading alone cannot show that the marks are right.
        if !marks.insists
            && let Some(seen) = self.grid_under(marked)
            && !have_same_cells(seen, marked)
        {
            let error = |language: Language| {
                if seen.grid == marked.grid {
                    language.marks_are_off_board()
                } else if is_part_of(marked, seen) {
                    language.marks_are_part(seen.grid)
                } else {
                    language.marks_have_other_grid(seen.grid)
                }
            };
            return Err(Answer { may_insist: true, ..Answer::refusing(error, Some(seen)) }.into());
        }
        if marks.cells.as_ref().is_some_and(|cells| !games::is_position(cells) || cells.highest() == 0) {
            return Err(Answer::refusing(Language::cells_are_no_board, None).into());
        }
        let reading = self.read_cells(marks).map_err(|refusal| self.explain(refusal, marked))?;
        if !have_same_cells(reading.lattice, marked) {
            return Err(Answer::refusing(Language::marks_are_off_board, Some(reading.lattice)).into());
        }
        let profile = Profile::default().calibrated(self.screenshot, &reading);
        if !profile.reads_back(self.screenshot, self.reader, &reading) {
            return Err(Answer::refusing(Language::does_not_read_back, None).into());
        }
        Ok(reading)
    }

    /// The grid that the marks lie on, as it is found with no word of its size.
    fn grid_under(&self, marked: Lattice) -> Option<Lattice> {
        let is_under = |seen: &Lattice| {
            marked.area.share_within(seen.area).max(seen.area.share_within(marked.area)) > MIN_SHARE_ON_GRID
        };
        let near_marks = Hints { game: self.game, grid: None, bounds: Some(marked.area.rounded()) };
        self.found
            .filter(is_under)
            .or_else(|| lattice_of(self.reader.read(self.screenshot, near_marks)).filter(is_under))
    }

    /// Typed cells name the tiles' faces, unless the numbers on the screen say the same.
    fn read_cells(&self, marks: &Marks) -> Result<Reading, Refusal> {
        let hints = Hints { game: self.game, grid: Some(marks.grid), bounds: Some(marks.bounds) };
        let as_numbers = self.reader.read(self.screenshot, hints);
        match &marks.cells {
            Some(cells) if as_numbers.as_ref().map(Reading::board) != Ok(cells) => {
                self.reader.read_with(self.screenshot, hints, TileHints { cells: Some(cells), ..TileHints::default() })
            }
            _ => as_numbers,
        }
    }

    fn explain(&self, refusal: Refusal, marked: Lattice) -> Answer {
        let error = |language: Language| match refusal.lattice {
            Some(seen) if refusal.cause == Cause::WrongGrid => language.marks_have_other_grid(seen.grid),
            _ => language.marks_unreadable(),
        };
        let snap = self.found.filter(|&found| !have_same_cells(found, marked));
        let answer = Answer::refusing(error, snap);
        Answer { cells: refusal.seen, doubtful: refusal.doubtful, ..answer }
    }
}

fn lattice_of(result: Result<Reading, Refusal>) -> Option<Lattice> {
    result.map_or_else(|refusal| refusal.lattice, |reading| Some(reading.lattice))
}

/// Whether they have one size, and no edge is half a cell out.
fn have_same_cells(a: Lattice, b: Lattice) -> bool {
    let (across, down) = a.pitch();
    let edges = <[f32; 4]>::from(a.area).into_iter().zip(<[f32; 4]>::from(b.area));
    a.grid == b.grid && edges.zip([across, down, across, down]).all(|((a, b), pitch)| (a - b).abs() < pitch / 2.0)
}

/// Whether the marks leave out at least half a row or column.
fn is_part_of(marked: Lattice, whole: Lattice) -> bool {
    let (across, down) = whole.pitch();
    whole.area.width - marked.area.width > across / 2.0 || whole.area.height - marked.area.height > down / 2.0
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;
    use crate::device::SimulatedPhone;

    #[test]
    fn only_marks_that_fit_the_board_may_be_saved() {
        let screenshot = SimulatedPhone::twenty48(Grid::FOUR, 1).unwrap().screenshot().unwrap();
        let reader = Reader::new().unwrap();
        let checker = Checker::new(&screenshot, &reader, None);
        let error = |bounds: [i32; 4], grid: &str, cells: Value| {
            let marks = json!({"bounds": bounds, "grid": grid, "buttons": {}, "cells": cells});
            let (reading, answer) = checker.check(&serde_json::from_value(marks).unwrap());
            assert_eq!(reading.is_some(), answer.error.is_none());
            answer.error.map(|error| error.in_language(Language::English)).unwrap_or_default()
        };
        let whole = [30, 320, 510, 800];
        assert_eq!(error([40, 310, 500, 815], "4x4", Value::Null), "");
        assert!(error(whole, "4x3", Value::Null).contains("looks like a 4x4"));
        assert!(error(whole, "2x2", Value::Null).contains("looks like a 4x4"));
        assert!(error(whole, "3x3", json!([[1, 2, 3], [4, 5, 6], [7, 8, 0]])).contains("looks like a 4x4"));
        assert!(error([30, 320, 510, 680], "3x4", Value::Null).contains("only part of a 4x4"));
        assert!(error([30, 440, 510, 920], "4x4", Value::Null).contains("do not lie on"));
    }
}
