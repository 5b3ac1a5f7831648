//! The boards that a run took as the truth.

use super::entry::Entry;
use super::log::Log;
use crate::games::twenty48::NAME;
use crate::games::twenty48::record::{SeenBoard, Source};

/// Those of 2048, in order. Looks at a board in mid-move are not among them.
pub(crate) fn twenty48_boards(log: &Log) -> Vec<SeenBoard> {
    let (mut boards, mut last_seen) = (Vec::new(), None);
    for entry in log.entries() {
        match entry {
            Entry::Look(logged) => {
                last_seen = logged.look.seen().filter(|seen| seen.game == NAME).map(|seen| SeenBoard {
                    board: seen.board.clone(),
                    faces: seen.faces,
                    source: Source::Step(logged.step),
                });
            }
            Entry::Begin { .. } | Entry::Move { .. } => boards.extend(last_seen.take()),
            _ => {}
        }
    }
    boards
}
