//! One game of 2048 or a relative, a swipe at a time.

use std::collections::BTreeSet;

use super::dealer::Dealer;
use super::hurry::{self, InferredMoves};
use super::knowledge::Knowledge;
use super::numbers::{MoveEffect, Rules};
use super::options::Options;
use super::position::Position;
use super::relatives;
use super::rule::Rule;
use super::swipe_learner::SwipeLearner;
use super::symbols::Ranks;
use crate::Stop;
use crate::games::{
    Ending, GameError, Limits, Move, Outlook, Plan, Round, Setup, Solvers, Steps, Summary, TileStyle, Touch,
    TouchResult, Verdict,
};
use crate::grid::{Board, Direction};

const WINNING_TILE: u32 = 2048;
/// A game is hurried only after this many moves have shown it to be plain 2048.
const SURELY_CLASSIC: u32 = 4;
/// After this many moves in a row with one new tile each, more than one is doubted.
const SURELY_SINGLE: u32 = 4;
/// A new game has no more tiles than this.
const MAX_FIRST_TILES: usize = 3;

pub(super) struct Twenty48Round {
    options: Options,
    is_played_by_hand: bool,
    knowledge: Knowledge,
    swipe_learner: SwipeLearner,
    score: u64,
    /// Whether the last move that was seen made a winning tile.
    has_just_won: bool,
    /// The moves in a row that went by the classic rule, with one new tile each.
    classic_moves: u32,
    /// The moves in a row with one new tile each, by any rule.
    single_deals: u32,
    /// The tiles that this game has dealt and its rule does not.
    odd_deals: BTreeSet<u32>,
    is_estimated: bool,
}

/// How one board led to the next, and what is known once that is believed.
struct InferredMove {
    touch: Touch,
    way: Direction,
    knowledge: Knowledge,
    made: MoveEffect,
}

impl Twenty48Round {
    pub fn new(board: &Board, setup: &Setup) -> Self {
        let knowledge = match setup.faces {
            TileStyle::Numbers => Knowledge::Numbers(Rules::new(setup.twenty48.rule)),
            _ => Knowledge::Symbols(Ranks::default()),
        };
        let earlier_score =
            |(stopped_at, score): &(Board, u64)| Some(score + points_since(&knowledge, stopped_at, board)?);
        Self {
            score: setup.twenty48.stopped_games.iter().find_map(earlier_score).unwrap_or(0),
            options: setup.twenty48.clone(),
            is_played_by_hand: setup.is_played_by_hand,
            knowledge,
            swipe_learner: SwipeLearner::new(setup),
            has_just_won: false,
            classic_moves: 0,
            single_deals: 0,
            odd_deals: BTreeSet::new(),
            is_estimated: false,
        }
    }

    /// The move from `before` to `seen`, by one of the touches or by an earlier one that was late.
    fn infer_move(&self, before: &Board, touches: &[Touch], seen: &Board) -> Option<InferredMove> {
        let any_swipe = Direction::ALL.map(Touch::Swipe);
        let touches = if self.is_played_by_hand { &any_swipe } else { touches };
        let touches = || touches.iter().rev().chain(self.swipe_learner.ignored.iter().rev()).copied();
        let by_touch = |touch: Touch, rank: usize| {
            let way = self.swipe_learner.ways(touch).nth(rank)?;
            let (knowledge, made) = self.knowledge.explain(before, way, seen)?;
            // A misread new tile must not pass for the one that was asked for.
            let is_goal = self.options.until.is_some_and(|goal| made.largest_new_tile >= goal);
            let is_misread = is_goal && !self.deals(before).contains(&made.largest_new_tile);
            (!is_misread).then_some(InferredMove { touch, way, knowledge, made })
        };
        touches().find_map(|touch| by_touch(touch, 0)).or_else(|| touches().find_map(|touch| by_touch(touch, 1)))
    }

