//! Numbers the pieces of a picture puzzle: by the finished picture if there is one, and by their seams.

use super::assembly::{Arrangement, Assembly};
use crate::games::sliding::goal::Goal;
use crate::games::sliding::puzzle::Puzzle;
use crate::games::{Faces, Guess};
use crate::grid::{Board, Grid};
use crate::perception::picture::{Placings, Seams};
use crate::perception::{Exhibit, Sight, colour, median};

const LARGEST_SIDE: usize = 8;
const LEAST_CELLS: usize = 6;
/// A blank has no more grain than this, and at most this many cells are tried as the blank.
const PLAIN: f32 = 1.5;
const MOST_BLANKS: usize = 3;
/// What it costs to take a cell for the blank: for each doubling of its grain over this much, and for not having the
/// colour of the gaps.
const GRAIN_COST: f32 = 2.0;
const LEAST_GRAIN: f32 = 0.05;
const UNLIKE_GAP_COST: f32 = 1.0;
/// Nearly every game leaves out the last piece.
const OTHER_HOLE_COST: f32 = 3.0;
/// With no finished picture, the usual seam must be this much better than chance, or the tiles are no one picture.
const LEAST_FIT: f32 = 1.2;
/// Plain edges all fit each other, so unless the user gives the picture, the usual tile's must have this much contrast.
const LEAST_EDGE_CONTRAST: f32 = 4.0;
/// No picture has more than this share of pieces that look the same.
const MOST_ALIKE: f32 = 0.7;
/// No shuffle leaves this share of the pieces in place.
const IN_ORDER: f32 = 0.75;
/// Tiles with edges fainter than this must also be shuffled: as they stand, they fit less than that share as well as
/// when put together.
const CLEAR_EDGES: f32 = 10.0;
const SHUFFLED_FIT: f32 = 0.4;
/// An arrangement is stated only if the next costs this much more.
const SURE_LEAD: f32 = 2.0;
/// An arrangement that cannot be solved is believed only with this lead: the game has dealt badly.
const UNSOLVABLE_LEAD: f32 = 10.0;
/// A runner-up is worth playing to if it costs no more than this above the best.
const WORTH_TRYING: f32 = 4.0;
const MOST_GUESSES: usize = 6;

struct Numbering {
    board: Board,
    hole: usize,
    cost: f32,
    arrangement: Arrangement,
}

/// The likeliest first. There are none if the tiles are not the pieces of a shuffled picture.
pub(crate) fn guess(exhibit: &Exhibit<'_>) -> Vec<Guess> {
    let grid = exhibit.tiling.lattice.grid;
    if grid.longer_side() > LARGEST_SIDE || grid.cell_count() < LEAST_CELLS {
        return Vec::new();
    }
    let seams = Seams::of(exhibit.image, &exhibit.tiling);
    let blanks = blanks(exhibit, &seams);
    // Where most cells are plain, there is no picture.
    if blanks.is_empty() || median(seams.grain.iter().copied()) < LEAST_GRAIN {
        return Vec::new();
    }
    let lacks_contrast = median(seams.edge_contrast.iter().copied()) < LEAST_EDGE_CONTRAST;
    if exhibit.picture.is_none() && (lacks_contrast || is_mostly_one_face(exhibit) || is_table(exhibit)) {
        return Vec::new();
    }
    let placings = match exhibit.picture {
        Some(picture) => Placings::in_file(exhibit.image, &exhibit.tiling, picture),
        None => Placings::in_preview(exhibit.image, &exhibit.tiling),
    };
    let assembly = Assembly { grid, seams: &seams, placings: placings.as_ref() };
    let numberings = credible(numberings(&assembly, &blanks));
    let Some(best) = numberings.first() else { return Vec::new() };
    let blank = best.arrangement.cells[best.hole];
    let fit = -median(assembly.seam_fits(&best.arrangement.cells, blank));
    if placings.is_none() && (fit < LEAST_FIT || is_in_order(&best.board)) || contradicts_numbers(exhibit, &best.board)
    {
        return Vec::new();
    }
    let as_they_stand: Vec<usize> = (0..grid.cell_count()).collect();
    let present_fit = -median(assembly.seam_fits(&as_they_stand, blank));
    if exhibit.picture.is_none() && is_backdrop(exhibit.tiling.strength, present_fit, fit) {
        return Vec::new();
    }
    let is_sure = numberings.get(1).is_none_or(|next| next.cost - best.cost >= SURE_LEAD);
    let worth_trying = numberings
        .iter()
        .filter(|other| other.arrangement.cells[other.hole] == blank && other.cost - best.cost < WORTH_TRYING);
    let guess = |other: &Numbering| Guess {
        board: other.board.clone(),
        faces: Faces::Picture,
        blank: Some(other.hole),
        is_sure,
    };
    worth_trying.take(MOST_GUESSES).map(guess).collect()
}

/// Slots of one shape fit each other as well as any pieces do.
fn is_mostly_one_face(exhibit: &Exhibit<'_>) -> bool {
    let thumbs = exhibit.thumbs;
    let most_alike = thumbs.iter().map(|thumb| thumbs.iter().filter(|other| other.matches(thumb)).count()).max();
    most_alike.unwrap_or(0) as f32 > MOST_ALIKE * thumbs.len() as f32
}

/// The keys of a keypad and the days of a calendar fit each other too, by their gradients.
fn is_table(exhibit: &Exhibit<'_>) -> bool {
    let numbers = exhibit.survey.cells_where(|_, face| face.looks(Sight::Number)).len();
    !exhibit.looks_like_game && 2 * numbers > exhibit.thumbs.len()
}

