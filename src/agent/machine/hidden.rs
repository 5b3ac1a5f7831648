//! What may lie behind whatever hides the board.

use std::time::Duration;

use super::context::{Context, Rule};
use super::progress::Progress;
use crate::games::{Ending, Prospect, Touch};
use crate::grid::Board;

/// How long the board may stay hidden after the last move before that is put down to the game's own dialog.
pub(super) const FINAL_DIALOG: Duration = Duration::from_secs(5);

/// The ending that the touches may have brought about.
pub(super) fn prospect(game: &Progress<'_>, touches: &[Touch], expected: &Board) -> Option<Prospect> {
    game.round.prospect(expected).filter(|_| !touches.is_empty() && game.undelivered.is_none())
}

/// The ending, if it may be claimed without having been seen. `has_sign` says that the game offers a new round.
pub(super) fn believed(context: &Context<'_>, prospect: Prospect, has_sign: bool) -> Option<Ending> {
    match prospect {
        Prospect::Sure(ending) => Some(ending),
        Prospect::Possible(ending) => (has_sign || !context.keeps(Rule::ChanceNeedsSign)).then_some(ending),
    }
}
