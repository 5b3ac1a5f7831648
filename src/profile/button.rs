//! How the user names a button.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::grid::{NotationError, Point, text};

/// A button that the user wants pressed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "expected a place such as [540,1330], or a label")]
pub enum NamedButton {
    /// By its place on the screen.
    At(Point),
    /// By its words.
    Labelled(String),
}

/// `X,Y`, or else a label.
impl FromStr for NamedButton {
    type Err = NotationError;

    fn from_str(typed: &str) -> Result<Self, NotationError> {
        let typed = text::plain(typed);
        // A place with a slip in it must be an error, and not a label that never shows.
        let starts_as_place = typed.starts_with(|first: char| first.is_ascii_digit()) && typed.contains(',');
        if starts_as_place || !typed.contains(char::is_alphabetic) {
            return typed.parse().map(Self::At);
        }
        Ok(Self::Labelled(typed))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_is_told_from_a_label() {
        assert_eq!("５４０，1330".parse(), Ok(NamedButton::At(Point { x: 540, y: 1330 })));
        for label in ["再来一局", "Yes, again", "1 more"] {
            assert_eq!(label.parse(), Ok(NamedButton::Labelled(label.to_owned())));
        }
        for mistake in ["", "540", "540,133O", "1,2,3"] {
            assert!(mistake.parse::<NamedButton>().is_err(), "{mistake}");
        }
    }
}
