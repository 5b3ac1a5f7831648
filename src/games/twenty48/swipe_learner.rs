//! Finding out whether a game wants swipes, long swipes or arrow keys, and which way it takes them.

use crate::games::{Setup, Touch};
use crate::grid::Direction;

/// After this many touches that one board ignored, the stroke that worked before is doubted.
const MAX_DOUBTS: usize = 4;
/// A touch that shows nothing may only have been lost. After this many, the game disagrees that it is a move.
/// Until one works, each stroke is tried as often, in different directions, before the next.
const TRIES: usize = 2;
/// A game is taken to be over only if each direction was refused this often, which lost swipes all but never explain.
const LAST_TRIES: usize = 3;

/// An axis that has gone the right way this often is not turned round by one odd board.
const SURELY_STRAIGHT: u32 = 3;

type Stroke = fn(Direction) -> Touch;

pub(super) struct SwipeLearner {
    /// In the order in which they are tried.
    all: Vec<Stroke>,
    working: Option<usize>,
    /// For up and down, then left and right: whether the tiles go against the finger, and how often they have not.
    is_reversed: [bool; 2],
    straight_moves: [u32; 2],
    /// The touches that the board in hand has ignored.
    pub ignored: Vec<Touch>,
}

impl SwipeLearner {
    pub fn new(setup: &Setup) -> Self {
        let mut all: Vec<Stroke> = vec![Touch::Swipe, Touch::LongSwipe];
        if setup.has_keys {
            all.insert(if setup.is_touch_screen { all.len() } else { 0 }, Touch::Key);
        }
        Self { all, working: None, is_reversed: [false; 2], straight_moves: [0; 2], ignored: Vec::new() }
    }

    pub fn touch(&self, direction: Direction) -> Touch {
        let trusted = if self.ignored.len() < MAX_DOUBTS { self.working } else { None };
        let tries = if self.working.is_some() { 1 } else { TRIES };
        self.all[trusted.unwrap_or(self.ignored.len() / tries % self.all.len())](self.turned(direction))
    }

    /// The ways that the tiles may go after this touch, the likeliest first.
    pub fn ways(&self, touch: Touch) -> impl Iterator<Item = Direction> + use<> {
        let usual = touch.direction().map(|direction| self.turned(direction));
        let other = usual.filter(|&way| self.straight_moves[axis(way)] < SURELY_STRAIGHT).map(Direction::opposite);
        usual.into_iter().chain(other)
    }

    fn turned(&self, direction: Direction) -> Direction {
        if self.is_reversed[axis(direction)] { direction.opposite() } else { direction }
    }

    /// While no stroke has worked, how many tries it has made on the way to the last stroke.
    pub fn first_tries_made(&self) -> usize {
        if self.working.is_some() { 0 } else { self.ignored.len().min((self.all.len() - 1) * TRIES) }
    }

    pub fn refusals(&self, touch: Touch) -> usize {
        let tries = if self.working.is_some() { TRIES } else { 1 };
        self.ignored.iter().filter(|&&ignored| ignored == touch).count() / tries
    }

    /// How many touches in this direction the board in hand has ignored, with any stroke.
    pub fn times_ignored(&self, direction: Direction) -> usize {
        self.ignored.iter().filter(|touch| touch.direction() == Some(self.turned(direction))).count()
    }

    /// How many of the refusals that would end the game the board in hand has made.
    pub fn last_tries_made(&self) -> usize {
        Direction::ALL.into_iter().map(|direction| self.times_ignored(direction).min(LAST_TRIES)).sum()
    }

    /// Whether swipes have worked, and the board in hand has refused all four.
    pub fn is_refused_every_way(&self) -> bool {
        self.working.is_some() && self.last_tries_made() == Direction::ALL.len() * LAST_TRIES
    }

    /// The board has changed: by this touch, with the tiles going that way, if anything explains it.
    pub fn moved(&mut self, cause: Option<(Touch, Direction)>) {
        self.ignored.clear();
        let Some((touch, way)) = cause else { return };
        let is_its_stroke = |stroke: &Stroke| touch.direction().map(stroke) == Some(touch);
        self.working = self.all.iter().position(is_its_stroke).or(self.working);
        self.is_reversed[axis(way)] = touch.direction() != Some(way);
        self.straight_moves[axis(way)] += u32::from(!self.is_reversed[axis(way)]);
    }
}

fn axis(direction: Direction) -> usize {
    usize::from(matches!(direction, Direction::Left | Direction::Right))
}
