//! The states by name, and the step that leads from one to the next.

use std::time::Duration;

use super::between::BetweenGames;
use super::checking::Checking;
use super::context::Context;
use super::finding::Finding;
use super::progress::Progress;
use super::protocol::{Action, Observation};
use super::thinking;
use super::touching::Touching;
use super::turn::{End, Search, Turn};
use super::verifying::Verifying;
use crate::agent::event::Event;
use crate::agent::look::{Look, Seen, Sight};
use crate::agent::problem::Problem;
use crate::agent::report::{Outcome, Report};
use crate::device::DeviceError;
use crate::games::{Choice, Ending, Game};
use crate::grid::{GameKind, Lattice};
use crate::vision::Cause;

enum State<'g> {
    Finding(Finding),
    Playing(Box<Progress<'g>>, Box<Stage>),
    BetweenGames(BetweenGames),
    Ended,
}

enum Stage {
    Thinking,
    Touching(Touching),
    Checking(Checking),
    Verifying(Verifying),
}

pub(crate) struct Machine<'g> {
    state: State<'g>,
    context: Context<'g>,
    games_played: u32,
    /// When the search for this game's board began.
    began: Option<Duration>,
    /// When the newest frame was taken.
    taken_at: Duration,
}

impl<'g> Machine<'g> {
    pub fn new(context: Context<'g>) -> Self {
        Self {
            state: State::Finding(Finding::default()),
            context,
            games_played: 0,
            began: None,
            taken_at: Duration::ZERO,
        }
    }

    pub fn start(&self) -> Action {
        Finding::look(&self.context, Duration::ZERO)
    }

