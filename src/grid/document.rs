//! Where one board ends and the next begins, in text as people save it.

use super::board::Board;
use super::error::NotationError;
use super::notation;
use super::shape::Grid;
use super::text::{MAX_TEXT_BYTES, plain};

/// A line with this many numbers is a row of a 4x4 as often as it is a whole 2x2.
const AMBIGUOUS_LENGTH: usize = 4;
/// Markdown puts this around a block.
const CODE_FENCE: &str = "```";

pub(crate) type Parsed = Result<Board, NotationError>;

/// Lines that could be read in two ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Doubt {
    TakenAsOne { rows: usize },
    TakenAsMany { rows: usize },
}

/// Takes lines, and gives boards: one to a line, or a row to a line with a size line first or blank lines between.
pub(crate) struct Splitter {
    told: Option<Grid>,
    is_position: fn(&Board) -> bool,
    /// A line that gave the next board's size, and that size.
    size: Option<(String, Grid)>,
    rows: Vec<String>,
    width: usize,
    /// The numbers since a bracket was opened, while they come one to a line as in indented JSON.
    open_list: Option<String>,
    /// How many lines of the rows in hand ended in a comma.
    final_commas: usize,
    pub doubt: Option<Doubt>,
}

impl Splitter {
    /// `is_position` says whether a board belongs to any game.
    pub fn new(told: Option<Grid>, is_position: fn(&Board) -> bool) -> Self {
        Self {
            told,
            is_position,
            size: None,
            rows: Vec::new(),
            width: 0,
            open_list: None,
            final_commas: 0,
            doubt: None,
        }
    }

    /// The boards that this line completes.
    pub fn push(&mut self, line: &str) -> Vec<Parsed> {
        if line.len() > MAX_TEXT_BYTES {
            return self.after_pending(notation::board(line, None));
        }
        // Old Macs end a line with a return alone.
        let lines = line.trim_end_matches(['\r', '\n']).split('\r');
        let mut boards = Vec::new();
        for line in lines.filter(|line| !line.starts_with(CODE_FENCE)) {
            let Some(line) = self.with_list_joined(line) else { continue };
            self.final_commas += usize::from(line.trim_end().ends_with(','));
            boards.extend(self.push_one(&plain(&self.with_blanks(&line))));
        }
        boards
    }

    /// `None` while a list is still open.
    fn with_list_joined(&mut self, line: &str) -> Option<String> {
        let (text, mut list) = (line.trim(), self.open_list.take());
        let is_number = text.trim_end_matches(',').parse::<u32>().is_ok();
        match &mut list {
            Some(list) if is_number && list.len() < MAX_TEXT_BYTES => list.extend([text, " "]),
            Some(list) if !list.is_empty() => return Some(format!("[{list} {text}")),
            _ if text == "[" => list = Some(String::new()),
            _ => return Some(line.to_owned()),
        }
        self.open_list = list;
        None
    }

    /// The boards so far, if they make sense as they are. Typed rows must also make a square.
    pub fn pause(&mut self, is_typed: bool) -> Vec<Parsed> {
        let is_short = self.grid().is_some() || is_typed && self.rows.len() < self.width;
        if self.rows.is_empty() || is_short || !self.are_positions(&self.split().0) {
            Vec::new()
        } else {
            self.finish()
        }
    }

    /// All that is left.
    pub fn finish(&mut self) -> Vec<Parsed> {
        if let Some(list) = self.open_list.take().filter(|list| !list.is_empty()) {
            return self.after_pending(notation::board(&list, self.told));
        }
        self.drop_false_column();
        let (boards, doubt) = match &self.size {
            Some((line, _)) if self.rows.is_empty() => (vec![notation::board(line, self.told)], None),
            _ if self.rows.is_empty() => (Vec::new(), None),
            _ => self.split(),
        };
        self.doubt = doubt.or(self.doubt);
        self.size = None;
        self.rows.clear();
        boards
    }

    /// A comma at the end of every row, as in source code, is no column of blanks unless that makes a position.
    fn drop_false_column(&mut self) {
        let is_on_every_row = std::mem::take(&mut self.final_commas) == self.rows.len();
        if is_on_every_row && self.rows.len() > 1 && self.width > 1 && !self.are_positions(&self.split().0) {
            let shorter = self.rows.iter().map(|row| Some(row.strip_suffix(" 0")?.to_owned()));
            if let Some(rows) = shorter.collect() {
                (self.rows, self.width) = (rows, self.width - 1);
            }
        }
    }

