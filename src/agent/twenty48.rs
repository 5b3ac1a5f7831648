//! 2048 as the loop plays it.

use std::collections::HashMap;

use super::game::{Game, Plan, Step, Verdict};
use super::report::{End, Outcome};
use crate::Stop;
use crate::games::twenty48::{Player, Position};
use crate::games::{Landing, Touch};
use crate::grid::{Board, Direction};

const WINNING_TILE: u32 = 2048;

pub(super) struct Twenty48<'a> {
    player: &'a mut (dyn Player + Send),
    thinks_ahead: bool,
    until: Option<u32>,
    has_keys: bool,
    /// Whether arrow keys work, once a move has shown it.
    uses_keys: Option<bool>,
    /// The touches that the board in hand has ignored.
    ignored: Vec<Touch>,
    chosen: HashMap<Position, Option<Direction>>,
    score: u64,
    has_just_won: bool,
}

impl<'a> Twenty48<'a> {
    pub fn new(player: &'a mut (dyn Player + Send), thinks_ahead: bool, until: Option<u32>, has_keys: bool) -> Self {
        let (ignored, chosen) = Default::default();
        Self { player, thinks_ahead, until, has_keys, uses_keys: None, ignored, chosen, score: 0, has_just_won: false }
    }

    fn choose(&mut self, position: Position) -> Option<Direction> {
        *self.chosen.entry(position).or_insert_with(|| self.player.choose(&position))
    }
}

/// Which of the touches made the move from `before` to `seen`, its points, and whether a new tile has come yet.
pub(crate) fn explain(before: &Board, touches: &[Touch], seen: &Board) -> Option<(Direction, u64, bool)> {
    let (before, seen) = (Position::new(before).ok()?, Position::new(seen).ok()?);
    touches.iter().find_map(|&touch| {
        let (Touch::Swipe(direction) | Touch::Key(direction)) = touch else { return None };
        let (after, score) = before.slide(direction)?;
        after.grows_into(&seen).then_some((direction, score, after != seen))
    })
}

impl Game for Twenty48<'_> {
    fn ending(&self, board: &Board) -> Option<End> {
        if self.until.is_some_and(|tile| board.highest() >= tile) {
            return Some(End::seen(Outcome::Reached));
        }
        match Position::new(board) {
            Ok(position) => position.is_over().then(|| End::seen(Outcome::GameOver)),
            Err(error) => Some(End::unseen(Outcome::NoBoard).because(error)),
        }
    }

    fn hidden_ending(&self, expected: &Board) -> Option<Outcome> {
        let after = Position::new(expected).ok()?;
        let may_be_over = after.deals(1).chain(after.deals(2)).any(|dealt| dealt.is_over());
        self.ending(expected).map(|end| end.outcome).or(may_be_over.then_some(Outcome::GameOver))
    }

    fn plan(&mut self, board: &Board, _: usize) -> Result<Plan, End> {
        let position = Position::new(board).map_err(|error| End::unseen(Outcome::NoBoard).because(error))?;
        let by_keys = self.uses_keys.unwrap_or(self.has_keys && self.ignored.len().is_multiple_of(2));
        let touch = if by_keys { Touch::Key } else { Touch::Swipe };
        // A player that aims at the score is in no hurry to make the tile that was asked for.
        let until = self.until.unwrap_or(u32::MAX);
        let winning = Direction::ALL
            .into_iter()
            .find(|&way| position.slide(way).is_some_and(|(after, _)| after.best_tile() >= until));
        let legal = winning
            .or_else(|| self.choose(position))
            .into_iter()
            .chain(Direction::ALL)
            .filter_map(|way| Some((way, position.slide(way)?.0)));
        // A swipe that shows nothing may only have been lost. After two, the game disagrees that it is a move.
        let refusals = |way: Direction| self.ignored.iter().filter(|&&ignored| ignored == touch(way)).count() / 2;
        let (direction, after) = legal.min_by_key(|&(way, _)| refusals(way)).ok_or(End::seen(Outcome::GameOver))?;
        self.has_just_won |= after.best_tile() > position.best_tile().max(WINNING_TILE - 1);
        let distance = -position.tiles().map(i64::from).sum::<i64>();
        Ok(Plan {
            steps: vec![Step { touch: touch(direction), after: after.board() }],
            moves: vec![direction],
            is_optimal: false,
            distance,
        })
    }

    fn judge(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict {
        match explain(before, &[touches, &self.ignored].concat(), seen) {
            Some((.., true)) => Verdict::Complete,
            Some((.., false)) => Verdict::Undealt,
            None if seen != before => Verdict::Strange,
            None if touches.is_empty() => Verdict::Complete,
            None => Verdict::Partial,
        }
    }

    fn accept(&mut self, before: &Board, touches: &[Touch], seen: &Board) -> Option<Landing> {
        self.ignored.extend(touches);
        if seen == before {
            return Some(Landing { moves: Vec::new(), lost: (0..touches.len()).collect() });
        }
        let tried = std::mem::take(&mut self.ignored);
        self.chosen.retain(|position, _| position.tiles().eq(seen.cells().iter().copied()));
        self.has_just_won &= seen.highest() > before.highest();
        let (direction, score, _) = explain(before, &tried, seen)?;
        self.uses_keys = self.uses_keys.or(tried.last().map(|touch| matches!(touch, Touch::Key(_))));
        self.score += score;
        Some(Landing { moves: vec![direction], lost: Vec::new() })
    }

    fn think_ahead(&mut self, expected: &Board, done: &Stop) {
        let Some(after) = Position::new(expected).ok().filter(|_| self.thinks_ahead) else { return };
        for dealt in after.deals(1).take_while(|_| !done.is_requested()) {
            self.choose(dealt);
        }
    }

    fn may_await_continue(&self) -> bool {
        self.has_just_won
    }

    fn score(&self) -> Option<u64> {
        Some(self.score)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::agent::{Agent, Settings};
    use crate::device::{Device, DeviceError, Gesture, Statement};
    use crate::vision::Reader;
    use crate::{Clock, Screenshot};

    /// Its first board allows only one move, whose new tile comes a second late.
    struct SlowDealer {
        clock: Clock,
        moved_at: Option<Duration>,
    }

    impl Device for SlowDealer {
        fn capture(&mut self) -> Result<Screenshot, DeviceError> {
            unreachable!("it states its board")
        }

        fn send(&mut self, _: &[Gesture]) -> Result<(), DeviceError> {
            self.moved_at = Some(self.clock.now());
            Ok(())
        }

        fn has_keys(&self) -> bool {
            true
        }

        fn statement(&mut self) -> Result<Option<Statement>, DeviceError> {
            let board = match self.moved_at.map(|at| self.clock.since(at).as_secs()) {
                None => "2 4/0 0",
                Some(0) => "0 0/2 4",
                Some(_) => "2 0/2 4",
            };
            Ok(Some(Statement { board: board.parse().unwrap(), score: None, is_won: false }))
        }
    }

    #[test]
    fn a_tile_that_is_dealt_late_is_waited_for() {
        let (clock, reader) = (Clock::pretended(), Reader::new().unwrap());
        let mut device = SlowDealer { clock: clock.clone(), moved_at: None };
        let settings = Settings { max_moves: Some(1), ..Settings::default() };
        let reports = Agent::new(&mut device, &reader).with_settings(settings).with_clock(clock).play();
        assert_eq!(reports[0].board, "2 0/2 4".parse().ok());
    }
}
