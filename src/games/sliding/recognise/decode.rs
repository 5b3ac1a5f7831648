//! The likeliest way to give each cell one of the puzzle's tiles.

use pathfinding::matrix::Matrix;
use pathfinding::prelude::kuhn_munkres;

use crate::games::Decoded;
use crate::grid::Lattice;
use crate::perception::{Candidate, Face, Sight, Survey};

/// The least likelihood that the models are believed about.
const FLOOR: f32 = 1e-6;
/// A number that only another cut shows counts for this much.
const SECOND_OPINION: f32 = 0.7;
/// A second opinion above this shows a plain tile, whatever the spotter took it for.
const PLAIN_AFTER_ALL: f32 = 0.98;
/// The assignment works in whole numbers, so the logarithms are scaled by this.
const LOG_SCALE: f32 = 1e4;
/// A cell that is less likely than this to show its tile got it by elimination.
const ELIMINATED: f32 = 0.3;
/// Elimination settles one cell in this many. With more, the rules may be forcing sense on nonsense.
const ELIMINATED_ONE_IN: usize = 8;
/// Below this chance of a number, a cell plainly has none.
const NO_NUMBER: f32 = 0.1;
/// How often a cell that does not show its tile means that this is no puzzle: when many cells are like that, when it
/// clearly shows something else, and when it is only unclear.
const NONSENSE_IF_FORCED: f32 = 0.1;
const NONSENSE_IF_OTHER: f32 = 3e-3;
const NONSENSE_IF_UNCLEAR: f32 = 5e-5;
/// A smaller part of a grid is a puzzle too often by chance.
const LEAST_PART_CELLS: usize = 9;
const MOST_EXTENTS: usize = 5;

/// The blank may hold a picture.
pub(super) fn likelihood(face: &Face, value: u32) -> f32 {
    let likelihood = match value {
        0 => (face.chance_of_empty() + face.chance_of_picture()).min(1.0),
        _ => face.chance_of_number(value).max(SECOND_OPINION * face.chance_on_second_opinion(value)),
    };
    likelihood.max(FLOOR)
}

pub(crate) fn decode(survey: &Survey) -> Decoded {
    let count = survey.faces.len();
    let likelihoods = Matrix::from_fn(count, count, |(cell, value)| likelihood(&survey.faces[cell], value as u32));
    let (_, values) = kuhn_munkres(&likelihoods.clone().map(|likelihood| (LOG_SCALE * likelihood.ln()) as i64));
    let own = |cell: usize| likelihoods[(cell, values[cell])];
    let eliminated = (0..count).filter(|&cell| own(cell) < ELIMINATED).count();
    // A picture in the blank and a bubble on a tile could be the other way round.
    let is_blank_in_doubt = eliminated > 0
        && (0..count).any(|cell| values[cell] == 0 && own(cell) >= ELIMINATED && !survey.faces[cell].plainly_shows(0));
    let is_forced = is_blank_in_doubt || eliminated > (count / ELIMINATED_ONE_IN).max(1);

    let mut decoded = Decoded::from_cells(survey, |cell| {
        let value = values[cell] as u32;
        let swapped =
            |other| likelihoods[(cell, values[other])] * likelihoods[(other, values[cell])] / own(cell) / own(other);
        // A swap counts against both its cells, since the digit model is too sure of itself between look-alikes.
        let against_swaps = 1.0 / (0..count).map(swapped).sum::<f32>();
        let nonsense = if is_forced { NONSENSE_IF_FORCED } else { chance_of_nonsense(&survey.faces[cell], value) };
        (value, against_swaps * own(cell) / (own(cell) + nonsense * (1.0 - own(cell))))
    });
    decoded.blocked.retain(|&cell| survey.faces[cell].chance_on_second_opinion(values[cell] as u32) <= PLAIN_AFTER_ALL);
    decoded
}

fn chance_of_nonsense(face: &Face, value: u32) -> f32 {
    let lacks_number = value != 0 && face.chance(Sight::Number) < NO_NUMBER;
    let shows_other = face.best().is_some_and(|seen| seen != value);
    if lacks_number || shows_other { NONSENSE_IF_OTHER } else { NONSENSE_IF_UNCLEAR }
}

/// A panel beside the board can pass for more of it. Then the numbers show where it is.
pub(crate) fn extents(candidate: &Candidate<'_>) -> Vec<Lattice> {
    let others = candidate.survey.numbered_part().into_iter().chain(candidate.rivals.iter().copied());
    let may_be_puzzle = |other: &Lattice| {
        *other != candidate.survey.lattice
            && other.grid.cell_count() >= LEAST_PART_CELLS
            && candidate.allows(other.grid)
    };
    // The finder is misled by numbers that are set off their cells' middles.
    let centred = candidate.survey.centred_on_numbers();
    others.chain(centred).filter(may_be_puzzle).take(MOST_EXTENTS).collect()
}
