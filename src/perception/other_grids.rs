//! How well the cells are explained by a grid that is no game: a keypad, a menu, a Sudoku or a gallery.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::cells::face::Face;
use super::grid_cells::GridCells;
use super::statistics::{EVEN, log_sum_exp};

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

/// The logarithm of how much better that explains the cells than chance does.
pub(crate) fn evidence(grid_cells: &GridCells) -> f32 {
    let lookalikes = [as_schulte_table, as_minesweeper, as_countdown].map(|kind| LOOKALIKE.ln() + kind(grid_cells));
    log_sum_exp(lookalikes.into_iter().chain([by_habits(grid_cells)]))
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

/// Half of the cells are bare, and each count of mines is half as common as the one before.
fn as_minesweeper(grid_cells: &GridCells) -> f32 {
    if grid_cells.grid().longer_side() < MIN_MINESWEEPER_SIDE {
        return f32::NEG_INFINITY;
    }
    cell_by_cell(grid_cells, |_, face| {
        let counts = (1..=8).map(|mines| face.chance_of_number(mines) / (2 << mines) as f32);
        face.chance_of_bare() / 2.0 + counts.sum::<f32>()
    })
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
