use proptest::prelude::*;

use super::*;

const PUZZLE: &str = "1 2 3/4 5 6/7 0 8";

fn spelled(boards: Vec<Parsed>) -> Vec<String> {
    boards.into_iter().map(|board| board.map_or("error".to_owned(), |board| board.to_string())).collect()
}

fn read(text: &str, grid: Option<Grid>) -> Vec<String> {
    let mut splitter = Splitter::new(grid);
    let mut boards: Vec<Parsed> = text.split('\n').flat_map(|line| splitter.push(line)).collect();
    boards.extend(splitter.finish());
    spelled(boards)
}

#[test]
fn every_form_of_a_board_gives_the_same_one() {
    for text in [
        "1 2 3\n4 5 6\n7 0 8",
        "1 2 3\r4 5 6\r7 x 8\r",
        "# a puzzle\n3\n\n1 2 3 # top\n# more\n4 5 6\n7 0 8\n",
        "3 3\n1 2 3\n4 5 6\n7 0 8",
        "3 x 3\n1 2 3 4 5 6 7 0 8",
        "3 3\n1 2 3/4 5 6/7 0 8",
        "Level 3\n=======\n\n1 2 3\n\n4 5 6\n\n7 0 8",
        "第 3 关\n123\n456\n708",
        "8 puzzle\n1\t2\t3\r\n\t\t\r\n4\t5\t6\r\n7\t\t8\r\n",
        "1,2,3,\n4,5,6,\n7,0,8,",
        "[\n [1, 2, 3],\n [4, 5, 6],\n [7, 0, 8]\n]",
        "[1, 2, 3]\n[4, 5, 6]\n[7, 0, 8]",
        "[\n 1,\n 2,\n 3,\n 4,\n 5,\n 6,\n 7,\n 0,\n 8\n]",
        "```text\n1, 2, 3,\n4, 5, 6,\n7, 0, 8,\n```",
    ] {
        assert_eq!(read(text, None), [PUZZLE], "{text}");
    }
}

#[test]
fn boards_end_where_people_mean_them_to() {
    for (text, boards) in [
        ("1 2 3\n4 5 6\n7 0 8\n\n\n1 2 3\n4 0 5\n\n1 2 3\n4 5 0", vec![PUZZLE, "1 2 3/4 0 5", "1 2 3/4 5 0"]),
        ("1 2 3\n4 5 6\n7 0 8\n1 2 3\n4 5 6\n7 0 8", vec![PUZZLE, PUZZLE]),
        ("1 2 3\n4 5 6\n7 8 9\n10 0 11", vec!["1 2 3/4 5 6/7 8 9/10 0 11"]),
        ("1 2 3\n4 0 5\n6 7 8\n9 10 11", vec!["1 2 3/4 0 5/6 7 8/9 10 11"]),
        ("1 2 3\n\n4 0 5\n\n6 7 8", vec!["1 2 3/4 0 5/6 7 8"]),
        ("123\n456\n708\n\n123456708\n123456708", vec![PUZZLE, PUZZLE, PUZZLE]),
        ("2x3\n1 2 3\n4 0 5\n3\n1 2 3 4 5 6 7 0 8", vec!["1 2 3/4 0 5", PUZZLE]),
        ("3 2\n1 2 3\n4 0 5", vec!["1 2 3/4 0 5"]),
        ("3 2\n1 2\n3 4\n0 5", vec!["1 2/3 4/0 5"]),
        ("4 4\n2 0", vec!["4 4/2 0"]),
        ("1 2 0 3", vec!["1 2/0 3"]),
        ("1,2,\n4,5,3\n7,8,6", vec!["1 2 0/4 5 3/7 8 6"]),
        ("2\t\t\n\t\t\n4\t2\t", vec!["2 0 0/0 0 0/4 2 0"]),
        ("2 0 0\n0 0 0\n4 2 0\n2 2 0\n0 0 0\n0 0 4", vec!["2 0 0/0 0 0/4 2 0", "2 2 0/0 0 0/0 0 4"]),
        ("2 0 0\n0 0 0\n4 2 0\n2 2 0", vec!["2 0 0/0 0 0/4 2 0/2 2 0"]),
        ("1 2 3 4 5 6 7 y 8\n1 2 3 4 5 6 7 0 8", vec!["error", PUZZLE]),
        ("1 2 3\n4 5\n7 0 8\n1 2 3/4 5 6/7 0 8", vec!["error", PUZZLE]),
        ("1 2 3\n4 y 6\n7 0 8", vec!["error"]),
        ("1 2 3/4 5 6/7 0 8\nwhat", vec![PUZZLE, "error"]),
        ("[[[", vec!["error"]),
        ("[]", vec!["error"]),
        ("3", vec!["error"]),
    ] {
        assert_eq!(read(text, None), boards, "{text}");
    }
}