    /// A spreadsheet leaves the blank's cell empty. A tab or comma at the end is a cell only if the row needs one.
    fn with_blanks(&self, line: &str) -> String {
        let separator = if line.contains('\t') { '\t' } else { ',' };
        let mut cells: Vec<&str> = line.split(separator).map(str::trim).collect();
        let is_sheet = cells.iter().all(|cell| cell.bytes().all(|byte| byte.is_ascii_digit()))
            && cells.iter().any(|cell| !cell.is_empty());
        if !is_sheet {
            return line.to_owned();
        }
        let is_padded = |cells: &[&str]| {
            let filled = cells.len() - 1;
            if self.rows.is_empty() { filled >= 9 && filled.isqrt().pow(2) == filled } else { filled >= self.width }
        };
        if cells.last() == Some(&"") && is_padded(&cells) {
            cells.pop();
        }
        cells.iter().map(|cell| if cell.is_empty() { "0" } else { cell }).collect::<Vec<_>>().join(" ")
    }

    fn push_one(&mut self, line: &str) -> Vec<Parsed> {
        if line.trim().is_empty() {
            return if self.rows.is_empty() { Vec::new() } else { self.finish() };
        }
        let text = line.split('#').next().unwrap_or_default().trim();
        if let Some(size) = size_in(text).filter(|_| self.rows.is_empty() || self.width > 1) {
            let earlier = self.finish();
            self.size = Some((text.to_owned(), size));
            return earlier;
        }
        match notation::rows(text).as_deref() {
            Ok([]) => Vec::new(),
            Ok([row]) if !self.is_whole(text, row) => self.push_row(text, row.len()),
            _ if self.rows.is_empty() => {
                let board = notation::board(text, self.grid());
                self.size = None;
                vec![board]
            }
            _ => self.after_pending(notation::board(text, self.told)),
        }
    }

    fn push_row(&mut self, text: &str, width: usize) -> Vec<Parsed> {
        if self.rows.is_empty() {
            self.width = width;
        }
        self.rows.push(text.to_owned());
        let count = self.rows.len();
        let is_full = match self.grid() {
            Some(grid) => count == grid.rows(),
            None => count > Grid::MAX_SIDE && count.is_multiple_of(self.width.min(Grid::MAX_SIDE)),
        };
        if is_full { self.finish() } else { Vec::new() }
    }

    fn after_pending(&mut self, board: Parsed) -> Vec<Parsed> {
        let mut boards = self.finish();
        boards.push(board);
        boards
    }

    fn grid(&self) -> Option<Grid> {
        self.told.or(self.size.as_ref().map(|(_, grid)| *grid))
    }

    /// Whether one line of numbers is all of a board, right or wrong.
    fn is_whole(&self, text: &str, row: &[u32]) -> bool {
        if let Some(grid) = self.grid() {
            return row.len() != grid.cols()
                && self.rows.is_empty()
                && (row.len() > 1 || text.len() == grid.cell_count());
        }
        let is_square = row.len() > AMBIGUOUS_LENGTH && row.len().isqrt().pow(2) == row.len();
        let may_be_row = row.len() <= Grid::MAX_SIDE && row.iter().any(|&tile| tile as usize > row.len());
        let is_position = || self.are_positions(&[notation::board(text, None)]);
        row.len() > Grid::MAX_SIDE || self.rows.is_empty() && is_square && (!may_be_row || is_position())
    }

    fn are_positions(&self, boards: &[Parsed]) -> bool {
        boards.iter().all(|board| board.as_ref().is_ok_and(self.is_position))
    }

    /// The rows in hand as square boards, as a board each, or as one.
    fn split(&self) -> (Vec<Parsed>, Option<Doubt>) {
        let rows = self.rows.len();
        let in_groups = |size: usize| -> Vec<Parsed> {
            self.rows.chunks(size).map(|group| notation::board(&group.join("\n"), self.grid())).collect()
        };
        let [squares, singles, whole] = [self.width, 1, rows].map(in_groups);
        let are_singles = self.are_positions(&singles);
        let is_whole = self.are_positions(&whole);
        if self.grid().is_some() {
            (whole, None)
        } else if rows.is_multiple_of(self.width) && self.are_positions(&squares) {
            (squares, (are_singles && self.width > 1).then_some(Doubt::TakenAsOne { rows: self.width }))
        } else if are_singles {
            (singles, (rows > 1 && is_whole).then_some(Doubt::TakenAsMany { rows }))
        } else {
            // One wrong board must not hide the answers for the others.
            let right = |boards: &[Parsed]| {
                boards.iter().filter(|&board| self.are_positions(std::slice::from_ref(board))).count()
            };
            let boards = match () {
                () if is_whole || rows == self.width => whole,
                () if 2 * right(&singles) >= rows => singles,
                () if right(&squares) > 0 => squares,
                () => whole,
            };
            (boards, None)
        }
    }
}

