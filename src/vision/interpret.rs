//! Offers one survey to the games, and keeps the board that explains it best.

use super::reading::{Reading, Tone};
use super::refusal::{Cause, Detail, Refusal};
use crate::games::{Decoded, Faces, Game, LEAST_CONFIDENCE};
use crate::grid::{Board, Lattice};
use crate::perception::{ModelError, Scene, Survey};

/// A survey, with second opinions if it does not read without them and a game's rules can judge those.
pub(super) fn survey(scene: Scene<'_>, lattice: Lattice, games: &[&dyn Game]) -> Result<Survey, ModelError> {
    let survey = scene.survey(lattice)?;
    if games.iter().any(|game| game.is_self_checking()) && read(&survey, games).is_err() {
        return scene.with_second_opinions(survey);
    }
    Ok(survey)
}

pub(super) fn read<'g>(survey: &Survey, games: &[&'g dyn Game]) -> Result<(&'g dyn Game, Reading), Refusal> {
    let (game, decoded) = likeliest(survey, games).ok_or_else(|| Refusal::of(survey, Cause::WrongGrid, Vec::new()))?;
    let is_confident = decoded.confidence() >= LEAST_CONFIDENCE;
    // One obstacle, such as a pointer, hides nothing if its tile is plain or the other tiles show what is under it.
    let may_hide = |&cell: &usize| !is_confident || !game.is_self_checking() && decoded.board.cells()[cell] == 0;
    if decoded.blocked.len() > 1 || decoded.blocked.iter().any(may_hide) {
        let is_tiny = decoded.blocked.iter().all(|&cell| survey.faces[cell].may_hold_tiny_number());
        let refusal = Refusal::of(survey, if is_tiny { Cause::UnclearCells } else { Cause::NotNow }, decoded.blocked);
        return Err(if is_tiny { refusal.with(Detail::TooSmall) } else { refusal });
    }
    let reading = reading(survey, game, decoded);
    if is_confident {
        return Ok((game, reading));
    }
    let refusal = Refusal::of(survey, Cause::UnclearCells, reading.doubtful_cells());
    let has_specks = refusal.doubtful.iter().any(|&cell| survey.faces[cell].may_hold_tiny_number());
    Err(if has_specks { refusal.with(Detail::TooSmall) } else { refusal })
}

/// Reads the faces as `game`. If they do not read alone, they may still confirm the board that is expected.
pub(super) fn read_expecting(survey: &Survey, game: &dyn Game, expected: &Board) -> Result<Reading, Refusal> {
    match read(survey, &[game]) {
        Ok((_, reading)) => Ok(reading),
        Err(refusal) => {
            let board = game.complete(survey, expected).ok_or(refusal)?;
            let mut decoded = Decoded { board, ..game.decode(survey) };
            // A tile that is still growing looks like a bubble, so it must not be touched.
            decoded.blocked.extend(survey.cells_where(|cell, _| survey.is_afloat(cell)));
            Ok(reading(survey, game, decoded))
        }
    }
}

fn likeliest<'g>(survey: &Survey, games: &[&'g dyn Game]) -> Option<(&'g dyn Game, Decoded)> {
    let fit = |decoded: &Decoded| (decoded.confidence() >= LEAST_CONFIDENCE, decoded.certainties.iter().sum::<f32>());
    let allowed = games.iter().filter(|game| survey.grid().longer_side() <= game.largest_side());
    let accounts = allowed.map(|&game| (game, game.decode(survey)));
    accounts.reduce(|best, next| if fit(&next.1) > fit(&best.1) { next } else { best })
}

fn reading(survey: &Survey, game: &dyn Game, decoded: Decoded) -> Reading {
    let Decoded { board, certainties, blocked } = decoded;
    let unseen = survey.cells_where(|cell, _| blocked.contains(&cell) || !survey.shows_tile_or_slot(cell, &board));
    let tones = survey.faces().map(Tone::from).collect();
    Reading {
        game: game.name(),
        lattice: survey.lattice,
        board,
        certainties,
        tones,
        unseen,
        faces: Faces::Numbers,
        is_softened: false,
        lesson: None,
    }
}
