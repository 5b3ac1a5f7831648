//! How a state hands over to the next.

use super::protocol::Action;
use crate::agent::look::ObservedBoard;
use crate::agent::problem::Problem;
use crate::agent::report::Outcome;
use crate::games::Touch;
use crate::grid::Board;

/// What the search for a board answers.
pub(super) enum Search {
    Act(Action),
    Found(ObservedBoard),
    End(End),
}

/// What a stage of a game answers.
pub(super) enum Transition {
    Act(Action),
    Think,
    /// Each touch with the board that it should lead to.
    Touch(Vec<(Touch, Board)>),
    Check(CheckReason),
    /// Wait for a person to move.
    Follow,
    /// The board is at a goal that the game has yet to accept.
    Verify,
    End(End),
}

/// What the screen is to be asked.
pub(super) enum CheckReason {
    /// What became of these touches, which should have led to that board.
    Touched(Vec<Touch>, Board),
    /// Whether the board is still there, and can be touched.
    Unchanged,
    /// The same, with this cell in plain view.
    Uncovered(usize),
    /// The same, once touches that were given up can no longer arrive.
    Overdue,
    /// Whether a dialog waits for its continue button.
    WinDialog,
}

pub(super) struct End {
    pub outcome: Outcome,
    /// Whether the screen showed this ending.
    pub confirmed: bool,
    /// Whether the game answered it, with a dialog, a message or its next level.
    pub is_acknowledged: bool,
    pub problem: Option<Problem>,
}

impl End {
    pub fn seen(outcome: Outcome) -> Self {
        Self { confirmed: true, ..Self::obscured(outcome) }
    }

    pub fn obscured(outcome: Outcome) -> Self {
        Self { outcome, confirmed: false, is_acknowledged: false, problem: None }
    }

    pub fn because(self, problem: Problem) -> Self {
        Self { problem: Some(problem), ..self }
    }

    /// After waiting in vain for the problem to pass.
    pub fn given_up(problem: Problem) -> Self {
        let outcome = match problem {
            Problem::Device(_) => Outcome::DeviceError,
            Problem::NotStarted => Outcome::NotStarted,
            Problem::LastMoveHidden | Problem::LastMoveUnexplained | Problem::OnlyAGuess | Problem::GoalNotAccepted => {
                Outcome::Unconfirmed
            }
            Problem::Reset | Problem::KeepsChanging | Problem::WinDialog { .. } | Problem::NoNewGame => Outcome::Stuck,
            _ => Outcome::NoBoard,
        };
        Self::obscured(outcome).because(problem)
    }
}
