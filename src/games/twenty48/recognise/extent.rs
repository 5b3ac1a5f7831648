//! Where a 2048 board ends. Any part of one obeys the rules, so its cells' looks must settle it.

use std::ops::Range;

use image::RgbImage;

use super::decode::rule_of;
use crate::games::twenty48::position::MAX_SIDE;
use crate::grid::{Area, Direction, Grid, Lattice};
use crate::perception::colour::{self, Colour};
use crate::perception::locate::panel;
use crate::perception::{Candidate, Face, ModelError};

const LEAST_SIDE: usize = 3;
/// An area with this share of it inside a lattice lies within it.
const WITHIN: f32 = 0.97;
/// The share of a cell that shows its slot's colour, and the larger share that must be plain for it to be empty.
const SLOT_MIDDLE: f32 = 0.6;
const PLAIN_MIDDLE: f32 = 0.66;
/// The share of a cell that is laid over the border with a neighbour, to see whether anything is drawn there.
const BORDER: f32 = 0.5;
/// The width of a square cell over its height.
const SQUARE: Range<f32> = 0.9..1.1;
/// No more tiles than this do not fix the pitch of a board that draws no cells.
const FEW_TILES: usize = 3;
/// The size of the part of a cell that is compared, how far from its middle that lies, and when colours are alike.
const NEAR_PART: f32 = 0.1;
const NEAR_OFFSET: f32 = 0.3;
const ALIKE: f32 = 10.0;
/// The least room that one more line of cells would take, allowing for the lattice's error.
const NEARLY_A_CELL: f32 = 0.8;
/// Beside a board, more than this chance of a cover means that a dialog may hide the rest of it.
const COVER_NEARBY: f32 = 0.15;

/// The boards that the candidate may be all or part of: by the panel under it, and by its cells.
pub(crate) fn extents(candidate: &Candidate<'_>) -> Result<Vec<Lattice>, ModelError> {
    if let Some(slots) = slots_on_larger_panel(candidate) {
        return Ok(vec![slots]);
    }
    let on_panel = panel::around(candidate.scene.image, candidate.survey, MAX_SIDE);
    // A panel may be larger than the board whose cells are drawn on it.
    let is_all_drawn = || candidate.is_sure && !Ground::of(candidate).is_undrawn;
    let on_panel = on_panel
        .filter(|whole| candidate.allows(whole.grid) && (whole.grid == candidate.survey.grid() || !is_all_drawn()));
    let mut extents = Vec::new();
    for whole in on_panel.into_iter().chain(by_cells(candidate)?) {
        if candidate.told.grid.is_some() || !seems_to_go_on(candidate, whole)? {
            extents.push(whole);
        }
    }
    Ok(extents)
}

/// The square of drawn slots and tiles, if all the rest of the lattice is bare panel.
fn slots_on_larger_panel(candidate: &Candidate<'_>) -> Option<Lattice> {
    let (image, survey) = (candidate.scene.image, candidate.survey);
    let is_empty = |face: &Face| face.best() == Some(0);
    let drawn = survey
        .cells_where(|cell, face| !is_empty(face) || !has_open_side(image, survey.lattice.cell(cell), face.ground));
    let slots = survey.part(&drawn).filter(|part| *part != survey.lattice && part.grid.cell_count() == drawn.len())?;
    let empties = drawn.iter().filter(|&&cell| is_empty(&survey.faces[cell])).count();
    (is_likely(candidate, slots.grid) && slots.grid.rows() > LEAST_SIDE && 2 * empties >= drawn.len()).then_some(slots)
}

/// Whether a tile that did not read, or a line of empty cells, lies just beyond a board whose edges are weak.
fn seems_to_go_on(candidate: &Candidate<'_>, whole: Lattice) -> Result<bool, ModelError> {
    let image = candidate.scene.image;
    let survey = candidate.scene.survey(whole)?;
    let is_empty = |face: &Face| face.best() == Some(0);
    let [empties, tiles] = [true, false].map(|wanted| survey.cells_where(|_, face| is_empty(face) == wanted));
    let is_small = !whole.grid.is_square() || whole.grid == Grid::THREE && !is_largest_square(candidate, whole);
    let is_undrawn = empties.iter().any(|&cell| has_open_side(image, whole.cell(cell), survey.faces[cell].ground));
    if !is_small && !is_undrawn {
        return Ok(false);
    }
    Ok(Direction::ALL.into_iter().any(|side| {
        // The part of a cell that is nearest the board shows even at the screen's edge.
        let (x, y) = side.step();
        let near_part = |cell: Area| {
            cell.scaled(NEAR_PART).shifted(-x as f32 * NEAR_OFFSET * cell.width, -y as f32 * NEAR_OFFSET * cell.height)
        };
        let colour_of = |cell: Area| colour::usual(&colour::sample(image, near_part(cell)));
        let is_like = |cells: &[usize], colour| {
            cells.iter().any(|&cell| colour::distance(colour_of(whole.cell(cell)), colour) < ALIKE)
        };
        let beyond: Vec<Colour> =
            whole.beyond(side).filter(|&cell| colour::is_on_screen(image, near_part(cell))).map(colour_of).collect();
        let like_tiles = beyond.iter().filter(|&&colour| is_like(&tiles, colour) && !is_like(&empties, colour)).count();
        let like_empties = beyond.iter().filter(|&&colour| is_like(&empties, colour)).count();
        // Where the whole line is of one colour, that may be the page's.
        let has_tile = like_tiles > 0 && like_empties > 0;
        let has_room = whole.beyond(side).all(|cell| colour::is_on_screen(image, cell.scaled(PLAIN_MIDDLE)));
        has_tile || is_small && has_room && !beyond.is_empty() && like_empties == beyond.len()
    }))
}