#[test]
fn a_grid_decides_between_rows_and_small_boards() {
    let text = "2 4 0 0\n0 2 0 0\n0 0 8 0\n2 0 0 2";
    assert_eq!(read(text, None), [text.replace('\n', "/")]);
    assert_eq!(read(text, Grid::new(2, 2).ok()), ["2 4/0 0", "0 2/0 0", "0 0/8 0", "2 0/0 2"]);
}

#[test]
fn a_board_is_given_at_the_line_that_ends_it() {
    for text in ["1 2 3 4 5 6 7 0 8", "3\n1 2 3\n4 5 6\n7 0 8", "1 2 3\n4 5 6\n7 0 8\n", "[[1,2,3],\n[4,5,6],[7,0,8]]"]
    {
        let mut splitter = Splitter::new(None);
        let at_last_line = text.split('\n').map(|line| splitter.push(line)).last().unwrap();
        assert_eq!(spelled(at_last_line), [PUZZLE], "{text}");
    }
}

fn shuffled(rows: usize, cols: usize, seed: u64) -> String {
    let mut cells: Vec<u32> = (0..(rows * cols) as u32).collect();
    fastrand::Rng::with_seed(seed).shuffle(&mut cells);
    Board::new(Grid::new(rows, cols).unwrap(), cells).unwrap().to_string()
}

proptest! {
    #![proptest_config(crate::seeded_cases(256))]

    #[test]
    fn any_puzzle_reads_back_from_its_rows(rows in 2..11usize, cols in 2..9usize, seed: u64) {
        let board = shuffled(rows, cols, seed);
        prop_assert_eq!(read(&board.replace('/', "\n"), None), [board]);
    }

    #[test]
    fn titles_sizes_and_gaps_change_no_board(
        puzzles in prop::collection::vec((3..12usize, any::<u64>(), 0..4usize, 0..3usize), 1..5),
    ) {
        let mut text = String::new();
        let mut boards = Vec::new();
        for (side, seed, heading, row_end) in puzzles {
            let headings = ["\n".to_owned(), "Puzzle 7\n".to_owned(), format!("{side}\n"), format!("\n{side} {side}\n")];
            let board = shuffled(side, side, seed);
            text += &headings[heading];
            text += &board.replace('/', ["\n", "\r\n", "\n\n"][row_end]);
            text += "\n";
            boards.push(board);
        }
        prop_assert_eq!(read(&text, None), boards);
    }

    #[test]
    fn a_sheet_of_2048_reads_back(side in 3..7usize, seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        let board = Board::from_fn(Grid::new(side, side).unwrap(), |_| [0, 0, 0, 2, 4, 64][rng.usize(..6)]).to_string();
        let sheet = board.replace('0', "").replace(' ', "\t").replace('/', "\n");
        prop_assert_eq!(read(&sheet, None), [board]);
    }

    #[test]
    fn a_text_with_a_number_gets_an_answer_but_not_more_than_its_lines(text in "[0-9 x/\\[\\],\t\n]{0,80}") {
        let count = read(&text, None).len();
        prop_assert!(count <= text.split('\n').count());
        prop_assert!(count > 0 || !text.contains(|character: char| character.is_ascii_digit()));
    }
}
