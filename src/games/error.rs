//! What a game can object to.

use std::error::Error;
use std::panic::RefUnwindSafe;
use std::sync::Arc;

use crate::grid::Grid;

/// A board that the game's rules do not allow. The message names the cell or the limit.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalBoard(pub(crate) Illegality);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Illegality {
    /// `instead` is a number that is there twice or is too high.
    MissingTile {
        missing: usize,
        instead: u32,
        grid: Grid,
    },
    GoalOfOtherGrid {
        goal: Grid,
        grid: Grid,
    },
    TooLarge(Grid),
    NotATile(u32),
    NotInRule {
        tile: u32,
        rule: String,
    },
}

/// Any game's own error, kept with its type.
#[derive(Clone, Debug)]
pub struct GameError(Arc<dyn Error + Send + Sync + RefUnwindSafe>);

impl GameError {
    /// Wraps the error.
    pub fn new(error: impl Error + Send + Sync + RefUnwindSafe + 'static) -> Self {
        Self(Arc::new(error))
    }

    /// The error, which can be downcast to its own type.
    pub fn inner(&self) -> &(dyn Error + 'static) {
        &*self.0
    }
}

impl PartialEq for GameError {
    fn eq(&self, other: &Self) -> bool {
        self.0.to_string() == other.0.to_string()
    }
}
