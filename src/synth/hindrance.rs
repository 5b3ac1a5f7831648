//! What hides part of a board, or takes its touches, without lying on its middle as a dialog does.

use super::chrome::{self, Cover};
use super::content::Content;
use super::dice::Dice;
use super::face::Face;
use super::kit::Kit;
use super::{lookalike, surface};
use crate::draw::Canvas;
use crate::games::sliding;
use crate::grid::{Area, Direction, Lattice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hindrance {
    /// The last row or column on this side lies past the screen's edge.
    Edge(Direction),
    /// The last row lies under a sheet or a bar.
    Sheet,
    /// A sheet lies below the board, which is whole but under its scrim.
    Scrim,
    /// A floating button lies on a cell.
    Bubble,
    /// The highest number is written too small to read.
    TinyNumber,
}

#[derive(Clone, Copy)]
enum Sheet {
    /// A bar, or an advert that has not loaded yet.
    Blank,
    Menu,
    Dialog,
}

impl Hindrance {
    /// One that hides something.
    pub fn any(dice: &mut Dice) -> Self {
        dice.weighted(&[
            (4, Self::Edge(Direction::Down)),
            (2, Self::Edge(Direction::Right)),
            (1, Self::Edge(Direction::Up)),
            (1, Self::Edge(Direction::Left)),
            (4, Self::Sheet),
            (4, Self::Bubble),
            (4, Self::TinyNumber),
        ])
    }

    /// Makes the worst case: what stays in view of a sliding puzzle is a smaller one.
    pub(super) fn arrange(self, content: &mut Content) {
        let (Some(side), Some(sliding::NAME)) = (self.hidden_side(), content.game()) else { return };
        let grid = content.grid;
        let hidden: Vec<usize> = (0..grid.cell_count()).filter(|&cell| grid.neighbour(cell, side).is_none()).collect();
        for (cell, tile) in hidden.into_iter().zip((0..grid.cell_count() as u32).rev()) {
            let from = content.faces.iter().position(|face| *face == Face::Number(tile)).unwrap_or(cell);
            content.faces.swap(cell, from);
        }
    }

    pub(super) fn draw(self, canvas: &mut Canvas, kit: &Kit, dice: &mut Dice, lattice: Lattice) -> Cover {
        let (screen, last) = (canvas.area(), lattice.cell(lattice.grid.cell_count() - 1));
        match self {
            Self::Sheet => {
                let (sheet, dims) = (Area { top: last.top + sliver(dice) * last.height, ..screen }, dice.chance(0.5));
                match dice.aside().weighted(&[(1, Sheet::Blank), (1, Sheet::Menu), (2, Sheet::Dialog)]) {
                    Sheet::Blank => canvas.fill_box(sheet, 0.0, dice.colour()),
                    Sheet::Menu => chrome::draw_menu_sheet(canvas, kit, dice, sheet),
                    Sheet::Dialog => _ = chrome::draw_dialog(canvas, kit, dice, sheet, dims),
                }
                Cover { area: sheet, is_opaque: true }
            }
            Self::Scrim => {
                let top = last.bottom() + dice.between(0.0, 0.6) * (screen.height - last.bottom());
                let margin = dice.sometimes(0.3, 0.02, 0.08) * screen.width;
                chrome::draw_dialog(canvas, kit, dice, Area { top, ..screen }.grown(-margin, 0.0), true)
            }
            Self::Bubble => {
                let cell = lattice.cell(dice.0.usize(..lattice.grid.cell_count()));
                let side = cell.shorter_side() * dice.between(0.5, 0.95);
                let area =
                    Area::around(cell.centre(), side, side).shifted(dice.jitter(0.1 * side), dice.jitter(0.1 * side));
                let colour = dice.colour();
                canvas.fill_box(area, side, colour);
                let ink = dice.ink(colour);
                let caption = dice.aside().chance(0.4).then(|| lookalike::caption(dice));
                match caption.and_then(|text| Some((kit.fonts.lettering_for(&text, dice)?, text))) {
                    Some((lettering, text)) => {
                        let line = Area::around(area.centre(), 0.8 * side, side * dice.between(0.15, 0.35));
                        lettering.write(canvas, &text, line, ink);
                    }
                    None => surface::icon(canvas, dice, area.scaled(0.5), ink),
                }
                Cover { area, is_opaque: true }
            }
            Self::Edge(_) | Self::TinyNumber => Cover::default(),
        }
    }

    /// The part of the canvas that is left as the screen.
    pub(super) fn part_shown(self, dice: &mut Dice, screen: Area, lattice: Lattice) -> Area {
        let Self::Edge(side) = self else { return screen };
        let ((across, down), hidden) = (lattice.pitch(), 1.0 - sliver(dice));
        let [left, top, right, bottom] = lattice.area.grown(-hidden * across, -hidden * down).into();
        let edges = match side {
            Direction::Up => [0.0, top, screen.width, screen.height],
            Direction::Down => [0.0, 0.0, screen.width, bottom],
            Direction::Left => [left, 0.0, screen.width, screen.height],
            Direction::Right => [0.0, 0.0, right, screen.height],
        };
        Area::from(edges).intersection(screen)
    }

    pub(super) fn hidden_side(self) -> Option<Direction> {
        match self {
            Self::Edge(side) => Some(side),
            Self::Sheet => Some(Direction::Down),
            Self::Scrim | Self::Bubble | Self::TinyNumber => None,
        }
    }
}

/// The share of a hidden line of cells that still shows.
fn sliver(dice: &mut Dice) -> f32 {
    dice.sometimes(0.85, 0.0, 0.45)
}
