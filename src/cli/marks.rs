//! What a person has marked on a screenshot, and whether that is a whole board.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::Screenshot;
use crate::device::Button;
use crate::games;
use crate::grid::{Area, Board, GameKind, Grid, Lattice, Point, Rect};
use crate::messages::{Language, finding, title};
use crate::vision::{Cause, Clues, Hints, Reader, Reading};

/// Marks with this much of themselves on a board mean that board, and must then overlap it by that much.
const ON_BOARD: f32 = 0.5;
const WHOLE_BOARD: f32 = 0.8;
/// With no board found, the marks start at this share of the screen's shorter side.
const FIRST_SIZE: f32 = 0.8;

#[derive(Serialize, Deserialize)]
pub(super) struct Marks {
    bounds: Rect,
    grid: Grid,
    pub buttons: BTreeMap<Button, Point>,
    /// What the person typed over the reading.
    #[serde(default)]
    cells: Option<Board>,
    /// Whether they stand by marks that are only part of the board that was found.
    #[serde(default)]
    insists: bool,
}

pub(super) struct Checker<'a> {
    pub screenshot: &'a Screenshot,
    reader: &'a Reader,
    game: Option<GameKind>,
    /// The grid that is found with no marks, and whether it reads.
    found: Option<(Lattice, bool)>,
    pub language: Language,
}

impl<'a> Checker<'a> {
    pub fn new(screenshot: &'a Screenshot, reader: &'a Reader, game: Option<GameKind>, language: Language) -> Self {
        let found = match reader.read(screenshot, Hints { game, ..Hints::default() }) {
            Ok(reading) => Some((reading.lattice, true)),
            Err(refusal) => refusal.lattice.map(|lattice| (lattice, false)),
        };
        Self { screenshot, reader, game, found, language }
    }

    pub fn first_marks(&self, hints: Hints, buttons: BTreeMap<Button, Point>) -> Marks {
        let screen = Area::of_size(self.screenshot.size());
        let middle = Area::around(screen.centre(), screen.shorter_side(), screen.shorter_side()).scaled(FIRST_SIZE);
        let (area, grid) = self.found.map_or((middle, Grid::FOUR), |(lattice, _)| (lattice.area, lattice.grid));
        Marks {
            bounds: hints.bounds.unwrap_or(area.rounded()),
            grid: hints.grid.unwrap_or(grid),
            buttons,
            cells: None,
            insists: false,
        }
    }

    /// The reading if it may be saved, and what the page is to show.
    pub fn check(&self, marks: &Marks) -> (Option<Reading>, Value) {
        let language = self.language;
        let area = Area::from(marks.bounds);
        let other = self.found.filter(|(found, _)| found.grid != marks.grid || found.area.overlap(area) < WHOLE_BOARD);
        let snap = other.map(|(found, _)| json!({"bounds": found.area.rounded(), "grid": found.grid}));
        let is_part = |&(found, reads): &(Lattice, bool)| {
            reads && area.share_within(found.area) > ON_BOARD && found.area.overlap(area) < WHOLE_BOARD
        };
        if let Some((whole, _)) = other.filter(|other| is_part(other) && !marks.insists) {
            return (None, json!({"error": language.marks_are_part(whole.grid), "snap": snap, "is_part": true}));
        }
        if marks.cells.as_ref().is_some_and(|cells| !games::is_position(cells) || cells.highest() == 0) {
            return (None, json!({"error": language.cells_are_no_board()}));
        }
        let hints = Hints { game: self.game, grid: Some(marks.grid), bounds: Some(marks.bounds) };
        let as_numbers = self.reader.read(self.screenshot, hints);
        let result = match &marks.cells {
            Some(cells) if as_numbers.as_ref().map(Reading::board) != Ok(cells) => {
                self.reader.read_with(self.screenshot, hints, Clues { cells: Some(cells), ..Clues::default() })
            }
            _ => as_numbers,
        };
        match result {
            Ok(reading) => {
                let title = title(language, reading.game_name(), reading.board().grid());
                let answer =
                    json!({"title": title, "cells": reading.board().cells(), "doubtful": reading.doubtful_cells()});
                (Some(reading), answer)
            }
            Err(refusal) => {
                let error = match refusal.lattice.filter(|_| refusal.cause == Cause::WrongGrid) {
                    Some(seen) => language.marks_have_other_grid(seen.grid),
                    None => language.marks_unreadable(finding(&refusal, language)),
                };
                (None, json!({"error": error, "cells": refusal.seen, "doubtful": refusal.doubtful, "snap": snap}))
            }
        }
    }
}
