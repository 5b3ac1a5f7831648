//! Reads a run's frames again, and checks that its moves add up.

use super::{Entry, Log, Look};
use crate::agent::twenty48;
use crate::games::sliding::check_tiles;
use crate::games::{Controls, Touch};
use crate::grid::{Board, Direction, GameKind};
use crate::language::tr;
use crate::store::FileError;
use crate::vision::Reader;

#[derive(Default)]
pub(crate) struct Replayed {
    pub steps: u32,
    /// How many of those had a board and a frame, and were read again.
    pub frames: u32,
    pub moves: usize,
    /// The first step that fails, and how.
    pub difference: Option<(u32, String)>,
}

pub(crate) fn replay(log: &Log, reader: &Reader) -> Result<Replayed, FileError> {
    let mut replayed = Replayed::default();
    let (mut last_look, mut accepted, mut touches) = (None::<&Look>, None::<&Board>, Vec::new());
    for entry in &log.entries {
        let problem = match entry {
            Entry::Look(look) => {
                (last_look, replayed.steps) = (Some(look), look.step);
                replayed.frames += u32::from(look.frame.is_some() && look.cells.is_some());
                reread(log, look, reader)?
            }
            Entry::Begin { .. } => {
                (accepted, touches) = (last_look.and_then(|look| look.cells.as_ref()), Vec::new());
                None
            }
            Entry::Touch { touches: more, .. } => {
                touches.extend(more);
                None
            }
            Entry::Move { moves, .. } => {
                replayed.moves += moves.len();
                let (game, now) = last_look.and_then(|look| look.game.zip(look.cells.as_ref())).unzip();
                let change = std::mem::replace(&mut accepted, now).zip(now).filter(|(before, now)| before != now);
                // Touches that showed nothing are kept, since they may yet turn out to have been late.
                change.zip(game).and_then(|((before, now), game)| {
                    let does_follow = follows(game, before, &std::mem::take(&mut touches), moves, now);
                    (!does_follow).then(|| tr!("{now} does not follow from {before}", "{now} 不能由 {before} 得到"))
                })
            }
            Entry::Run { .. } | Entry::Press { .. } | Entry::End { .. } => None,
        };
        if let Some(problem) = problem {
            replayed.difference = Some((replayed.steps, problem));
            break;
        }
    }
    Ok(replayed)
}

/// How the frame reads now, if that is not as it was logged.
fn reread(log: &Log, look: &Look, reader: &Reader) -> Result<Option<String>, FileError> {
    let (Some(game), Some(logged)) = (look.game, &look.cells) else { return Ok(None) };
    let Some(frame) = log.frame(look).transpose()? else { return Ok(None) };
    let Some(survey) =
        look.lattice_in(frame.size()).and_then(|lattice| reader.survey_as(&frame, lattice, Some(game)).ok())
    else {
        return Ok(Some(tr!("its board is not on its frame", "它的棋盘不在画面里")));
    };
    let now = match survey.read(Some(game)) {
        Ok(reading) if reading.board == *logged => return Ok(None),
        Err(_) if survey.shows(game, logged) => return Ok(None),
        Ok(reading) => reading.board.to_string(),
        Err(refusal) => refusal.finding(),
    };
    Ok(Some(tr!("it was read as {logged}, and now reads differently: {now}", "当时读作 {logged}，现在不同了：{now}")))
}

fn follows(game: GameKind, before: &Board, touches: &[Touch], moves: &str, now: &Board) -> bool {
    match game {
        GameKind::Twenty48 => twenty48::explain(before, touches, now).is_some(),
        GameKind::Sliding => {
            let mut played = before.clone();
            moves
                .chars()
                .filter_map(Direction::from_letter)
                .for_each(|way| _ = crate::games::sliding::slide(&mut played, way));
            let was_asked_for =
                || Controls::ALL.iter().any(|controls| controls.explain(before, touches, now).is_some());
            check_tiles(before).is_ok() && (moves.is_empty() || played == *now) && was_asked_for()
        }
    }
}
