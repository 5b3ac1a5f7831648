//! Where a 2048 board ends. Any part of one obeys the rules, so its cells' looks must settle it.

use image::RgbImage;

use super::cells::Evidence;
use super::finder::Maps;
use super::locate::Locator;
use super::patch::Patch;
use super::{ModelError, Survey, ink};
use crate::games::twenty48::MAX_SIDE;
use crate::grid::{Area, Direction, Grid, Lattice};

const SAMPLES: usize = 16;
/// Colours that differ by less than this in every channel are the same.
const SAME: f32 = 6.0;

type Colour = [f32; 3];

/// The smallest part of the lattice that holds all its numbers. `None` if they lie in one line.
pub(super) fn numbered_part(survey: &Survey) -> Option<Lattice> {
    let lattice = survey.lattice;
    let numbered = (0..survey.cells.len()).filter(|&cell| survey.cells[cell].best().is_some_and(|value| value != 0));
    let (rows, cols): (Vec<usize>, Vec<usize>) = numbered.map(|cell| lattice.grid.row_col(cell)).unzip();
    let (top, left) = (*rows.iter().min()?, *cols.iter().min()?);
    let grid = Grid::new(rows.iter().max()? + 1 - top, cols.iter().max()? + 1 - left).ok()?;
    let corner = lattice.at(top as i32, left as i32);
    let area = Area { width: corner.width * grid.cols() as f32, height: corner.height * grid.rows() as f32, ..corner };
    Some(if grid == lattice.grid { lattice } else { Lattice { grid, area } })
}

/// The board that the surveyed lattice is all or part of, or reaches past. `is_sure` is the finder's view of it.
pub(super) fn of_2048(
    locator: &Locator<'_>,
    maps: &Maps,
    survey: &Survey,
    is_sure: bool,
) -> Result<Option<Lattice>, ModelError> {
    let (image, found) = (&locator.screenshot.0, survey.lattice);
    let is_likely =
        |grid: Grid| locator.hints.grid.map_or(grid.rows() == grid.cols() && grid.rows() >= 3, |wanted| wanted == grid);
    let is_within = |outer: Lattice, inner: Area| inner.intersection(outer.area).size() > 0.97 * inner.size();
    let empties = || found.cells().zip(&survey.cells).filter(|(_, cell)| cell.best() == Some(0)).map(|(area, _)| area);
    // Among the tiles an empty cell is surely the board's own, so it shows what the others look like.
    let core = numbered_part(survey).filter(|&core| empties().any(|cell| is_within(core, cell))).unwrap_or(found);
    let empty = empties().find(|&cell| is_within(core, cell)).map(|cell| usual_colour(image, cell));
    let is_undrawn = empty.is_some_and(|colour| empties().any(|cell| has_open_side(image, cell, colour)));
    let is_tiled_to_edges = numbered_part(survey) == Some(found);
    let (grown, _) = grow(locator, core, empty)?.unzip();
    let likely = grown.filter(|whole| is_likely(whole.grid));
    let stays_inside = grown.is_some_and(|whole| is_within(found, whole.area));

    let is_oblong = found.grid.rows().min(found.grid.cols()) >= 3 && stays_inside && likely.is_none();
    let whole = if is_undrawn {
        // The ground shows such a board. Where the page is all the same ground, only tiles along every edge do.
        // A few tiles do not fix the pitch, so then only the usual grid is believed.
        let tiles = found.grid.cell_count() - empties().count();
        let has_square_cells = (0.9..1.1).contains(&(found.pitch().0 / found.pitch().1));
        let is_usual = |whole: &Lattice| has_square_cells && whole.grid == locator.hints.grid.unwrap_or(Grid::FOUR);
        let is_fixed = |whole: &Lattice| tiles > 3 || is_usual(whole);
        likely.filter(is_fixed).or((is_sure && is_likely(found.grid) && is_tiled_to_edges).then_some(found))
    } else if is_sure && (is_likely(found.grid) || is_oblong) {
        Some(found)
    } else {
        // Drawn slots overrule the finder only inwards, since beyond its lattice a page can look like them.
        likely.filter(|whole| stays_inside && whole.grid.longer_side() > 3 && (core != found || is_tiled_to_edges))
    };
    let Some(whole) = whole else { return Ok(None) };
    if grow(locator, whole, empty)?.is_some_and(|(_, has_added_tiles)| has_added_tiles) {
        return Ok(None);
    }
    // What a dialog leaves of a board is mostly oblong or small, so those must have nothing suspect around them.
    if locator.hints.grid.is_none() && (!is_likely(whole.grid) || whole.grid == Grid::THREE) {
        let (rows, cols) = (whole.grid.rows() as i32, whole.grid.cols() as i32);
        let corners = [(-1, -1), (-1, cols), (rows, -1), (rows, cols)].map(|(row, col)| whole.at(row, col));
        let around: Vec<Area> =
            Direction::ALL.into_iter().flat_map(|side| beyond(whole, side)).chain(corners).collect();
        let is_covered = around.iter().any(|&cell| maps.mean(cell, |block| block.covered) > 0.15);
        if is_covered || locator.reader.cells.read(image, &around)?.iter().any(|cell| is_tile(cell)) {
            return Ok(None);
        }
    }
    Ok(Some(whole))
}