/// The empty cells of a survey.
struct Ground {
    /// The part of the lattice that is surely the board's.
    core: Lattice,
    colour: Option<Colour>,
    /// Whether they have no slots, and run into each other.
    is_undrawn: bool,
    count: usize,
}

impl Ground {
    fn of(candidate: &Candidate<'_>) -> Self {
        let (image, survey) = (candidate.scene.image, candidate.survey);
        let empties = survey.cells_where(|_, face| face.best() == Some(0));
        let empties: Vec<Area> = empties.into_iter().map(|cell| survey.lattice.cell(cell)).collect();
        // Among the tiles an empty cell is surely the board's own, so it shows what the others look like.
        let empty_in = |lattice: Lattice| empties.iter().copied().find(|&cell| is_within(cell, lattice));
        let core = survey.numbered_part().filter(|&core| empty_in(core).is_some()).unwrap_or(survey.lattice);
        let colour = empty_in(core).map(|cell| colour::usual(&colour::sample(image, cell.scaled(SLOT_MIDDLE))));
        let is_undrawn = colour.is_some_and(|colour| empties.iter().any(|&cell| has_open_side(image, cell, colour)));
        Self { core, colour, is_undrawn, count: empties.len() }
    }
}

fn by_cells(candidate: &Candidate<'_>) -> Result<Option<Lattice>, ModelError> {
    let ground = Ground::of(candidate);
    let grown = grow(candidate, ground.core, ground.colour)?.map(|growth| growth.lattice);
    let whole = if ground.is_undrawn { undrawn(candidate, &ground, grown) } else { drawn(candidate, &ground, grown) };
    let Some(whole) = whole else { return Ok(None) };
    if grow(candidate, whole, ground.colour)?.is_some_and(|growth| growth.has_added_tiles) {
        return Ok(None);
    }
    // What a dialog leaves of a board is mostly oblong or small, so those must have nothing suspect around them.
    let is_unusual = !is_likely(candidate, whole.grid) || whole.grid == Grid::THREE;
    if candidate.told.grid.is_none() && is_unusual && has_suspect_surroundings(candidate, whole)? {
        return Ok(None);
    }
    Ok(Some(whole))
}

/// The ground shows such a board. Where the page is all the same ground, only tiles along every edge do.
fn undrawn(candidate: &Candidate<'_>, ground: &Ground, grown: Option<Lattice>) -> Option<Lattice> {
    let found = candidate.survey.lattice;
    let (across, down) = found.pitch();
    let is_usual = |grid: Grid| SQUARE.contains(&(across / down)) && grid == candidate.told.grid.unwrap_or(Grid::FOUR);
    let has_many_tiles = found.grid.cell_count() - ground.count > FEW_TILES;
    let fits_screen = |whole: &Lattice| whole.area.share_within(candidate.scene.screen()) > WITHIN;
    let is_credible = |whole: &Lattice| has_many_tiles || is_usual(whole.grid) && fits_screen(whole);
    let by_ground = grown.filter(|whole| is_likely(candidate, whole.grid) && is_credible(whole));
    let is_outlined = candidate.is_sure && is_likely(candidate, found.grid) && is_tiled_to_edges(candidate);
    // Tiles that fill a 3x3 are more often the corner of a larger board.
    let may_be_corner = found.grid == Grid::THREE && candidate.told.grid.is_none();
    by_ground.or((is_outlined && !may_be_corner).then_some(found))
}

