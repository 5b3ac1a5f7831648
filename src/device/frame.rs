//! What a device gives when it is looked at.

use std::time::Duration;

use crate::Screenshot;
use crate::grid::Board;

/// What a device knows of its screen besides the pixels.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Foreground {
    /// It cannot tell.
    #[default]
    Unknown,
    /// The screen is off.
    Dark,
    /// The lock screen is up.
    Locked,
    /// This app's window has the focus, as `package/activity`.
    App(String),
}

impl Foreground {
    /// Without the app's name.
    pub(crate) fn kind(&self) -> &'static str {
        match self {
            Self::Unknown => "unknown",
            Self::Dark => "dark",
            Self::Locked => "locked",
            Self::App(_) => "app",
        }
    }
}

/// A 2048 game as a web page states it, with no pixels involved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PageBoard {
    /// The tiles.
    pub board: Board,
    /// The page's own score.
    pub score: Option<u64>,
    /// Whether its win dialog is up.
    pub is_won: bool,
}

impl PageBoard {
    /// With no score, and no win dialog.
    pub fn new(board: Board) -> Self {
        Self { board, score: None, is_won: false }
    }
}

/// The screen at one moment.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The screen was like this no earlier than then, by the agent's clock.
    pub(crate) taken_at: Duration,
    pub(crate) foreground: Foreground,
    /// Whether it came from a stream, where the next costs almost nothing.
    pub(crate) is_streamed: bool,
    pub(crate) content: Content,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Pixels(Screenshot),
    Page(PageBoard),
}

impl Frame {
    /// `taken_at` is the agent's time when the capture began, or any earlier one. An old frame allows no touch.
    pub fn new(screenshot: Screenshot, taken_at: Duration, foreground: Foreground) -> Self {
        Self { taken_at, foreground, is_streamed: false, content: Content::Pixels(screenshot) }
    }

    /// For a request that [may read the page](super::Request::may_read_page).
    pub fn of_page(board: PageBoard, taken_at: Duration) -> Self {
        Self { taken_at, foreground: Foreground::Unknown, is_streamed: false, content: Content::Page(board) }
    }

    /// What was in front.
    pub fn foreground(&self) -> &Foreground {
        &self.foreground
    }

    /// `None` if the board was read from a page.
    pub fn into_screenshot(self) -> Option<Screenshot> {
        if let Content::Pixels(screenshot) = self.content { Some(screenshot) } else { None }
    }
}