fn is_tile(cell: &Evidence) -> bool {
    cell.is_clear() && !cell.is_wordlike && cell.best().is_some_and(|value| value > 1 && value.is_power_of_two())
}

/// The cells just past one side.
fn beyond(lattice: Lattice, side: Direction) -> impl Iterator<Item = Area> {
    let ((x, y), (across, down)) = (side.step(), lattice.pitch());
    let edge = (0..lattice.grid.cell_count()).filter(move |&cell| lattice.grid.neighbour(cell, side).is_none());
    edge.map(move |cell| lattice.cell(cell).shifted(x as f32 * across, y as f32 * down))
}

/// Adds every line beyond whose cells are all tiles or like the empty ones, and says whether it added any tile.
/// `None` if that goes on further than any board.
fn grow(
    locator: &Locator<'_>,
    mut lattice: Lattice,
    empty: Option<Colour>,
) -> Result<Option<(Lattice, bool)>, ModelError> {
    let image = &locator.screenshot.0;

    let mut has_added_tiles = false;
    for side in Direction::ALL {
        'lines: loop {
            let (x, y) = side.step();
            let (across, down) = (x as f32 * lattice.pitch().0, y as f32 * lattice.pitch().1);
            let mut has_tiles = false;
            for cell in beyond(lattice, side) {
                if !empty.is_some_and(|colour| is_plain(image, cell.scaled(0.66), colour)) {
                    if !is_on_screen(image, cell.scaled(0.66))
                        || !locator.reader.cells.read(image, &[cell])?.iter().all(|cell| is_tile(cell))
                    {
                        break 'lines;
                    }
                    has_tiles = true;
                }
            }
            has_added_tiles |= has_tiles;
            lattice.area = lattice.area.grown(across.abs() / 2.0, down.abs() / 2.0).shifted(across / 2.0, down / 2.0);
            match Grid::new(
                lattice.grid.rows() + y.unsigned_abs() as usize,
                lattice.grid.cols() + x.unsigned_abs() as usize,
            ) {
                Ok(grid) if grid.longer_side() <= MAX_SIDE => lattice.grid = grid,
                _ => return Ok(None),
            }
        }
    }
    Ok(Some((lattice, has_added_tiles)))
}

fn sample(image: &RgbImage, area: Area) -> Vec<Colour> {
    Patch::cut(image, area, (SAMPLES, SAMPLES)).pixels
}

fn usual_colour(image: &RgbImage, cell: Area) -> Colour {
    let pixels = sample(image, cell.scaled(0.6));
    [0, 1, 2].map(|channel| ink::quantile(pixels.iter().map(|pixel| pixel[channel]).collect(), 0.5))
}

fn is_on_screen(image: &RgbImage, area: Area) -> bool {
    area.intersection(Area::of_size(image.dimensions())).size() > 0.95 * area.size()
}

/// A dot that marks the cell's place is allowed, but not a line across it.
fn is_plain(image: &RgbImage, area: Area, colour: Colour) -> bool {
    let differs = |pixel: &Colour| (0..3).any(|channel| (pixel[channel] - colour[channel]).abs() >= SAME);
    is_on_screen(image, area) && sample(image, area).into_iter().filter(differs).count() < SAMPLES * 3 / 4
}

/// Whether nothing at all lies between the cell and a neighbour.
fn has_open_side(image: &RgbImage, cell: Area, colour: Colour) -> bool {
    let border =
        |(x, y): (i32, i32)| cell.scaled(0.5).shifted(0.5 * x as f32 * cell.width, 0.5 * y as f32 * cell.height);
    Direction::ALL.into_iter().any(|side| is_plain(image, border(side.step()), colour))
}
