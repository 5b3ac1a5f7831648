//! How well the cells are explained by a grid that is no game: a keypad, a menu, a Sudoku or a gallery.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::cells::face::Face;
use super::grid_cells::GridCells;
use super::statistics::{EVEN, ln_factorial, log_sum_exp};

/// How often each habit counts as having held before the first cell, in the order of [`fits`].
const PRIOR_COUNTS: [f32; HABITS] = [0.4, 0.3, 0.2, 0.1, 0.02];
const HABITS: usize = 5;
/// The chance of any one digit, and of any one longer number, where numbers follow no order.
const CHANCE_OF_DIGIT: f32 = 0.1;
const CHANCE_OF_LONGER: f32 = 0.01;
const DIGITS: RangeInclusive<u32> = 0..=9;
/// The share of other grids that are of any one kind that could pass for a game.
const LOOKALIKE: f32 = 0.01;
const MIN_MINESWEEPER_SIDE: usize = 5;
/// Rows and columns.
const KEYPAD: (usize, usize) = (4, 3);
const DAYS_OF_WEEK: usize = 7;

/// The logarithm of how much better that explains the cells than chance does.
pub(crate) fn evidence(grid_cells: &GridCells) -> f32 {
    let kinds = [as_schulte_table, as_minesweeper, as_sudoku, as_list, as_countdown];
    let lookalikes = kinds.map(|kind| LOOKALIKE.ln() + kind(grid_cells));
    // Grids of a keypad's shape are keypads as often as not.
    let keypad = EVEN.ln() + as_keypad(grid_cells);
    log_sum_exp(lookalikes.into_iter().chain([keypad, by_habits(grid_cells)]))
}

/// Most grids keep to a few habits, such as counting upwards or leaving cells empty. The cells are predicted one by
/// one, and each habit is expected as often as it has held so far.
fn by_habits(grid_cells: &GridCells) -> f32 {
    let mut counts = PRIOR_COUNTS;
    let (mut seen, mut next, mut evidence) = (BTreeSet::new(), 1, 0.0);
    for (cell, face) in grid_cells.faces().enumerate() {
        let fits = fits(face, next, &seen);
        let total: f32 = counts.iter().sum();
        let shares: [f32; HABITS] = std::array::from_fn(|habit| counts[habit] / total * fits[habit]);
        let chance = shares.iter().sum::<f32>().max(f32::MIN_POSITIVE);
        evidence += grid_cells.likelihood_ratio(cell, chance).ln();
        for (count, share) in counts.iter_mut().zip(shares) {
            *count += share / chance * (1.0 - grid_cells.hidden[cell]);
        }
        // A menu counts on past a locked or missing entry, where a puzzle's blank takes no number.
        let number = face.best().filter(|&number| number != 0 || face.chance_of_bare() < EVEN);
        seen.extend(number);
        next = number.unwrap_or(next).saturating_add(1);
    }
    evidence
}

/// Each digit once, in any order: nine of them in a square, and the tenth among the keys below it.
fn as_keypad(grid_cells: &GridCells) -> f32 {
    if (grid_cells.grid().rows(), grid_cells.grid().cols()) != KEYPAD {
        return f32::NEG_INFINITY;
    }
    cell_by_cell(grid_cells, |cell, face| {
        let as_digit = as_new(face, &DIGITS, &grid_cells.faces().take(cell).filter_map(Face::best).collect());
        let is_in_square = cell < KEYPAD.1.pow(2);
        if is_in_square { as_digit } else { (as_digit + face.chance_of_bare() + face.chance_of_other_ink()) / 3.0 }
    })
}

/// Each number once, with no blank.
fn as_schulte_table(grid_cells: &GridCells) -> f32 {
    let numbers = 1..=grid_cells.faces.len() as u32;
    let (mut seen, mut evidence) = (BTreeSet::new(), 0.0);
    for (cell, face) in grid_cells.faces().enumerate() {
        let chance = as_new(face, &numbers, &seen) + face.chance_of_misreading() / (numbers.end() - cell as u32) as f32;
        evidence += grid_cells.likelihood_ratio(cell, chance).ln();
        seen.extend(face.best());
    }
    evidence
}

/// Each count of mines is half as common as the one before, so there is always a 1.
fn as_minesweeper(grid_cells: &GridCells) -> f32 {
    let has_one = grid_cells.faces().any(|face| face.best() == Some(1));
    if grid_cells.grid().longer_side() < MIN_MINESWEEPER_SIDE || !has_one {
        return f32::NEG_INFINITY;
    }
    let fit = |_, face: &Face| {
        let counts = (1..=8).map(|mines| face.chance_of_number(mines) / (1 << mines) as f32);
        face.chance_of_bare() + counts.sum::<f32>()
    };
    cell_by_cell(grid_cells, fit) + ln_chance_of_bare_cells(grid_cells)
}

/// No number is twice in a row or a column. To have one solution, it shows all its numbers, or all but one.
fn as_sudoku(grid_cells: &GridCells) -> f32 {
    let (grid, side) = (grid_cells.grid(), grid_cells.grid().rows());
    let number = |cell: usize| grid_cells.faces[cell].best().filter(|&number| number != 0);
    let shown: BTreeSet<u32> = (0..grid.cell_count()).filter_map(number).collect();
    if !grid.is_square() || shown.len() + 1 < side {
        return f32::NEG_INFINITY;
    }
    let fit = |cell: usize, face: &Face| {
        let in_line = (0..cell).filter(|other| other / side == cell / side || other % side == cell % side);
        face.chance_of_bare() + as_new(face, &(1..=side as u32), &in_line.filter_map(number).collect())
    };
    cell_by_cell(grid_cells, fit) + ln_chance_of_bare_cells(grid_cells)
}

