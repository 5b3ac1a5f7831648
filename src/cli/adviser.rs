//! The moves for a board of either game, as `solve`, `hint` and `replay` give them.

use anyhow::Result;
use serde_json::{Value, json};

use super::options::{self, MindOptions};
use super::output::No;
use crate::Stop;
use crate::games::sliding::{AutoSolver, Goal, Metric, Puzzle};
use crate::games::twenty48::{Player, Rule, relatives};
use crate::grid::{Board, Direction, GameKind};
use crate::messages::Language;

pub(super) struct Adviser<'a> {
    options: &'a MindOptions,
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
    /// With what the other ways are worth beside it, if that is known.
    Swipe {
        way: Direction,
        rule: Rule,
        rivals: Vec<(Direction, f32)>,
    },
}

impl<'a> Adviser<'a> {
    pub fn new(options: &'a MindOptions, language: Language) -> Result<Self> {
        let stop = Stop::default();
        let player = options.chosen_player(options.load_weights(language)?, &stop);
        Ok(Self { options, language, solver: options.solver(&stop, language), player })
    }

    /// `blank` is the blank's place in a finished picture.
    pub fn advise(&mut self, board: &Board, game: GameKind, blank: Option<usize>) -> Result<Advice> {
        if game == GameKind::Twenty48 {
            return self.swipe(board);
        }
        let picture = blank.map(|blank| Goal::Given(Goal::with_blank_at(board.grid(), blank)));
        let puzzle = Puzzle::new(board.clone(), &picture.or(self.options.goal.clone()).unwrap_or_default())?;
        let metric = self.options.metric.unwrap_or_default();
        let solution = options::solve(&mut self.solver, &puzzle, metric, self.language)?;
        Ok(Advice::Solution { moves: solution.moves, is_optimal: solution.optimal, metric })
    }

    /// By the rule that was named, or else the commonest that has the board's tiles.
    fn swipe(&mut self, board: &Board) -> Result<Advice> {
        let rule = self.options.rule.or(Rule::fitting(board).next()).unwrap_or_default();
        rule.check(board)?;
        let mut rivals = Vec::new();
        let chosen = relatives::choose(rule, board, |position| {
            self.player.choose(&position).inspect(|_| rivals = self.player.worths())
        });
        let way = chosen.ok_or_else(|| No(self.language.no_move_left()))?;
        rivals.retain(|(other, _)| *other != way);
        rivals.sort_by(|a, b| b.1.total_cmp(&a.1));
        Ok(Advice::Swipe { way, rule, rivals })
    }
}

impl Advice {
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
                let mut fields = json!({"game": GameKind::Sliding, "moves": spelled, "optimal": is_optimal});
                if *metric == Metric::Lines {
                    fields["lines"] = metric.count(moves).into();
                }
                fields
            }
            Self::Swipe { rule, .. } => json!({"game": GameKind::Twenty48, "moves": spelled, "rule": rule}),
        }
    }
}
