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
        replayed.is_cut_short = !matches!(entry, Entry::End { .. });
        match &entry {
            Entry::Look(look) if in_play.as_ref().is_some_and(|(step, _)| look.step > *step) => break,
            Entry::Look(look) => {
                replayed.steps = look.step;
                let frame = if look.cells.is_some() && look.faces == Faces::Numbers { log.frame(look)? } else { None };
                replayed.frames += u32::from(frame.is_some());
                if let Some(difference) = frame.and_then(|frame| reread(&frame, look, reader)) {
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
fn reread(frame: &Screenshot, look: &Look, reader: &Reader) -> Option<Difference> {
    let (game, logged) = (look.game.as_ref()?, look.cells.as_ref()?);
    let Some(lattice) = look.lattice_in(frame.size()) else { return Some(Difference::OffFrame) };
    let read = |frame: &Screenshot| reader.read_expecting(frame, game, lattice, logged).map(|reading| reading.board);
    let now = read(frame).or_else(|refusal| read(&Screenshot(soften(&frame.0, lattice))).or(Err(refusal)));
    (now.as_ref() != Ok(logged)).then(|| Difference::Reading { logged: logged.clone(), now })
}
