//! The likeliest puzzle that some digits spell, and how well it explains them.

use std::f32::consts::LN_2;

use super::assignment::Assignment;
use crate::games::Decoded;
use crate::perception::{Face, GridCells, ln_factorial, log_sum_exp};

/// How often the blank holds a picture, and how often a 0, for each time that it is bare.
const BLANK_WITH_PICTURE: f32 = 0.2;
const BLANK_WITH_ZERO: f32 = 0.05;
/// The share of boards that are seen on their way to the goal, and not freshly shuffled.
const PARTLY_SOLVED: f32 = 0.2;

/// How well the face fits a tile, or the blank. A number that does not read may be any tile, but is no blank.
fn likelihood(face: &Face, value: u32) -> f32 {
    match value {
        0 => {
            let marked = BLANK_WITH_PICTURE * face.chance_of_picture() + BLANK_WITH_ZERO * face.chance_of_number(0);
            face.chance_of_bare() + marked + Face::MISREAD
        }
        _ => face.chance_of_number(value) + face.chance_of_misreading(),
    }
}

fn assign(grid_cells: &GridCells) -> Assignment {
    let ratio = |cell: usize, value| grid_cells.likelihood_ratio(cell, likelihood(&grid_cells.faces[cell], value));
    Assignment::best(grid_cells.faces.len(), ratio)
}

pub(super) fn decode(grid_cells: &GridCells) -> Decoded {
    let assignment = assign(grid_cells);
    Decoded::from_cells(grid_cells, |cell| (assignment.values[cell] as u32, assignment.certainty(cell)))
}

/// The logarithm of how much better a puzzle explains the cells than chance does.
pub(crate) fn evidence(grid_cells: &GridCells) -> f32 {
    let (assignment, count) = (assign(grid_cells), grid_cells.faces.len());
    let best: f32 = (0..=count).map(|row| assignment.fit(row).ln()).sum();
    // Other orders add their likelihood too. Each exchange lowers the certainty of both its cells, hence the half.
    let other_orders: f32 = (0..count).map(|row| -assignment.certainty(row).ln() / 2.0).sum();
    let as_shuffled = (1.0 - PARTLY_SOLVED).ln() + other_orders - ln_factorial(count);
    let as_partly_solved = ln_chance_if_partly_solved(&assignment.values[..count]);
    best + log_sum_exp([as_shuffled, as_partly_solved].into_iter())
}

/// A board that is partly solved counts upwards but for a few tiles, since a move takes at most one out of order.
fn ln_chance_if_partly_solved(values: &[usize]) -> f32 {
    let tiles: Vec<usize> = values.iter().copied().filter(|&value| value != 0).collect();
    let in_order = longest_increasing_subsequence(&tiles);
    let misplaced = tiles.len() - in_order;
    let blank_place = -(values.len() as f32).ln();
    // Each count of misplaced tiles is half as likely as one fewer.
    let count = -((misplaced + 1) as f32) * LN_2;
    let their_places = ln_factorial(in_order) - ln_factorial(tiles.len());
    let which_tiles = their_places + ln_factorial(misplaced);
    PARTLY_SOLVED.ln() + blank_place + count + which_tiles + their_places
}

/// Its length, by patience sorting.
fn longest_increasing_subsequence(values: &[usize]) -> usize {
    let mut lowest_ends: Vec<usize> = Vec::new();
    for &value in values {
        let length = lowest_ends.partition_point(|&end| end < value);
        match lowest_ends.get_mut(length) {
            Some(end) => *end = value,
            None => lowest_ends.push(value),
        }
    }
    lowest_ends.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_that_do_not_read_are_a_tile_and_no_blank() {
        let face = Face::spelling_no_number();
        assert!(likelihood(&face, 7) > 1000.0 * likelihood(&face, 0));
    }

    #[test]
    fn a_board_one_move_from_its_goal_is_likelier_than_a_calculator_s_rows() {
        let near_goal = ln_chance_if_partly_solved(&[1, 2, 3, 4, 5, 0, 7, 8, 6]);
        let rows_reversed = ln_chance_if_partly_solved(&[7, 8, 0, 4, 5, 6, 1, 2, 3]);
        let shuffled = -ln_factorial(9);
        assert!(rows_reversed < shuffled && shuffled < near_goal, "{rows_reversed} {shuffled} {near_goal}");
    }
}