    /// `None` for a single touch, and for several that cannot have led to `seen`.
    fn infer_moves(&self, before: &Board, touches: &[Touch], seen: &Board) -> Option<(InferredMoves, TouchResult)> {
        let ways = self.ways(touches);
        if ways.len() < 2 || !self.options.hurries {
            return None;
        }
        let account = hurry::account(Position::new(before).ok()?, &ways, Position::new(seen).ok()?)?;
        let places = |bits: u8| (0..ways.len().min(u8::BITS as usize)).filter(move |place| bits >> place & 1 == 1);
        let moves = places(account.moved).map(|place| Move::Slide(ways[place])).collect();
        Some((account, TouchResult { moves, lost: places(account.lost).collect() }))
    }

    /// A new tile may have been misread as it appeared, or a late swipe may have landed with the next. Each move adds
    /// a tile, so the board's total still tells how many were made.
    fn estimate_moves(&self, before: &Board, touches: &[Touch], seen: &Board) -> usize {
        let Some(rule) = self.knowledge.rule(before) else { return 0 };
        let growth = (self.total(seen) - self.total(before)) as f32;
        let usual: f32 = rule.deals().iter().map(|&(tile, chance)| tile as f32 * chance).sum();
        let largest = self.deals(before).into_iter().max().unwrap_or(0);
        if growth < 0.0 || growth > largest as f32 * (touches.len() + 1) as f32 {
            return 0;
        }
        ((growth / usual).round() as usize).max(1).min(touches.len())
    }

    /// A frame from mid-move can show a tile both where it was and where it goes, and that passes for a new tile.
    fn is_usual_deal(&self, before: &Board, made: MoveEffect) -> bool {
        let is_too_many = made.new_tiles > 1 && self.single_deals >= SURELY_SINGLE;
        let is_unheard_of = self.classic_moves >= SURELY_CLASSIC || made.largest_new_tile > self.highest(before);
        made.new_tiles > 0 && !is_too_many && !(self.is_odd_deal(before, made) && is_unheard_of)
    }

    fn is_odd_deal(&self, board: &Board, made: MoveEffect) -> bool {
        made.largest_new_tile != 0 && !self.deals(board).contains(&made.largest_new_tile)
    }

    fn is_new_game(&self, board: &Board) -> bool {
        let (values, deals) = (self.knowledge.values(board), self.deals(board));
        let tiles: Vec<u32> = values.cells().iter().copied().filter(|&tile| tile != 0).collect();
        let is_threes = self.knowledge.rule(board).is_some_and(|rule| rule.is_threes());
        (tiles.len() <= MAX_FIRST_TILES || is_threes) && tiles.iter().all(|tile| deals.contains(tile))
    }

    /// The tiles that may be dealt.
    fn deals(&self, board: &Board) -> Vec<u32> {
        let by_rule = self.knowledge.rule(board).into_iter().flat_map(Rule::deals).map(|(tile, _)| tile);
        by_rule.chain(self.odd_deals.iter().copied()).collect()
    }

    fn ways(&self, touches: &[Touch]) -> Vec<Direction> {
        touches.iter().filter_map(|&touch| self.swipe_learner.ways(touch).next()).collect()
    }

    fn choose(&self, board: &Board, next_tile: Option<u32>, solvers: &mut Solvers<'_>) -> Result<Plan, Ending> {
        let rule = self.checked_rule(board)?;
        // A player that aims at the score is in no hurry to make the tile that was asked for.
        let reaches = |&way: &Direction| self.knowledge.slide(board, way).is_some_and(|after| self.has_reached(&after));
        let mut worths = Vec::new();
        let by_player = |position| {
            let way;
            (way, worths) = solvers.twenty48.choose(position);
            way
        };
        let best = Direction::ALL.into_iter().find(reaches);
        let best = best.or_else(|| relatives::choose(rule, &self.knowledge.values(board), next_tile, by_player));
        let mut ways: Vec<Direction> = best.into_iter().chain(Direction::ALL).collect();
        ways.retain(|&way| self.knowledge.slide(board, way).is_some());
        if !self.is_played_by_hand {
            // While the rule is open, a move that each allows teaches more than one that may be ignored.
            ways.sort_by_key(|&way| self.knowledge.slides(board, way).contains(&None));
        }
        let &way = ways.first().ok_or(Ending::GameOver)?;
        worths.retain(|(other, _)| *other != way);
        worths.sort_by(|a, b| b.1.total_cmp(&a.1));
        let alternatives = worths.into_iter().map(|(other, worth)| (Move::Slide(other), worth)).collect();
        Ok(Plan { alternatives, ..Plan::new(Move::slides(&self.with_blind_swipes(board, way))) })
    }

