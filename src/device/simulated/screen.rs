//! How the simulated phone's screen is laid out and drawn.

use crate::Screenshot;
use crate::draw::{Canvas, Colour, hex};
use crate::games::Simulation;
use crate::grid::{Area, Grid, Lattice};

const SIZE: (u32, u32) = (540, 1080);
const BOARD_CENTRE: (f32, f32) = (270.0, 560.0);
const BOARD_SIDE: f32 = 480.0;
const SCORE: Area = Area { left: 160.0, top: 150.0, width: 220.0, height: 90.0 };
pub(super) const RESTART: Area = Area { left: 170.0, top: 880.0, width: 200.0, height: 70.0 };

const WHITE: Colour = hex(0xffffff);
const DARK_INK: Colour = hex(0x4a4036);
const TILE_COLOURS: [u32; 8] = [0xf3ead9, 0xecd9b0, 0xf0a860, 0xe9804d, 0xd9534f, 0xb5487f, 0x5b6fd6, 0x2a9d8f];
/// This many of them, from the first, are light and take dark ink.
const LIGHT_TILES: usize = 3;

pub(super) fn lattice(grid: Grid) -> Lattice {
    let pitch = BOARD_SIDE / grid.longer_side() as f32;
    Lattice { grid, area: Area::around(BOARD_CENTRE, pitch * grid.cols() as f32, pitch * grid.rows() as f32) }
}

/// `tiles` has each tile's number and where it is just now.
pub(super) fn draw(app: &dyn Simulation, tiles: &[(u32, Area)]) -> Option<Screenshot> {
    let mut canvas = Canvas::new(SIZE, hex(0xfaf7f0))?;
    canvas.fill_box(SCORE, 14.0, hex(0x3d405b));
    canvas.write(&app.counter().to_string(), SCORE.grown(-20.0, -26.0), WHITE);
    canvas.fill_box(RESTART, 35.0, hex(0x3d8bfd));
    canvas.outline_box(Area::around(RESTART.centre(), 30.0, 30.0), 15.0, 5.0, WHITE);

    let lattice = lattice(app.board().grid());
    let gap = 0.05 * lattice.pitch().0;
    canvas.fill_box(lattice.area.grown(gap, gap), 2.0 * gap, hex(0xa9a29a));
    for cell in lattice.cells() {
        canvas.fill_box(cell.grown(-gap, -gap), gap, hex(0xc4beb6));
    }
    for &(value, cell) in tiles {
        let shade = app.shade(value) % TILE_COLOURS.len();
        canvas.fill_box(cell.grown(-gap, -gap), gap, hex(TILE_COLOURS[shade]));
        let room = Area::around(cell.centre(), 0.7 * cell.width, 0.36 * cell.height);
        canvas.write(&value.to_string(), room, if shade < LIGHT_TILES { DARK_INK } else { WHITE });
    }
    Some(Screenshot(canvas.to_image()))
}
