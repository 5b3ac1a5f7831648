//! One game of 2048 or a relative, a swipe at a time.

use super::hurry::{self, Account};
use super::knowledge::Knowledge;
use super::numbers::{Made, Rules};
use super::options::Options;
use super::position::Position;
use super::relatives;
use super::rule::Rule;
use super::strokes::Strokes;
use super::symbols::Ranks;
use crate::games::{
    Choice, Ending, Faces, GameError, Landing, Limits, Move, Plan, Prospect, Round, Setup, Touch, Verdict,
};
use crate::grid::{Board, Direction};

const WINNING_TILE: u32 = 2048;
/// A game is hurried only after this many moves have shown it to be plain 2048.
const SURELY_CLASSIC: u32 = 4;
/// After this many moves in a row with one new tile each, more than one is doubted.
const SURELY_SINGLE: u32 = 4;
const LARGEST_CLASSIC_DEAL: i64 = 4;
/// A new game has no more tiles than this.
const MOST_FIRST_TILES: usize = 3;

pub(super) struct Twenty48Round<'o, 'a> {
    options: &'o Options<'a>,
    knowledge: Knowledge,
    strokes: Strokes,
    score: u64,
    /// Whether the last move that was seen made a winning tile.
    has_just_won: bool,
    /// The moves in a row that went by the classic rule, with one new tile each.
    classic_moves: u32,
    /// The moves in a row with one new tile each, by any rule.
    single_deals: u32,
    is_estimated: bool,
}

/// How one board led to the next, and what is known once that is believed.
struct Story {
    touch: Touch,
    way: Direction,
    knowledge: Knowledge,
    made: Made,
}

impl<'o, 'a> Twenty48Round<'o, 'a> {
    pub fn new(options: &'o Options<'a>, setup: Setup) -> Self {
        let knowledge = match setup.faces {
            Faces::Numbers => Knowledge::Numbers(Rules::new(options.rule)),
            _ => Knowledge::Symbols(Ranks::default()),
        };
        Self {
            options,
            knowledge,
            strokes: Strokes::new(setup),
            score: 0,
            has_just_won: false,
            classic_moves: 0,
            single_deals: 0,
            is_estimated: false,
        }
    }

    /// The move from `before` to `seen`, by one of the touches or by an earlier one that was late.
    fn explain(&self, before: &Board, touches: &[Touch], seen: &Board) -> Option<Story> {
        let touches = || touches.iter().rev().chain(self.strokes.ignored.iter().rev()).copied();
        let story = |touch: Touch, rank: usize| {
            let way = self.strokes.ways(touch).nth(rank)?;
            let (knowledge, made) = self.knowledge.explain(before, way, seen)?;
            Some(Story { touch, way, knowledge, made })
        };
        touches().find_map(|touch| story(touch, 0)).or_else(|| touches().find_map(|touch| story(touch, 1)))
    }

    /// `None` for a single touch, and for several that cannot have led to `seen`.
    fn account(&self, before: &Board, touches: &[Touch], seen: &Board) -> Option<(Account, Landing)> {
        let ways: Vec<Direction> = touches.iter().filter_map(|&touch| self.strokes.ways(touch).next()).collect();
        if ways.len() < 2 || !self.options.hurries {
            return None;
        }
        let account = hurry::account(Position::new(before).ok()?, &ways, Position::new(seen).ok()?)?;
        let places = |bits: u8| (0..ways.len().min(u8::BITS as usize)).filter(move |place| bits >> place & 1 == 1);
        let moves = places(account.moved).map(|place| Move::Slide(ways[place])).collect();
        Some((account, Landing { moves, lost: places(account.lost).collect() }))
    }

    /// A frame from mid-move can show a tile both where it was and where it goes, and that passes for a new tile.
    fn is_usual_deal(&self, before: &Board, seen: &Board, made: Made) -> bool {
        let is_too_many = made.new_tiles > 1 && self.single_deals >= SURELY_SINGLE;
        let growth = self.total(seen) - self.total(before);
        let is_too_large = growth > LARGEST_CLASSIC_DEAL && self.classic_moves >= SURELY_CLASSIC;
        made.new_tiles > 0 && !is_too_many && !is_too_large
    }

    fn with_blind_swipes(&self, board: &Board, first: Direction) -> Vec<Direction> {
        let may_hurry = self.options.hurries && self.classic_moves >= SURELY_CLASSIC && self.strokes.ignored.is_empty();
        let notable = self.options.until.unwrap_or(WINNING_TILE).min(WINNING_TILE);
        Position::new(board)
            .ok()
            .filter(|_| may_hurry)
            .map_or(vec![first], |position| hurry::swipes(position, first, notable))
    }

    fn checked_rule(&self, board: &Board) -> Result<Rule, Ending> {
        let rule = self.knowledge.rule(board).or(self.options.rule).unwrap_or_default();
        rule.check(&self.knowledge.values(board)).map_err(|error| Ending::Illegal(GameError::new(error)))?;
        Ok(rule)
    }

