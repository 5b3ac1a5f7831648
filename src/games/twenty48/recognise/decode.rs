//! The likeliest power of two for each cell.

use crate::games::Decoded;
use crate::grid::Board;
use crate::perception::{Candidate, Face, Sight, Survey};

const HIGHEST_RANK: u32 = 19;
/// The least likelihood that the models are believed about.
const FLOOR: f32 = 1e-6;
/// How much less often than any one legal thing a cell holds another number, or something that is none.
const ILLEGAL_NUMBER: f32 = 0.004;
const OBSTACLE: f32 = 0.05;
/// A game always holds the 2 or 4 that was dealt last. Fewer tiles than this without one were more likely misread.
const ENOUGH_TILES: usize = 4;
/// Below this chance of being a game, a grid with a lone tile is something else.
const LOOKS_LIKE_GAME: f32 = 0.5;

pub(crate) fn is_tile(value: u32) -> bool {
    value > 1 && value.is_power_of_two()
}

pub(crate) fn decode(survey: &Survey) -> Decoded {
    let mut decoded = Decoded::from_cells(survey, |cell| match decode_face(&survey.faces[cell]) {
        // Empty must be seen, and not only assumed from a lack of digits.
        (0, _) if survey.has_illegible_mark(cell) => (0, 0.0),
        (tile @ 1.., _) if survey.is_afloat(cell) => (tile, 0.0),
        decoded => decoded,
    });
    if decoded.board.highest() == 0 {
        decoded.certainties.fill(0.0);
    }
    decoded
}

/// Second opinions are not heard, since a narrow cut can make a legal tile of part of another.
fn decode_face(face: &Face) -> (u32, f32) {
    let tiles = (1..=HIGHEST_RANK).map(|rank| (1 << rank, face.chance_of_number(1 << rank)));
    let options = [(0, face.chance_of_empty())].into_iter().chain(tiles);
    let options: Vec<(u32, f32)> = options.map(|(value, chance)| (value, chance.max(FLOOR))).collect();
    let legal: f32 = options.iter().map(|(_, chance)| chance).sum();
    let illegal = ILLEGAL_NUMBER * (1.0 - legal).max(0.0);
    let obstacle = OBSTACLE * (face.chance(Sight::Picture) + face.chance(Sight::Blocked));
    let (value, best) = options.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    (value, best / (legal + illegal + obstacle))
}

pub(crate) fn is_impostor(candidate: &Candidate<'_>, board: &Board) -> bool {
    let tiles = board.cells().iter().filter(|&&tile| tile != 0).count();
    let is_undealt = tiles < ENOUGH_TILES && !board.cells().iter().any(|tile| matches!(tile, 2 | 4));
    let is_lone = tiles < 2 && candidate.game_chance() < LOOKS_LIKE_GAME;
    !candidate.told.game && (is_undealt || is_lone)
}
