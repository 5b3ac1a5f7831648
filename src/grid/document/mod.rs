//! Splits a text into boards. The result depends on the lines alone, never on when they arrive.
//!
//! A line is a whole board, a row, a size, a title or a gap. Rows gather until their board ends: when it has the size
//! that was given, at a gap once it is square, or when something else begins.

use super::board::Board;
use super::error::{Mistake, NotationError};
use super::notation::{self, is_permutation};
use super::shape::Grid;
use super::text::{MAX_TEXT_BYTES, plain};

/// Four numbers on a line are more often a row than a 2x2 board, so flat boards start at 3x3.
const MIN_FLAT_CELLS: usize = 9;
/// A line of only these is a rule or a Markdown fence.
const DECORATION: &str = "`-=+*~| ";

pub(crate) type Parsed = Result<Board, NotationError>;

/// The words of one row. A spreadsheet's empty cell is an empty word.
type TextRow = Vec<String>;

enum TextLine {
    Gap,
    Title(String),
    Size(Grid),
    /// A row, or a flat board.
    Cells(TextRow),
    /// Several rows on one line.
    Board(String),
}

/// Takes lines, and gives each board once it has ended.
#[derive(Default)]
pub(crate) struct Splitter {
    /// The size of every board, if the user gave it.
    given_grid: Option<Grid>,
    /// The size of the next board, from a size line.
    next_grid: Option<Grid>,
    rows: Vec<TextRow>,
    /// The lines since a `[` that is not closed yet.
    open_list: String,
    open_brackets: usize,
    /// The first of the titles that no board has followed yet.
    title: Option<String>,
    ended: Vec<Parsed>,
}

impl Splitter {
    pub fn new(given_grid: Option<Grid>) -> Self {
        Self { given_grid, ..Self::default() }
    }

    /// Returns the boards that this line ends.
    pub fn push(&mut self, line: &str) -> Vec<Parsed> {
        if self.open_list.len() + line.len() > MAX_TEXT_BYTES {
            self.fail(Mistake::TooLong);
            return std::mem::take(&mut self.ended);
        }
        for line in line.trim_end_matches(['\r', '\n']).split('\r') {
            let text = line.split('#').next().unwrap_or_default();
            let is_comment = line.contains('#') && text.trim().is_empty();
            if !is_comment && let Some(text) = self.join_list(text) {
                self.take(classify(&text));
            }
        }
        std::mem::take(&mut self.ended)
    }

    /// Returns what is left at the end of the text.
    pub fn finish(mut self) -> Vec<Parsed> {
        if self.open_brackets > 0 {
            self.fail(Mistake::UnclosedList);
        }
        self.end_rows();
        if let Some(grid) = self.next_grid {
            self.fail(Mistake::WrongCellCount { grid: grid.to_string(), wanted: grid.cell_count(), given: 0 });
        }
        if let Some(title) = self.title.take() {
            self.ended.push(notation::board(&title, None));
        }
        self.ended
    }

    /// Joins the lines of a bracketed list into one. Returns `None` while the list is open.
    fn join_list(&mut self, text: &str) -> Option<String> {
        self.open_brackets = (self.open_brackets + text.matches('[').count()).saturating_sub(text.matches(']').count());
        self.open_list.push_str(text);
        if self.open_brackets > 0 {
            self.open_list.push(' ');
            return None;
        }
        Some(std::mem::take(&mut self.open_list))
    }

    fn take(&mut self, line: TextLine) {
        match line {
            TextLine::Gap if self.grid().is_none() && may_end_at_gap(&filled(&self.rows)) => self.end_rows(),
            TextLine::Gap => {}
            TextLine::Title(title) => {
                self.end_rows();
                self.title.get_or_insert(title);
            }
            TextLine::Size(grid) => {
                self.end_rows();
                self.next_grid = Some(grid);
            }
            TextLine::Cells(row) => self.take_cells(row),
            TextLine::Board(text) => {
                self.take_size_row(None);
                self.end_rows();
                self.end_board(&text);
            }
        }
    }