    fn with_blind_swipes(&self, board: &Board, first: Direction) -> Vec<Direction> {
        let is_plain = self.classic_moves >= SURELY_CLASSIC && self.odd_deals.is_empty();
        let may_hurry = self.options.hurries && is_plain && self.swipe_learner.ignored.is_empty();
        let notable = self.options.until.unwrap_or(WINNING_TILE).min(WINNING_TILE);
        match Position::new(board) {
            Ok(position) if may_hurry => hurry::swipes(position, first, notable),
            _ => vec![first],
        }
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

    /// The ranks of symbols may have been learned wrongly, so only swiping shows whether a full board has a move.
    fn is_full_of_symbols(&self, board: &Board) -> bool {
        matches!(self.knowledge, Knowledge::Symbols(_)) && !board.cells().contains(&0)
    }

    fn has_reached(&self, board: &Board) -> bool {
        self.options.until.is_some_and(|tile| self.highest(board) >= tile)
    }
}

impl Round for Twenty48Round {
    fn ending(&self, board: &Board) -> Option<Ending> {
        if let Err(ending) = self.checked_rule(board) {
            return Some(ending);
        }
        if self.has_reached(board) {
            return Some(Ending::Reached);
        }
        let has_no_move = Direction::ALL.into_iter().all(|way| self.knowledge.slide(board, way).is_none())
            || self.is_full_of_symbols(board) && self.swipe_learner.is_refused_every_way();
        has_no_move.then_some(Ending::GameOver)
    }

    fn plan(&self, board: &Board, solvers: &mut Solvers<'_>) -> Result<Plan, Ending> {
        self.choose(board, None, solvers)
    }

    fn plan_with_next_tile(&self, board: &Board, tile: u32, solvers: &mut Solvers<'_>) -> Result<Plan, Ending> {
        self.choose(board, Some(tile), solvers)
    }

    fn dealt_tile(&self, before: &Board, after: &Board) -> Option<u32> {
        self.knowledge.rule(after).filter(|rule| rule.is_threes())?;
        self.knowledge.effect_between(before, after).map(|made| made.largest_new_tile)
    }

    fn steps(&self, board: &Board, plan: &Plan, limits: Limits<'_>) -> Steps {
        if self.is_full_of_symbols(board) && !self.swipe_learner.ignored.is_empty() {
            let ways = Move::directions(&plan.moves).into_iter().chain(Direction::ALL);
            let way = ways.min_by_key(|&way| self.swipe_learner.times_ignored(way));
            let step = |way| (self.swipe_learner.touch(way), self.knowledge.slide(board, way).unwrap_or(board.clone()));
            // Each refusal brings the end nearer, so it is progress too.
            let distance = -self.total(board) - self.swipe_learner.last_tries_made() as i64;
            return Steps::new(way.map(step).into_iter().collect(), distance);
        }
        let step = |way: Direction| Some((self.swipe_learner.touch(way), self.knowledge.slide(board, way)?));
        let legal = Move::directions(&plan.moves).into_iter().chain(Direction::ALL).filter_map(step);
        let least_refused = legal.min_by_key(|(touch, _)| self.swipe_learner.refusals(*touch));
        let mut steps = Vec::from_iter(least_refused);
        let count = if self.swipe_learner.ignored.is_empty() { limits.moves } else { 1 };
        for way in Move::directions(&plan.moves).into_iter().take(count).skip(1) {
            let Some((_, last)) = steps.last() else { break };
            steps.push((self.swipe_learner.touch(way), self.knowledge.slide(last, way).unwrap_or(last.clone())));
        }
        // Ruling out a stroke is progress too, so that a short patience does not end the game before the last is tried.
        Steps::new(steps, -self.total(board) - self.swipe_learner.first_tries_made() as i64)
    }

