//! The moves for a board of either game, as `solve`, `hint` and `replay` show them.

use anyhow::Result;
use serde_json::{Value, json};

use super::cause::{Cause, NegativeResult};
use super::options::SolverOptions;
use crate::Stop;
use crate::games::sliding::{AutoSolver, Goal, Metric, Puzzle, Solver};
use crate::games::twenty48::endgame::Chance;
use crate::games::twenty48::{Player, Rule, relatives};
use crate::games::{GameName, Move, Plan, sliding, twenty48};
use crate::grid::{Board, Direction};
use crate::messages::Language;

pub(super) struct Adviser<'a> {
    options: &'a SolverOptions,
    language: Language,
    solver: AutoSolver,
    player: Box<dyn Player + Send>,
}

#[derive(Clone)]
pub(super) enum Advice {
    Solution {
        moves: Vec<Direction>,
        is_optimal: bool,
        metric: Metric,
    },
    /// With what the other ways are worth beside it, and its exact chance, if those are known.
    Swipe {
        way: Direction,
        rule: Rule,
        rivals: Vec<(Direction, f32)>,
        chance: Option<Chance>,
    },
}

impl<'a> Adviser<'a> {
    pub fn new(options: &'a SolverOptions, language: Language) -> Result<Self> {
        let stop = Stop::default();
        let player = options.chosen_player(options.load_weights(language)?, &stop);
        Ok(Self { options, language, solver: options.solver(&stop, language), player })
    }

    /// `blank` is the blank's place in the goal, if the screen shows it.
    pub fn advise(&mut self, board: &Board, game: GameName, blank: Option<usize>) -> Result<Advice> {
        if game == twenty48::NAME {
            return self.swipe(board);
        }
        let picture = blank.map(|blank| Goal::in_order(board, blank));
        let puzzle = Puzzle::new(board.clone(), &picture.or(self.options.goal.clone()).unwrap_or_default())?;
        let metric = self.options.metric.unwrap_or_default();
        let solution = self.solver.solve(&puzzle, metric)?;
        Ok(Advice::Solution { moves: solution.moves, is_optimal: solution.optimal, metric })
    }

    fn swipe(&mut self, board: &Board) -> Result<Advice> {
        let rule = rule_of(board, self.options);
        rule.check(board)?;
        let mut rivals = Vec::new();
        let chosen = relatives::choose(rule, board, None, |position| {
            self.player.choose(&position).inspect(|_| rivals = self.player.worths())
        });
        let way = chosen.ok_or_else(|| NegativeResult(Cause::GameOver, self.language.no_move_left()))?;
        rivals.retain(|(other, _)| *other != way);
        rivals.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(Advice::Swipe { way, rule, rivals, chance: Chance::after(rule, board, way) })
    }
}

impl Advice {
    /// What the agent has planned for this board.
    pub fn of_plan(plan: &Plan, board: &Board, game: GameName, options: &SolverOptions) -> Self {
        let moves = Move::directions(plan.moves());
        match (game, moves.first()) {
            (twenty48::NAME, Some(&way)) => {
                let rival = |&(other, worth): &(Move, f32)| Some((*Move::directions(&[other]).first()?, worth));
                let (rule, rivals) = (rule_of(board, options), plan.alternatives.iter().filter_map(rival).collect());
                Self::Swipe { way, rule, rivals, chance: Chance::after(rule, board, way) }
            }
            _ => Self::Solution { moves, is_optimal: plan.is_optimal, metric: options.metric.unwrap_or_default() },
        }
    }

    pub fn moves(&self) -> &[Direction] {
        match self {
            Self::Solution { moves, .. } => moves,
            Self::Swipe { way, .. } => std::slice::from_ref(way),
        }
    }

    pub fn fields(&self) -> Value {
        let spelled = Direction::spell(self.moves());
        match self {
            Self::Solution { moves, is_optimal, metric } => {
                let mut fields = json!({"game": sliding::NAME, "moves": spelled, "optimal": is_optimal});
                if *metric == Metric::Lines {
                    fields["lines"] = metric.count(moves).into();
                }
                fields
            }
            Self::Swipe { rule, chance, .. } => {
                let mut fields = json!({"game": twenty48::NAME, "moves": spelled, "rule": rule});
                if let Some(chance) = chance {
                    fields["chance"] = json!(chance);
                }
                fields
            }
        }
    }
}

/// The rule that was named, or else the commonest that has the board's tiles.
fn rule_of(board: &Board, options: &SolverOptions) -> Rule {
    options.rule.or(Rule::fitting(board).next()).unwrap_or_default()
}