    fn highest(&self, board: &Board) -> u32 {
        self.knowledge.values(board).highest()
    }

    fn total(&self, board: &Board) -> i64 {
        self.knowledge.values(board).cells().iter().copied().map(i64::from).sum()
    }

    fn is_a_win(&self, before: &Board, after: &Board) -> bool {
        self.highest(after) >= WINNING_TILE && self.highest(after) > self.highest(before)
    }

    fn has_reached(&self, board: &Board) -> bool {
        self.options.until.is_some_and(|tile| self.highest(board) >= tile)
    }
}

impl Round for Twenty48Round<'_, '_> {
    fn ending(&self, board: &Board) -> Option<Ending> {
        if let Err(ending) = self.checked_rule(board) {
            return Some(ending);
        }
        if self.has_reached(board) {
            return Some(Ending::Reached);
        }
        Direction::ALL.into_iter().all(|way| self.knowledge.slide(board, way).is_none()).then_some(Ending::GameOver)
    }

    fn choose(&self, board: &Board) -> Result<Choice, Ending> {
        let rule = self.checked_rule(board)?;
        // A player that aims at the score is in no hurry to make the tile that was asked for.
        let reaches = |&way: &Direction| self.knowledge.slide(board, way).is_some_and(|after| self.has_reached(&after));
        let by_player =
            || relatives::choose(rule, &self.knowledge.values(board), |position| self.options.choose(position));
        let mut ways: Vec<Direction> =
            Direction::ALL.into_iter().find(reaches).or_else(by_player).into_iter().chain(Direction::ALL).collect();
        ways.retain(|&way| self.knowledge.slide(board, way).is_some());
        // While the rule is open, a move that each allows teaches more than one that may be ignored.
        ways.sort_by_key(|&way| self.knowledge.slides(board, way).contains(&None));
        ways.first().map(|&way| Choice::new(Move::slides(&self.with_blind_swipes(board, way)))).ok_or(Ending::GameOver)
    }

    fn plan(&self, board: &Board, choice: &Choice, limits: Limits<'_>) -> Plan {
        let step = |way: Direction| Some((self.strokes.touch(way), self.knowledge.slide(board, way)?));
        let legal = Move::directions(&choice.moves).into_iter().chain(Direction::ALL).filter_map(step);
        let least_refused = legal.min_by_key(|(touch, _)| self.strokes.refusals(*touch));
        let mut steps = Vec::from_iter(least_refused);
        for way in Move::directions(&choice.moves).into_iter().take(limits.moves).skip(1) {
            let Some((_, last)) = steps.last().filter(|_| self.strokes.ignored.is_empty()) else { break };
            steps.push((self.strokes.touch(way), self.knowledge.slide(last, way).unwrap_or(last.clone())));
        }
        Plan::new(steps, -self.total(board))
    }

