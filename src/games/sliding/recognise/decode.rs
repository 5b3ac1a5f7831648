//! The likeliest puzzle that some digits spell, and how well it explains them.

use std::f32::consts::LN_2;

use super::assignment::Assignment;
use crate::games::Decoded;
use crate::perception::{Face, GridCells, ln_factorial};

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
    let as_shuffled = other_orders - ln_factorial(count);
    best + as_shuffled.max(ln_chance_if_partly_solved(&assignment.values[..count]))
}

/// A board that is partly solved is a few runs of consecutive tiles.
fn ln_chance_if_partly_solved(values: &[usize]) -> f32 {
    let tiles: Vec<usize> = values.iter().copied().filter(|&value| value != 0).collect();
    let breaks = tiles.windows(2).filter(|pair| pair[1] != pair[0] + 1).count();
    // The blank's place, the count of breaks (each is half as likely as one fewer), their places, and the order of the runs.
    let places_of_breaks =
        ln_factorial(tiles.len() - 1) - ln_factorial(breaks) - ln_factorial(tiles.len() - 1 - breaks);
    (PARTLY_SOLVED / values.len() as f32).ln()
        - (breaks + 1) as f32 * LN_2
        - places_of_breaks
        - ln_factorial(breaks + 1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn digits_that_do_not_read_are_a_tile_and_no_blank() {
        let face = Face::spelling_no_number();
        assert!(likelihood(&face, 7) > 1000.0 * likelihood(&face, 0));
    }
}
