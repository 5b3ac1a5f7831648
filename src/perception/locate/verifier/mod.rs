//! Runs the network that judges a lattice: what kind of grid lies on it, where that ends, and what covers it.

pub(crate) mod input;

use image::RgbImage;
use rten::Model;
use rten_tensor::NdTensor;
use rten_tensor::prelude::*;

use self::input::Input;
use crate::grid::{Area, Grid, Lattice};
use crate::perception::model::{self, ModelError};
use crate::perception::statistics::{EVEN, log_sum_exp, sigmoid, softmax};

/// The network has seen only generated screens, so each of its answers is taken to be a blind guess this often.
const DISTRUST: f32 = 0.002;
/// The share of a cell, around its centre, that must be on the screen.
const CELL_MIDDLE: f32 = 0.4;

/// What the cells of a window are part of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum GridKind {
    /// No grid, or one whose cells fall elsewhere.
    Nothing,
    /// A keypad, a menu, a gallery or another game.
    Other,
    Numbers,
    Picture,
    Symbols,
}

/// What the network makes of the cells in and around a lattice.
#[derive(Clone, Debug)]
pub(crate) struct Judgement {
    screen: Area,
    pub window: Lattice,
    kinds: Vec<f32>,
    /// For each line of the window, the chance that it is the grid's first row, last row, first column, last column.
    edges: [Vec<f32>; 4],
    /// For each cell of the window, the chance that something lies on it.
    pub covered: Vec<f32>,
}

impl Judgement {
    pub fn chance_of(&self, kind: GridKind) -> f32 {
        self.kinds[kind as usize]
    }

    pub fn chance_of_no_game(&self) -> f32 {
        self.chance_of(GridKind::Nothing) + self.chance_of(GridKind::Other)
    }

    /// The chance of a game of these kinds against no game, given other evidence as the logarithm of a likelihood ratio.
    pub fn chance_given(&self, kinds: &[GridKind], evidence: f32) -> f32 {
        let chance: f32 = kinds.iter().map(|&kind| self.chance_of(kind)).sum();
        sigmoid((chance / self.chance_of_no_game()).ln() + evidence)
    }

    pub fn likeliest_kind(&self) -> GridKind {
        let games = [GridKind::Numbers, GridKind::Picture, GridKind::Symbols];
        let likelier = |a, b| if self.chance_of(a) >= self.chance_of(b) { a } else { b };
        games.into_iter().fold(likelier(GridKind::Nothing, GridKind::Other), likelier)
    }

    /// Every part of the window that could be the grid, with its chance, the likeliest first.
    pub fn extents(&self) -> Vec<(Lattice, f32)> {
        let [tops, bottoms, lefts, rights] = &self.edges;
        let columns = runs(lefts, rights);
        let mut extents = Vec::new();
        for (top, rows, chance_of_rows) in runs(tops, bottoms) {
            for &(left, cols, chance) in &columns {
                let lattice = Grid::new(rows, cols).map(|grid| self.window.part(top as i32, left as i32, grid));
                extents.extend(lattice.ok().map(|lattice| (lattice, chance_of_rows * chance)));
            }
        }
        extents.sort_by(|a, b| b.1.total_cmp(&a.1));
        extents
    }

    /// The likeliest extent, if it reaches the window's border, and so may go on beyond it.
    pub fn extent_at_border(&self) -> Option<Lattice> {
        let (extent, _) = *self.extents().first()?;
        let (across, down) = extent.pitch();
        let around = extent.area.grown(across / 2.0, down / 2.0);
        (!around.is_within(self.window.area)).then_some(extent)
    }

    /// Whether any of its cells lie off the screen, or its whole last row under a sheet.
    pub fn is_cut_off(&self, lattice: Lattice) -> bool {
        let last_row = lattice.grid.rows() as i32 - 1;
        let is_covered = |col| self.chance_covered(lattice.at(last_row, col)) > EVEN;
        lattice.cells().any(|cell| self.is_off_screen(cell)) || (0..lattice.grid.cols() as i32).all(is_covered)
    }

    fn is_off_screen(&self, cell: Area) -> bool {
        !cell.scaled(CELL_MIDDLE).is_within(self.screen)
    }

    /// The chance that a cell cannot be seen.
    pub fn chance_hidden(&self, cell: Area) -> f32 {
        if self.is_off_screen(cell) { 1.0 } else { self.chance_covered(cell) }
    }

    fn chance_covered(&self, cell: Area) -> f32 {
        self.window.cell_at(cell.middle()).map_or(0.0, |index| self.covered[index])
    }
}

/// Each run of at least two lines: its first line, its length and its chance.
fn runs(firsts: &[f32], lasts: &[f32]) -> Vec<(usize, usize, f32)> {
    let from = |first: usize| (first + 1..lasts.len()).map(move |last| (first, last));
    let pairs = (0..firsts.len()).flat_map(from);
    pairs.map(|(first, last)| (first, last + 1 - first, firsts[first] * lasts[last])).collect()
}

pub(crate) struct Verifier(Model);

impl Verifier {
    pub fn new() -> Result<Self, ModelError> {
        model::embedded(include_bytes!("../../../../models/verifier.onnx")).map(Self)
    }

    /// `window` is from [`input::window_around`].
    pub fn judge(&self, image: &RgbImage, window: Lattice) -> Result<Judgement, ModelError> {
        let inputs = [("input", Input::of_window(image, window)), ("overview", Input::of_screen(image, window))];
        let inputs = inputs.map(|(name, input)| (name, [1, 4, input.side, input.side], model::planes(&input.pixels)));
        let [per_cell, kinds] = model::run_named(&self.0, inputs)?;
        let per_cell: NdTensor<f32, 4> = per_cell.try_into().map_err(ModelError::of)?;
        let kinds = NdTensor::<f32, 2>::try_from(kinds).map_err(ModelError::of)?.to_vec();

        let side = window.grid.rows();
        let edge = |channel: usize, is_row: bool| {
            let logit =
                |line, along| per_cell[if is_row { [0, channel, line, along] } else { [0, channel, along, line] }];
            let of_line = |line| log_sum_exp((0..side).map(|along| logit(line, along)));
            distrusted(&(0..side).map(of_line).collect::<Vec<_>>())
        };
        Ok(Judgement {
            screen: Area::of_size(image.dimensions()),
            window,
            kinds: distrusted(&kinds),
            edges: [edge(2, true), edge(3, true), edge(4, false), edge(5, false)],
            covered: (0..side * side).map(|cell| sigmoid(per_cell[[0, 1, cell / side, cell % side]])).collect(),
        })
    }
}

/// The chances for these logits, none of which is ruled out.
fn distrusted(logits: &[f32]) -> Vec<f32> {
    softmax(logits).into_iter().map(|chance| (1.0 - DISTRUST) * chance + DISTRUST / logits.len() as f32).collect()
}
