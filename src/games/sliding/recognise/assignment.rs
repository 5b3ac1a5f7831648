//! The likeliest way to give each cell one of the puzzle's tiles.

use pathfinding::matrix::Matrix;
use pathfinding::prelude::kuhn_munkres;

/// The assignment works in whole numbers, so the logarithms are scaled by this.
const LOG_SCALE: f32 = 1e4;
/// How often a given tile is the one left out, for each time that the last one is.
const OTHER_TILE_MISSING: f32 = 0.002;

/// Each cell's value, from 0 to the count of cells. One more row, after the cells, takes the tile that is left out.
pub(super) struct Assignment {
    fits: Matrix<f32>,
    pub values: Vec<usize>,
}

impl Assignment {
    /// `fit` tells how well a cell fits a value.
    pub fn best(count: usize, fit: impl Fn(usize, u32) -> f32) -> Self {
        let fit_of = |(row, value): (usize, usize)| match value {
            _ if row < count => fit(row, value as u32),
            0 => 0.0,
            _ if value == count => 1.0,
            _ => OTHER_TILE_MISSING,
        };
        let fits = Matrix::from_fn(count + 1, count + 1, |place| fit_of(place).max(f32::MIN_POSITIVE));
        let (_, values) = kuhn_munkres(&fits.clone().map(|fit| (LOG_SCALE * fit.ln()) as i64));
        Self { fits, values }
    }

    /// How well a row fits its value.
    pub fn fit(&self, row: usize) -> f32 {
        self.fits[(row, self.values[row])]
    }

    /// The chance that a row has its value, and not that of some other row in exchange.
    pub fn certainty(&self, row: usize) -> f32 {
        let swapped = |other: usize| {
            let ours = self.fits[(row, self.values[other])] / self.fit(row);
            ours * (self.fits[(other, self.values[row])] / self.fit(other))
        };
        1.0 / (0..self.values.len()).map(swapped).sum::<f32>()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_that_fits_no_cell_is_left_out_and_a_cell_that_fits_no_tile_takes_the_one_that_remains() {
        let shown = [Some(4), None, Some(0), Some(1)];
        let fit = |cell: usize, value: u32| match shown[cell] {
            Some(shown) => f32::from(shown == value),
            None => 0.01 * f32::from(value != 2),
        };
        assert_eq!(Assignment::best(4, fit).values, [4, 3, 0, 1, 2]);
    }
}
