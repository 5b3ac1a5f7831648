//! Goes from the whole screen to the one lattice that is a board: propose, weigh, choose, and word any refusal.

use super::hints::Hints;
use super::image_tiles::ImageTileReader;
use super::propose::{self, GLANCE_PIXELS};
use super::weigh::{Hypothesis, Scales, is_rare_shape};
use crate::games::{Game, GridView, MAX_SIDE, MIN_CONFIDENCE, Reading};
use crate::grid::{Area, Board, Direction, Grid, Lattice};
use crate::perception::locate::verifier::{GridKind, Judgement};
use crate::perception::{Cause, Detail, GridCells, Refusal, Scene};

/// A small second board shows the goal, and must never stand in for a main one that did not read. So after a grid that
/// may be a game, another must have this share of its size.
const MIN_SECOND_BOARD: f32 = 0.5;
/// Bounds that were given must have this share on the screen.
const MIN_VISIBLE: f32 = 0.7;
/// They must also have this many pixels each way.
const MIN_PIXELS: f32 = 8.0;
/// The verifier must be this sure of the edges of a board whose shape is rare, and so more often part of another.
const SURE_OF_RARE_SHAPE: f32 = 0.98;
/// A game is this much likelier when the user names one, and again when the user gives its place.
const ODDS_WHEN_TOLD: f32 = 10.0;

pub(super) struct Locator<'a> {
    pub scene: Scene<'a>,
    /// Those that the hints allow. There are none if the faces are not to be read as numbers.
    pub games: &'a [&'a dyn Game],
    pub hints: Hints,
    /// Gets each grid that does not read as numbers.
    pub image_tiles: ImageTileReader<'a>,
}

impl Locator<'_> {
    pub fn read(&self) -> Result<Reading, Refusal> {
        match self.hints.bounds {
            Some(bounds) => self.read_near(bounds.into()),
            None => self.read_anywhere(),
        }
    }

    /// The largest grid that reads. Failing that, why the largest that may be a game does not.
    fn read_anywhere(&self) -> Result<Reading, Refusal> {
        let (mut of_game, mut of_other) = (None, None);
        let (mut min_size, mut tried) = (0.0f32, Vec::new());
        for pixels in GLANCE_PIXELS {
            for rough in propose::glance(self.scene, pixels)? {
                if rough.area.size() < min_size {
                    break;
                }
                let Some(lattice) = propose::after_glance(self.scene, rough, pixels)? else { continue };
                // A second verdict on the same grid would be a second chance to err.
                if tried.iter().any(|&earlier| lattice.is_same_as(earlier)) {
                    continue;
                }
                tried.push(lattice);
                let refusal = match self.read_proposed(lattice) {
                    // A closer look can shrink a large proposal to a small board within it.
                    Ok(reading) if reading.lattice.area.size() < min_size => continue,
                    Ok(reading) => return Ok(reading),
                    Err(refusal) => refusal,
                };
                // The verdict may have been on more or fewer lines than were proposed.
                tried.extend(refusal.lattice);
                if may_be_main_board(&refusal) {
                    min_size = min_size.max(MIN_SECOND_BOARD * refusal.lattice.unwrap_or(lattice).area.size());
                }
                match refusal.cause {
                    Cause::NoGrid => {}
                    Cause::NotAGame | Cause::WrongGrid => of_other = of_other.or(Some(refusal)),
                    _ => of_game = of_game.or(Some(refusal)),
                }
            }
            if let Some(refusal) = of_game.take_if(|refusal| refusal.is_final()) {
                return Err(refusal);
            }
        }
        Err(of_game.or(of_other).unwrap_or(Cause::NoGrid.into()))
    }

    fn read_near(&self, bounds: Area) -> Result<Reading, Refusal> {
        let visible = bounds.intersection(self.scene.screen());
        if visible.size() < MIN_VISIBLE * bounds.size() || visible.shorter_side() < MIN_PIXELS {
            return Err(Cause::OffScreen.into());
        }
        let refined = propose::refine(self.scene, visible, self.hints.grid.unwrap_or(Grid::FOUR))?;
        let Some(grid) = self.hints.grid else { return self.read_proposed(refined.ok_or(Cause::NoGrid)?) };
        let given = Lattice { grid, area: visible };
        let is_meant = |extent| given.is_same_as(extent);
        let as_given = || self.read_around(given, is_meant);
        let Some(refined) = refined else { return as_given() };
        self.read_around(refined, is_meant).or_else(|refusal| as_given().or(Err(refusal)))
    }

    /// A few tiles do not show where their board ends, so then any panel around them is judged in their place.
    pub fn read_proposed(&self, lattice: Lattice) -> Result<Reading, Refusal> {
        let read = |proposal| self.read_around(proposal, |extent| self.has_given_grid(extent));
        let result = read(lattice);
        if result.as_ref().is_ok_and(|reading| tiles_show_edges(reading.board())) {
            return result;
        }
        let Some(panel) = propose::by_panel(self.scene, lattice)? else { return result };
        match (result, read(panel)) {
            (Err(refusal), Err(_)) => Err(refusal),
            (Ok(reading), Err(_)) if !self.has_given_grid(panel) => Ok(reading),
            (Ok(reading), on_panel) => against_panel(reading, panel, on_panel),
            (Err(_), on_panel) => on_panel,
        }
    }

    fn has_given_grid(&self, extent: Lattice) -> bool {
        self.hints.grid.is_none_or(|grid| grid == extent.grid)
    }

    /// Reads the grid whose cells fall as the proposal's do, on whichever allowed extent fits best.
    fn read_around(&self, proposal: Lattice, is_allowed: impl Fn(Lattice) -> bool) -> Result<Reading, Refusal> {
        let wrong_grid = |lattice| Refusal::at(lattice, Cause::WrongGrid);
        let judgement = &propose::judge(self.scene, proposal)?.ok_or_else(|| wrong_grid(proposal))?;
        let mut extents = judgement.extents();
        let likeliest = extents.first().map_or(proposal, |(extent, _)| *extent);
        extents.retain(|&(extent, _)| is_allowed(extent));
        let told = i32::from(self.hints.game.is_some()) + i32::from(self.hints.bounds.is_some());
        let scene = self.scene.with_lettering_of(extents.first().map_or(likeliest, |(extent, _)| *extent))?;
        let scales = Scales { scene, judgement, games: self.games, odds_of_game: ODDS_WHEN_TOLD.powi(told) };
        let hypotheses = scales.weigh(&extents)?;
        let best = hypotheses.first().filter(|best| best.lattice.grid.longer_side() <= MAX_SIDE);
        let best = best.ok_or_else(|| wrong_grid(likeliest))?;
        let grid_cells = scales.cells(best.lattice)?;
        let view =
            GridView { begins_play: self.image_tiles.tile_hints.may_guess, ..GridView::of_cells(scene, &grid_cells) };
        if let Some(stages) = self.scene.stages {
            stages.borrow_mut().add_cells(self.scene.image, &grid_cells);
        }
        let result = read_numbers(&view, judgement, &hypotheses);
        if self.hints.grid.is_none()
            && let Some(cause) = doubt_about_edges(best, result.as_ref().ok())
        {
            return Err(Refusal::of(&grid_cells, cause, Vec::new()));
        }
        let image_tiles = ImageTileReader { scene, ..self.image_tiles };
        let result = result.or_else(|refusal| image_tiles.read(refusal, judgement, &extents));
        result.map_err(|refusal| {
            if self.has_given_grid(likeliest) || refusal.is_final() { refusal } else { wrong_grid(likeliest) }
        })
    }
}

