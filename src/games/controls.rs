//! The ways of playing, by name. What each does to a board is in the game's own folder.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::grid::text::serde_as_text;
use crate::grid::{Mistake, NotationError};

/// How a sliding puzzle is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
#[non_exhaustive]
pub enum Controls {
    /// Tap a neighbour of the blank.
    Tap,
    /// Tap any tile in line with the blank, and all between slide.
    Lines,
    /// Drag a tile into the blank.
    Drag,
    /// Swipe anywhere, and a tile goes that way.
    Swipe,
    /// Swipe anywhere, and the blank goes that way.
    SwipeBlank,
    /// An arrow key moves a tile that way.
    Keys,
    /// An arrow key moves the blank that way.
    KeysBlank,
    /// Press a neighbour of the blank for a moment, since the game misses a quick tap.
    Hold,
}

impl Controls {
    pub(crate) const ALL: [Self; 8] =
        [Self::Tap, Self::Lines, Self::Drag, Self::Swipe, Self::SwipeBlank, Self::Keys, Self::KeysBlank, Self::Hold];

    pub(crate) fn name(self) -> &'static str {
        ["tap", "lines", "drag", "swipe", "swipe-blank", "keys", "keys-blank", "hold"][self as usize]
    }
}

impl fmt::Display for Controls {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Controls {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        Self::ALL.into_iter().find(|controls| controls.name() == text.trim()).ok_or_else(|| {
            let names = Self::ALL.map(Self::name).join(", ");
            NotationError(Mistake::NotControls { text: text.to_owned(), names })
        })
    }
}

serde_as_text!(Controls);
