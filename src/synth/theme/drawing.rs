//! Draws a grid's frame, slots and tiles.

use super::{BLACK, Hole, Relief, Theme, WHITE};
use crate::draw::{self, Canvas, Colour};
use crate::grid::{Area, Lattice};
use crate::synth::content::{Content, Subject};
use crate::synth::dice::{Dice, blend, faded};
use crate::synth::face::Face;
use crate::synth::lookalike::Lookalike;
use crate::synth::truth::TileTruth;

impl Theme<'_> {
    pub fn frame_around(&self, lattice: Lattice) -> Area {
        let (area, margin) = (lattice.area, self.frame_margin * lattice.cell(0).shorter_side());
        Area { width: self.frame_scale * area.width, height: self.frame_scale * area.height, ..area }
            .grown(margin, margin)
    }

    /// The finished picture, which is no grid.
    pub fn draw_preview(&self, canvas: &mut Canvas, area: Area) {
        self.surface.cover(canvas, area, self.radius * area.width / 3.0, BLACK, area);
    }

    /// `moving` shifts one tile by a share of a cell, as in the middle of an animation.
    pub fn draw(
        &self,
        canvas: &mut Canvas,
        dice: &mut Dice,
        content: &Content,
        lattice: Lattice,
        moving: Option<(usize, f32, f32)>,
    ) -> Vec<TileTruth> {
        let unit = lattice.cell(0).shorter_side();
        let frame = self.frame_around(lattice);
        let corner = self.radius.min(0.25) * unit;
        if let Some((colour, surface)) = self.frame {
            surface.cover(canvas, frame, corner, faded(colour, self.opacity), frame);
        }
        if let Some((colour, width)) = self.frame_border {
            canvas.outline_box(frame, corner, width * unit, colour);
        }
        let tile_in = |cell: Area| cell.grown(-self.gap * unit / 2.0, -self.gap * unit / 2.0);
        for (index, cell) in lattice.cells().enumerate() {
            let (row, col) = lattice.grid.row_col(index);
            if self.hole != Hole::Chequered || (row + col) % 2 == 0 {
                self.draw_hole(canvas, tile_in(cell), unit);
            }
        }
        let truths = content.faces.iter().zip(lattice.cells()).enumerate().map(|(index, (face, cell))| {
            let (x, y) = moving.filter(|moving| moving.0 == index).map_or((0.0, 0.0), |(_, x, y)| (x, y));
            let (rows, cols) = if let Face::Block(rows, cols) = *face { (rows, cols) } else { (1, 1) };
            let spanned = Area { width: cols as f32 * cell.width, height: rows as f32 * cell.height, ..cell };
            let tile = tile_in(spanned).shifted(x * cell.width, y * cell.height);
            let home = if let Face::Piece(home) = face { lattice.cell(*home) } else { cell };
            self.draw_face(canvas, dice, face, tile, frame.shifted(cell.left - home.left, cell.top - home.top), content)
        });
        let truths = truths.collect();
        if let Some((colour, width)) = self.rules {
            lattice.cells().for_each(|cell| canvas.outline_box(cell, 0.0, width * unit, colour));
        }
        if content.subject == Subject::Other(Lookalike::Sudoku) {
            self.draw_sudoku_boxes(canvas, lattice, unit * dice.between(0.025, 0.08));
        }
        truths
    }

    fn draw_sudoku_boxes(&self, canvas: &mut Canvas, lattice: Lattice, width: f32) {
        let side = lattice.grid.rows();
        let rows = if side.is_multiple_of(side.isqrt()) { side.isqrt() } else { side };
        let cols = if rows == side { side } else { side / rows };
        for (index, cell) in lattice.cells().enumerate() {
            let (row, col) = lattice.grid.row_col(index);
            if row % rows == 0 && col % cols == 0 {
                let area = Area { width: cols as f32 * cell.width, height: rows as f32 * cell.height, ..cell };
                canvas.outline_box(area, 0.0, width, self.palette[0].1);
            }
        }
    }

    fn draw_hole(&self, canvas: &mut Canvas, area: Area, unit: f32) {
        match self.hole {
            Hole::Invisible => {}
            Hole::Slot => canvas.fill_box(area, self.radius * unit, faded(self.slot, self.opacity)),
            Hole::Chequered => canvas.fill_box(area, 0.0, self.slot),
            Hole::Outline if self.is_dashed => {
                let dashes = tiny_skia::StrokeDash::new(vec![0.05 * unit; 2], 0.0);
                let dashed = draw::rounded_box(area, self.radius * unit)
                    .zip(dashes)
                    .and_then(|(path, dashes)| path.dash(&dashes, 1.0));
                dashed.iter().for_each(|path| canvas.stroke(path, 0.02 * unit, self.palette[0].1));
            }
            Hole::Outline => canvas.outline_box(area, self.radius * unit, 0.03 * unit, self.slot),
            Hole::Dotted => canvas.fill_box(area.scaled(0.06), unit, self.palette[0].1),
        }
        // Slots that touch show only by their round corners, or else need an outline.
        if self.hole == Hole::Slot && self.gap == 0.0 && self.rules.is_none() && self.radius < 0.15 {
            canvas.outline_box(area, 0.0, 0.02 * unit, self.palette[0].0);
        }
    }

    pub(super) fn draw_tile(&self, canvas: &mut Canvas, tile: Area, colour: Colour, anchor: Area) {
        let side = tile.shorter_side();
        let radius = self.radius * side;
        let mut halo = |x: f32, y: f32, colour: Colour, opacity: f32| {
            for spread in [0.0, 0.02, 0.045].map(|share| share * side) {
                let area = tile.grown(spread, spread).shifted(x * side, y * side);
                canvas.fill_box(area, radius + spread, faded(colour, opacity));
            }
        };
        match self.relief {
            Relief::Shadow => halo(0.005, 0.025, BLACK, 0.08),
            Relief::Glow => halo(0.0, 0.0, colour, 0.25),
            Relief::Soft => {
                halo(0.03, 0.03, BLACK, 0.05);
                halo(-0.03, -0.03, WHITE, 0.07);
            }
            _ => {}
        }
        let mut top = tile;
        if matches!(self.relief, Relief::Bevel | Relief::Lip) {
            canvas.fill_box(tile, radius, blend(colour, BLACK, 0.35));
            top.height -= 0.06 * side;
        }
        if self.relief == Relief::Bevel {
            top.width -= 0.06 * side;
            canvas.fill_box(top, radius, blend(colour, WHITE, 0.4));
            top = tile.grown(-0.06 * side, -0.06 * side);
        }
        self.surface.cover(canvas, top, radius, faded(colour, self.opacity), anchor);
        if self.relief == Relief::Gloss {
            canvas.fill_box(Area { height: 0.47 * top.height, ..top.scaled(0.92) }, radius, faded(WHITE, 0.22));
        }
        if let Some((colour, depth)) = self.inlay {
            canvas.outline_box(tile.grown(-depth * side, -depth * side), 0.7 * radius, 0.025 * side, colour);
        }
        if let Some((colour, width)) = self.border {
            canvas.outline_box(tile.scaled(1.0 - width), radius, width * side, colour);
        }
    }
}