    fn explain(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict {
        if seen.grid() != before.grid() {
            return Verdict::NewGame;
        }
        if seen == before {
            return TouchResult { moves: Vec::new(), lost: (0..touches.len()).collect() }.into();
        }
        if let Some((_, touch_result)) = self.infer_moves(before, touches, seen) {
            return touch_result.into();
        }
        if let Some(InferredMove { way, made, .. }) = self.infer_move(before, touches, seen) {
            let touch_result = TouchResult { moves: vec![Move::Slide(way)], lost: Vec::new() };
            return if self.is_usual_deal(before, made) {
                touch_result.into()
            } else {
                Verdict::AwaitingSpawn(touch_result)
            };
        }
        match self.estimate_moves(before, touches, seen) {
            0 if self.is_new_game(seen) => Verdict::NewGame,
            moves => Verdict::Unexplained(moves),
        }
    }

    fn learn(&mut self, before: &Board, touches: &[Touch], seen: &Board, _: Option<&Plan>) {
        if seen == before {
            return self.swipe_learner.ignored.extend(touches);
        }
        if let Some((account, _)) = self.infer_moves(before, touches, seen) {
            self.swipe_learner.moved(None);
            self.has_just_won = self.is_a_win(before, seen);
            self.score += account.points;
            self.is_estimated |= account.is_estimate;
            return;
        }
        let inferred = self.infer_move(before, touches, seen);
        self.swipe_learner.moved(inferred.as_ref().map(|inferred| (inferred.touch, inferred.way)));
        let Some(InferredMove { knowledge, made, .. }) = inferred else {
            (self.has_just_won, self.classic_moves) = (false, 0);
            self.is_estimated |= self.options.hurries || self.estimate_moves(before, touches, seen) > 0;
            if let Knowledge::Numbers(rules) = &mut self.knowledge {
                rules.doubt();
            }
            return;
        };
        self.knowledge = knowledge;
        self.has_just_won = self.is_a_win(before, seen);
        self.score += made.points;
        if self.is_odd_deal(seen, made) {
            self.odd_deals.insert(made.largest_new_tile);
        }
        let is_classic =
            matches!(self.knowledge, Knowledge::Numbers(_)) && self.knowledge.rule(seen) == Some(Rule::Classic);
        self.classic_moves = if is_classic && made.new_tiles == 1 { self.classic_moves + 1 } else { 0 };
        self.single_deals = if made.new_tiles == 1 { self.single_deals + 1 } else { 0 };
    }

    fn outlook(&self, board: &Board, touches: &[Touch]) -> Outlook {
        let ways = self.ways(touches);
        let after = ways.first().and_then(|&way| self.knowledge.slide(board, way));
        let dealer = Dealer { rule: self.knowledge.rule(board).unwrap_or_default(), tiles: self.deals(board) };
        // The ranks of symbols may have been learned wrongly, so any full board of them may be the last.
        let has_symbols = matches!(self.knowledge, Knowledge::Symbols(_));
        let may_fill = board.cells().iter().filter(|&&tile| tile == 0).count() <= ways.len();
        match after {
            Some(after) if self.has_reached(&after) => Outlook::Ends(Ending::Reached),
            Some(after) if !has_symbols && dealer.must_end(&self.knowledge.values(&after)) => {
                Outlook::Ends(Ending::GameOver)
            }
            Some(after) if self.is_a_win(board, &after) => Outlook::MayPause,
            _ if has_symbols && may_fill || dealer.may_end(&self.knowledge.values(board), &ways) => {
                Outlook::MayEnd(Ending::GameOver)
            }
            _ if self.has_just_won => Outlook::MayPause,
            _ => Outlook::GoesOn,
        }
    }

    fn summary(&self, board: &Board) -> Summary {
        Summary {
            score: Some(self.score),
            rule: self.knowledge.rule(board).map(|rule| rule.to_string()),
            is_estimated: self.is_estimated,
            meanings: if let Knowledge::Symbols(ranks) = &self.knowledge { ranks.certain(board) } else { Vec::new() },
            ..Summary::new(self.knowledge.values(board))
        }
    }

    fn think_ahead(&self, expected: &Board, solvers: &mut Solvers<'_>, done: &Stop) {
        if !self.options.hurries
            && let Ok(after) = Position::new(expected)
        {
            solvers.twenty48.think_ahead(after, done);
        }
    }
}

/// The points scored since a run stopped, if `board` is where it stopped or one swipe that was under way later.
fn points_since(knowledge: &Knowledge, stopped_at: &Board, board: &Board) -> Option<u64> {
    if stopped_at == board {
        return Some(0);
    }
    knowledge.effect_between(stopped_at, board).map(|made| made.points)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn board(cells: &str) -> Board {
        cells.parse().unwrap()
    }

    /// After so many moves that each dealt one tile.
    fn round(plain_moves: u32) -> Twenty48Round {
        let (before, after) = (board("0 2 2/0 0 0/0 0 0"), board("4 0 0/0 0 0/0 0 2"));
        let mut round = Twenty48Round::new(&before, &Setup::default());
        for _ in 0..plain_moves {
            round.learn(&before, &[Touch::Swipe(Direction::Left)], &after, None);
        }
        round
    }

    const BEFORE: &str = "8 0 2/8 0 2/64 4 16";
    const DOWN: [Touch; 1] = [Touch::Swipe(Direction::Down)];

    fn verdict(round: &Twenty48Round, seen: &str) -> Verdict {
        round.explain(&board(BEFORE), &DOWN, &board(seen))
    }

    #[test]
    fn a_tile_that_still_shows_where_it_was_is_not_taken_for_a_new_one() {
        assert!(matches!(verdict(&round(4), "0 4 0/16 0 4/64 4 16"), Verdict::Complete(_)));
        assert!(matches!(verdict(&round(4), "0 2 2/16 0 4/64 4 16"), Verdict::AwaitingSpawn(_)), "one too many");
        assert!(matches!(verdict(&round(4), "8 0 0/16 0 4/64 4 16"), Verdict::AwaitingSpawn(_)), "too large");
    }

    #[test]
    fn a_game_that_deals_two_tiles_from_the_start_is_not_held_up() {
        assert!(matches!(verdict(&round(0), "0 2 2/16 0 4/64 4 16"), Verdict::Complete(_)));
    }

    #[test]
    fn a_move_that_deals_a_large_tile_counts_and_is_doubted_only_once() {
        let (mut round, seen) = (round(0), "128 0 0/16 0 4/64 4 16");
        assert!(matches!(verdict(&round, seen), Verdict::AwaitingSpawn(touch_result) if touch_result.moves.len() == 1));
        round.learn(&board(BEFORE), &DOWN, &board(seen), None);
        assert_eq!(round.score, 20);
        assert!(matches!(verdict(&round, seen), Verdict::Complete(_)));
    }

    #[test]
    fn trying_the_strokes_is_progress_until_the_last_is_reached() {
        let setup = Setup { has_keys: true, is_touch_screen: true, ..Setup::default() };
        let (mut round, before) = (Twenty48Round::new(&board(BEFORE), &setup), board(BEFORE));
        let plan = Plan::new(Move::slides(&[Direction::Down]));
        let distances: Vec<i64> = std::iter::repeat_with(|| {
            let distance = round.steps(&before, &plan, Limits { moves: 1, obscured: &[] }).distance;
            round.learn(&before, &DOWN, &before, None);
            distance
        })
        .take(6)
        .collect();
        assert_eq!(distances, [-104, -105, -106, -107, -108, -108]);
    }

    #[test]
    fn a_stopped_game_keeps_its_score_even_if_one_more_swipe_landed() {
        let mut setup = Setup::default();
        setup.twenty48.stopped_games = vec![(board(BEFORE), 500)];
        let score = |cells| Twenty48Round::new(&board(cells), &setup).score;
        assert_eq!([BEFORE, "0 2 0/16 0 4/64 4 16", "2 0 0/0 0 0/0 0 2"].map(score), [500, 520, 0]);
    }
}
