//! What hides part of a board without looking like a dialog.

use super::content::{Content, Face};
use super::dice::{Dice, faded};
use super::kit::Kit;
use super::surface;
use crate::draw::{Canvas, hex};
use crate::grid::{Area, Direction, GameKind, Lattice};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hindrance {
    /// The last row or column lies past the screen's edge.
    Edge(Direction),
    /// The last row lies under a sheet.
    Sheet,
    /// A floating button lies on a cell.
    Bubble,
    /// The highest number is written too small to read.
    TinyNumber,
}

impl Hindrance {
    pub fn any(dice: &mut Dice) -> Self {
        *dice.pick(&[
            Self::Edge(Direction::Down),
            Self::Edge(Direction::Right),
            Self::Sheet,
            Self::Bubble,
            Self::TinyNumber,
        ])
    }

    /// Makes the worst case: what stays in view of a sliding puzzle is a smaller one.
    pub(super) fn arrange(self, content: &mut Content) {
        let (Some(side), Some(GameKind::Sliding)) = (self.hidden_side(), content.game()) else { return };
        let grid = content.grid;
        let hidden: Vec<usize> = (0..grid.cell_count()).filter(|&cell| grid.neighbour(cell, side).is_none()).collect();
        for (cell, tile) in hidden.into_iter().zip((0..grid.cell_count() as u32).rev()) {
            let from = content.faces.iter().position(|face| *face == Face::Number(tile)).unwrap_or(cell);
            content.faces.swap(cell, from);
        }
    }

    /// Draws it, and gives the part of the canvas that is then the screen.
    pub(super) fn draw(self, canvas: &mut Canvas, kit: &Kit, dice: &mut Dice, lattice: Lattice) -> Area {
        let (screen, last) = (canvas.area(), lattice.cell(lattice.grid.cell_count() - 1));
        let sliver = dice.sometimes(0.85, 0.0, 0.45);
        match self {
            Self::Edge(Direction::Right) => return Area { width: last.left + sliver * last.width, ..screen },
            Self::Edge(_) => return Area { height: last.top + sliver * last.height, ..screen },
            Self::Sheet => {
                let sheet = Area { top: last.top + sliver * last.height, ..screen };
                let paper = if dice.chance(0.6) { *dice.pick(&[hex(0xffffff), hex(0x303134)]) } else { dice.colour() };
                canvas.fill_box(screen, 0.0, faded(hex(0), dice.sometimes(0.5, 0.2, 0.6)));
                canvas.fill_box(sheet, dice.between(0.0, 0.05) * screen.shorter_side(), paper);
                let title = Area::new(0.05, 0.06, 0.5, 0.05)
                    .mapped(Area::of_size((1, 1)), Area { height: screen.shorter_side(), ..sheet });
                kit.fonts.lettering(dice).write(canvas, &dice.word(), title, dice.ink(paper));
            }
            Self::Bubble => {
                let cell = lattice.cell(dice.0.usize(..lattice.grid.cell_count()));
                let side = cell.shorter_side() * dice.between(0.5, 0.95);
                let bubble =
                    Area::around(cell.centre(), side, side).shifted(dice.jitter(0.1 * side), dice.jitter(0.1 * side));
                let colour = dice.colour();
                canvas.fill_box(bubble, side, colour);
                let ink = dice.ink(colour);
                surface::icon(canvas, dice, bubble.scaled(0.5), ink);
            }
            Self::TinyNumber => {}
        }
        screen
    }

    fn hidden_side(self) -> Option<Direction> {
        match self {
            Self::Edge(side) => Some(side),
            Self::Sheet => Some(Direction::Down),
            Self::Bubble | Self::TinyNumber => None,
        }
    }
}
