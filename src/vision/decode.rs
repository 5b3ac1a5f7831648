//! Applies a game's rules to what the cells look like, and says how sure the result is.

use std::sync::Arc;

use pathfinding::matrix::Matrix;
use pathfinding::prelude::kuhn_munkres;

use super::cells::Evidence;
use super::ink::quantile;
use super::spotter::Sight;
use crate::grid::{Board, Direction, GameKind, Lattice};

/// A board is read only if it is at least this sure.
pub(super) const LEAST_CONFIDENCE: f32 = 0.9;
const HIGHEST_RANK: u32 = 19;
/// The least likelihood that the models are believed about.
const FLOOR: f32 = 1e-6;
/// How much less often than any one legal thing a 2048 cell holds another number, or something that is none.
const ILLEGAL_NUMBER: f32 = 0.004;
const OBSTACLE: f32 = 0.05;

/// The cells of one lattice on one screenshot.
pub(crate) struct Survey {
    pub(crate) lattice: Lattice,
    pub(super) cells: Vec<Arc<Evidence>>,
}

/// The likeliest legal board.
pub(super) struct Decoded {
    pub game: GameKind,
    pub board: Board,
    /// How sure each cell is.
    pub certainties: Vec<f32>,
    pub confidence: f32,
}

impl Survey {
    pub(super) fn likelihood(&self, game: GameKind, cell: usize, value: u32) -> f32 {
        let evidence = &self.cells[cell];
        let likelihood = match (value, game) {
            (0, _) => evidence.of_empty(game == GameKind::Sliding),
            (_, GameKind::Sliding) => evidence.of_number(value).max(0.7 * evidence.on_second_opinion(value)),
            (_, GameKind::Twenty48) => evidence.of_number(value),
        };
        likelihood.max(FLOOR)
    }

    /// Whether the screen shows `board`. One tile that reads as nothing else may be taken on trust.
    pub(crate) fn shows(&self, game: GameKind, board: &Board) -> bool {
        let mut unsure = (0..self.cells.len()).filter(|&cell| self.likelihood(game, cell, board.cells()[cell]) < 0.5);
        let is_excusable = |cell: usize| {
            let is_contradicted = self.cells[cell].best().is_some_and(|seen| self.likelihood(game, cell, seen) > 0.9);
            board.cells()[cell] != 0 && !is_contradicted && self.cells[cell].spot.chance(Sight::Blocked) < 0.5
        };
        board.grid() == self.lattice.grid && unsure.next().is_none_or(is_excusable) && unsure.next().is_none()
    }

    /// Whether this can be a moment of the game going through `boards`, with some tiles between cells.
    pub(crate) fn is_passing_through(&self, game: GameKind, boards: &[&Board]) -> bool {
        let mut tiles_seen = 0;
        for (cell, evidence) in self.cells.iter().enumerate() {
            let mut values = boards.iter().map(|board| board.cells()[cell]);
            let is_still = values.clone().all(|value| value == boards[0].cells()[cell]);
            match values.find(|&value| self.likelihood(game, cell, value) > 0.5) {
                Some(value) => tiles_seen += usize::from(value != 0),
                None if is_still
                    || evidence.best().is_some_and(|other| other != 0 && evidence.of_number(other) > 0.99) =>
                {
                    return false;
                }
                None => {}
            }
        }
        2 * tiles_seen >= self.cells.len() - 1
    }

    pub(super) fn decode(&self, game: GameKind) -> Decoded {
        let (values, mut certainties) = match game {
            GameKind::Sliding => self.permutation(),
            GameKind::Twenty48 => self.powers_of_two(),
        };
        self.displaced(&values).for_each(|cell| certainties[cell] = 0.0);
        let board = Board::from_fn(self.lattice.grid, |cell| values[cell]);
        let confidence = if board.highest() == 0 { 0.0 } else { certainties.iter().product() };
        Decoded { game, board, certainties, confidence }
    }