/// Any count of bare cells is as likely as another, and they may lie anywhere.
fn ln_chance_of_bare_cells(grid_cells: &GridCells) -> f32 {
    let (count, bare) =
        (grid_cells.faces.len(), grid_cells.faces().filter(|face| face.chance_of_bare() > EVEN).count());
    ln_factorial(bare) + ln_factorial(count - bare) - ln_factorial(count + 1)
}

/// It counts from 1 until its entries end or are locked. A calendar may begin on any day of the week.
fn as_list(grid_cells: &GridCells) -> f32 {
    let first_cells = if grid_cells.grid().cols() == DAYS_OF_WEEK { DAYS_OF_WEEK } else { 1 };
    let end = grid_cells.cells_where(|_, face| face.is_sure_number()).last().map_or(0, |last| last + 1);
    let from = |first: usize| {
        cell_by_cell(grid_cells, |cell, face| match (first..end).contains(&cell) {
            true => face.chance_of_number((cell - first + 1) as u32),
            false => face.chance_of_bare() + face.chance_of_other_ink(),
        })
    };
    log_sum_exp((0..first_cells).map(from)) - (grid_cells.faces.len() as f32).ln()
}

/// A list with its newest entry first, and one place to spare.
fn as_countdown(grid_cells: &GridCells) -> f32 {
    cell_by_cell(grid_cells, |cell, face| match grid_cells.faces.len() - 1 - cell {
        0 => face.chance_of_bare(),
        entry => face.chance_of_number(entry as u32),
    })
}

fn cell_by_cell(grid_cells: &GridCells, fit: impl Fn(usize, &Face) -> f32) -> f32 {
    let ratio = |(cell, face)| grid_cells.likelihood_ratio(cell, fit(cell, face) + Face::chance_of_misreading(face));
    grid_cells.faces().enumerate().map(ratio).map(f32::ln).sum()
}

/// How well the face fits each habit: empty, some other ink, any number, the next number, and a new digit.
fn fits(face: &Face, next: u32, seen: &BTreeSet<u32>) -> [f32; HABITS] {
    let (number, chance) = face.likeliest_number().unwrap_or_default();
    [
        face.chance_of_bare(),
        face.chance_of_other_ink(),
        chance * if DIGITS.contains(&number) { CHANCE_OF_DIGIT } else { CHANCE_OF_LONGER },
        chance * f32::from(number == next),
        as_new(face, &DIGITS, seen),
    ]
}

/// How well the face fits being any of these numbers that has not been seen.
fn as_new(face: &Face, numbers: &RangeInclusive<u32>, seen: &BTreeSet<u32>) -> f32 {
    match face.likeliest_number() {
        Some((number, chance)) if numbers.contains(&number) && !seen.contains(&number) => {
            chance / (numbers.clone().count() - seen.range(numbers.clone()).count()) as f32
        }
        _ => 0.0,
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::grid::{Area, Board, Lattice};

    fn cells(board: &str) -> GridCells {
        let board: Board = board.parse().unwrap();
        let face =
            |&number: &u32| if number == 0 { Face::bare([0.0; 3]) } else { Face::showing(number, 1.0, [0.0; 3]) };
        let lattice = Lattice { grid: board.grid(), area: Area::of_size((700, 700)) };
        GridCells::new(lattice, board.cells().iter().map(face).map(Arc::new).collect())
    }

    #[test]
    fn a_scrambled_keypad_explains_its_keys_better_than_a_puzzle_explains_nine_of_them() {
        let mut keypad = cells("3 4 8/1 0 7/2 6 5/0 9 0");
        keypad.faces[4] = Arc::new(Face::showing(0, 1.0, [0.0; 3]));
        let keypad = GridCells::new(keypad.lattice, keypad.faces);
        let as_puzzle: f32 = (0..9).map(|cell| keypad.likelihood_ratio(cell, 1.0).ln()).sum::<f32>() - ln_factorial(9);
        assert!(evidence(&keypad) > as_puzzle, "{} against {as_puzzle}", evidence(&keypad));
    }

    #[test]
    fn each_kind_explains_its_own_grid_better_than_habits_do_and_a_game_worse() {
        type Kind = fn(&GridCells) -> f32;
        let cases: [(Kind, &str, &str); 3] = [
            (as_sudoku, "1 0 3 2/0 2 0 1/2 1 0 3/0 3 1 0", "1 1 3 2/0 2 0 1/2 1 0 3/0 3 3 0"),
            (as_list, "0 1 2 3 4 5 6/7 8 9 10 11 12 13", "1 2 3 4 5 0 6/7 8 9 10 11 12 13"),
            (
                as_minesweeper,
                "1 0 0 0 0/1 0 0 0 0/2 1 0 0 0/0 1 1 2 0/0 0 0 1 0",
                "2 0 0 0 0/0 0 0 0 0/0 0 0 0 0/0 0 2 0 0/0 0 0 0 0",
            ),
        ];
        for (kind, own, game) in cases {
            assert!(kind(&cells(own)) > by_habits(&cells(own)), "{own}");
            assert!(kind(&cells(game)) < by_habits(&cells(game)), "{game}");
        }
    }
}