/// A panel that ends elsewhere overrules a reading. One that agrees is no rival, and may have placed the cells worse.
fn against_panel(reading: Reading, panel: Lattice, on_panel: Result<Reading, Refusal>) -> Result<Reading, Refusal> {
    let is_surer = on_panel.as_ref().is_ok_and(|other| other.confidence() >= reading.confidence());
    if is_surer || !panel.is_same_as(reading.lattice) { on_panel } else { Ok(reading) }
}

/// A puzzle that is nearly solved can be taken for a menu, so any grid that is mostly numbers counts too.
fn may_be_main_board(refusal: &Refusal) -> bool {
    let numbers = refusal.seen.iter().flatten().filter(|&&number| number != 0).count();
    !matches!(refusal.cause, Cause::NoGrid | Cause::NotAGame | Cause::WrongGrid) || 2 * numbers > refusal.seen.len()
}

/// The rules must not outweigh the verifier on where a board ends. The tiles in view of a half-solved puzzle are a
/// smaller puzzle, and empty lines fit a board of any size.
fn doubt_about_edges(best: &Hypothesis<'_>, reading: Option<&Reading>) -> Option<Cause> {
    if best.game.is_none() || reading.is_some_and(is_whole_by_its_tiles) {
        return None;
    }
    if is_rare_shape(best.lattice.grid) {
        return (best.chance_of_extent < SURE_OF_RARE_SHAPE).then_some(Cause::CutOff);
    }
    let has_empty_edge = reading.is_some_and(|reading| !tiles_show_edges(reading.board()));
    (has_empty_edge && best.chance_of_extent < MIN_CONFIDENCE).then_some(Cause::UnclearEdges)
}

/// Whether the rules vouch for the tiles, and the board is less than half of a square. So small a part of a puzzle
/// hardly ever holds just the lowest tiles.
fn is_whole_by_its_tiles(reading: &Reading) -> bool {
    let grid = reading.lattice.grid;
    !reading.implied.is_empty() && 2 * grid.cell_count() < grid.longer_side().pow(2)
}