    /// The cells that show a dialog's edge, a word or a moving tile.
    pub(super) fn blocked(&self, game: GameKind, board: &Board) -> impl Iterator<Item = usize> {
        (0..self.cells.len()).filter(move |&cell| {
            let is_plain_all_the_same =
                game == GameKind::Sliding && self.cells[cell].on_second_opinion(board.cells()[cell]) > 0.98;
            self.cells[cell].spot.chance(Sight::Blocked) > 0.5 && !is_plain_all_the_same
        })
    }

    fn permutation(&self) -> (Vec<u32>, Vec<f32>) {
        let count = self.cells.len();
        let likelihoods =
            Matrix::from_fn(count, count, |(cell, value)| self.likelihood(GameKind::Sliding, cell, value as u32));
        let (_, values) = kuhn_munkres(&likelihoods.clone().map(|likelihood| (1e4 * likelihood.ln()) as i64));
        let own = |cell: usize| likelihoods[(cell, values[cell])];
        // Elimination settles a few unclear cells. With more, the rules may be forcing sense on nonsense.
        let is_forced = (0..count).filter(|&cell| own(cell) < 0.3).count() > (count / 8).max(1);
        let certainty = |cell: usize| {
            let swapped = |other| {
                likelihoods[(cell, values[other])] * likelihoods[(other, values[cell])] / own(cell) / own(other)
            };
            let against_swaps = 1.0 / (0..count).map(swapped).sum::<f32>().sqrt();
            // A cell that clearly shows something else means that this is no puzzle at all.
            let is_no_number = values[cell] != 0 && self.cells[cell].spot.chance(Sight::Number) < 0.1;
            let clearly_other = is_no_number || self.cells[cell].best().is_some_and(|seen| seen != values[cell] as u32);
            let against_nonsense = if is_forced {
                0.1
            } else if clearly_other {
                3e-3
            } else {
                5e-5
            };
            against_swaps * own(cell) / (own(cell) + against_nonsense * (1.0 - own(cell)))
        };
        (values.iter().map(|&value| value as u32).collect(), (0..count).map(certainty).collect())
    }

    fn powers_of_two(&self) -> (Vec<u32>, Vec<f32>) {
        let decode_cell = |cell: usize| {
            let values = (0..=HIGHEST_RANK).map(|rank| (1 << rank) & !1);
            let options: Vec<(u32, f32)> =
                values.map(|value| (value, self.likelihood(GameKind::Twenty48, cell, value))).collect();
            let legal: f32 = options.iter().map(|(_, likelihood)| likelihood).sum();
            let (value, best) = options.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
            let obstacle =
                [Sight::Picture, Sight::Blocked].map(|sight| self.cells[cell].spot.chance(sight)).iter().sum::<f32>();
            (value, best / (legal + ILLEGAL_NUMBER * (1.0 - legal).max(0.0) + OBSTACLE * obstacle))
        };
        (0..self.cells.len()).map(decode_cell).unzip()
    }

    /// The tiles whose numbers sit far from where the others' do, as they do in mid-move.
    fn displaced(&self, values: &[u32]) -> impl Iterator<Item = usize> {
        let tiles: Vec<usize> = (0..values.len()).filter(|&cell| values[cell] != 0).collect();
        let measures = |cell: usize| {
            let text = self.cells[cell].spot.text;
            [text.left, text.centre().0, text.right(), text.centre().1]
        };
        let usual = [0, 1, 2, 3].map(|which| quantile(tiles.iter().map(|&cell| measures(cell)[which]).collect(), 0.5));
        tiles.into_iter().filter(move |&cell| {
            // A moving tile spills into the empty cell behind or ahead of it.
            let mut neighbours = Direction::ALL.into_iter().filter_map(|side| self.lattice.grid.neighbour(cell, side));
            let spills = neighbours.any(|next| values[next] == 0 && self.cells[next].spot.chance(Sight::Blocked) > 0.2);
            let tolerance = if spills { 0.1 } else { 0.19 };
            let [left, middle, right, down] =
                [0, 1, 2, 3].map(|which| (measures(cell)[which] - usual[which]).abs() > tolerance);
            (spills || self.cells[cell].spot.chance(Sight::Number) > 0.5) && (down || left && middle && right)
        })
    }
}
