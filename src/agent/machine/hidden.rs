//! The ending that may lie behind whatever hides or replaces the board.

use std::time::Duration;

use super::context::{Context, Rule};
use super::progress::Progress;
use super::turn::End;
use crate::games::{Ending, Prospect, Touch};
use crate::grid::Board;

/// How long the board may stay hidden after the last move before that is put down to the game's own dialog.
pub(super) const FINAL_DIALOG: Duration = Duration::from_secs(5);

pub(super) struct HiddenEnding {
    ending: Ending,
    touches: Vec<Touch>,
    board: Board,
    /// Whether it follows from the last touches alone.
    is_sure: bool,
}

impl HiddenEnding {
    /// The ending that these touches, or earlier ones that may be late, give leave to claim. `has_sign` says that the
    /// game has dealt or offers a new round.
    pub fn after(
        context: &Context<'_>,
        game: &Progress<'_>,
        touches: &[Touch],
        expected: &Board,
        has_sign: bool,
    ) -> Option<Self> {
        // A board that was solved at first sight needs no touch to explain it.
        if touches.is_empty()
            && game.gestures == 0
            && !has_sign
            && game.round.ending(game.board()) == Some(Ending::Solved)
        {
            return Some(Self {
                ending: Ending::Solved,
                touches: Vec::new(),
                board: game.board().clone(),
                is_sure: false,
            });
        }
        let is_signed = has_sign || !context.keeps(Rule::ChanceNeedsSign);
        let has_touched = !touches.is_empty() && game.undelivered.is_none();
        let foreseen = game.round.prospect(expected).filter(|_| has_touched);
        let is_sure = matches!(foreseen, Some(Prospect::Sure(_)));
        let (touches, board, prospect) = match foreseen {
            Some(prospect) => (touches.to_vec(), expected.clone(), prospect),
            None if is_signed && game.gestures > 0 => {
                let touches = game.with_overdue(touches);
                let board = game.round.finish_within(game.board(), &touches)?;
                let prospect = game.round.prospect(&board)?;
                (touches, board, prospect)
            }
            None => return None,
        };
        match prospect {
            Prospect::Sure(ending) => Some(Self { ending, touches, board, is_sure }),
            Prospect::Possible(ending) => is_signed.then_some(Self { ending, touches, board, is_sure }),
        }
    }

    pub fn is_sure_win(&self) -> bool {
        self.is_sure && self.ending == Ending::Solved
    }

    /// The game's own dialog has borne it out.
    pub fn confirm(self, game: &mut Progress<'_>) -> End {
        game.assume(&self.touches, &self.board);
        game.seen.board = self.board;
        self.ending.into()
    }

    pub fn claim(self, game: &mut Progress<'_>) -> End {
        game.assume(&self.touches, &self.board);
        End { confirmed: false, ..self.ending.into() }
    }
}