    /// Takes the answer to the last action, and gives the next.
    pub fn step(&mut self, observation: Observation) -> Action {
        self.note_time(&observation);
        let state = std::mem::replace(&mut self.state, State::Ended);
        let (state, action) = match (state, sudden_end(&observation)) {
            (State::Ended, _) => (State::Ended, Action::Finish),
            (State::Playing(game, _), Some(end)) => self.end(Some(&game), end),
            (_, Some(end)) => self.end(None, end),
            (State::Finding(mut finding), None) => {
                let search = finding.step(&mut self.context, observation);
                self.follow_search(State::Finding(finding), search)
            }
            (State::BetweenGames(mut between), None) => {
                let search = between.step(&mut self.context, observation);
                self.follow_search(State::BetweenGames(between), search)
            }
            (State::Playing(mut game, mut stage), None) => {
                let turn = match &mut *stage {
                    Stage::Thinking => thinking::step(&mut self.context, &mut game, observation),
                    Stage::Touching(touching) => touching.step(&mut self.context, &mut game, observation),
                    Stage::Verifying(verifying) => verifying.step(&mut self.context, &mut game, observation),
                    Stage::Checking(checking) => checking.step(&mut self.context, &mut game, observation),
                };
                self.follow_turn(game, stage, turn)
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
    pub fn choose(&self) -> Result<Choice, Ending> {
        match &self.state {
            State::Playing(game, _) => game.round.choose(game.board()),
            _ => Ok(Choice::new(Vec::new())),
        }
    }

    /// The game that is being played.
    pub fn game(&self) -> Option<&'g dyn Game> {
        let State::Playing(game, _) = &self.state else { return None };
        self.context.game(game.seen.game)
    }

    /// Where its board is.
    pub fn lattice(&self) -> Option<Lattice> {
        let State::Playing(game, _) = &self.state else { return None };
        game.seen.lattice
    }

    fn note_time(&mut self, observation: &Observation) {
        self.context.now = observation.time().unwrap_or(self.context.now);
        let Observation::Looked(look) = observation else { return };
        self.began.get_or_insert(look.taken_at);
        self.taken_at = look.taken_at;
        self.context.is_streaming = look.is_streamed;
        self.context.labels = look
            .labels
            .iter()
            .filter(|button| button.is_new && button.is_legible())
            .map(|button| button.label.clone())
            .collect();
        if look.seen().is_some() || !look.labels.is_empty() {
            self.context.note_look_time(look.read_at.saturating_sub(look.taken_at));
        }
    }

    fn follow_search(&mut self, state: State<'g>, search: Search) -> (State<'g>, Action) {
        match search {
            Search::Act(action) => (state, action),
            Search::Found(seen) => self.begin(seen),
            Search::End(end) => self.end(None, end),
        }
    }

    fn begin(&mut self, seen: Seen) -> (State<'g>, Action) {
        let Some(round) = self.context.new_round(&seen) else {
            return self.end(None, End::given_up(Problem::NoBoard(Cause::NotAGame.into())));
        };
        self.context.events.push(Event::Began { game: seen.game, board: round.meaning(&seen.board) });
        let game = Progress::new(round, seen, self.taken_at);
        self.follow_turn(Box::new(game), Box::new(Stage::Thinking), Turn::Think)
    }

    /// Goes from stage to stage until one has an action.
    fn follow_turn(
        &mut self,
        mut game: Box<Progress<'g>>,
        mut stage: Box<Stage>,
        mut turn: Turn,
    ) -> (State<'g>, Action) {
        loop {
            (*stage, turn) = match turn {
                Turn::Act(action) => return (State::Playing(game, stage), action),
                Turn::End(end) => return self.end(Some(&game), end),
                Turn::Think => (Stage::Thinking, thinking::enter(&mut self.context, &mut game)),
                Turn::Touch(steps) => {
                    let mut touching = Touching::new(&self.context, &game, steps);
                    let turn = touching.send_more(&self.context, &game);
                    (Stage::Touching(touching), turn)
                }
                Turn::Verify => {
                    let verifying = Verifying::default();
                    let action = verifying.look(&self.context, &game);
                    (Stage::Verifying(verifying), Turn::Act(action))
                }
                Turn::Check(question) => {
                    let (checking, action) = Checking::enter(&mut self.context, &game, question);
                    (Stage::Checking(checking), Turn::Act(action))
                }
            };
        }
    }

    fn end(&mut self, game: Option<&Progress<'_>>, end: End) -> (State<'g>, Action) {
        let outcome = end.outcome;
        let report = self.report(game, end);
        self.context.controls = report.controls.or(self.context.controls);
        self.context.events.push(Event::Ended(report));
        self.games_played += 1;
        self.began = Some(self.context.now);
        match game {
            Some(game) if outcome.is_finished() && self.games_played < self.context.settings.games => {
                let between = BetweenGames::after(game.seen.game, game.renamed_board(), outcome);
                let action = between.look(&self.context, self.context.now);
                (State::BetweenGames(between), action)
            }
            _ => (State::Ended, Action::Finish),
        }
    }

    fn report(&self, game: Option<&Progress<'_>>, end: End) -> Report {
        Report {
            outcome: end.outcome,
            confirmed: end.confirmed,
            game: game.map(|game| GameKind::of(game.seen.game)),
            game_name: game.map(|game| game.seen.game),
            board: game.map(|game| game.round.meaning(game.board())),
            faces: game.map(|game| game.seen.faces).unwrap_or_default(),
            rule: game.and_then(|game| game.round.rule(game.board())),
            names: game.map(|game| game.round.names(game.board())).unwrap_or_default(),
            legend: None,
            labels: self.context.labels.clone(),
            moves: game.map_or(0, |game| game.moves),
            is_estimated: game.is_some_and(|game| game.round.is_estimated()),
            gestures: game.map_or(0, |game| game.gestures),
            time: self.began.map(|began| self.context.since(began)).unwrap_or_default(),
            score: game.and_then(|game| game.round.score()),
            page_score: game.and_then(|game| game.seen.page_score),
            controls: game.and_then(|game| game.round.controls()),
            problem: end.problem.as_ref().map(Problem::to_string),
            reason: end.problem,
        }
    }
}

/// A stop, or a device that has failed for good, ends play in any state.
fn sudden_end(observation: &Observation) -> Option<End> {
    match observation {
        Observation::Stopped(_) => Some(End::unseen(Outcome::Interrupted)),
        Observation::Sent { failure: Some(error @ DeviceError::Lasting(_)), .. }
        | Observation::Looked(Look {
            sight: Sight::Hidden(Problem::Device(error @ DeviceError::Lasting(_))), ..
        }) => Some(End::given_up(Problem::Device(error.clone()))),
        _ => None,
    }
}
