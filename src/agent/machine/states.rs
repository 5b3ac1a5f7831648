//! The states by name, and the step that leads from one to the next.

use std::time::Duration;

use super::checking::Checking;
use super::context::Context;
use super::finding::{Finding, LastGame};
use super::following::Following;
use super::game_state::GameState;
use super::protocol::{Action, Observation};
use super::thinking;
use super::touching::Touching;
use super::transition::{End, Search, Transition};
use super::verifying::Verifying;
use crate::agent::event::Event;
use crate::agent::look::{BoardView, Look, ObservedBoard};
use crate::agent::problem::Problem;
use crate::agent::report::{Outcome, Report};
use crate::device::DeviceError;
use crate::games::{Ending, Plan, Round, Solvers};
use crate::vision::Cause;

enum State {
    Finding(Box<Finding>),
    Playing(Box<GameState>, Box<Stage>),
    Ended,
}

enum Stage {
    Thinking,
    Touching(Touching),
    Checking(Box<Checking>),
    Following(Following),
    Verifying(Verifying),
}

pub(crate) struct Machine<'g> {
    state: State,
    context: Context<'g>,
    games_played: u32,
    /// When the search for this game's board began.
    began: Option<Duration>,
    /// When the newest frame was taken.
    taken_at: Duration,
}

impl<'g> Machine<'g> {
    pub fn new(context: Context<'g>) -> Self {
        Self { state: State::Finding(Box::default()), context, games_played: 0, began: None, taken_at: Duration::ZERO }
    }

    pub fn start(&self) -> Action {
        Finding::default().look(&self.context)
    }

    /// Takes the answer to the last action, and gives the next.
    pub fn step(&mut self, observation: Observation) -> Action {
        self.note_time(&observation);
        let state = std::mem::replace(&mut self.state, State::Ended);
        let (state, action) = match (state, sudden_end(&observation)) {
            (State::Ended, _) => (State::Ended, Action::Finish),
            (State::Playing(game, _), Some(end)) => self.end(Some(&game), end),
            (State::Finding(_), Some(end)) => self.end(None, end),
            (State::Finding(_), None) if self.games_played > 0 && self.context.is_time_up() => {
                (State::Ended, Action::Finish)
            }
            (State::Finding(mut finding), None) => match finding.step(&mut self.context, observation) {
                Search::Act(action) => (State::Finding(finding), action),
                Search::Found(seen) => self.begin(seen),
                Search::End(end) => self.end(None, end),
            },
            (State::Playing(mut game, mut stage), None) => {
                let context = &mut self.context;
                let transition = match &mut *stage {
                    Stage::Thinking => thinking::step(context, &mut game, observation),
                    Stage::Touching(touching) => touching.step(context, &mut game, observation),
                    Stage::Checking(checking) => checking.step(context, &mut game, observation),
                    Stage::Following(following) => following.step(context, &mut game, observation),
                    Stage::Verifying(verifying) => verifying.step(context, &mut game, observation),
                };
                self.follow(game, stage, transition)
            }
        };
        self.state = state;
        action
    }

