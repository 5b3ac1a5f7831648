//! Solving a screenshot, or a board that was typed.

use anyhow::Result;
use serde::Deserialize;

use super::state::{Picture, ProfileChoice, Window};
use crate::Screenshot;
use crate::cli::adviser::Adviser;
use crate::cli::options::SolverOptions;
use crate::cli::solution::Solution;
use crate::games;
use crate::games::sliding::{Goal, Metric};
use crate::grid::notation;
use crate::messages::Language;

#[derive(Deserialize)]
pub(super) struct SolveRequest {
    puzzle: Puzzle,
    /// The finished picture of a picture puzzle.
    finished: Option<u64>,
    profile: Option<ProfileChoice>,
    fewest_taps: bool,
    goal: Option<Goal>,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Puzzle {
    Picture(u64),
    Typed(String),
}

/// Keeps a file that a page has sent, and gives its number.
pub(super) fn upload(window: &Window, bytes: Vec<u8>) -> Result<u64> {
    Ok(window.pictures.add(Picture { screenshot: Screenshot::decode(bytes)?, app: None }))
}

pub(super) fn solve(window: &Window, request: &SolveRequest, language: Language) -> Result<Solution> {
    let options = SolverOptions {
        goal: request.goal.clone(),
        metric: request.fewest_taps.then_some(Metric::Lines),
        ..SolverOptions::default()
    };
    let mut adviser = Adviser::new(&options, language)?;
    match &request.puzzle {
        Puzzle::Typed(text) => {
            let board = notation::board(text, None)?;
            let game = games::likeliest(&board).name();
            Ok(Solution::new(&board, game, &adviser.advise(&board, game, None)?))
        }
        &Puzzle::Picture(number) => {
            let screenshot = &window.picture(number)?.screenshot;
            let mut vision = window.vision(request.profile.as_ref(), language)?;
            if let Some(finished) = request.finished {
                vision.picture = Some(window.picture(finished)?.screenshot.clone());
            }
            let reading = vision.read(screenshot, vision.hints_for(screenshot)?);
            let reading = reading.map_err(|refusal| vision.reader.check_for_turn(screenshot, refusal))?;
            let advice = adviser.advise(reading.board(), reading.game(), reading.blank)?;
            Ok(Solution::new(reading.board(), reading.game(), &advice).with_tiles_from(screenshot, &reading))
        }
    }
}