/// Whether the pieces are only parts of a wallpaper or a gradient, on which the finder has imagined a grid.
fn is_backdrop(edge_strength: f32, present_fit: f32, best_fit: f32) -> bool {
    edge_strength <= 0.0 || edge_strength < CLEAR_EDGES && present_fit > SHUFFLED_FIT * best_fit
}

/// The cells that may be the blank, each with the cost of taking it for that.
fn blanks(exhibit: &Exhibit<'_>, seams: &Seams) -> Vec<(usize, f32)> {
    let lattice = exhibit.tiling.lattice;
    let crossing = lattice.at(1, 1).shifted(-lattice.pitch().0 / 2.0, -lattice.pitch().1 / 2.0).scaled(0.01);
    let gap = colour::usual(&colour::sample(exhibit.image, crossing));
    let cost = |cell: usize| {
        let is_like_gap = colour::distance(exhibit.survey.faces[cell].ground, gap) < colour::SAME;
        GRAIN_COST * (seams.grain[cell] / LEAST_GRAIN + 1.0).log2() + if is_like_gap { 0.0 } else { UNLIKE_GAP_COST }
    };
    let plain = (0..seams.grain.len()).filter(|&cell| seams.grain[cell] < PLAIN);
    let mut blanks: Vec<(usize, f32)> = plain.map(|cell| (cell, cost(cell))).collect();
    blanks.sort_by(|a, b| a.1.total_cmp(&b.1));
    blanks.truncate(MOST_BLANKS);
    blanks
}

fn numberings(assembly: &Assembly<'_>, blanks: &[(usize, f32)]) -> Vec<Numbering> {
    let grid = assembly.grid;
    let last = grid.cell_count() - 1;
    let mut holes = match assembly.placings {
        Some(Placings(errors)) => {
            let best_error = |place: &usize| errors.iter().map(|piece| piece[*place]).fold(f32::MAX, f32::min);
            vec![last, (0..=last).max_by(|a, b| best_error(a).total_cmp(&best_error(b))).unwrap_or(last)]
        }
        None => vec![last, 0, grid.cols() - 1, last + 1 - grid.cols()],
    };
    holes.sort_unstable();
    holes.dedup();
    let mut found = Vec::new();
    for (&(blank, blank_cost), &hole) in blanks.iter().flat_map(|blank| holes.iter().map(move |hole| (blank, hole))) {
        let extra = blank_cost + if hole == last { 0.0 } else { OTHER_HOLE_COST };
        found.extend(
            assembly.search(blank, hole).into_iter().map(|arrangement| numbering(grid, hole, extra, arrangement)),
        );
    }
    found.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    found
}

fn numbering(grid: Grid, hole: usize, extra_cost: f32, arrangement: Arrangement) -> Numbering {
    let goal = Goal::with_blank_at(grid, hole);
    let mut board = goal.clone();
    for (&cell, &tile) in arrangement.cells.iter().zip(goal.cells()) {
        board.cells_mut()[cell] = tile;
    }
    Numbering { board, hole, cost: arrangement.cost + extra_cost, arrangement }
}

/// Half of all arrangements cannot be reached by sliding, and those include every swap of two pieces of the true one.
fn credible(mut numberings: Vec<Numbering>) -> Vec<Numbering> {
    let is_solvable = |numbering: &Numbering| {
        let goal = Goal::Given(Goal::with_blank_at(numbering.board.grid(), numbering.hole));
        Puzzle::new(numbering.board.clone(), &goal).is_ok()
    };
    let solvable_cost = numberings.iter().find(|numbering| is_solvable(numbering)).map_or(f32::MAX, |best| best.cost);
    if numberings.first().is_some_and(|best| solvable_cost - best.cost > UNSOLVABLE_LEAD) {
        numberings.truncate(2);
        return numberings;
    }
    numberings.into_iter().filter(is_solvable).take(4 * MOST_GUESSES).collect()
}

/// Any picture with a grid drawn over it is such a puzzle.
fn is_in_order(board: &Board) -> bool {
    let in_place = board.cells().iter().zip(1..).filter(|&(&tile, place)| tile == place).count();
    in_place + 2 >= board.cells().len() || in_place as f32 >= IN_ORDER * board.cells().len() as f32
}

/// Pieces may carry small numbers too, of which only some were read.
fn contradicts_numbers(exhibit: &Exhibit<'_>, board: &Board) -> bool {
    let numbered = exhibit.survey.cells_where(|_, face| face.is_clear() && face.best() != Some(0));
    let agreeing =
        numbered.iter().filter(|&&cell| exhibit.survey.faces[cell].best() == Some(board.cells()[cell])).count();
    4 * numbered.len() > board.cells().len() && 2 * agreeing <= numbered.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_backdrop_behind_a_grid_is_no_shuffled_picture() {
        let boards = ["1 2 3 4/5 6 7 8/9 10 11 12/0 13 14 15", "5 1 2 3/9 6 7 4/0 10 11 8/13 14 15 12"];
        assert_eq!(boards.map(|board| is_in_order(&board.parse().unwrap())), [true, false]);
    }

    #[test]
    fn pieces_need_edges_and_faint_ones_must_be_shuffled() {
        assert!(is_backdrop(0.0, 0.1, 3.0), "no edges");
        assert!(is_backdrop(8.0, 2.5, 3.0), "faint edges, and it fits as it stands");
        assert!(!is_backdrop(8.0, 0.1, 3.0), "a shuffled puzzle with no gaps");
        assert!(!is_backdrop(30.0, 2.5, 3.0), "a puzzle that is half solved");
    }
}
