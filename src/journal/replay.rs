//! Reads a run's frames again, and checks what was done about them.

use super::entry::{Entry, Look};
use super::log::Log;
use super::verdict::{Difference, Replayed};
use super::{audit, rerun};
use crate::Screenshot;
use crate::agent::RULES_REVISION;
use crate::games::{Faces, Move};
use crate::perception::soften;
use crate::store::FileError;
use crate::vision::Reader;

pub(crate) fn replay(log: &Log, reader: &Reader) -> Result<Replayed, FileError> {
    let in_play = match log.terms().filter(|terms| terms.rules == RULES_REVISION) {
        Some(terms) => rerun::first_difference(log, terms, reader),
        None => audit::first_difference(log, reader),
    };
    let mut replayed = Replayed::default();
    for entry in log.entries() {
        match entry {
            Entry::Look(look) if in_play.as_ref().is_some_and(|(step, _)| look.step > *step) => break,
            Entry::Look(look) => {
                replayed.steps = look.step;
                replayed.frames +=
                    u32::from(look.frame.is_some() && look.cells.is_some() && look.faces == Faces::Numbers);
                if let Some(difference) = reread(log, look, reader)? {
                    return Ok(Replayed { difference: Some((look.step, difference)), ..replayed });
                }
            }
            Entry::Move { moves, .. } => replayed.moves += Move::parse(moves).len(),
            Entry::End { outcome, confirmed, error, .. } => {
                replayed.endings.push((*outcome, *confirmed, error.clone()))
            }
            _ => {}
        }
    }
    Ok(Replayed { difference: in_play, ..replayed })
}

/// How the frame reads now, if that is not as it was logged. Faces that were learned are not in the log.
fn reread(log: &Log, look: &Look, reader: &Reader) -> Result<Option<Difference>, FileError> {
    let (Some(game), Some(logged), Faces::Numbers) = (&look.game, &look.cells, look.faces) else { return Ok(None) };
    let Some(frame) = log.frame(look)? else { return Ok(None) };
    let Some(lattice) = look.lattice_in(frame.size()) else { return Ok(Some(Difference::OffFrame)) };
    let read = |frame: &Screenshot| reader.read_expecting(frame, game, lattice, logged).map(|reading| reading.board);
    let now = read(&frame).or_else(|refusal| read(&Screenshot(soften(&frame.0, lattice))).or(Err(refusal)));
    Ok((now.as_ref() != Ok(logged)).then(|| Difference::Reading { logged: logged.clone(), now }))
}
