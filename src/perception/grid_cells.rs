//! The faces of one lattice on one screenshot.

use std::sync::Arc;

use super::cells::classifier::CellClass;
use super::cells::face::Face;
use super::colour;
use super::statistics::{EVEN, median};
use crate::grid::{Board, Direction, Grid, Lattice};

/// Numbers at rest lie within this share of a cell of where the others do.
const AT_REST: f32 = 0.19;
/// The same, for a tile that seems to spill into an empty cell.
const AT_REST_IF_SPILLING: f32 = 0.1;
/// An empty cell with more than this chance of an obstacle has part of a tile in it.
const SPILLED_INTO: f32 = 0.2;
/// Above this chance of being empty, a cell has no 0 in it.
const SURELY_EMPTY: f32 = 0.99;
/// Tiles whose colours are closer than this are drawn alike.
const SAME_GROUND: f32 = 20.0;
/// The middle of a cell with a disc in it differs from its rim by this many times as much as usual.
const DISC_OVER_USUAL: f32 = 3.0;
/// A number at rest is never less than this share of the height of one that has as many digits.
const MIN_HEIGHT_SHARE: f32 = 0.6;

/// A grid on the screen, with a face for each cell.
#[derive(Clone, Debug)]
pub struct GridCells {
    pub(crate) lattice: Lattice,
    pub(crate) faces: Vec<Arc<Face>>,
    /// For each cell, the chance that it is covered or off the screen.
    pub(crate) hidden: Vec<f32>,
}

impl GridCells {
    /// With every cell taken to be in view.
    pub(crate) fn new(lattice: Lattice, faces: Vec<Arc<Face>>) -> Self {
        Self { lattice, hidden: vec![0.0; faces.len()], faces }
    }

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

    /// Whether a cell is more likely than not to be covered or off the screen.
    pub(crate) fn is_hidden(&self, cell: usize) -> bool {
        self.hidden[cell] > EVEN
    }

    /// How much better than chance a cell is explained by something that gives its face this likelihood.
    /// A cell that is hidden speaks neither for nor against anything.
    pub(crate) fn likelihood_ratio(&self, cell: usize, likelihood: f32) -> f32 {
        let hidden = self.hidden[cell];
        (1.0 - hidden) * likelihood / self.faces[cell].background_chance() + hidden
    }

    /// Whether the cell reads as this value by itself, and is no bubble whose writing happens to resemble it.
    pub(crate) fn plainly_shows(&self, cell: usize, value: u32) -> bool {
        self.faces[cell].plainly_shows(value) && (value == 0 || !self.is_odd_one_out(cell, value))
    }

    /// Whether the cell was recognised as a tile or as empty, and not only inferred from the others.
    pub(crate) fn shows_tile_or_slot(&self, cell: usize, board: &Board) -> bool {
        let (face, value) = (&self.faces[cell], board.cells()[cell]);
        // A numeral that cannot be read is still a tile, if it is drawn as the others are.
        let is_like_others = || self.has_tile_colour(cell) && !self.is_drawn_oddly(cell, value);
        self.plainly_shows(cell, value) || value != 0 && face.looks(CellClass::Number) && is_like_others()
    }

    /// Whether the cell is drawn unlike the other empty ones, as a tile whose number cannot be seen is.
    pub(crate) fn is_unlike_other_slots(&self, cell: usize) -> bool {
        let face = &self.faces[cell];
        let empties = self.cells_where(|other, face| other != cell && face.best() == Some(0));
        let others: Vec<&Face> = empties.into_iter().map(|other| &*self.faces[other]).collect();
        let is_like = |a: &Face, b: &Face| colour::distance(a.ground, b.ground) < SAME_GROUND;
        // A game that prints 0 prints it in every empty cell.
        let is_bare = |other: &&Face| other.chance(CellClass::Empty) > SURELY_EMPTY;
        if face.chance_of_number(0) > face.chance_of_bare() && others.iter().any(is_bare) {
            return true;
        }
        let first = match others[..] {
            [first, _, _, ..] => first,
            // One or two slots may differ by chance, so the cell must also look like a tile.
            [first, ..] if self.has_tile_colour(cell) => first,
            _ => return false,
        };
        others.iter().all(|other| is_like(other, first) && !is_like(other, face))
    }

