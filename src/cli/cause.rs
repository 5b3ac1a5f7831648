//! The `cause` of an error in JSON. Scripts branch on these names, so they never change.

use serde::Serialize;

use crate::agent::Problem;
use crate::device::DeviceError;
use crate::device::adb::AdbFault;
use crate::device::browser::BrowserFault;
use crate::games::sliding::SolveError;
use crate::games::{IllegalBoard, TileStyle};
use crate::grid::NotationError;
use crate::store::FileError;
use crate::vision::{self, Detail, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cause {
    // No board was read.
    NoGrid,
    NotAGame,
    Covered,
    Moving,
    CutOff,
    OffScreen,
    WrongGrid,
    UnclearEdges,
    UnclearCells,
    UnknownFaces,
    TooSmall,
    Turned,
    // The game is out of reach.
    Dark,
    Locked,
    OtherApp,
    Dimmed,
    BoardMoved,
    // The game does not go on.
    NotStarted,
    NoNewGame,
    WinDialog,
    Ignored,
    KeepsChanging,
    Reset,
    Unconfirmed,
    TooSlow,
    // There is no move to give.
    Unsolvable,
    GaveUp,
    GameOver,
    NoMoves,
    // The device failed.
    NoPhone,
    DeviceError,
    // The command was given something that it cannot use.
    Usage,
    BadBoard,
    BadFile,
    BadInput,
    // A check said no.
    Differs,
    NotSaved,
}

/// An honest "no", which is not the user's mistake.
#[derive(Debug, thiserror::Error)]
#[error("{1}")]
pub(super) struct NegativeResult(pub Cause, pub String);

impl From<&Refusal> for Cause {
    fn from(refusal: &Refusal) -> Self {
        match (refusal.detail, refusal.cause()) {
            (Some(Detail::Covered), _) => Self::Covered,
            (Some(Detail::Moving), _) => Self::Moving,
            (Some(Detail::TooSmall), _) => Self::TooSmall,
            (Some(Detail::Turned), _) => Self::Turned,
            (Some(Detail::Unfamiliar | Detail::Unlearned | Detail::UnsurePicture | Detail::Symbols), _) => {
                Self::UnknownFaces
            }
            (None, vision::Cause::NoGrid) => Self::NoGrid,
            (None, vision::Cause::OffScreen) => Self::OffScreen,
            (None, vision::Cause::WrongGrid) => Self::WrongGrid,
            (None, vision::Cause::UnclearEdges) => Self::UnclearEdges,
            (None, vision::Cause::NotAGame) => Self::NotAGame,
            (None, vision::Cause::Obstructed) => Self::Covered,
            (None, vision::Cause::UnclearCells) => Self::UnclearCells,
            (None, vision::Cause::Model(_)) => Self::BadFile,
            (None, vision::Cause::CutOff) => Self::CutOff,
        }
    }
}

impl From<&Problem> for Cause {
    fn from(problem: &Problem) -> Self {
        match problem {
            Problem::Device(_) => Self::DeviceError,
            Problem::Dark => Self::Dark,
            Problem::Locked => Self::Locked,
            Problem::OtherApp(_) | Problem::FrontUnknown => Self::OtherApp,
            Problem::NoBoard(refusal) => refusal.into(),
            Problem::Dimmed => Self::Dimmed,
            Problem::CellCovered => Self::Covered,
            Problem::Moved => Self::BoardMoved,
            Problem::Reset => Self::Reset,
            Problem::KeepsChanging => Self::KeepsChanging,
            Problem::Ignored => Self::Ignored,
            Problem::NoMove => Self::NotAGame,
            Problem::TooSlow => Self::TooSlow,
            Problem::WinDialog { .. } => Self::WinDialog,
            Problem::NoNewGame => Self::NoNewGame,
            Problem::NotStarted => Self::NotStarted,
            Problem::OnlyAGuess | Problem::LastMoveHidden | Problem::LastMoveUnexplained | Problem::GoalNotAccepted => {
                Self::Unconfirmed
            }
            Problem::Game(error) => error.inner().downcast_ref::<SolveError>().map_or(Self::BadBoard, Self::from),
        }
    }
}

impl From<&SolveError> for Cause {
    fn from(error: &SolveError) -> Self {
        match error {
            SolveError::Illegal(_) => Self::BadBoard,
            SolveError::Unsolvable { .. } => Self::Unsolvable,
            SolveError::GaveUp(_) | SolveError::ProofOutOfReach { .. } | SolveError::NoRoomForTables { .. } => {
                Self::GaveUp
            }
        }
    }
}

impl From<&anyhow::Error> for Cause {
    fn from(error: &anyhow::Error) -> Self {
        if let Some(NegativeResult(cause, _)) = error.downcast_ref() {
            *cause
        } else if let Some(refusal) = error.downcast_ref::<Refusal>() {
            refusal.into()
        } else if let Some(error) = error.downcast_ref::<SolveError>() {
            error.into()
        } else if let Some(AdbFault::NoPhone) = error.downcast_ref() {
            Self::NoPhone
        } else if is_device_failure(error) {
            Self::DeviceError
        } else if error.is::<NotationError>() || error.is::<IllegalBoard>() {
            Self::BadBoard
        } else if error.is::<FileError>() {
            Self::BadFile
        } else {
            Self::BadInput
        }
    }
}

pub(super) fn is_device_failure(error: &anyhow::Error) -> bool {
    error.is::<DeviceError>() || error.is::<AdbFault>() || error.is::<BrowserFault>()
}

/// What the tiles show, if the cells cannot be stated but `play` would try the screen.
pub(super) fn playable_faces(error: &anyhow::Error) -> Option<TileStyle> {
    match error.downcast_ref::<Refusal>()?.detail? {
        Detail::UnsurePicture => Some(TileStyle::Picture),
        Detail::Symbols => Some(TileStyle::Symbols),
        _ => None,
    }
}
