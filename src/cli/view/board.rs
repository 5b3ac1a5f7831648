//! A board in coloured text.

use anstyle::{Ansi256Color, Style};

use crate::games::{GameName, twenty48};
use crate::grid::Board;

/// Backgrounds from the 256-colour palette, all light enough for the black ink.
const PALETTE: [u8; 12] = [255, 230, 223, 216, 209, 203, 228, 220, 150, 116, 111, 177];
const INK: u8 = 16;
/// The rows of a puzzle take these colours in turn.
const ROW_SHADES: [usize; 10] = [2, 5, 8, 11, 4, 7, 10, 3, 6, 9];

/// The board's rows, in columns. Styles are stripped on the way out wherever colour is not wanted.
pub(crate) fn board_lines(board: &Board, game: GameName) -> Vec<String> {
    let digits = board.highest().to_string().len();
    let cell = |&value: &u32| {
        let shade = match (value.checked_sub(1), game) {
            (None, _) => return format!(" {:>digits$} ", "."),
            (Some(_), twenty48::NAME) => value.ilog2().saturating_sub(1) as usize,
            (Some(place), _) => ROW_SHADES[place as usize / board.grid().cols() % ROW_SHADES.len()],
        };
        let paper = Ansi256Color(PALETTE[shade % PALETTE.len()]);
        let style = Style::new().fg_color(Some(Ansi256Color(INK).into())).bg_color(Some(paper.into()));
        format!("{style} {value:>digits$} {style:#}")
    };
    board.rows().map(|row| row.iter().map(cell).collect()).collect()
}

pub(crate) fn board_text(board: &Board, game: GameName) -> String {
    board_lines(board, game).join("\n")
}