    /// Whether the cell's number is on something small that floats over an empty cell, unlike the other numbers.
    pub(crate) fn is_overlay(&self, cell: usize) -> bool {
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

    /// Whether a number that does not read clearly is also drawn unlike those that do.
    /// Then it is a bubble's icon or a tile that has just begun to grow, however well it fits the rules.
    pub(crate) fn is_odd_one_out(&self, cell: usize, value: u32) -> bool {
        !self.faces[cell].is_sure_number() && self.is_drawn_oddly(cell, value)
    }

    /// Whether the cell's writing is on a disc, or much smaller, beside the numbers that read clearly.
    fn is_drawn_oddly(&self, cell: usize, value: u32) -> bool {
        let face = &self.faces[cell];
        let clear = || self.faces().filter(|other| other.is_sure_number());
        if clear().next().is_none() {
            return false;
        }
        let off_rim = |face: &Face| colour::distance(face.ground, face.rim);
        let is_only_disc = off_rim(face) >= SAME_GROUND.max(DISC_OVER_USUAL * median(clear().map(off_rim)));
        let as_long =
            clear().filter(|other| other.best().is_some_and(|other| other.checked_ilog10() >= value.checked_ilog10()));
        let tallest = as_long.map(|other| other.spot.text.height).fold(0.0, f32::max);
        is_only_disc || face.spot.text.height < MIN_HEIGHT_SHARE * tallest
    }

    /// Whether the cell has the colour of another tile, whose number reads clearly.
    fn has_tile_colour(&self, cell: usize) -> bool {
        let ground = self.faces[cell].ground;
        let is_alike = |face: &Face| face.is_sure_number() && colour::distance(face.ground, ground) < SAME_GROUND;
        self.faces().enumerate().any(|(other, face)| other != cell && is_alike(face))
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
                neighbours.any(|next| !is_tile(next) && self.faces[next].chance(CellClass::Blocked) > SPILLED_INTO);
            let tolerance = if spills { AT_REST_IF_SPILLING } else { AT_REST };
            let [left, middle, right, down] =
                [0, 1, 2, 3].map(|which| (places(face)[which] - usual[which]).abs() > tolerance);
            let is_shifted = down || left && middle && right;
            is_tile(cell) && (spills || face.best().is_some()) && is_shifted
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Area;

    const TILE: [f32; 3] = [230.0, 220.0, 200.0];

    /// Three tiles that read clearly, and one more face.
    fn with(last: Face) -> GridCells {
        let lattice = Lattice { grid: Grid::new(2, 2).unwrap(), area: Area::of_size((200, 200)) };
        let clear = [2, 4, 8].map(|digit| Face::showing(digit, 1.0, TILE));
        GridCells::new(lattice, clear.into_iter().chain([last]).map(Arc::new).collect())
    }

    #[test]
    fn an_unclear_number_on_a_disc_or_in_small_is_odd() {
        let unclear = || Face::showing(4, 0.6, TILE);
        let mut small = unclear();
        small.spot.text.height /= 3.0;
        let on_disc = |mut face: Face| {
            face.ground = [20.0; 3];
            face
        };
        let faces = [unclear(), on_disc(Face::showing(4, 1.0, TILE)), on_disc(unclear()), small.clone()];
        assert_eq!(faces.map(|face| with(face).is_odd_one_out(3, 4)), [false, false, true, true]);
        assert!(!with(small).is_odd_one_out(3, 4096));
    }

    #[test]
    fn writing_that_reads_as_another_number_is_the_tile_only_if_it_is_drawn_like_the_others() {
        let misread = || Face::showing(7, 1.0, TILE);
        let mut small = misread();
        small.spot.text.height /= 3.0;
        let on_own_colour = Face::showing(7, 1.0, [230.0, 50.0, 50.0]);
        let shows_tile = |face| with(face).shows_tile_or_slot(3, &"2 4/8 1".parse().unwrap());
        assert_eq!([misread(), small, on_own_colour].map(shows_tile), [true, false, false]);
    }

    #[test]
    fn small_writing_that_only_resembles_the_expected_number_does_not_show_it() {
        let mut small = Face::showing(1, 0.6, TILE);
        small.spot.text.height /= 3.0;
        assert!(with(Face::showing(1, 0.6, TILE)).plainly_shows(3, 1));
        assert!(!with(small.clone()).plainly_shows(3, 1));
        assert!(!with(small).shows_tile_or_slot(3, &"2 4/8 1".parse().unwrap()));
    }

    #[test]
    fn a_speck_is_odd_even_beside_a_merged_tile_that_is_still_growing() {
        let [mut speck, mut merged] = [Face::showing(8, 0.6, TILE), Face::showing(4, 1.0, TILE)];
        speck.spot.text.height *= 0.45;
        merged.spot.text.height *= 0.7;
        let mut grid_cells = with(speck);
        grid_cells.faces[0] = Arc::new(merged);
        assert!(grid_cells.is_odd_one_out(3, 8));
    }

    #[test]
    fn slots_on_a_gradient_are_empty_and_a_lone_one_of_another_colour_is_not() {
        let lattice = Lattice { grid: Grid::FOUR, area: Area::of_size((400, 400)) };
        let odd_cells = |level: fn(usize) -> f32| {
            let faces = (0..16).map(|cell| Arc::new(Face::bare([level(cell); 3]))).collect();
            let grid_cells = GridCells::new(lattice, faces);
            grid_cells.cells_where(|cell, _| grid_cells.is_unlike_other_slots(cell))
        };
        assert_eq!(odd_cells(|cell| 25.0 * (cell / 4) as f32), [0; 0]);
        assert_eq!(odd_cells(|cell| if cell == 5 { 200.0 } else { 50.0 }), [5]);
    }

    #[test]
    fn beside_a_single_slot_a_bare_cell_in_the_colour_of_the_tiles_is_not_empty() {
        let is_odd = |ground| {
            let mut grid_cells = with(Face::bare(ground));
            grid_cells.faces[0] = Arc::new(Face::bare([50.0; 3]));
            grid_cells.is_unlike_other_slots(3)
        };
        assert_eq!([TILE, [120.0; 3]].map(is_odd), [true, false]);
    }

    #[test]
    fn a_printed_zero_beside_a_bare_slot_is_illegible() {
        let mut grid_cells = with(Face::showing(0, 1.0, TILE));
        grid_cells.faces[0] = grid_cells.faces[3].clone();
        assert!(!grid_cells.is_unlike_other_slots(3));
        grid_cells.faces[0] = Arc::new(Face::bare(TILE));
        assert!(grid_cells.is_unlike_other_slots(3));
    }
}