/// From a line such as `4` or `3x4`.
fn size_in(text: &str) -> Option<Grid> {
    match text.parse::<usize>() {
        Ok(side) => Grid::new(side, side).ok().filter(|_| !text.starts_with('0')),
        Err(_) => text.parse().ok().filter(|_| text.contains(['x', 'X', '×', '*'])),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::games::is_position;

    fn read(text: &str, told: Option<Grid>) -> (Vec<String>, Option<Doubt>) {
        let mut splitter = Splitter::new(told, is_position);
        let mut boards: Vec<Parsed> = text.split('\n').flat_map(|line| splitter.push(line)).collect();
        boards.extend(splitter.finish());
        (
            boards.into_iter().map(|board| board.map_or("error".to_owned(), |board| board.to_string())).collect(),
            splitter.doubt,
        )
    }

    #[test]
    fn boards_as_people_save_them() {
        const ONE: &str = "1 2 3/4 5 6/7 0 8";
        for (text, boards) in [
            ("1 2 3\n4 5 6\n7 0 8", vec![ONE]),
            ("# a puzzle\n3\n\n1 2 3 # top\n# more\n4 5 6\n7 0 8\n", vec![ONE]),
            ("1\t2\t3\r\n4\t\t6\r\n7\t5\t8\r\n", vec!["1 2 3/4 0 6/7 5 8"]),
            ("[\n [1, 2, 3],\n [4, 5, 6],\n [7, 0, 8]\n]", vec![ONE]),
            ("1 2 3\n4 5 6\n7 0 8\n\n\n1 2 3\n4 0 5", vec![ONE, "1 2 3/4 0 5"]),
            ("1 2 3\n4 5 6\n7 0 8\n1 2 3\n4 5 6\n7 0 8", vec![ONE, ONE]),
            ("1 2 3\n4 5 6\n7 8 9\n10 0 11", vec!["1 2 3/4 5 6/7 8 9/10 0 11"]),
            ("1 2 3 4 5 6 7 0 8\nwhat\n1 2 0 3\n1 0 3 2", vec![ONE, "error", "1 2/0 3", "1 0/3 2"]),
            ("123\n456\n708\n\n123456708\n123456708", vec![ONE, ONE, ONE]),
            ("2x3\n1 2 3\n4 0 5\n3\n1 2 3 4 5 6 7 0 8", vec!["1 2 3/4 0 5", ONE]),
            ("1 2 3\n4 5\n7 0 8", vec!["error"]),
            ("[\n [\n  1,\n  2,\n  3\n ],\n [\n  4,\n  0,\n  5\n ]\n]", vec!["1 2 3/4 0 5"]),
            ("[\n 1,\n 2,\n 3,\n 4,\n 5,\n 6,\n 7,\n 0,\n 8\n]", vec![ONE]),
            ("```\n1, 2, 3,\n4, 5, 6,\n7, 0, 8,\n```", vec![ONE]),
            ("1,2,\n4,5,3\n7,8,6", vec!["1 2 0/4 5 3/7 8 6"]),
            ("[\n 1,\n 2,", vec!["error"]),
            ("3", vec!["error"]),
        ] {
            assert_eq!(read(text, None), (boards.into_iter().map(str::to_owned).collect(), None), "{text}");
        }
    }

    #[test]
    fn a_text_with_two_readings_says_so() {
        let text = "2 4 0 0\n0 2 0 0\n0 0 8 0\n2 0 0 2";
        assert_eq!(read(text, None), (vec![text.replace('\n', "/")], Some(Doubt::TakenAsOne { rows: 4 })));
        let (boards, doubt) = read(text, Grid::new(2, 2).ok());
        assert_eq!((boards.len(), doubt), (4, None));
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn any_puzzle_reads_back_from_its_rows(rows in 2..9usize, cols in 2..9usize, seed: u64) {
            let mut cells: Vec<u32> = (0..(rows * cols) as u32).collect();
            fastrand::Rng::with_seed(seed).shuffle(&mut cells);
            let board = Board::new(Grid::new(rows, cols).unwrap(), cells).unwrap().to_string();
            prop_assert_eq!(read(&board.replace('/', "\n"), None).0, [board]);
        }

        #[test]
        fn no_text_gives_more_boards_than_lines(text in "[0-9 x#/\\[\\],\t\n]{0,80}") {
            prop_assert!(read(&text, None).0.len() <= text.split('\n').count());
        }
    }
}
