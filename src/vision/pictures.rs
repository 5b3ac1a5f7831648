//! Pictures of what was seen, for people.

use image::{DynamicImage, RgbImage, imageops};

use super::finder::Maps;
use super::patch::Patch;
use super::{Reading, Refusal, Survey, ink, spotter};
use crate::Screenshot;
use crate::draw::{Canvas, Colour, hex};
use crate::grid::{Area, Lattice};

const SURE: Colour = hex(0x00a650);
const DOUBTFUL: Colour = hex(0xe53935);

/// The screenshot with the grid and each cell's reading drawn on it, in red where doubtful.
pub(crate) fn overlay(screenshot: &Screenshot, result: &Result<Reading, Refusal>) -> RgbImage {
    let (lattice, values, doubtful) = match result {
        Ok(reading) => {
            (Some(reading.lattice), reading.board.cells().iter().copied().map(Some).collect(), reading.doubtful_cells())
        }
        Err(refusal) => (refusal.lattice, refusal.seen.clone(), refusal.doubtful.clone()),
    };
    let (Some(lattice), Some(mut canvas)) = (lattice, Canvas::from_image(&screenshot.0)) else {
        return screenshot.0.clone();
    };
    let line = (lattice.cell(0).shorter_side() / 60.0).max(1.0);
    for (index, cell) in lattice.cells().enumerate() {
        let colour = if doubtful.contains(&index) || result.is_err() && doubtful.is_empty() { DOUBTFUL } else { SURE };
        let text = values.get(index).copied().flatten().map_or("?".to_owned(), |value| value.to_string());
        let height = 0.24 * cell.height;
        let tag = Area::new(cell.left, cell.top, (height * (0.4 + 0.55 * text.len() as f32)).min(cell.width), height);
        canvas.outline_box(cell.grown(-line / 2.0, -line / 2.0), 0.0, line, colour);
        canvas.fill_box(tag, 0.0, colour);
        canvas.write(&text, tag.grown(-0.15 * height, -0.15 * height), hex(0xffffff));
    }
    canvas.to_image()
}

/// Named pictures, in the order in which the stages ran.
#[derive(Default)]
pub(crate) struct Stages(pub Vec<(&'static str, RgbImage)>);

impl Stages {
    /// The finder's input; beside it, grid in green and cover in red, with the cells as blue bumps.
    pub(super) fn add_maps(&mut self, maps: &Maps) {
        let input = maps.input.to_image();
        let (width, height) = input.dimensions();
        let mut picture = RgbImage::from_fn(2 * width, height, |x, y| {
            let [x, y] =
                [(x % width) as usize * maps.size[0] / width as usize, y as usize * maps.size[1] / height as usize];
            let block = maps.blocks[y * maps.size[0] + x];
            let bump = (1.0 - block.phase[0][0]) * (1.0 - block.phase[1][0]) / 4.0;
            [block.covered, 0.6 * block.inside, block.inside * bump].map(|level| (255.0 * level) as u8).into()
        });
        imageops::replace(&mut picture, &input, 0, 0);
        self.0.push(("finder", picture));
    }

    /// The cells as the spotter saw them, and the ink as the digit model saw it.
    pub(super) fn add_cells(&mut self, screenshot: &Screenshot, survey: &Survey) {
        let (lattice, side) = (survey.lattice, spotter::SIDE);
        let cut = |cell| Patch::cut(&screenshot.0, spotter::window(lattice.cell(cell)), (side, side)).to_image();
        let lift = |cell: usize| ink::lift(&screenshot.0, survey.cells[cell].spot.text_in(lattice.cell(cell)));
        self.0.push(("cells", sheet(lattice, (side, side), cut)));
        self.0.push((
            "ink",
            sheet(lattice, (ink::MAX_WIDTH, ink::HEIGHT), |cell| DynamicImage::from(lift(cell)).into_rgb8()),
        ));
    }
}

fn sheet(
    Lattice { grid, .. }: Lattice,
    (width, height): (usize, usize),
    picture: impl Fn(usize) -> RgbImage,
) -> RgbImage {
    let (width, height) = (width + 4, height + 4);
    let mut sheet = RgbImage::from_pixel((grid.cols() * width) as u32, (grid.rows() * height) as u32, [128; 3].into());
    for cell in 0..grid.cell_count() {
        let (row, col) = grid.row_col(cell);
        imageops::replace(&mut sheet, &picture(cell), (col * width + 2) as i64, (row * height + 2) as i64);
    }
    sheet
}
