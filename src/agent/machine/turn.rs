//! How a state hands over to the next.

use super::protocol::Action;
use crate::agent::look::Seen;
use crate::agent::problem::Problem;
use crate::agent::report::Outcome;
use crate::games::{Ending, Touch};
use crate::grid::Board;

/// What a state with no game in hand answers.
pub(super) enum Search {
    Act(Action),
    Found(Seen),
    End(End),
}

/// What a state of a game in hand answers.
pub(super) enum Turn {
    Act(Action),
    Think,
    /// Each touch with the board that it should lead to.
    Touch(Vec<(Touch, Board)>),
    Check(Question),
    Verify,
    End(End),
}

/// What the screen is to be asked.
pub(super) enum Question {
    /// What became of these touches, which should have led to that board.
    Landing(Vec<Touch>, Board),
    /// Whether the board is still there, and can be touched.
    Unchanged,
    /// The same, with this cell in plain view.
    Uncovered(usize),
    /// Whether a dialog waits for its continue button.
    WinDialog,
}

pub(super) struct End {
    pub outcome: Outcome,
    /// Whether the last board that was accepted is on the screen.
    pub confirmed: bool,
    pub problem: Option<Problem>,
}

impl End {
    pub fn seen(outcome: Outcome) -> Self {
        Self { outcome, confirmed: true, problem: None }
    }

    pub fn unseen(outcome: Outcome) -> Self {
        Self { outcome, confirmed: false, problem: None }
    }

    pub fn because(self, problem: Problem) -> Self {
        Self { problem: Some(problem), ..self }
    }

    /// After waiting in vain for the problem to pass.
    pub fn given_up(problem: Problem) -> Self {
        let outcome = match problem {
            Problem::Device(_) => Outcome::DeviceError,
            Problem::Reset
            | Problem::KeepsChanging
            | Problem::WinDialog { .. }
            | Problem::NoNewGame
            | Problem::NotStarted => Outcome::Stuck,
            _ => Outcome::NoBoard,
        };
        Self::unseen(outcome).because(problem)
    }
}

impl From<Ending> for End {
    fn from(ending: Ending) -> Self {
        match ending {
            Ending::Solved => Self::seen(Outcome::Solved),
            Ending::GameOver => Self::seen(Outcome::GameOver),
            Ending::Reached => Self::seen(Outcome::Reached),
            Ending::Unsolvable(error) => Self::seen(Outcome::Unsolvable).because(Problem::Game(error)),
            Ending::Illegal(error) => Self::seen(Outcome::NoBoard).because(Problem::Game(error)),
        }
    }
}
