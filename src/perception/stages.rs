//! A picture of each stage of perception, for people.

use image::{DynamicImage, RgbImage, imageops};

use super::cells::lettering::Lettering;
use super::cells::{classifier, ink};
use super::grid_cells::GridCells;
use super::locate::finder::Maps;
use super::locate::verifier::Judgement;
use super::locate::verifier::input::CELL_PIXELS;
use super::patch::Patch;
use crate::grid::Lattice;

/// Named pictures, in the order in which the stages ran.
#[derive(Default)]
pub(crate) struct Stages(pub Vec<(&'static str, RgbImage)>);

impl Stages {
    /// The finder's input; beside it, the grid in green, with the cells as blue bumps.
    pub(super) fn add_maps(&mut self, maps: &Maps) {
        let input = maps.input.to_image();
        let (width, height) = input.dimensions();
        let mut picture = RgbImage::from_fn(2 * width, height, |x, y| {
            let [x, y] =
                [(x % width) as usize * maps.size[0] / width as usize, y as usize * maps.size[1] / height as usize];
            let block = maps.blocks[y * maps.size[0] + x];
            let bump = (1.0 - block.phase[0][0]) * (1.0 - block.phase[1][0]) / 4.0;
            [0.0, 0.6 * block.inside, block.inside * bump].map(|level| (255.0 * level) as u8).into()
        });
        imageops::replace(&mut picture, &input, 0, 0);
        self.0.push(("finder", picture));
    }

    /// The verifier's window, with what is covered in red and all but the likeliest extent darkened.
    pub(super) fn add_judgement(&mut self, image: &RgbImage, judgement: &Judgement) {
        let extent = judgement.extents().first().map(|(extent, _)| extent.area.rounded());
        let cut = |index: usize| {
            let cell = judgement.window.cell(index);
            let light = if extent.is_some_and(|extent| extent.contains(cell.middle())) { 1.0 } else { 0.4 };
            let rest = light * (1.0 - judgement.chance_hidden(cell));
            let mut patch = Patch::cut(image, cell, (CELL_PIXELS, CELL_PIXELS));
            patch
                .pixels
                .iter_mut()
                .for_each(|[red, green, blue]| [*red, *green, *blue] = [*red * light, *green * rest, *blue * rest]);
            patch.to_image()
        };
        self.0.push(("verifier", sheet(judgement.window, (CELL_PIXELS, CELL_PIXELS), cut)));
    }

    /// The cells as the classifier saw them, and the ink as the digit model saw it.
    pub fn add_cells(&mut self, image: &RgbImage, grid_cells: &GridCells) {
        let (lattice, side) = (grid_cells.lattice, classifier::SIDE);
        let cut = |cell| classifier::cut(image, lattice.cell(cell)).to_image();
        let lift = |cell: usize| ink::lift(image, grid_cells.faces[cell].spot.text_in(lattice.cell(cell)));
        self.0.push(("cells", sheet(lattice, (side, side), cut)));
        self.0.push((
            "ink",
            sheet(lattice, (ink::MAX_WIDTH, ink::HEIGHT), |cell| DynamicImage::from(lift(cell)).into_rgb8()),
        ));
    }

    pub fn add_lettering(&mut self, image: &RgbImage, lattice: Lattice, lettering: Lettering) {
        let lift = |cell| lettering.lift(image, lattice.cell(cell)).map(|(line, _)| line).unwrap_or_default();
        let picture = |cell| DynamicImage::from(lift(cell)).into_rgb8();
        self.0.push(("lettering", sheet(lattice, (ink::MAX_WIDTH, ink::HEIGHT), picture)));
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
