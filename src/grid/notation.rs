//! Text as people type and save it.

use super::{Board, Grid};
use crate::language::tr;

/// The limit on a line of input or a profile.
pub(crate) const MAX_TEXT_BYTES: usize = 1 << 20;

/// Text that is not a valid board, grid, point or boundary. The message says what to write instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct NotationError(pub(crate) String);

/// Undoes what a Chinese keyboard or a Windows editor does to ASCII.
pub(crate) fn plain(text: &str) -> String {
    let narrow = |c: char| match c {
        '\u{feff}' | '\u{200b}' => None,
        '\u{3000}' | '\u{a0}' => Some(' '),
        '、' => Some(','),
        '。' => Some('.'),
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0),
        _ => Some(c),
    };
    text.chars().filter_map(narrow).collect::<String>().trim().to_owned()
}

/// The function that makes a UTF-16 unit of two bytes, if the text that starts so is UTF-16.
pub(crate) fn utf16_order(start: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match start {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// Decodes UTF-8 or UTF-16, with or without a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = match utf16_order(bytes) {
        Some(unit) => String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()),
        None => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.trim_start_matches('\u{feff}').to_owned()
}

/// Parses a board. `grid` gives a flat list its shape, and must agree with any other.
pub(crate) fn board(text: &str, grid: Option<Grid>) -> Result<Board, NotationError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(NotationError(tr!("the board's text is over the limit of 1 MB", "棋盘文本超过 1 MB 的上限")));
    }
    let mut rows = Vec::new();
    for line in plain(text).split(['/', '\n', '\r', ']']) {
        let words = line.split([' ', ',', ';', '\t', '[', '"']).filter(|word| !word.is_empty());
        let row = words.map(cell).collect::<Result<Vec<u32>, _>>()?;
        if !row.is_empty() {
            rows.push(row);
        }
    }
    let board = match (rows.as_slice(), grid) {
        ([flat], Some(grid)) => Board::new(grid, flat.clone())?,
        ([flat], None) if flat.len() >= 4 && flat.len().isqrt().pow(2) == flat.len() => {
            Board::new(Grid::new(flat.len().isqrt(), flat.len().isqrt())?, flat.clone())?
        }
        ([] | [_], _) => {
            return Err(NotationError(tr!(
                "{} numbers do not make a square board: split the rows with /, as in \"1 2 3/4 5 6/7 0 8\"",
                "{} 个数字排不成正方形棋盘：请用 / 分行，如 \"1 2 3/4 5 6/7 0 8\"",
                rows.first().map_or(0, Vec::len)
            )));
        }
        _ => Board::try_from(rows)?,
    };
    match grid {
        Some(grid) if grid != board.grid() => Err(NotationError(tr!(
            "the board is {}, not {grid}: correct it or leave out --grid",
            "棋盘是 {}，不是 {grid}：请更正，或去掉 --grid",
            board.grid()
        ))),
        _ => Ok(highest_as_blank(board)),
    }
}

fn cell(word: &str) -> Result<u32, NotationError> {
    if matches!(word, "_" | ".") {
        return Ok(0);
    }
    word.parse().map_err(|_| {
        let word: String = word.chars().take(20).collect();
        NotationError(tr!(
            "{word:?} is not a tile: write whole numbers, with 0 for an empty cell",
            "{word:?} 不是数字块：请写整数，空格写 0"
        ))
    })
}

/// A board that holds exactly 1 to N is a sliding puzzle whose blank was written as N.
fn highest_as_blank(mut board: Board) -> Board {
    let count = board.cells().len() as u32;
    if board.cells().contains(&0) {
        return board;
    }
    let mut sorted = board.cells().to_vec();
    sorted.sort_unstable();
    if sorted.into_iter().eq(1..=count) {
        board.cells_mut().iter_mut().for_each(|value| *value %= count);
    }
    board
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn every_way_of_writing_a_board_gives_the_same_one() {
        for text in [
            "1 2 3/4 5 6/7 0 8",
            "\u{feff}1,2,3\r\n4,5,6\r\n7,_,8\r\n",
            "1\t2\t3\n\n4\t5\t6\n7\t.\t8",
            "1 2 3 4 5 6 7 9 8",
            "１，２，３／４，５，６／７，０，８",
            "[[1,2,3],[4,5,6],[7,0,8]]",
        ] {
            assert_eq!(board(text, None).unwrap().to_string(), "1 2 3/4 5 6/7 0 8", "{text}");
        }
    }

    #[test]
    fn errors_name_the_fault() {
        for (text, fault) in [("1 2/3", "row 2"), ("1 2 x 0", "\"x\""), ("1 2 3 4 0", "5 numbers"), ("", "0 numbers")] {
            assert!(board(text, None).unwrap_err().to_string().contains(fault), "{text}");
        }
    }

    #[test]
    fn a_grid_shapes_a_flat_list() {
        assert_eq!(board("1 2 3 4 5 0", Some("2x3".parse().unwrap())).unwrap().to_string(), "1 2 3/4 5 0");
        assert!(board("1 2/3 0", Some(Grid::THREE)).is_err());
    }

    #[test]
    fn utf16_is_decoded() {
        let little: Vec<u8> = "\u{feff}1 我".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "1 我".encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!([decode(&little), decode(&big)], ["1 我", "1 我"]);
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn notation_round_trips(rows in 2..9usize, cols in 2..9usize, seed: u64) {
            let mut dice = fastrand::Rng::with_seed(seed);
            let original = Board::from_fn(Grid::new(rows, cols).unwrap(), |cell| dice.u32(..) * cell.min(1) as u32);
            prop_assert_eq!(board(&original.to_string(), None).unwrap(), original);
        }

        #[test]
        fn whatever_parses_fills_its_grid(text in "[0-9 /,_.\n１x-]{0,40}") {
            if let Ok(parsed) = board(&text, None) {
                prop_assert_eq!(parsed.cells().len(), parsed.grid().cell_count());
            }
        }
    }
}