    fn judge(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict {
        if seen == before {
            return Some(Landing { moves: Vec::new(), lost: (0..touches.len()).collect() }).into();
        }
        if let Some((_, landing)) = self.account(before, touches, seen) {
            return Some(landing).into();
        }
        let Some(Story { way, made, .. }) = self.explain(before, touches, seen) else { return Verdict::Strange };
        let landing = Landing { moves: vec![Move::Slide(way)], lost: Vec::new() };
        if self.is_usual_deal(before, seen, made) { Verdict::Complete(landing) } else { Verdict::Undealt(landing) }
    }

    fn learn(&mut self, before: &Board, touches: &[Touch], seen: &Board, _: Option<&Choice>) {
        if seen == before {
            return self.strokes.ignored.extend(touches);
        }
        if let Some((account, _)) = self.account(before, touches, seen) {
            self.strokes.moved(None);
            self.has_just_won = self.is_a_win(before, seen);
            self.score += account.points;
            self.is_estimated |= account.is_estimate;
            return;
        }
        let explained = self.explain(before, touches, seen);
        self.strokes.moved(explained.as_ref().map(|story| (story.touch, story.way)));
        let Some(Story { knowledge, made, .. }) = explained else {
            (self.has_just_won, self.classic_moves) = (false, 0);
            self.is_estimated |= self.options.hurries || self.unexplained_moves(before, touches, seen) > 0;
            if let Knowledge::Numbers(rules) = &mut self.knowledge {
                rules.doubt();
            }
            return;
        };
        self.knowledge = knowledge;
        self.has_just_won = self.is_a_win(before, seen);
        self.score += made.points;
        let is_classic =
            matches!(self.knowledge, Knowledge::Numbers(_)) && self.knowledge.rule(seen) == Some(Rule::Classic);
        self.classic_moves = if is_classic && made.new_tiles == 1 { self.classic_moves + 1 } else { 0 };
        self.single_deals = if made.new_tiles == 1 { self.single_deals + 1 } else { 0 };
    }

    /// A new tile may have been misread as it appeared, or a late swipe may have landed with the next. Each move adds
    /// a tile, so the board's total still tells.
    fn unexplained_moves(&self, before: &Board, touches: &[Touch], seen: &Board) -> usize {
        let Some(rule) = self.knowledge.rule(before).filter(|_| !touches.is_empty()) else { return 0 };
        let growth = (self.total(seen) - self.total(before)) as f32;
        let usual: f32 = rule.deals().iter().map(|&(tile, chance)| tile as f32 * chance).sum();
        let largest = rule.deals().iter().map(|&(tile, _)| tile).max().unwrap_or(0);
        let most = largest as f32 * (touches.len() + 1) as f32;
        if (0.0..=most).contains(&growth) { ((growth / usual).round() as usize).clamp(1, touches.len()) } else { 0 }
    }

    fn prospect(&self, expected: &Board) -> Option<Prospect> {
        if let Some(ending) = self.ending(expected) {
            return ending.is_earned().then_some(Prospect::Sure(ending));
        }
        let (rule, after) = (self.knowledge.rule(expected)?, self.knowledge.values(expected));
        let empties: Vec<usize> = (0..after.cells().len()).filter(|&cell| after.cells()[cell] == 0).collect();
        let [last_cell] = empties[..] else { return None };
        let is_over = |(tile, _): (u32, f32)| {
            let dealt = Board::from_fn(after.grid(), |cell| if cell == last_cell { tile } else { after.cells()[cell] });
            Direction::ALL.into_iter().all(|way| rule.slide(&dealt, way).is_none())
        };
        let ends: Vec<bool> = rule.deals().into_iter().map(is_over).collect();
        match (ends.contains(&true), ends.contains(&false)) {
            (false, _) => None,
            (true, false) => Some(Prospect::Sure(Ending::GameOver)),
            (true, true) => Some(Prospect::Possible(Ending::GameOver)),
        }
    }

    fn finish_within(&self, before: &Board, touches: &[Touch]) -> Option<Board> {
        let after = |touch: &Touch| self.knowledge.slide(before, self.strokes.ways(*touch).next()?);
        touches.iter().filter_map(after).find(|after| self.prospect(after).is_some())
    }

    fn is_next_game(&self, _: &Board, _: &[Touch], seen: &Board) -> bool {
        let Some(rule) = self.knowledge.rule(seen) else { return false };
        let values = self.knowledge.values(seen);
        let tiles: Vec<u32> = values.cells().iter().copied().filter(|&tile| tile != 0).collect();
        let is_dealt = |tile: &u32| rule.deals().iter().any(|(dealt, _)| dealt == tile);
        (tiles.len() <= MOST_FIRST_TILES || rule.is_threes()) && tiles.iter().all(is_dealt)
    }

    fn may_await_continue(&self, before: &Board, expected: &Board) -> bool {
        self.has_just_won || self.is_a_win(before, expected)
    }

    fn meaning(&self, board: &Board) -> Board {
        self.knowledge.values(board)
    }

    fn names(&self, board: &Board) -> Vec<(u32, u32)> {
        if let Knowledge::Symbols(ranks) = &self.knowledge { ranks.certain(board) } else { Vec::new() }
    }

    fn rule(&self, board: &Board) -> Option<String> {
        self.knowledge.rule(board).map(|rule| rule.to_string())
    }

    fn is_estimated(&self) -> bool {
        self.is_estimated
    }

    fn score(&self) -> Option<u64> {
        Some(self.score)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The verdict on a swipe down, after so many moves that each dealt one tile.
    fn verdict(plain_moves: u32, seen: &str) -> Verdict {
        let board = |cells: &str| cells.parse::<Board>().unwrap();
        let options = Options::default();
        let mut round = Twenty48Round::new(&options, Setup::default());
        for _ in 0..plain_moves {
            round.learn(
                &board("0 2 2/0 0 0/0 0 0"),
                &[Touch::Swipe(Direction::Left)],
                &board("4 0 0/0 0 0/0 0 2"),
                None,
            );
        }
        round.judge(&board("8 0 2/8 0 2/64 4 16"), &[Touch::Swipe(Direction::Down)], &board(seen))
    }

    #[test]
    fn a_tile_that_still_shows_where_it_was_is_not_taken_for_a_new_one() {
        assert!(matches!(verdict(4, "0 4 0/16 0 4/64 4 16"), Verdict::Complete(_)));
        assert!(matches!(verdict(4, "0 2 2/16 0 4/64 4 16"), Verdict::Undealt(_)), "one too many");
        assert!(matches!(verdict(4, "8 0 0/16 0 4/64 4 16"), Verdict::Undealt(_)), "too large");
    }

    #[test]
    fn a_game_that_deals_two_tiles_from_the_start_is_not_held_up() {
        assert!(matches!(verdict(0, "0 2 2/16 0 4/64 4 16"), Verdict::Complete(_)));
    }
}
