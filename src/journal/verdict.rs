//! What a replay finds.

use crate::agent::Outcome;
use crate::device::recorded::Departure;
use crate::grid::Board;
use crate::vision::Refusal;

#[derive(Default)]
pub(crate) struct Replayed {
    pub steps: u32,
    /// How many of those had a board and a frame, and were read again.
    pub frames: u32,
    pub moves: usize,
    /// Whether the log stops before a game has ended.
    pub is_cut_short: bool,
    /// How each game ended, and why if it failed.
    pub endings: Vec<(Outcome, bool, Option<String>)>,
    /// The first step that fails, and how.
    pub difference: Option<(u32, Difference)>,
}

#[derive(Debug)]
pub(crate) enum Difference {
    OffFrame,
    Reading { logged: Board, now: Result<Board, Refusal> },
    DoesNotFollow { before: Board, now: Board },
    Gestures(Departure),
    Ending { logged: Outcome, now: Outcome },
}
