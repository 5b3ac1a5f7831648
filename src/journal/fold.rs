//! Feeds a log's observations to the rules of play, and compares their actions with the logged ones.

use std::collections::VecDeque;
use std::time::Duration;

use super::entry::{Entry, Line, RunSettings};
use super::findings::Difference;
use crate::agent::stored::device_error;
use crate::agent::{Action, Context, Event, Machine, Observation, Outcome, ReadRequest};
use crate::device::Gesture;
use crate::games::{BUILT_IN, Ending, GameError, Move, Plan};
use crate::grid::Board;

pub(super) struct Fold {
    machine: Machine<'static>,
    /// What the machine asks for now.
    action: Action,
    /// The outcome and the moves of each game that the machine has ended and the log has not yet.
    endings: VecDeque<(Outcome, u64)>,
    now: Duration,
}

impl Fold {
    /// With the machine as the run began.
    pub fn new(run: RunSettings) -> Self {
        let machine = Machine::new(Context::new(&BUILT_IN, run.settings, run.capabilities, run.seed));
        Self { action: machine.start(), machine, endings: VecDeque::new(), now: Duration::ZERO }
    }

    /// The board that the machine hopes to see in the next look.
    pub fn prediction(&self) -> Option<&Board> {
        match &self.action {
            Action::Look {
                focus:
                    ReadRequest::Around(_, board)
                    | ReadRequest::Expecting(_, board)
                    | ReadRequest::Concluding(_, board)
                    | ReadRequest::Aftermath(_, board),
                ..
            } => Some(board),
            _ => None,
        }
    }

    /// Takes what happened since the line before and has no line of its own.
    pub fn catch_up(&mut self, line: &Line) -> Result<(), Difference> {
        if self.action == Action::Think && self.endings.is_empty() {
            // A search that is bound by the clock may answer differently each time, so its answer comes from the log.
            match &line.plan {
                Some(plan) => {
                    let moves = Plan::new(Move::parse(&plan.moves));
                    self.observe(Observation::Thought { plan: Ok(moves), at: plan.at });
                }
                None if is_interruption(&line.entry)
                    || matches!(line.entry, Entry::Begin { .. } | Entry::Move { .. }) => {}
                None => {
                    let no_solution = Ending::Unsolvable(GameError::new(std::fmt::Error));
                    self.observe(Observation::Thought { plan: Err(no_solution), at: self.now });
                }
            }
        }
        if let Some(at) = line.held_back {
            if !matches!(self.action, Action::Touch(_) | Action::Press(_)) {
                return Err(self.other_action(Vec::new()));
            }
            self.observe(Observation::TooLate(at));
        }
        // A page that lacks the button leaves no line.
        let is_left_to_device = matches!(&self.action, Action::Press(press) if press.place.is_none());
        if is_left_to_device && matches!(line.entry, Entry::Look(_) | Entry::End { .. }) {
            self.observe(Observation::NoButton);
        }
        Ok(())
    }

    /// `next` is the entry after this one, which tells whether a failure was fatal.
    pub fn follow(&mut self, entry: &Entry, next: Option<&Entry>) -> Result<(), Difference> {
        let is_fatal = matches!(next, Some(Entry::End { outcome: Outcome::DeviceError, .. }));
        let failure = |has_failed: bool| has_failed.then(|| device_error(is_fatal));
        match (entry, &self.action) {
            (Entry::Run { .. } | Entry::Begin { .. } | Entry::Move { .. }, _) => {}
            // A stop may come at any moment, and ends the run.
            _ if is_interruption(entry) => {}
            (Entry::End { outcome, moves, .. }, _) => {
                let (logged, now) = (Some((*outcome, *moves)), self.endings.pop_front());
                if logged != now {
                    return Err(Difference::Ending { logged, now });
                }
            }
            _ if !self.endings.is_empty() => {
                return Err(Difference::Ending { logged: None, now: self.endings.pop_front() });
            }
            (Entry::Look(logged), Action::Look { .. }) => self.observe(Observation::Looked(logged.look.clone())),
            (Entry::Touch { gestures, at, done, failed, .. }, Action::Touch(burst))
                if *gestures == spell(&burst.gestures) =>
            {
                match burst.watching.clone() {
                    // The look that was taken meanwhile answers the burst.
                    Some(focus) => self.action = Action::Look { not_before: *at, focus, reads_buttons: false },
                    None => self.observe(Observation::Sent { began: *at, at: *done, failure: failure(*failed) }),
                }
            }
            (Entry::Press { button, place, at, failed, .. }, Action::Press(press))
                if (press.role, press.place) == (*button, *place) =>
            {
                self.observe(Observation::Sent { began: *at, at: *at, failure: failure(*failed) });
            }
            (Entry::Touch { gestures, .. }, _) => return Err(self.other_action(gestures.clone())),
            (Entry::Press { place, .. }, _) => return Err(self.other_action(spell(place.map(Gesture::Tap).as_slice()))),
            (Entry::Look(_), _) => return Err(self.other_action(Vec::new())),
        }
        Ok(())
    }

    fn observe(&mut self, observation: Observation) {
        self.now = observation.time().unwrap_or(self.now);
        self.action = self.machine.step(observation);
        for event in self.machine.take_events() {
            if let Event::Ended(report) = event {
                self.endings.push_back((report.outcome, report.moves));
            }
        }
    }

    fn other_action(&self, logged: Vec<String>) -> Difference {
        let now = match &self.action {
            Action::Touch(burst) => spell(&burst.gestures),
            Action::Press(press) => spell(press.place.map(Gesture::Tap).as_slice()),
            _ => Vec::new(),
        };
        Difference::Gestures { logged, now }
    }
}

fn is_interruption(entry: &Entry) -> bool {
    matches!(entry, Entry::End { outcome: Outcome::Interrupted, .. })
}

fn spell(gestures: &[Gesture]) -> Vec<String> {
    gestures.iter().map(Gesture::to_string).collect()
}