/// Whether the board is square, and has a tile in each of its outer lines.
fn tiles_show_edges(board: &Board) -> bool {
    let (grid, cells) = (board.grid(), board.cells());
    let has_tile = |side| (0..cells.len()).any(|cell| cells[cell] != 0 && grid.neighbour(cell, side).is_none());
    grid.is_square() && Direction::ALL.into_iter().all(has_tile)
}

/// Reads the best hypothesis, or says what stands against it.
fn read_numbers(view: &GridView<'_>, judgement: &Judgement, hypotheses: &[Hypothesis<'_>]) -> Result<Reading, Refusal> {
    let (best, grid_cells) = (&hypotheses[0], view.cells()?);
    let refusal = |cause| Refusal::of(&grid_cells, cause, Vec::new());
    let Some(game) = best.game else {
        return Err(match judgement.likeliest_kind() {
            GridKind::Nothing => refusal(Cause::NoGrid),
            GridKind::Other => refusal(Cause::NotAGame),
            _ => obstacle(&grid_cells, judgement, &[]).unwrap_or_else(|| refusal(Cause::UnclearCells)),
        });
    };
    let result = game.read(view);
    let implied = result.as_ref().map_or(&[][..], |reading| &reading.implied);
    if let Some(refusal) = obstacle(&grid_cells, judgement, implied) {
        return Err(refusal);
    }
    let mut reading = result?;
    reading.chance_of_board = best.chance;
    reading.obscured.extend(grid_cells.cells_where(|cell, _| grid_cells.is_hidden(cell)));
    match hypotheses.get(1) {
        _ if reading.confidence() >= MIN_CONFIDENCE => Ok(reading),
        Some(rival) if rival.lattice == best.lattice && rival.game.is_none() => Err(refusal(Cause::NotAGame)),
        Some(rival) if rival.lattice == best.lattice => Err(refusal(Cause::UnclearCells)),
        Some(rival) if judgement.is_cut_off(rival.lattice) => Err(refusal(Cause::CutOff)),
        _ => Err(refusal(Cause::UnclearEdges)),
    }
}

/// The refusal for a grid that is cut off, or covered elsewhere than on the cells that the rules vouch for.
fn obstacle(grid_cells: &GridCells, judgement: &Judgement, implied: &[usize]) -> Option<Refusal> {
    if judgement.is_cut_off(grid_cells.lattice) {
        return Some(Refusal::of(grid_cells, Cause::CutOff, Vec::new()));
    }
    let covered = grid_cells.cells_where(|cell, _| grid_cells.is_hidden(cell));
    let is_harmless = covered.iter().all(|cell| implied.contains(cell));
    (!is_harmless).then(|| Refusal::of(grid_cells, Cause::Obstructed, covered).with(Detail::Covered))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::TileStyle;
    use crate::games::twenty48::{self, Twenty48};

    fn doubt(board: &str, chance_of_extent: f32) -> Option<Cause> {
        let board: Board = board.parse().unwrap();
        let lattice = Lattice { grid: board.grid(), area: Area::of_size((300, 300)) };
        let best = Hypothesis { lattice, game: Some(&Twenty48), chance_of_extent, chance: 1.0 };
        doubt_about_edges(&best, Some(&Reading::by_templates(twenty48::NAME, lattice, board, TileStyle::Picture)))
    }

    #[test]
    fn only_a_panel_that_ends_elsewhere_can_refuse_a_board_that_was_read() {
        let lattice = Lattice { grid: Grid::THREE, area: Area::of_size((300, 300)) };
        let board = "2 0 0/0 4 0/0 0 0".parse().unwrap();
        let reading = Reading::by_templates(twenty48::NAME, lattice, board, TileStyle::Numbers);
        let misplaced = Lattice { area: lattice.area.shifted(-8.0, -12.0), ..lattice };
        let larger = Lattice { grid: Grid::FOUR, area: Area::of_size((400, 400)) };
        let is_read = |panel| against_panel(reading.clone(), panel, Err(Cause::UnclearCells.into())).is_ok();
        assert_eq!([misplaced, larger].map(is_read), [true, false]);
    }

    #[test]
    fn the_fewer_edges_the_tiles_show_the_surer_the_verifier_must_be() {
        let [full, sparse, oblong] = ["2 0 0/0 4 0/0 0 2", "2 0 0/0 4 0/0 0 0", "2 4 8/8 4 2"];
        assert_eq!([full, sparse].map(|board| doubt(board, 0.5)), [None, Some(Cause::UnclearEdges)]);
        assert_eq!([sparse, oblong].map(|board| doubt(board, 0.95)), [None, Some(Cause::CutOff)]);
        assert_eq!(doubt(oblong, 0.99), None);
        assert_eq!(doubt("2 4/4 2", 0.95), Some(Cause::CutOff));
    }
}