/// Drawn slots overrule the finder only inwards, since beyond its lattice a page can look like them.
fn drawn(candidate: &Candidate<'_>, ground: &Ground, grown: Option<Lattice>) -> Option<Lattice> {
    let found = candidate.survey.lattice;
    let inside = grown.filter(|whole| is_within(whole.area, found));
    let likely_inside = inside.filter(|whole| is_likely(candidate, whole.grid));
    let is_oblong =
        found.grid.rows().min(found.grid.cols()) >= LEAST_SIDE && inside.is_some() && likely_inside.is_none();
    if candidate.is_sure && (is_likely(candidate, found.grid) || is_oblong) {
        return Some(found);
    }
    let is_anchored = ground.core != found || is_tiled_to_edges(candidate);
    likely_inside.filter(|whole| is_anchored && whole.grid.longer_side() > LEAST_SIDE)
}

fn is_likely(candidate: &Candidate<'_>, grid: Grid) -> bool {
    candidate.told.grid.map_or(grid.is_square() && grid.rows() >= LEAST_SIDE, |told| told == grid)
}

fn is_tiled_to_edges(candidate: &Candidate<'_>) -> bool {
    candidate.survey.numbered_part() == Some(candidate.survey.lattice)
}

fn is_within(area: Area, lattice: Lattice) -> bool {
    area.share_within(lattice.area) > WITHIN
}

fn shows_tile(candidate: &Candidate<'_>, face: &Face) -> bool {
    let is_tile = |tile: u32| tile != 0 && rule_of(candidate.survey).rank(tile).is_some();
    face.is_clear() && !face.is_wordlike && face.best().is_some_and(is_tile)
}

fn has_suspect_surroundings(candidate: &Candidate<'_>, whole: Lattice) -> Result<bool, ModelError> {
    let (rows, cols) = (whole.grid.rows() as i32, whole.grid.cols() as i32);
    let corners = [(-1, -1), (-1, cols), (rows, -1), (rows, cols)].map(|(row, col)| whole.at(row, col));
    let around: Vec<Area> = Direction::ALL.into_iter().flat_map(|side| whole.beyond(side)).chain(corners).collect();
    let is_covered = around.iter().any(|&cell| candidate.maps.mean(cell, |block| block.covered) > COVER_NEARBY);
    if is_covered || is_largest_square(candidate, whole) {
        return Ok(is_covered);
    }
    Ok(candidate.scene.faces(&around)?.iter().any(|face| shows_tile(candidate, face)))
}

/// Whether it is square, and the screen has no room for a square of one more cell.
fn is_largest_square(candidate: &Candidate<'_>, whole: Lattice) -> bool {
    let (screen, (across, down)) = (candidate.scene.screen(), whole.pitch());
    let is_too_wide = whole.area.width + NEARLY_A_CELL * across > screen.width;
    let is_too_high = whole.area.height + NEARLY_A_CELL * down > screen.height;
    whole.grid.is_square() && (is_too_wide || is_too_high)
}

struct Growth {
    lattice: Lattice,
    has_added_tiles: bool,
}

/// Adds every line beyond whose cells are all tiles or like the empty ones. `None` if that goes further than any board.
fn grow(candidate: &Candidate<'_>, lattice: Lattice, empty: Option<Colour>) -> Result<Option<Growth>, ModelError> {
    let mut growth = Growth { lattice, has_added_tiles: false };
    for side in Direction::ALL {
        while let Some(tiles) = tiles_in_line(candidate, growth.lattice.beyond(side), empty)? {
            let Some(lattice) = growth.lattice.extended(side).filter(|more| more.grid.longer_side() <= MAX_SIDE) else {
                return Ok(None);
            };
            growth = Growth { lattice, has_added_tiles: growth.has_added_tiles || tiles > 0 };
        }
    }
    Ok(Some(growth))
}

/// How many of the cells are tiles. `None` if any is neither a tile nor empty.
fn tiles_in_line(
    candidate: &Candidate<'_>,
    line: impl Iterator<Item = Area>,
    empty: Option<Colour>,
) -> Result<Option<usize>, ModelError> {
    let image = candidate.scene.image;
    let mut tiles = 0;
    for cell in line {
        let middle = cell.scaled(PLAIN_MIDDLE);
        if empty.is_some_and(|colour| colour::is_plain(image, middle, colour)) {
            continue;
        }
        if !colour::is_on_screen(image, middle)
            || !candidate.scene.faces(&[cell])?.iter().all(|face| shows_tile(candidate, face))
        {
            return Ok(None);
        }
        tiles += 1;
    }
    Ok(Some(tiles))
}

/// Whether nothing at all lies between the cell and a neighbour.
fn has_open_side(image: &RgbImage, cell: Area, colour: Colour) -> bool {
    Direction::ALL.into_iter().any(|side| {
        let (x, y) = side.step();
        let border = cell.scaled(BORDER).shifted(x as f32 * cell.width / 2.0, y as f32 * cell.height / 2.0);
        colour::is_plain(image, border, colour)
    })
}
