//! Faces that do not read alone, compared with what the moves should have led to.

use super::decode::likelihood;
use crate::grid::Board;
use crate::perception::{Face, Sight, Survey};

/// Above this a face shows the value.
const SHOWN: f32 = 0.5;
/// A face at rest that shows another value this surely contradicts the prediction.
const CONTRADICTS: f32 = 0.9;
/// The same while tiles are moving, when parts of two can spell a third.
const CONTRADICTS_IN_MOTION: f32 = 0.99;

/// One tile that reads as nothing else may be taken on trust.
pub(crate) fn confirms(survey: &Survey, expected: &Board) -> bool {
    if expected.grid() != survey.grid() {
        return false;
    }
    match survey.cells_where(|cell, face| likelihood(face, expected.cells()[cell]) < SHOWN)[..] {
        [] => true,
        [cell] => expected.cells()[cell] != 0 && is_only_unclear(&survey.faces[cell]),
        _ => false,
    }
}

fn is_only_unclear(face: &Face) -> bool {
    let is_contradicted = face.best().is_some_and(|seen| likelihood(face, seen) > CONTRADICTS);
    !is_contradicted && !face.looks(Sight::Blocked)
}

/// Every cell that should be still must be right, none may show a stranger, and half the tiles must be read.
pub(crate) fn in_passing(survey: &Survey, boards: &[Board]) -> Option<Vec<Option<u32>>> {
    let mut shown = Vec::new();
    for (cell, face) in survey.faces().enumerate() {
        let values: Vec<u32> = boards.iter().map(|board| board.cells()[cell]).collect();
        let value = values.iter().copied().find(|&value| likelihood(face, value) > SHOWN);
        let is_still = values.windows(2).all(|pair| pair[0] == pair[1]);
        let is_stranger = |other: u32| other != 0 && face.chance_of_number(other) > CONTRADICTS_IN_MOTION;
        if value.is_none() && (is_still || face.best().is_some_and(is_stranger)) {
            return None;
        }
        shown.push(value);
    }
    let tiles_read = shown.iter().flatten().filter(|&&value| value != 0).count();
    (2 * tiles_read >= shown.len() - 1).then_some(shown)
}
