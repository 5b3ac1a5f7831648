//! The likeliest tile for each cell.

use crate::games::Decoded;
use crate::games::twenty48::rule::Rule;
use crate::grid::{Board, Grid};
use crate::perception::{Candidate, Face, Sight, Survey};

const HIGHEST_TILE: u32 = 999_999;
/// The least likelihood that the models are believed about.
const FLOOR: f32 = 1e-6;
/// How much less often than any one legal thing a cell holds another number, or something that is none.
const ILLEGAL_NUMBER: f32 = 0.004;
const OBSTACLE: f32 = 0.05;
/// A game always holds the 2 or 4 that was dealt last. Fewer tiles than this without one were more likely misread.
const ENOUGH_TILES: usize = 4;
/// Relatives of 2048 are played on boards of at least this side.
const LEAST_RELATIVE_SIDE: usize = 4;
/// Below this chance of being a game, a grid with a lone tile is something else.
const LOOKS_LIKE_GAME: f32 = 0.5;

/// The rule that has all the numbers that read clearly. Any but the classic one needs every cell to be clear.
pub(super) fn rule_of(survey: &Survey) -> Rule {
    let clear: Option<Vec<u32>> = survey.faces().map(|face| face.best().filter(|_| face.is_clear())).collect();
    let board = clear.and_then(|cells| Board::new(survey.grid(), cells).ok());
    board.and_then(|board| Rule::fitting(&board).next()).unwrap_or_default()
}

pub(crate) fn decode(survey: &Survey) -> Decoded {
    let rule = rule_of(survey);
    let mut decoded = Decoded::from_cells(survey, |cell| match decode_face(&survey.faces[cell], rule) {
        // Empty must be seen, and not only assumed from a lack of digits.
        (0, _) if survey.has_illegible_mark(cell) => (0, 0.0),
        (tile @ 1.., _) if survey.is_afloat(cell) || survey.is_odd_one_out(cell, tile) => (tile, 0.0),
        decoded => decoded,
    });
    if decoded.board.highest() == 0 {
        decoded.certainties.fill(0.0);
    }
    decoded
}

/// Second opinions are not heard, since a narrow cut can make a legal tile of part of another.
fn decode_face(face: &Face, rule: Rule) -> (u32, f32) {
    let tiles = rule.tiles().take_while(|&tile| tile <= HIGHEST_TILE).map(|tile| (tile, face.chance_of_number(tile)));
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
    let rule = Rule::fitting(board).next().unwrap_or_default();
    let is_undealt = !rule.deals().iter().any(|(tile, _)| board.cells().contains(tile));
    let looks_like_game = candidate.game_chance() >= LOOKS_LIKE_GAME;
    let is_suspect = match rule {
        Rule::Classic => tiles < ENOUGH_TILES && is_undealt || tiles < 2 && !looks_like_game,
        // The rarer rules allow nearly any few small numbers.
        _ => is_undealt || tiles < 2 || !looks_like_game || !may_be_relative(board.grid()),
    };
    is_suspect && !candidate.told.game
}

pub(crate) fn may_be_relative(grid: Grid) -> bool {
    grid.rows().min(grid.cols()) >= LEAST_RELATIVE_SIDE
}
