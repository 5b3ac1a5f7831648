//! A run that was played by other rules than today's: asks its game whether each board follows from the touches.

use super::entry::{Entry, Look};
use super::log::Log;
use super::verdict::Difference;
use crate::games::{Controls, Faces, Game, Setup, Touch, Verdict};
use crate::grid::Board;
use crate::vision::Reader;

pub(super) fn first_difference(log: &Log, reader: &Reader) -> Option<(u32, Difference)> {
    let mut last_look: Option<Look> = None;
    let mut accepted: Option<Board> = None;
    let mut touches = Vec::new();
    for entry in log.entries() {
        match (entry, &last_look) {
            (Entry::Look(look), _) if look.faces != Faces::Numbers => return None,
            (Entry::Look(look), _) => last_look = Some(look),
            (Entry::Touch { touches: more, .. }, _) => touches.extend(more),
            (Entry::Begin { .. }, Some(look)) => {
                accepted = look.cells.clone();
                touches.clear();
            }
            // Touches that showed nothing are kept, since they may yet turn out to have been late.
            (Entry::Move { .. }, Some(Look { step, game: Some(game), cells: Some(now), .. }))
                if accepted.as_ref() != Some(now) =>
            {
                let touches = std::mem::take(&mut touches);
                let before = accepted.replace(now.clone())?;
                if !follows(reader.game(game)?, &before, &touches, now) {
                    return Some((*step, Difference::DoesNotFollow { before, now: now.clone() }));
                }
            }
            _ => {}
        }
    }
    None
}

fn follows(game: &dyn Game, before: &Board, touches: &[Touch], now: &Board) -> bool {
    let explains = |controls| {
        let round = game.begin(Setup { controls: Some(controls), ..Setup::default() });
        round.judge(before, touches, now) != Verdict::Strange
    };
    before.grid() == now.grid() && Controls::ALL.into_iter().any(explains)
}
