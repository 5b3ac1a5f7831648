//! Boards as people write them.

use std::str::FromStr;

use super::board::Board;
use super::error::{Mistake, NotationError};
use super::shape::Grid;
use super::text::{MAX_TEXT_BYTES, plain};

impl FromStr for Board {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        board(text, None)
    }
}

/// Parses a board. `grid` gives a flat list its shape, and must agree with any other.
pub(crate) fn board(text: &str, grid: Option<Grid>) -> Result<Board, NotationError> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(NotationError(Mistake::TooLong));
    }
    let rows = match packed_digits(text) {
        Some(rows) => rows,
        None => words(text).iter().map(|row| row.iter().map(|word| cell(word)).collect()).collect::<Result<_, _>>()?,
    };
    if let [flat] = rows.as_slice()
        && grid.is_none_or(|grid| grid.cell_count() + 1 == flat.len())
        && is_numbered_line(flat)
    {
        return Err(NotationError(Mistake::NumberedLine { number: flat[0] }));
    }
    shaped(rows.clone(), grid).map_err(|error| run_together(&rows).unwrap_or(error))
}

/// The words of each row that has any.
pub(super) fn words(text: &str) -> Vec<Vec<String>> {
    let row = |line: &str| -> Vec<String> {
        line.split([' ', ',', ';', '\t', '[', '"']).filter(|word| !word.is_empty()).map(str::to_owned).collect()
    };
    plain(text).split(['/', '\n', '\r', ']']).map(row).filter(|row| !row.is_empty()).collect()
}

/// A small puzzle with no spaces, as in `123/456/708` or `123456708`.
fn packed_digits(text: &str) -> Option<Vec<Vec<u32>>> {
    let row = |line: &str| line.trim().chars().map(|digit| digit.to_digit(10)).collect::<Option<Vec<u32>>>();
    let rows: Vec<Vec<u32>> = plain(text).split(['/', '\n']).map(row).collect::<Option<_>>()?;
    let is_small_puzzle = rows.iter().all(|row| row.len() > 1) && (4..=10).contains(&rows.concat().len());
    is_small_puzzle.then_some(rows)
}

/// The one number that is too high for any sliding tile and is no 2048 tile, in a board that is a cell short.
fn run_together(rows: &[Vec<u32>]) -> Option<NotationError> {
    let cells = rows.concat();
    let is_odd_one = |&&tile: &&u32| tile as usize > (cells.len() + 1).max(9) && !tile.is_power_of_two();
    match cells.iter().filter(is_odd_one).collect::<Vec<_>>()[..] {
        [&number] if cells.len() > 1 => Some(NotationError(Mistake::RunTogether(number))),
        _ => None,
    }
}

fn shaped(rows: Vec<Vec<u32>>, grid: Option<Grid>) -> Result<Board, NotationError> {
    let board = match (rows.as_slice(), grid) {
        ([flat], Some(grid)) => Board::new(grid, flat.clone())?,
        ([flat], None) if flat.len() >= 4 && flat.len().isqrt().pow(2) == flat.len() => {
            Board::new(Grid::new(flat.len().isqrt(), flat.len().isqrt())?, flat.clone())?
        }
        ([] | [_], _) => {
            return Err(NotationError(Mistake::NotSquare { count: rows.first().map_or(0, Vec::len) }));
        }
        _ => Board::try_from(rows)?,
    };
    match grid {
        Some(grid) if grid != board.grid() => {
            Err(NotationError(Mistake::WrongGrid { found: board.grid().to_string(), grid: grid.to_string() }))
        }
        _ => Ok(highest_as_blank(board)),
    }
}

pub(super) fn cell(word: &str) -> Result<u32, NotationError> {
    if matches!(word, "_" | "." | "x" | "X") {
        return Ok(0);
    }
    word.parse().map_err(|_| {
        let word: String = word.chars().take(20).collect();
        NotationError(Mistake::NotATile(word))
    })
}

/// Whether these are the tiles of a whole sliding puzzle, with its blank written as 0 or as the highest number.
pub(super) fn is_permutation(tiles: &[u32]) -> bool {
    let mut sorted = tiles.to_vec();
    sorted.sort_unstable();
    let first = u32::from(!tiles.contains(&0));
    sorted.into_iter().eq(first..first + tiles.len() as u32)
}

/// Whether this is one number and then a whole square puzzle, as in published lists of puzzles.
pub(super) fn is_numbered_line(numbers: &[u32]) -> bool {
    let Some((_, tiles)) = numbers.split_first() else { return false };
    tiles.len() >= 9 && tiles.len().isqrt().pow(2) == tiles.len() && is_permutation(tiles)
}

/// A board that holds exactly 1 to N is a sliding puzzle whose blank was written as N.
fn highest_as_blank(mut board: Board) -> Board {
    let count = board.cells().len() as u32;
    if is_permutation(board.cells()) {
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
            "1 2 3/4 5 6/7 x 8",
            "１，２，３／４，５，６／７，０，８",
            "[[1,2,3],[4,5,6],[7,0,8]]",
        ] {
            assert_eq!(board(text, None).unwrap().to_string(), "1 2 3/4 5 6/7 0 8", "{text}");
        }
    }

    #[test]
    fn errors_name_the_fault() {
        for (text, fault) in [("1 2/3", "row 2"), ("1 2 y 0", "\"y\""), ("1 2 3 4 0", "5 numbers"), ("", "0 numbers")] {
            assert!(board(text, None).unwrap_err().to_string().contains(fault), "{text}");
        }
    }

    #[test]
    fn a_grid_shapes_a_flat_list() {
        assert_eq!(board("1 2 3 4 5 0", Some("2x3".parse().unwrap())).unwrap().to_string(), "1 2 3/4 5 0");
        assert!(board("1 2/3 0", Some(Grid::THREE)).is_err());
    }

    proptest! {
        #![proptest_config(crate::seeded_cases(256))]

        #[test]
        fn notation_round_trips(rows in 2..9usize, cols in 2..9usize, seed: u64) {
            let mut rng = fastrand::Rng::with_seed(seed);
            let original = Board::from_fn(Grid::new(rows, cols).unwrap(), |cell| rng.u32(..) * cell.min(1) as u32);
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
