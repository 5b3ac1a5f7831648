//! One game of 2048, a swipe at a time.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::player::Player;
use super::position::Position;
use super::strategy::{Strategy, USUAL_THINK};
use crate::Stop;
use crate::games::{Choice, Ending, GameError, Landing, Limits, Move, Plan, Prospect, Round, Setup, Touch, Verdict};
use crate::grid::{Board, Direction};

const WINNING_TILE: u32 = 2048;
/// Most games deal a 2 or a 4. None deals more than that and more than any tile on the board.
const USUAL_DEAL: u32 = 4;
/// A new game has no more tiles than this.
const MOST_FIRST_TILES: usize = 3;
/// A swipe that shows nothing may only have been lost. After this many, the game disagrees that it is a move.
const TRIES: usize = 2;

pub(crate) struct Options<'a> {
    chooser: Mutex<Chooser<'a>>,
    /// Whether the player may be asked about boards that never come. That would upset one that has a memory.
    pub thinks_ahead: bool,
    /// The tile to stop at.
    pub until: Option<u32>,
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
        Self { chooser: Mutex::new(Chooser { player, answers: HashMap::new() }), thinks_ahead: false, until: None }
    }

    pub fn set_stop(&mut self, stop: &Stop) {
        self.chooser().player.set_stop(stop);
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

pub(super) struct Twenty48Round<'o, 'a> {
    options: &'o Options<'a>,
    has_keys: bool,
    /// Whether arrow keys work, once a move has shown it.
    uses_keys: Option<bool>,
    /// The touches that the board in hand has ignored.
    ignored: Vec<Touch>,
    score: u64,
    /// Whether the last move that was seen made a winning tile.
    has_just_won: bool,
}

/// A move that was seen.
struct Made {
    direction: Direction,
    points: u64,
    is_dealt: bool,
}

impl<'o, 'a> Twenty48Round<'o, 'a> {
    pub fn new(options: &'o Options<'a>, setup: Setup) -> Self {
        Self { options, has_keys: setup.has_keys, uses_keys: None, ignored: Vec::new(), score: 0, has_just_won: false }
    }

    /// The move from `before` to `seen`, by one of the touches or by an earlier one that was late.
    fn explain(&self, before: &Board, touches: &[Touch], seen: &Board) -> Option<Made> {
        let (before, seen) = (Position::new(before).ok()?, Position::new(seen).ok()?);
        touches.iter().chain(&self.ignored).find_map(|&touch| {
            let (Touch::Swipe(direction) | Touch::Key(direction)) = touch else { return None };
            let (after, points) = before.slide(direction)?;
            // A larger new tile was misread, and must not pass for the one that was asked for.
            let is_deal_possible = seen.best_tile() <= after.best_tile().max(USUAL_DEAL);
            (is_deal_possible && after.grows_into(&seen)).then_some(Made { direction, points, is_dealt: after != seen })
        })
    }

    fn touch(&self, direction: Direction) -> Touch {
        // Until a move has shown which works, keys and swipes take turns.
        let by_keys = self.uses_keys.unwrap_or(self.has_keys && self.ignored.len().is_multiple_of(2));
        if by_keys { Touch::Key(direction) } else { Touch::Swipe(direction) }
    }
}

fn position(board: &Board) -> Result<Position, Ending> {
    Position::new(board).map_err(|error| Ending::Illegal(GameError::new(error)))
}

fn is_a_win(before: &Board, after: &Board) -> bool {
    after.highest() >= WINNING_TILE && after.highest() > before.highest()
}

impl Round for Twenty48Round<'_, '_> {
    fn ending(&self, board: &Board) -> Option<Ending> {
        if self.options.until.is_some_and(|tile| board.highest() >= tile) {
            return Some(Ending::Reached);
        }
        match position(board) {
            Ok(position) => position.is_over().then_some(Ending::GameOver),
            Err(ending) => Some(ending),
        }
    }

    fn choose(&self, board: &Board) -> Result<Choice, Ending> {
        let position = position(board)?;
        let mut chooser = self.options.chooser();
        chooser.answers.retain(|answered, _| *answered == position);
        // A player that aims at the score is in no hurry to make the tile that was asked for.
        let until = self.options.until.unwrap_or(u32::MAX);
        let reaches = |&way: &Direction| position.slide(way).is_some_and(|(after, _)| after.best_tile() >= until);
        let wanted = Direction::ALL.into_iter().find(reaches).or_else(|| chooser.answer(position));
        let legal = wanted.into_iter().chain(Direction::ALL).find(|&way| position.slide(way).is_some());
        legal.map(|way| Choice::new(vec![Move::Slide(way)])).ok_or(Ending::GameOver)
    }

    fn plan(&self, board: &Board, choice: &Choice, _: Limits<'_>) -> Plan {
        let step = |way: Direction| Some((self.touch(way), Position::new(board).ok()?.slide(way)?.0.board()));
        let legal = Move::directions(&choice.moves).into_iter().chain(Direction::ALL).filter_map(step);
        let refusals = |touch: &Touch| self.ignored.iter().filter(|&ignored| ignored == touch).count() / TRIES;
        let least_refused = legal.min_by_key(|(touch, _)| refusals(touch));
        let total: i64 = board.cells().iter().copied().map(i64::from).sum();
        Plan::new(Vec::from_iter(least_refused), -total)
    }

    fn judge(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict {
        if seen == before {
            return Some(Landing { moves: Vec::new(), lost: (0..touches.len()).collect() }).into();
        }
        let Some(made) = self.explain(before, touches, seen) else { return Verdict::Strange };
        let landing = Landing { moves: vec![Move::Slide(made.direction)], lost: Vec::new() };
        if made.is_dealt { Verdict::Complete(landing) } else { Verdict::Undealt(landing) }
    }

    fn learn(&mut self, before: &Board, touches: &[Touch], seen: &Board, _: Option<&Choice>) {
        if seen == before {
            return self.ignored.extend(touches);
        }
        let made = self.explain(before, touches, seen);
        self.has_just_won = made.is_some() && is_a_win(before, seen);
        if let Some(made) = made {
            let last = touches.last().or(self.ignored.last());
            self.uses_keys = self.uses_keys.or(last.map(|touch| matches!(touch, Touch::Key(_))));
            self.score += made.points;
        }
        self.ignored.clear();
    }

    fn prospect(&self, expected: &Board) -> Option<Prospect> {
        if let Some(ending) = self.ending(expected) {
            return Some(Prospect::Sure(ending));
        }
        let after = Position::new(expected).ok()?;
        let dealt: Vec<Position> = after.deals(1).chain(after.deals(2)).collect();
        match dealt.iter().filter(|position| position.is_over()).count() {
            0 => None,
            ending if ending == dealt.len() => Some(Prospect::Sure(Ending::GameOver)),
            _ => Some(Prospect::Possible(Ending::GameOver)),
        }
    }

    fn finish_within(&self, before: &Board, touches: &[Touch]) -> Option<Board> {
        let before = Position::new(before).ok()?;
        let after = |touch: &Touch| match *touch {
            Touch::Swipe(direction) | Touch::Key(direction) => Some(before.slide(direction)?.0.board()),
            _ => None,
        };
        touches.iter().filter_map(after).find(|after| self.prospect(after).is_some())
    }

    fn is_next_game(&self, _: &Board, _: &[Touch], seen: &Board) -> bool {
        seen.cells().iter().filter(|&&tile| tile != 0).count() <= MOST_FIRST_TILES && seen.highest() <= USUAL_DEAL
    }

    fn may_await_continue(&self, before: &Board, expected: &Board) -> bool {
        self.has_just_won || is_a_win(before, expected)
    }

    fn score(&self) -> Option<u64> {
        Some(self.score)
    }
}