    fn take_cells(&mut self, row: TextRow) {
        let alone = filled(std::slice::from_ref(&row));
        let cells = alone.concat();
        self.take_size_row(Some(cells.len()));
        if self.is_flat_board(&cells) {
            self.end_rows();
            self.end_board(&cells.join(" "));
            return;
        }
        // A puzzle that has all its tiles cannot take one of them again.
        let so_far = tiles(&filled(&self.rows));
        let repeats_a_tile = tiles(&alone).iter().any(|tile| *tile > 0 && so_far.contains(tile));
        if self.grid().is_none() && self.rows.len() > 1 && is_permutation(&so_far) && repeats_a_tile {
            self.end_rows();
        }
        self.title = None;
        self.rows.push(row);
        let is_full = match self.grid() {
            Some(grid) => filled(&self.rows).len() >= grid.rows(),
            None => self.rows.len() > Grid::MAX_SIDE && self.rows.len().is_multiple_of(self.rows[0].len()),
        };
        if is_full {
            self.end_rows();
        }
    }

    /// A first row such as `4 4` turns out to be a size when the next line is not two cells wide.
    fn take_size_row(&mut self, next_width: Option<usize>) {
        if self.rows.len() != 1 || next_width.is_some_and(|width| width <= 2) || self.next_grid.is_some() {
            return;
        }
        let Some(grid) = size_row(&self.rows[0]) else { return };
        let is_width_first = next_width == Some(grid.rows());
        self.next_grid = if is_width_first { Grid::new(grid.cols(), grid.rows()).ok() } else { Some(grid) };
        self.rows.clear();
    }

    fn is_flat_board(&self, cells: &[String]) -> bool {
        let count = cells.len();
        if let Some(grid) = self.grid() {
            // One more than a row may be a separator at its end.
            return count > grid.cols() + 1;
        }
        if count > Grid::MAX_SIDE {
            return true;
        }
        if self.rows.first().is_some_and(|first| first.len().abs_diff(count) <= 1) {
            return false;
        }
        let tiles = tiles(&[cells.to_vec()]);
        let too_high = tiles.iter().filter(|&&tile| tile as usize > count && !tile.is_power_of_two());
        let is_row_of_large_puzzle = too_high.count() > 1 && is_sliding(&tiles);
        let is_square = count >= MIN_FLAT_CELLS && count.isqrt().pow(2) == count;
        (is_square && !is_row_of_large_puzzle) || notation::is_numbered_line(&tiles)
    }

    fn end_rows(&mut self) {
        let mut rows = filled(&std::mem::take(&mut self.rows));
        let Some(width) = rows.first().map(Vec::len) else { return };
        // A size above a puzzle that is two cells wide.
        let is_sized = size_row(&rows[0]).is_some_and(|grid| (grid.rows(), grid.cols()) == (rows.len() - 1, 2));
        if is_sized && is_permutation(&tiles(&rows[1..])) {
            rows.remove(0);
        }
        let are_squares = self.grid().is_none() && rows.len().is_multiple_of(width) && !is_sliding(&tiles(&rows));
        for board in rows.chunks(if are_squares { width } else { rows.len() }) {
            let lines: Vec<String> = board.iter().map(|row| row.join(" ")).collect();
            self.end_board(&lines.join("/"));
        }
    }

    fn end_board(&mut self, text: &str) {
        self.ended.push(notation::board(text, self.grid()));
        self.next_grid = None;
        self.title = None;
    }

    fn fail(&mut self, mistake: Mistake) {
        self.end_rows();
        let mut ended = std::mem::take(&mut self.ended);
        ended.push(Err(NotationError(mistake)));
        *self = Self { ended, ..Self::new(self.given_grid) };
    }

    fn grid(&self) -> Option<Grid> {
        self.given_grid.or(self.next_grid)
    }
}

