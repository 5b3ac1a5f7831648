//! A run in one line of a list.

use std::path::Path;
use std::time::Duration;

use super::entry::{Entry, MoveCount};
use super::log::Log;
use super::{expiry, folder};
use crate::agent::Outcome;
use crate::store::FileError;

#[derive(Default)]
pub(crate) struct Summary {
    pub started: String,
    pub device: String,
    /// Whether a person made the moves, as under `hint`.
    pub is_played_by_hand: bool,
    /// The name of the last game that began.
    pub game: Option<String>,
    /// How many games began.
    pub games: u64,
    /// How the run ended, and whether the screen showed that. `None` if the log is cut short.
    pub ending: Option<(Outcome, bool)>,
    pub moves: u64,
    pub best_score: Option<u64>,
    /// The time of the games that ended.
    pub time: Duration,
    pub bytes: u64,
    /// Whether its deletion has been announced.
    pub expires: bool,
}

impl Summary {
    pub fn read(run: &Path) -> Result<Self, FileError> {
        let mut summary = Self { bytes: folder::size(run), expires: expiry::is_announced(run), ..Self::default() };
        let mut moves = MoveCount::default();
        for entry in Log::outline(run)? {
            let entry = entry?;
            moves.add(&entry);
            summary.is_played_by_hand |= entry.is_played_by_hand();
            summary.ending = None;
            match entry {
                Entry::Run { started, device, .. } => (summary.started, summary.device) = (started, device),
                Entry::Begin { game } => {
                    summary.game = Some(game);
                    summary.games += 1;
                }
                Entry::Move { score, .. } => summary.best_score = summary.best_score.max(score),
                Entry::End { outcome, confirmed, seconds, .. } => {
                    summary.ending = Some((outcome, confirmed));
                    summary.time += seconds;
                }
                _ => {}
            }
        }
        Ok(Self { moves: moves.total(), ..summary })
    }
}
