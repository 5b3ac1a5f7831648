//! A screenshot with its reading drawn on it.

use image::RgbImage;

use super::reading::Reading;
use super::refusal::Refusal;
use crate::Screenshot;
use crate::draw::{Canvas, Colour, hex};
use crate::grid::Area;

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