fn classify(line: &str) -> TextLine {
    if let Some(row) = spreadsheet_row(line) {
        return TextLine::Cells(row);
    }
    let text = plain(line);
    if text.chars().all(|character| DECORATION.contains(character)) {
        return TextLine::Gap;
    }
    if let Some(grid) = size_line(&text) {
        return TextLine::Size(grid);
    }
    let rows = notation::words(&text);
    let words = rows.concat();
    let cell_count = words.iter().filter(|word| notation::cell(word).is_ok()).count();
    match rows.as_slice() {
        [_] if 2 * cell_count <= words.len() => TextLine::Title(text),
        [row] => match row.as_slice() {
            [packed] if packed.len() > 2 => TextLine::Cells(packed.chars().map(String::from).collect()),
            _ => TextLine::Cells(words),
        },
        _ => TextLine::Board(text),
    }
}

/// Cells between tabs, or between commas with no spaces, of which some are empty.
fn spreadsheet_row(line: &str) -> Option<TextRow> {
    let separator = if line.contains('\t') { '\t' } else { ',' };
    let row: TextRow = line.split(separator).map(plain).collect();
    let is_sheet = row.len() > 1
        && !line.contains(", ")
        && row.iter().any(String::is_empty)
        && row.iter().all(|word| word.is_empty() || notation::cell(word).is_ok());
    // A lone tab is stray white space.
    (is_sheet && line != "\t").then_some(row)
}

/// Writes out the empty cells. They are blanks, unless the board writes its blanks itself: then they are padding.
fn filled(rows: &[TextRow]) -> Vec<TextRow> {
    let written = tiles(rows);
    let has_written_blank = written.contains(&0);
    let fill = |word: &String| match word.as_str() {
        "" if has_written_blank => None,
        "" => Some("0".to_owned()),
        _ => Some(word.clone()),
    };
    // A sliding puzzle has one blank, so there a row of empty cells is only a gap.
    let has_empty_rows = !has_written_blank && !is_sliding(&written);
    let kept = rows.iter().filter(|row| has_empty_rows || row.iter().any(|word| !word.is_empty()));
    kept.map(|row| row.iter().filter_map(fill).collect()).collect()
}

fn tiles(rows: &[TextRow]) -> Vec<u32> {
    rows.iter().flatten().filter_map(|word| notation::cell(word).ok()).collect()
}

/// Whether these can be tiles of a sliding puzzle and not of 2048: all different, and not all 2, 4, 8 and so on.
fn is_sliding(tiles: &[u32]) -> bool {
    let mut sorted = tiles.to_vec();
    sorted.sort_unstable();
    let are_different = sorted.windows(2).all(|pair| pair[0] != pair[1]);
    are_different && tiles.iter().any(|&tile| tile == 1 || (tile > 0 && !tile.is_power_of_two()))
}

/// A gap lies inside a board that is not yet square, or that is a puzzle with tiles still to come.
fn may_end_at_gap(rows: &[TextRow]) -> bool {
    let tiles = tiles(rows);
    let lacks_tiles = is_sliding(&tiles) && !is_permutation(&tiles);
    rows.first().is_some_and(|first| rows.len() >= first.len()) && !lacks_tiles
}

/// Reads `4` or `3x4`.
fn size_line(text: &str) -> Option<Grid> {
    match text.parse::<usize>() {
        Ok(_) if text.starts_with('0') => None,
        Ok(side) => Grid::new(side, side).ok(),
        Err(_) => {
            let grid: Grid = text.parse().ok()?;
            // `4 x 5` is a row with a blank. `4 x 4` cannot be one, since a puzzle repeats no tile.
            let is_row = text.to_lowercase().contains(" x ") && !grid.is_square();
            (!is_row).then_some(grid)
        }
    }
}

/// Reads `3 4`.
fn size_row(row: &[String]) -> Option<Grid> {
    let [rows, cols] = row else { return None };
    Grid::new(rows.parse().ok()?, cols.parse().ok()?).ok()
}

#[cfg(test)]
mod tests;
