//! What stands in the way of play.

use crate::device::DeviceError;
use crate::games::GameError;
use crate::vision::Refusal;

/// Why the agent waits, or why it gave up. The message names what was seen, and what to do.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Problem {
    /// The phone or the browser failed.
    #[serde(skip)]
    Device(DeviceError),
    /// The screen is off, or the app forbids screenshots.
    Dark,
    /// The lock screen is up.
    Locked,
    /// This app is in front, and not the game.
    OtherApp(#[serde(skip)] String),
    /// The phone no longer says that the game is in front.
    FrontUnknown,
    /// No board can be read.
    NoBoard(Refusal),
    /// Something see-through lies over the board.
    Dimmed,
    /// Something lies on the cell that is to be touched.
    CellCovered,
    /// The board is gone from its place, and the one that shows elsewhere may only be a picture of the goal.
    Moved,
    /// The board became a finished one, though no move led there.
    Reset,
    /// The board does not come to rest, or keeps being replaced.
    KeepsChanging,
    /// Touches have no effect, or are undone.
    Ignored,
    /// The first touches changed the screen in a way that no move explains, so it is no game.
    NoMove,
    /// Every frame is too old by the time that it is read.
    TooSlow,
    /// The game seems to hold a dialog open after a win.
    #[non_exhaustive]
    WinDialog {
        /// Whether its continue button has been pressed.
        was_pressed: bool,
    },
    /// The next game has not begun.
    NoNewGame,
    /// The board is finished or has no move, though nothing was played.
    NotStarted,
    /// Something hides the move that should have ended the game, and the game has shown no answer to it.
    LastMoveHidden,
    /// The board after the last move is neither the goal nor clearly a new game's.
    LastMoveUnexplained,
    /// The tiles are in the order that was assumed, and the game goes on.
    GoalNotAccepted,
    /// A picture was put together in each likely way, and the game took none for finished.
    OnlyAGuess,
    /// The game's rules or its solver object.
    #[serde(skip)]
    Game(GameError),
}

impl Problem {
    /// Whether the game is in front, so that what hides its board may be its own dialog.
    pub(super) fn is_within_game(&self) -> bool {
        matches!(self, Self::NoBoard(_) | Self::Dimmed | Self::CellCovered | Self::Moved)
    }
}
