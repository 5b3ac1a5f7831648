//! A player that can work on the likely next boards while a swipe goes out.

use std::collections::HashMap;

use super::player::Player;
use super::position::Position;
use super::strategy::{Strategy, USUAL_THINK};
use crate::Stop;
use crate::grid::Direction;

/// The best swipe, and what each legal one is worth as a share of it.
type Answer = (Option<Direction>, Vec<(Direction, f32)>);

pub(crate) struct CachedPlayer<'a> {
    player: Box<dyn Player + Send + 'a>,
    /// Whether the player may be asked about boards that never come. That would upset one that has a memory.
    pub thinks_ahead: bool,
    /// Those that it has given since the last move.
    answers: HashMap<Position, Answer>,
}

impl Default for CachedPlayer<'_> {
    fn default() -> Self {
        Self { thinks_ahead: true, ..Self::new(Strategy::default().player(USUAL_THINK, 0)) }
    }
}

impl<'a> CachedPlayer<'a> {
    pub fn new(player: Box<dyn Player + Send + 'a>) -> Self {
        Self { player, thinks_ahead: false, answers: HashMap::new() }
    }

    pub fn set_stop(&mut self, stop: &Stop) {
        self.player.set_stop(stop);
    }

    pub(super) fn choose(&mut self, position: Position) -> Answer {
        self.answers.retain(|answered, _| *answered == position);
        self.answer(position).clone()
    }

    pub(super) fn think_ahead(&mut self, after: Position, done: &Stop) {
        for dealt in after.deals(1) {
            if !self.thinks_ahead || done.is_requested() {
                return;
            }
            self.answer(dealt);
        }
    }

    fn answer(&mut self, position: Position) -> &Answer {
        self.answers.entry(position).or_insert_with(|| (self.player.choose(&position), self.player.worths()))
    }
}