    /// What the steps since the last call have to tell.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.context.events)
    }

    /// Runs the solver, for whoever carries out [`Action::Think`]. It is no part of a step.
    pub fn plan(&self, next_tile: Option<u32>, solvers: &mut Solvers<'_>) -> Result<Plan, Ending> {
        let Some((round, seen)) = self.game() else { return Ok(Plan::new(Vec::new())) };
        match next_tile {
            Some(tile) => round.plan_with_next_tile(&seen.board, tile, solvers),
            None => round.plan(&seen.board, solvers),
        }
    }

    /// The round that is being played, and its last true board.
    pub fn game(&self) -> Option<(&dyn Round, &ObservedBoard)> {
        let State::Playing(game, _) = &self.state else { return None };
        Some((&*game.round, &game.seen))
    }

    fn note_time(&mut self, observation: &Observation) {
        self.context.now = observation.time().unwrap_or(self.context.now);
        let Observation::Looked(look) = observation else { return };
        self.context.started_at.get_or_insert(look.taken_at);
        self.began.get_or_insert(look.taken_at);
        self.taken_at = look.taken_at;
        self.context.is_streaming = look.is_streamed;
        self.context.labels = look.labels_to_name();
        self.context.note_look_time(look);
    }

    fn begin(&mut self, seen: ObservedBoard) -> (State, Action) {
        let Some(round) = self.context.new_round(&seen, &self.context.setup(&seen)) else {
            return self.end(None, End::given_up(Problem::NoBoard(Cause::NotAGame.into())));
        };
        let game = GameState::new(round, seen, self.taken_at);
        self.context.events.push(Event::Began { game: game.seen.game, board: game.summary().board });
        self.follow(Box::new(game), Box::new(Stage::Thinking), Transition::Think)
    }

    /// Goes from stage to stage until one has an action.
    fn follow(&mut self, mut game: Box<GameState>, mut stage: Box<Stage>, mut next: Transition) -> (State, Action) {
        loop {
            (*stage, next) = match next {
                Transition::Act(action) => return (State::Playing(game, stage), action),
                Transition::End(end) => return self.end(Some(&game), end),
                Transition::Think => (Stage::Thinking, thinking::enter(&mut self.context, &mut game)),
                Transition::Touch(steps) => {
                    let (touching, next) = Touching::enter(&self.context, &game, steps);
                    (Stage::Touching(touching), next)
                }
                Transition::Check(reason) => {
                    let (checking, action) = Checking::enter(&mut self.context, &game, reason);
                    (Stage::Checking(Box::new(checking)), Transition::Act(action))
                }
                Transition::Follow => {
                    let following = Following::default();
                    let action = following.look(&self.context, &game);
                    (Stage::Following(following), Transition::Act(action))
                }
                Transition::Verify => {
                    let (verifying, action) = Verifying::enter(&self.context, &game);
                    (Stage::Verifying(verifying), Transition::Act(action))
                }
            };
        }
    }

    fn end(&mut self, game: Option<&GameState>, end: End) -> (State, Action) {
        let outcome = end.outcome;
        let report = self.report(game, end);
        self.context.controls = report.controls.or(self.context.controls);
        self.context.events.push(Event::Ended(report));
        self.games_played += 1;
        self.began = Some(self.context.now);
        let Some(game) = game else { return (State::Ended, Action::Finish) };
        // The games are tries at a tile that was asked for, so the first to reach it is the last.
        let may_go_on = matches!(outcome, Outcome::Solved | Outcome::GameOver | Outcome::MaxMoves);
        if !may_go_on || self.games_played == self.context.settings.games || self.context.is_time_up() {
            return (State::Ended, Action::Finish);
        }
        let last = LastGame { name: game.seen.game, board: game.renamed_board(), outcome, ended_at: self.context.now };
        let finding = Finding::after(last);
        let action = finding.look(&self.context);
        (State::Finding(Box::new(finding)), action)
    }

    fn report(&self, game: Option<&GameState>, end: End) -> Report {
        let report = Report {
            confirmed: end.confirmed,
            is_acknowledged: end.is_acknowledged,
            labels: self.context.labels.clone(),
            time: self.began.map(|began| self.context.since(began)).unwrap_or_default(),
            problem: end.problem.as_ref().map(Problem::to_string),
            reason: end.problem,
            ..Report::new(end.outcome)
        };
        let Some(game) = game else { return report };
        let summary = game.summary();
        Report {
            game: Some(game.seen.game),
            faces: game.seen.faces,
            page_score: game.seen.page_score,
            moves: game.moves,
            gestures: game.gestures,
            board: Some(summary.board),
            rule: summary.rule,
            score: summary.score,
            controls: summary.controls,
            is_estimated: summary.is_estimated,
            names: summary.meanings,
            ..report
        }
    }
}

/// A stop, or a device that has failed for good, ends play in any state.
fn sudden_end(observation: &Observation) -> Option<End> {
    match observation {
        Observation::Stopped(_) => Some(End::obscured(Outcome::Interrupted)),
        Observation::Sent { failure: Some(error @ DeviceError::Fatal(_)), .. }
        | Observation::Looked(Look {
            sight: BoardView::Hidden(Problem::Device(error @ DeviceError::Fatal(_))), ..
        }) => Some(End::given_up(Problem::Device(error.clone()))),
        _ => None,
    }
}
