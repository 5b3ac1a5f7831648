//! A screenshot with its reading drawn on it.

use image::RgbImage;

use crate::Screenshot;
use crate::draw::{Canvas, Colour, hex};
use crate::games::Reading;
use crate::grid::Area;
use crate::perception::{LabelledButton, Refusal};

const SURE: Colour = hex(0x00a650);
const DOUBTFUL: Colour = hex(0xe53935);

/// The screenshot with the grid and each cell's reading drawn on it, in red where doubtful. Harmless buttons are
/// outlined in green, and the others in red.
pub(crate) fn overlay(
    screenshot: &Screenshot,
    result: &Result<Reading, Refusal>,
    buttons: &[LabelledButton],
) -> RgbImage {
    let (lattice, values, doubtful) = match result {
        Ok(reading) => {
            (Some(reading.lattice), reading.board.cells().iter().copied().map(Some).collect(), reading.doubtful_cells())
        }
        Err(refusal) => (refusal.lattice, refusal.seen.clone(), refusal.doubtful.clone()),
    };
    let Some(mut canvas) = Canvas::from_image(&screenshot.0) else { return screenshot.0.clone() };
    for button in buttons {
        let area = Area::from(button.bounds);
        canvas.outline_box(
            area,
            0.0,
            (area.height / 20.0).max(2.0),
            if button.role.is_some() { SURE } else { DOUBTFUL },
        );
    }
    let Some(lattice) = lattice else { return canvas.to_image() };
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
