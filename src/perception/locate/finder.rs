//! Runs the network that marks, block by block, where grids of tiles are and how their cells fall.

use image::RgbImage;
use rten::Model;

use crate::grid::Area;
use crate::perception::model::{self, ModelError};
use crate::perception::patch::Patch;
use crate::perception::statistics::sigmoid;

/// Input pixels to a block.
const STRIDE: usize = 8;
/// The network halves its input five times.
const SIDE_STEP: f32 = 32.0;
/// The longest side of the network's input, in pixels.
const MAX_SIDE: f32 = 1536.0;
/// The network gives each pitch as the logarithm of its ratio to this many input pixels.
const USUAL_PITCH: f32 = 40.0;

/// What the network makes of one block. Pairs are across, then down.
#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub inside: f32,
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
}

pub(crate) struct Finder(Model);

impl Finder {
    pub fn new() -> Result<Self, ModelError> {
        model::embedded(include_bytes!("../../../models/finder.onnx")).map(Self)
    }

    /// Looks at `window`, resampled to about `pixels` in all.
    pub fn map(&self, image: &RgbImage, window: Area, pixels: f32) -> Result<Maps, ModelError> {
        let scale = (pixels / window.size()).sqrt();
        let side = |length: f32| (SIDE_STEP * (length * scale / SIDE_STEP).round()).clamp(SIDE_STEP, MAX_SIDE) as usize;
        let (width, height) = (side(window.width), side(window.height));
        let input = Patch::cut(image, window, (width, height));
        let output = model::run_on_colour::<4>(&self.0, std::slice::from_ref(&input))?;
        let size = [width / STRIDE, height / STRIDE];
        let block = |index: usize| {
            let at = |channel| output[[0, channel, index / size[0], index % size[0]]];
            let pitch = [1, 2].map(|channel| at(channel).exp() * USUAL_PITCH / STRIDE as f32);
            Block { inside: sigmoid(at(0)), pitch, phase: [[at(3), at(4)], [at(5), at(6)]] }
        };
        Ok(Maps { window, size, blocks: (0..size[0] * size[1]).map(block).collect(), input })
    }
}
