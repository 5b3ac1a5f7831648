//! The built-in games by name, for options and stored files.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::grid::text::{self, serde_as_text};
use crate::grid::{Mistake, NotationError};

/// Which game a board belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum GameKind {
    /// The sliding puzzle, 数字华容道.
    Sliding,
    /// 2048.
    Twenty48,
    /// Any other [`Game`](super::Game), which is known by its name.
    Other,
}

impl GameKind {
    pub(crate) fn of(name: &str) -> Self {
        name.parse().unwrap_or(Self::Other)
    }
}

impl fmt::Display for GameKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Sliding => "sliding",
            Self::Twenty48 => "2048",
            Self::Other => "other",
        })
    }
}

impl FromStr for GameKind {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        match text::plain(text).to_lowercase().as_str() {
            "sliding" => Ok(Self::Sliding),
            "2048" => Ok(Self::Twenty48),
            _ => Err(NotationError(Mistake::NotAGame(text.to_owned()))),
        }
    }
}

serde_as_text!(GameKind);
