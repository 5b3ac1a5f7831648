//! The likeliest tile for each cell.

use crate::games::Decoded;
use crate::games::twenty48::position::MAX_SIDE;
use crate::games::twenty48::rule::Rule;
use crate::grid::Grid;
use crate::perception::{Face, GridCells, ln_factorial};

const HIGHEST_TILE: u32 = 4_194_304;
/// Each tile is seen this often for each time that the one below it is.
const NEXT_TILE: f32 = 0.8;
/// How often a cell holds something that is no tile, such as an obstacle or another number.
const NO_TILE: f32 = 0.002;
/// How often each relative of 2048 is met, for each time that the classic game is.
const OTHER_RULE: f32 = 0.02;
/// How often a board is [odd](is_odd).
const ODD_BOARD: f32 = 0.003;
/// An empty cell with less contrast than this has no slot drawn in it.
const SLOT_CONTRAST: f32 = 1.0;
/// Relatives of 2048 are played on boards of at least this side.
const MIN_RELATIVE_SIDE: usize = 4;

/// The rule that explains the cells best.
pub(super) fn rule_of(grid_cells: &GridCells) -> Rule {
    best_rule(grid_cells).0
}

/// The logarithm of how much better a game of 2048 explains the cells than chance does.
pub(crate) fn evidence(grid_cells: &GridCells) -> f32 {
    if grid_cells.grid().longer_side() > MAX_SIDE { f32::NEG_INFINITY } else { best_rule(grid_cells).1 }
}

fn best_rule(grid_cells: &GridCells) -> (Rule, f32) {
    let relatives = if may_be_relative(grid_cells.grid()) { &Rule::ALL[1..] } else { &[] };
    let relatives = relatives.iter().map(|&rule| (rule, evidence_for(rule, grid_cells) + OTHER_RULE.ln()));
    let classic = (Rule::Classic, evidence_for(Rule::Classic, grid_cells));
    relatives.fold(classic, |best, next| if next.1 > best.1 { next } else { best })
}

fn evidence_for(rule: Rule, grid_cells: &GridCells) -> f32 {
    let (mut evidence, mut tiles, mut empties) = (0.0, Vec::new(), 0);
    for (cell, face) in grid_cells.faces().enumerate() {
        let options = options(face, rule);
        let chance = options.iter().map(|(_, prior, fit)| prior * fit).sum::<f32>();
        evidence += grid_cells.likelihood_ratio(cell, chance + NO_TILE * face.background_chance()).ln();
        let likeliest = options.into_iter().max_by(|a, b| a.2.total_cmp(&b.2));
        match likeliest {
            _ if grid_cells.is_hidden(cell) => {}
            Some((0, ..)) | None => empties += 1,
            Some((tile, ..)) => tiles.push(tile),
        }
    }
    // Any count of tiles is as likely as another, and they may lie anywhere.
    evidence += ln_factorial(tiles.len()) + ln_factorial(empties) - ln_factorial(tiles.len() + empties + 1);
    match tiles.len() {
        0 => f32::NEG_INFINITY,
        _ if is_odd(rule, grid_cells, &tiles) => evidence + ODD_BOARD.ln(),
        _ => evidence,
    }
}

/// A game holds the tile that was dealt last. Only plain 4x4 games begin with one tile, and only square ones draw no slots.
fn is_odd(rule: Rule, grid_cells: &GridCells, tiles: &[u32]) -> bool {
    let grid = grid_cells.grid();
    let has_dealt_tile = rule.deals().iter().any(|(tile, _)| tiles.contains(tile));
    let has_bare_cell = || grid_cells.faces().any(|face| face.best() == Some(0) && face.contrast < SLOT_CONTRAST);
    !has_dealt_tile || tiles.len() == 1 && grid != Grid::FOUR || !grid.is_square() && has_bare_cell()
}

/// Each value that a cell may have, with how common it is and how well the face fits it.
fn options(face: &Face, rule: Rule) -> Vec<(u32, f32, f32)> {
    let priors = std::iter::successors(Some(1.0 - NEXT_TILE), |prior| Some(prior * NEXT_TILE));
    let tiles = rule.tiles().take_while(|&tile| tile <= HIGHEST_TILE).zip(priors);
    let tiles = tiles.map(|(tile, prior)| (tile, prior, face.chance_of_number(tile)));
    [(0, 1.0, face.chance_of_empty())].into_iter().chain(tiles).collect()
}

pub(super) fn decode(grid_cells: &GridCells) -> Decoded {
    let rule = rule_of(grid_cells);
    let mut decoded = Decoded::from_cells(grid_cells, |cell| match decode_cell(grid_cells, cell, rule) {
        // Empty must be seen, and not only assumed from a lack of digits.
        (0, _) if grid_cells.is_unlike_other_slots(cell) => (0, 0.0),
        (tile @ 1.., _) if grid_cells.is_overlay(cell) || grid_cells.is_odd_one_out(cell, tile) => (tile, 0.0),
        decoded => decoded,
    });
    if decoded.board.highest() == 0 {
        decoded.certainties.fill(0.0);
    }
    decoded
}

/// The likeliest value, and its chance. Nothing but the cell itself can vouch for it, so all are taken as equally common.
fn decode_cell(grid_cells: &GridCells, cell: usize, rule: Rule) -> (u32, f32) {
    let face = &grid_cells.faces[cell];
    let options = options(face, rule);
    let legal: f32 = options.iter().map(|(_, _, fit)| fit).sum();
    let (value, _, best) = options.iter().copied().max_by(|a, b| a.2.total_cmp(&b.2)).unwrap_or_default();
    // Writing that does not read may be any of the tiles, and each of them speaks against an empty cell.
    let unread_tiles = if value == 0 { (options.len() - 1) as f32 * face.chance_of_unread_number() } else { 0.0 };
    let any = legal + unread_tiles + face.chance_of_misreading() + NO_TILE * (1.0 - legal).max(0.0);
    let in_view = grid_cells.likelihood_ratio(cell, best) - grid_cells.hidden[cell];
    (value, in_view / grid_cells.likelihood_ratio(cell, any))
}

pub(crate) fn may_be_relative(grid: Grid) -> bool {
    grid.rows().min(grid.cols()) >= MIN_RELATIVE_SIDE
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::games::MIN_CONFIDENCE;
    use crate::grid::{Area, Lattice};

    #[test]
    fn a_speck_of_digits_that_do_not_read_is_not_surely_an_empty_cell() {
        let bare = Face::bare([0.0; 3]);
        let mut speck = Face::spelling_no_number();
        speck.spot = bare.spot;
        let faces = [Face::showing(2, 1.0, [200.0; 3]), Face::showing(4, 1.0, [200.0; 3]), bare, speck];
        let lattice = Lattice { grid: Grid::new(2, 2).unwrap(), area: Area::of_size((200, 200)) };
        let decoded = decode(&GridCells::new(lattice, faces.map(Arc::new).into()));
        let are_sure: Vec<bool> = decoded.certainties.iter().map(|&certainty| certainty >= MIN_CONFIDENCE).collect();
        assert_eq!(are_sure, [true, true, true, false]);
    }
}
