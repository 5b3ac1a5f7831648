//! Which app the game is in.

use super::look::BoardView;
use super::problem::Problem;
use crate::Screenshot;
use crate::device::Foreground;
use crate::grid::Board;

#[derive(Default)]
pub(super) enum GameApp {
    #[default]
    Unknown,
    /// It was in front when this board was seen. It may only be a sheet, or the other half of a split screen.
    Likely(String, Board),
    /// It was in front when the board changed.
    Known(String),
}

impl GameApp {
    /// Why the frame may not be the game's, whatever it shows.
    pub fn absence(&self, foreground: &Foreground, screenshot: &Screenshot) -> Option<Problem> {
        match (foreground, self) {
            (Foreground::Dark, _) => Some(Problem::Dark),
            (Foreground::Locked, _) => Some(Problem::Locked),
            (Foreground::App(app), Self::Known(game)) if app != game => Some(Problem::OtherApp(app.clone())),
            // The system's own windows have no activity.
            (Foreground::App(app), Self::Likely(game, _)) if app != game && !app.contains('/') => {
                Some(Problem::OtherApp(app.clone()))
            }
            _ if screenshot.is_black() => Some(Problem::Dark),
            // The focus is on no window for a moment between two apps, so then the frame may be anyone's.
            (Foreground::Unknown, Self::Likely(..) | Self::Known(_)) => Some(Problem::FrontUnknown),
            _ => None,
        }
    }

    /// Learns from what the frame showed. Until the game's app is known, only another app with no board counts as another.
    pub fn follow(&mut self, foreground: Foreground, sight: &BoardView) -> Option<Problem> {
        let Foreground::App(app) = foreground else { return None };
        match (&*self, sight) {
            (Self::Likely(_, first), BoardView::Board(seen)) if seen.board != *first => *self = Self::Known(app),
            (Self::Unknown | Self::Likely(..), BoardView::Board(seen)) => *self = Self::Likely(app, seen.board.clone()),
            (Self::Likely(game, _), BoardView::Hidden(_)) if app != *game => return Some(Problem::OtherApp(app)),
            _ => {}
        }
        None
    }
}
