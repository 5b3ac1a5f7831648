//! What the verifier is shown: a lattice and the cells around it, and the whole screen in small.

use image::RgbImage;

use crate::grid::{Area, Grid, Lattice, Point, Rect};
use crate::perception::patch::Patch;

/// Input pixels to a cell, each way.
pub(crate) const CELL_PIXELS: usize = 16;
/// The whole screen is squeezed into a square of this many pixels.
pub(crate) const OVERVIEW_PIXELS: usize = 48;
/// The sides that a window may have, in cells.
pub(crate) const WINDOW_SIDES: [usize; 4] = [8, 10, 12, 14];
/// A window has at least this many more rows and columns than its lattice.
const MIN_SPARE_LINES: usize = 3;
/// A contrast of this many levels gets half the range, so that a faint edge counts nearly as much as a strong one.
const HALF_CONTRAST: f32 = 10.0;
const GREY: f32 = 128.0;

/// The square of cells that has the lattice in its middle. `None` if the lattice is too large for any.
pub(crate) fn window_around(lattice: Lattice) -> Option<Lattice> {
    let side = WINDOW_SIDES.into_iter().find(|&side| side >= lattice.grid.longer_side() + MIN_SPARE_LINES)?;
    let [top, left] = [lattice.grid.rows(), lattice.grid.cols()].map(|count| -(((side - count) / 2) as i32));
    Some(lattice.part(top, left, Grid::new(side, side).ok()?))
}

/// A square picture with four levels to a pixel, row by row: red, green, blue and one more.
pub(crate) struct Input {
    pub side: usize,
    pub pixels: Vec<[u8; 4]>,
}

impl Input {
    /// The window's cells. The fourth level is 0 off the screen, and on it rises from 128 with the contrast.
    pub fn of_window(image: &RgbImage, window: Lattice) -> Self {
        let side = CELL_PIXELS * window.grid.rows();
        let patch = Patch::cut(image, window.area, (side, side));
        let screen = in_pixels(Area::of_size(image.dimensions()), window.area, side);
        Self::from_fn(side, |x, y| {
            if !screen.contains(Point { x: x as i32, y: y as i32 }) {
                return [GREY, GREY, GREY, 0.0];
            }
            let [red, green, blue] = patch.pixels[y * side + x];
            let contrast = contrast_at(&patch, x, y);
            [red, green, blue, GREY + 127.0 * contrast / (contrast + HALF_CONTRAST)]
        })
    }

    /// The whole screen. The fourth level marks the window.
    pub fn of_screen(image: &RgbImage, window: Lattice) -> Self {
        let (screen, side) = (Area::of_size(image.dimensions()), OVERVIEW_PIXELS);
        let (patch, window) = (Patch::cut(image, screen, (side, side)), in_pixels(window.area, screen, side));
        Self::from_fn(side, |x, y| {
            let [red, green, blue] = patch.pixels[y * side + x];
            [red, green, blue, 255.0 * f32::from(window.contains(Point { x: x as i32, y: y as i32 }))]
        })
    }

    fn from_fn(side: usize, levels: impl Fn(usize, usize) -> [f32; 4]) -> Self {
        let pixel = |index: usize| levels(index % side, index / side).map(|level| (level + 0.5) as u8);
        Self { side, pixels: (0..side * side).map(pixel).collect() }
    }
}

/// Where `area` lies in a square picture of `whole`.
fn in_pixels(area: Area, whole: Area, side: usize) -> Rect {
    area.mapped(whole, Area::of_size((side as u32, side as u32))).rounded()
}

/// How far any channel of a pixel is from the mean of its neighbours, across or down.
fn contrast_at(patch: &Patch, x: usize, y: usize) -> f32 {
    let at = |x: usize, y: usize| patch.pixels[y.min(patch.height - 1) * patch.width + x.min(patch.width - 1)];
    let pairs = [[at(x.saturating_sub(1), y), at(x + 1, y)], [at(x, y.saturating_sub(1)), at(x, y + 1)]];
    let here = at(x, y);
    let bends = pairs.iter().flat_map(|[a, b]| (0..3).map(|channel| 2.0 * here[channel] - a[channel] - b[channel]));
    bends.map(f32::abs).fold(0.0, f32::max)
}
