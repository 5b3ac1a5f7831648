//! Whether a game has ended. Nothing else says `solved`, `game_over` or `reached`.
//!
//! An ending needs a last move that was made, and a goal that is the game's. The screen may show each of these, and the
//! game's own answer shows both.

use super::game_state::GameState;
use super::transition::End;
use crate::agent::look::Look;
use crate::agent::problem::Problem;
use crate::agent::report::Outcome;
use crate::games::{Ending, Outlook};
use crate::perception::{Change, Condition, MoveSign, Role};

/// An ending that the moves point to.
pub(super) struct PossibleEnding {
    ending: Ending,
    last_move: LastMove,
    goal: Goal,
}

#[derive(Clone, Copy, PartialEq)]
enum LastMove {
    /// The board after it was read.
    ObservedBoard,
    /// It ends the game if it landed.
    Decisive,
    /// It ends the game only with some of the tiles that may be dealt.
    LeftToChance,
}

/// How well it is known that the game wants this board.
#[derive(Clone, Copy, PartialEq)]
enum Goal {
    Known,
    /// It is the order that nearly every game wants.
    Assumed,
    /// It is one of several ways to put a picture together.
    Guessed,
}

impl PossibleEnding {
    /// The ending of the board that was last accepted.
    pub fn on_board(game: &GameState, ending: Ending) -> Self {
        Self::new(game, ending, LastMove::ObservedBoard)
    }

    /// The ending that touches with this outlook may have brought about out of sight.
    pub fn after_touches(game: &GameState, outlook: &Outlook) -> Option<Self> {
        match outlook {
            Outlook::Ends(ending) => Some(Self::new(game, ending.clone(), LastMove::Decisive)),
            Outlook::MayEnd(ending) => Some(Self::new(game, ending.clone(), LastMove::LeftToChance)),
            Outlook::GoesOn | Outlook::MayPause => None,
        }
    }

    fn new(game: &GameState, ending: Ending, last_move: LastMove) -> Self {
        let goal = match ending {
            Ending::Solved if game.seen.is_guess => Goal::Guessed,
            Ending::Solved if game.summary().is_goal_assumed => Goal::Assumed,
            _ => Goal::Known,
        };
        Self { ending, last_move, goal }
    }

    /// The end of the game, if the evidence is enough. `has_answered` says that the game has answered in a way that
    /// one look cannot show, as by dealing its next level.
    pub fn judge(&self, look: Option<&Look>, has_answered: bool) -> Option<End> {
        let is_acknowledged = has_answered || look.is_some_and(|look| self.is_answer(look));
        let is_move_made = match self.last_move {
            LastMove::ObservedBoard => true,
            LastMove::Decisive => look.is_some_and(|look| look.last_move == MoveSign::Shows),
            LastMove::LeftToChance => false,
        };
        let has_reacted = look.is_some_and(is_reaction);
        let is_goal_accepted = match self.goal {
            Goal::Known => true,
            Goal::Assumed => has_reacted,
            Goal::Guessed => false,
        };
        let has_ended = is_acknowledged || is_move_made && is_goal_accepted;
        has_ended.then(|| End { is_acknowledged: is_acknowledged || has_reacted, ..self.end() })
    }

    /// The end of a game that has shown no answer in the time allowed. `is_clock_running` says that it visibly goes on.
    pub fn judge_silence(&self, is_clock_running: bool) -> End {
        match (self.last_move, self.goal) {
            (LastMove::Decisive | LastMove::LeftToChance, _) => End::given_up(Problem::LastMoveHidden),
            (LastMove::ObservedBoard, Goal::Guessed) => End::given_up(Problem::OnlyAGuess),
            (LastMove::ObservedBoard, Goal::Assumed) if is_clock_running => End::given_up(Problem::GoalNotAccepted),
            (LastMove::ObservedBoard, _) => self.end(),
        }
    }

    pub fn is_decisive(&self) -> bool {
        self.last_move == LastMove::Decisive
    }

    pub fn is_guessed(&self) -> bool {
        self.goal == Goal::Guessed
    }

    /// Whether the game may hide this ending behind a dialog that offers to go on.
    pub fn may_await_continue(&self) -> bool {
        self.ending == Ending::Reached
    }

    /// Whether the game's own dialog or message is on the screen. An advert's has no role, and no words of a win.
    fn is_answer(&self, look: &Look) -> bool {
        if self.ending != Ending::GameOver && look.says_won() {
            return true;
        }
        // A dialog that came up just before the last touch has taken it. A lost game is over either way, and its last
        // new tile may look just like the one that left.
        if look.last_move == MoveSign::Missing && self.ending != Ending::GameOver {
            return false;
        }
        // An alert that comes before the move has shown may be a complaint about it.
        let is_alert = self.last_move == LastMove::ObservedBoard && look.offers(Role::Dismiss);
        is_alert || offers_new_game(look)
    }

    fn end(&self) -> End {
        match &self.ending {
            Ending::Solved => End::seen(Outcome::Solved),
            Ending::GameOver => End::seen(Outcome::GameOver),
            Ending::Reached => End::seen(Outcome::Reached),
            Ending::Unsolvable(error) => End::seen(Outcome::Unsolvable).because(Problem::Game(error.clone())),
            Ending::Illegal(error) => End::seen(Outcome::NoBoard).because(Problem::Game(error.clone())),
        }
    }
}

/// Whether the dialog that follows a game is up. A pause menu offers a new game too, but beside a way to go on.
pub(super) fn offers_new_game(look: &Look) -> bool {
    let offers_restart = look.offers(Role::Restart) || look.offers(Role::Start);
    look.shows_game && (look.offers(Role::Next) || offers_restart && !look.offers(Role::Continue))
}

/// Whether anything has come up over the board or near it. It need not be the game's.
fn is_reaction(look: &Look) -> bool {
    let is_dimmed = look.seen().is_some_and(|seen| seen.condition == Condition::Dimmed);
    is_dimmed || look.is_hidden_within_game() || look.surroundings == Change::Large
}
