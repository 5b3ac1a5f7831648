//! Runs the network that marks, block by block, where grids of tiles are and how their cells fall.

use image::RgbImage;
use rten::Model;

use crate::grid::{Area, Lattice};
use crate::perception::model::{self, ModelError};
use crate::perception::patch::Patch;

/// Input pixels to a block.
const STRIDE: usize = 8;
/// The network halves its input five times.
const SIDE_STEP: f32 = 32.0;
const LONGEST_SIDE: f32 = 1536.0;
/// The network gives each pitch as the logarithm of its ratio to this many input pixels.
const USUAL_PITCH: f32 = 40.0;
/// A cell is covered if the middle part of it, of this share, has more than that chance of it.
const CELL_MIDDLE: f32 = 0.5;
const COVERED: f32 = 0.5;

/// What the network makes of one block. Pairs are across, then down.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub inside: f32,
    /// That the grid is a game, and not a keypad, calendar or menu.
    pub game: f32,
    pub covered: f32,
    /// The distance between cells, in blocks.
    pub pitch: [f32; 2],
    /// The cosine and sine of how far through its cell the block is, with a whole cell as one turn.
    pub phase: [[f32; 2]; 2],
}

pub(crate) struct Maps {
    /// The part of the screenshot that they describe.
    pub window: Area,
    /// How many blocks there are, across and down.
    pub size: [usize; 2],
    pub blocks: Vec<Block>,
    pub input: Patch,
}

impl Maps {
    fn in_blocks(&self) -> Area {
        Area::new(0.0, 0.0, self.size[0] as f32, self.size[1] as f32)
    }

    pub fn to_screen(&self, blocks: Area) -> Area {
        blocks.mapped(self.in_blocks(), self.window)
    }

    /// The cells that a dialog or a banner lies on.
    pub fn covered_cells(&self, lattice: Lattice) -> Vec<usize> {
        let cover = |cell: usize| self.mean(lattice.cell(cell).scaled(CELL_MIDDLE), |block| block.covered);
        (0..lattice.grid.cell_count()).filter(|&cell| cover(cell) > COVERED).collect()
    }

    /// The mean of `measure` over an area of the screenshot. What lies outside the window counts as 0.
    pub fn mean(&self, area: Area, measure: impl Fn(&Block) -> f32) -> f32 {
        let area = area.mapped(self.window, self.in_blocks());
        let (seen, mut sum) = (area.intersection(self.in_blocks()), 0.0);
        for y in seen.top as usize..(seen.bottom().ceil() as usize).min(self.size[1]) {
            for x in seen.left as usize..(seen.right().ceil() as usize).min(self.size[0]) {
                let share = Area::new(x as f32, y as f32, 1.0, 1.0).intersection(seen).size();
                sum += share * measure(&self.blocks[y * self.size[0] + x]);
            }
        }
        sum / area.size().max(f32::MIN_POSITIVE)
    }
}

pub(crate) struct Finder(Model);

impl Finder {
    pub fn new() -> Result<Self, ModelError> {
        model::embedded(include_bytes!("../../../models/finder.onnx")).map(Self)
    }

    /// Looks at `window`, resampled to about `pixels` in all.
    pub fn map(&self, image: &RgbImage, window: Area, pixels: f32) -> Result<Maps, ModelError> {
        let scale = (pixels / window.size()).sqrt();
        let side =
            |length: f32| (SIDE_STEP * (length * scale / SIDE_STEP).round()).clamp(SIDE_STEP, LONGEST_SIDE) as usize;
        let (width, height) = (side(window.width), side(window.height));
        let input = Patch::cut(image, window, (width, height));
        let output = model::run_on_colour::<4>(&self.0, std::slice::from_ref(&input))?;
        let size = [width / STRIDE, height / STRIDE];
        let block = |index: usize| {
            let at = |channel| output[[0, channel, index / size[0], index % size[0]]];
            let [inside, game, covered] = [0, 1, 2].map(|channel| 1.0 / (1.0 + (-at(channel)).exp()));
            let pitch = [3, 4].map(|channel| at(channel).exp() * USUAL_PITCH / STRIDE as f32);
            Block { inside, game, covered, pitch, phase: [[at(5), at(6)], [at(7), at(8)]] }
        };
        Ok(Maps { window, size, blocks: (0..size[0] * size[1]).map(block).collect(), input })
    }
}
