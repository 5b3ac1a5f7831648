//! How 2048 is to be played, and by whom.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::player::Player;
use super::position::Position;
use super::rule::Rule;
use super::strategy::{Strategy, USUAL_THINK};
use crate::Stop;
use crate::grid::Direction;

pub(crate) struct Options<'a> {
    chooser: Mutex<Chooser<'a>>,
    /// Whether the player may be asked about boards that never come. That would upset one that has a memory.
    pub thinks_ahead: bool,
    /// The tile to stop at.
    pub until: Option<u32>,
    /// With `None`, it is found from the moves.
    pub rule: Option<Rule>,
    /// Whether several swipes may go out between looks.
    pub hurries: bool,
}

/// A player, and the answers that it has given since the last move.
struct Chooser<'a> {
    player: Box<dyn Player + Send + 'a>,
    answers: HashMap<Position, Option<Direction>>,
}

impl Chooser<'_> {
    fn answer(&mut self, position: Position) -> Option<Direction> {
        *self.answers.entry(position).or_insert_with(|| self.player.choose(&position))
    }
}

impl Default for Options<'_> {
    fn default() -> Self {
        Self { thinks_ahead: true, ..Self::with_player(Strategy::default().player(USUAL_THINK, 0)) }
    }
}

impl<'a> Options<'a> {
    pub fn with_player(player: Box<dyn Player + Send + 'a>) -> Self {
        Self {
            chooser: Mutex::new(Chooser { player, answers: HashMap::new() }),
            thinks_ahead: false,
            until: None,
            rule: None,
            hurries: false,
        }
    }

    pub fn set_stop(&mut self, stop: &Stop) {
        self.chooser().player.set_stop(stop);
    }

    pub(super) fn choose(&self, position: Position) -> Option<Direction> {
        let mut chooser = self.chooser();
        chooser.answers.retain(|answered, _| *answered == position);
        chooser.answer(position)
    }

    pub(super) fn think_ahead(&self, after: Position, done: &Stop) {
        for dealt in after.deals(1).take_while(|_| self.thinks_ahead && !done.is_requested()) {
            self.chooser().answer(dealt);
        }
    }

    fn chooser(&self) -> MutexGuard<'_, Chooser<'a>> {
        self.chooser.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
