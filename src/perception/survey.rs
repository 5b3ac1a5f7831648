//! The faces of one lattice on one screenshot.

use std::sync::Arc;

use super::cells::face::Face;
use super::cells::mark::Mark;
use super::cells::spotter::Sight;
use super::colour;
use super::statistics::{line_through, median};
use crate::grid::{Area, Board, Direction, Grid, Lattice};

/// Numbers at rest lie within this share of a cell of where the others do.
const AT_REST: f32 = 0.19;
/// The same, for a tile that seems to spill into an empty cell.
const AT_REST_IF_SPILLING: f32 = 0.1;
/// An empty cell with more than this chance of an obstacle has part of a tile in it.
const SPILLED_INTO: f32 = 0.2;
/// Tiles whose colours are closer than this are drawn alike.
const SAME_GROUND: f32 = 20.0;

/// A grid on the screen, with a face for each cell.
#[derive(Clone, Debug)]
pub struct Survey {
    pub(crate) lattice: Lattice,
    pub(crate) faces: Vec<Arc<Face>>,
}

impl Survey {
    /// Its shape.
    pub fn grid(&self) -> Grid {
        self.lattice.grid
    }

    /// Each cell's face, row by row.
    pub fn faces(&self) -> impl Iterator<Item = &Face> {
        self.faces.iter().map(Arc::as_ref)
    }

    /// The numbers of the cells whose faces pass the test.
    pub(crate) fn cells_where(&self, test: impl Fn(usize, &Face) -> bool) -> Vec<usize> {
        self.faces().enumerate().filter(|&(cell, face)| test(cell, face)).map(|(cell, _)| cell).collect()
    }

    /// The smallest part of the lattice that holds all its numbers. `None` if they lie in one line.
    pub(crate) fn numbered_part(&self) -> Option<Lattice> {
        self.part(&self.cells_where(|_, face| face.best().is_some_and(|value| value != 0)))
    }

    /// The same for any cells.
    pub(crate) fn part(&self, cells: &[usize]) -> Option<Lattice> {
        let (rows, cols): (Vec<usize>, Vec<usize>) = cells.iter().map(|&cell| self.grid().row_col(cell)).unzip();
        let (top, left) = (*rows.iter().min()?, *cols.iter().min()?);
        let grid = Grid::new(rows.iter().max()? + 1 - top, cols.iter().max()? + 1 - left).ok()?;
        if grid == self.grid() {
            return Some(self.lattice);
        }
        let corner = self.lattice.at(top as i32, left as i32);
        let (width, height) = (corner.width * grid.cols() as f32, corner.height * grid.rows() as f32);
        Some(Lattice { grid, area: Area { width, height, ..corner } })
    }

    /// The lattice that has the numbers in the middles of its cells, if most cells spell one.
    pub(crate) fn centred_on_numbers(&self) -> Option<Lattice> {
        let spelled = self.cells_where(|_, face| face.spelling().is_some());
        if 2 * spelled.len() < self.faces.len() {
            return None;
        }
        let place = |&cell: &usize| {
            (self.grid().row_col(cell), self.faces[cell].spot.text_in(self.lattice.cell(cell)).centre())
        };
        let (down, across): (Vec<_>, Vec<_>) =
            spelled.iter().map(place).map(|((row, col), (x, y))| ((row as f32, y), (col as f32, x))).unzip();
        let [(x, width), (y, height)] = [line_through(&across)?, line_through(&down)?];
        let area = Area::new(
            x - width / 2.0,
            y - height / 2.0,
            width * self.grid().cols() as f32,
            height * self.grid().rows() as f32,
        );
        (area.shorter_side() > 0.0).then_some(Lattice { area, ..self.lattice })
    }

    /// Whether the cell was recognised as a tile or as empty, and not only inferred from the others.
    pub(crate) fn shows_tile_or_slot(&self, cell: usize, board: &Board) -> bool {
        let (face, value) = (&self.faces[cell], board.cells()[cell]);
        // A numeral that cannot be read is still a tile, if it is on the ground that the others have.
        let is_alike = |other: &Face| {
            other.is_clear() && other.best() != Some(0) && colour::distance(other.ground, face.ground) < SAME_GROUND
        };
        face.plainly_shows(value) || value != 0 && face.looks(Sight::Number) && self.faces().any(is_alike)
    }

    /// Whether the cell has a speck or a colour that the empty cells do not, as a tile with a tiny number has.
    pub(crate) fn has_illegible_mark(&self, cell: usize) -> bool {
        let face = &self.faces[cell];
        let empties = self.cells_where(|other, face| other != cell && face.best() == Some(0));
        let others: Vec<&Face> = empties.into_iter().map(|other| &*self.faces[other]).collect();
        let is_like = |a: &Face, b: &Face| colour::distance(a.ground, b.ground) < SAME_GROUND;
        match (face.mark, &others[..]) {
            (Some(mark), []) => mark == Mark::Line,
            (Some(_), _) => !others.iter().all(|other| other.mark.is_some() && is_like(other, face)),
            (None, [first, _, _, ..]) => others.iter().all(|other| is_like(other, first) && !is_like(other, face)),
            (None, _) => false,
        }
    }

    /// Whether the cell's number is on something small that floats over an empty cell, unlike the other numbers.
    pub(crate) fn is_afloat(&self, cell: usize) -> bool {
        let empties = self.cells_where(|_, face| face.best() == Some(0));
        let has_no_tile =
            |face: &Face| empties.iter().any(|&empty| colour::distance(self.faces[empty].rim, face.rim) < colour::SAME);
        let face = &self.faces[cell];
        if colour::distance(face.ground, face.rim) < SAME_GROUND || !has_no_tile(face) {
            return false;
        }
        let others = self.cells_where(|other, _| other != cell && !empties.contains(&other));
        !others.is_empty() && !others.into_iter().any(|other| has_no_tile(&self.faces[other]))
    }

    /// The tiles of `board` whose numbers sit far from where the others' do, as they do in mid-move.
    pub(crate) fn displaced(&self, board: &Board) -> Vec<usize> {
        let is_tile = |cell: usize| board.cells()[cell] != 0;
        let places = |face: &Face| {
            let text = face.spot.text;
            [text.left, text.centre().0, text.right(), text.centre().1]
        };
        let tiles = self.cells_where(|cell, _| is_tile(cell));
        let usual = [0, 1, 2, 3].map(|which| median(tiles.iter().map(|&cell| places(&self.faces[cell])[which])));
        self.cells_where(|cell, face| {
            let mut neighbours = Direction::ALL.into_iter().filter_map(|side| self.grid().neighbour(cell, side));
            let spills =
                neighbours.any(|next| !is_tile(next) && self.faces[next].chance(Sight::Blocked) > SPILLED_INTO);
            let tolerance = if spills { AT_REST_IF_SPILLING } else { AT_REST };
            let [left, middle, right, down] =
                [0, 1, 2, 3].map(|which| (places(face)[which] - usual[which]).abs() > tolerance);
            let is_shifted = down || left && middle && right;
            is_tile(cell) && (spills || face.looks(Sight::Number)) && is_shifted
        })
    }
}
