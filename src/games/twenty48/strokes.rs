//! Finding out whether a game wants swipes, long swipes or arrow keys.

use crate::games::{Setup, Touch};
use crate::grid::Direction;

/// After this many touches that one board ignored, the stroke that worked before is doubted.
const MOST_DOUBTS: usize = 4;
/// A touch that shows nothing may only have been lost. After this many, the game disagrees that it is a move.
const TRIES: usize = 2;

type Stroke = fn(Direction) -> Touch;

pub(super) struct Strokes {
    /// In the order in which they are tried.
    all: Vec<Stroke>,
    working: Option<usize>,
    /// The touches that the board in hand has ignored.
    pub ignored: Vec<Touch>,
}

impl Strokes {
    pub fn new(setup: Setup) -> Self {
        let mut all: Vec<Stroke> = vec![Touch::Swipe, Touch::LongSwipe];
        if setup.has_keys {
            all.insert(if setup.is_touch_screen { all.len() } else { 0 }, Touch::Key);
        }
        Self { all, working: None, ignored: Vec::new() }
    }

    pub fn touch(&self, direction: Direction) -> Touch {
        let trusted = self.working.filter(|_| self.ignored.len() < MOST_DOUBTS);
        self.all[trusted.unwrap_or(self.ignored.len() % self.all.len())](direction)
    }

    pub fn refusals(&self, touch: Touch) -> usize {
        self.ignored.iter().filter(|&&ignored| ignored == touch).count() / TRIES
    }

    /// The board has changed, by this touch if any explains it.
    pub fn moved(&mut self, touch: Option<Touch>) {
        let is_its_stroke = |stroke: &Stroke| touch.and_then(Touch::direction).map(stroke) == touch;
        self.working = self.all.iter().position(is_its_stroke).filter(|_| touch.is_some()).or(self.working);
        self.ignored.clear();
    }
}
