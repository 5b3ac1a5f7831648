//! Carries out what the state machine asks for. The clock, the device, the solvers and the threads are all here.

use std::time::Duration;

use super::event::{Event, Spent};
use super::look::{BoardView, Look, ReadRequest};
use super::machine::{Action, Burst, Machine, Observation, Press};
use super::observer::Observer;
use super::pause::Pause;
use super::problem::Problem;
use super::report::Report;
use crate::device::{Device, DeviceError, Gesture, Needs, Request};
use crate::games::{Plan, Solvers};
use crate::{Clock, Stop};

const PAUSE_POLL_INTERVAL: Duration = Duration::from_millis(50);

pub(super) struct Driver<'a, 's> {
    pub device: &'a mut dyn Device,
    pub observer: Observer<'a>,
    pub solvers: Solvers<'s>,
    pub clock: Clock,
    pub stop: Stop,
    pub pause: Pause,
    pub listener: &'a mut dyn FnMut(&Event),
    pub spent: Spent,
    /// What the game needs of the frames, from its first plan on.
    pub needs: Option<Needs>,
    /// Whether any touch was made since the board was last taken as the truth.
    pub has_touched: bool,
}

impl Driver<'_, '_> {
    pub fn run(mut self, mut machine: Machine<'_>) -> Vec<Report> {
        let mut reports = Vec::new();
        let mut action = machine.start();
        loop {
            if action == Action::Finish {
                return reports;
            }
            let observation = self.carry_out(action, &machine);
            // What a stop cut short is no true answer.
            let observation = if self.stop.is_requested() { Observation::Stopped(self.now()) } else { observation };
            if let Observation::Looked(look) = &observation {
                (self.listener)(&Event::Looked(look.clone()));
            }
            action = machine.step(observation);
            for mut event in machine.take_events() {
                match &mut event {
                    Event::Moved { spent, is_as_expected, .. } => {
                        *spent = std::mem::take(&mut self.spent);
                        if std::mem::take(&mut self.has_touched) {
                            self.device.confirm(*is_as_expected);
                        }
                    }
                    Event::Began { .. } => {
                        self.observer.begin_game();
                        (self.needs, self.has_touched) = (None, false);
                    }
                    Event::Ended(report) => {
                        report.templates = self.observer.tracker.conclude(report);
                        reports.push(report.clone());
                    }
                    _ => {}
                }
                (self.listener)(&event);
            }
        }
    }

    fn carry_out(&mut self, action: Action, machine: &Machine<'_>) -> Observation {
        self.wait_until(action.not_before());
        let was_paused = self.sit_out_pause();
        match action {
            _ if self.stop.is_requested() => Observation::Stopped(self.now()),
            Action::Look { focus, reads_buttons, .. } => Observation::Looked(self.look(&[], &focus, reads_buttons)),
            Action::Think => self.think(machine),
            // The user may have done anything to the phone meanwhile.
            Action::Touch(_) | Action::Press(_) if was_paused => self.hold_back(),
            Action::Touch(Burst { deadline, .. }) | Action::Press(Press { deadline, .. })
                if !self.device.is_ready_by(deadline, &self.clock) =>
            {
                self.hold_back()
            }
            // No listener is called between that check and the gesture, since one may block.
            Action::Touch(burst) => self.touch(burst, machine),
            Action::Press(press) => self.press(press),
            Action::Finish => Observation::Stopped(self.now()),
        }
    }

    /// Returns whether there was one.
    fn sit_out_pause(&mut self) -> bool {
        if !self.pause.is_on() {
            return false;
        }
        (self.listener)(&Event::Paused);
        while self.pause.is_on() && !self.stop.is_requested() {
            self.clock.wait_until(self.clock.now() + PAUSE_POLL_INTERVAL, &self.stop);
        }
        (self.listener)(&Event::Resumed);
        true
    }

    /// In whole milliseconds, as the log has it, so that a replay decides alike.
    fn now(&self) -> Duration {
        whole_millis(self.clock.now())
    }

    fn millis_since(&self, then: Duration) -> f32 {
        (self.clock.since(then).as_secs_f32() * 1e4).round() / 10.0
    }

    fn wait_until(&mut self, then: Duration) {
        let began = self.clock.now();
        self.clock.wait_until(then, &self.stop);
        self.spent.wait += self.millis_since(began);
    }

    fn look(&mut self, gestures: &[Gesture], focus: &ReadRequest, reads_buttons: bool) -> Look {
        let began = self.clock.now();
        let frame = self.device.capture(&Request {
            part: self.observer.part_for(focus),
            may_stream: matches!(focus, ReadRequest::Expecting(..) | ReadRequest::Moving(..)),
            may_read_page: true,
            needs: self.needs,
            gestures,
            clock: self.clock.clone(),
        });
        *if gestures.is_empty() { &mut self.spent.capture } else { &mut self.spent.touch } += self.millis_since(began);
        let captured_at = self.clock.now();
        let look = match frame {
            Ok(frame) => self.observer.look(frame, focus, reads_buttons),
            Err(error) => Look::bare(BoardView::Hidden(Problem::Device(error)), began),
        };
        self.spent.read += self.millis_since(captured_at);
        Look { taken_at: whole_millis(look.taken_at), read_at: self.now(), ..look }
    }

    fn think(&mut self, machine: &Machine<'_>) -> Observation {
        let began = self.clock.now();
        let next_tile = machine.game().and_then(|(round, seen)| self.observer.next_tile(round, &seen.board));
        let plan = machine.plan(next_tile, &mut self.solvers);
        self.spent.think += self.millis_since(began);
        let at = self.now();
        if let Ok(plan) = &plan
            && !self.stop.is_requested()
        {
            self.needs = self.needs.or_else(|| self.needs_of(machine, plan));
            (self.listener)(&Event::Planned { plan: plan.clone(), at });
        }
        Observation::Thought { plan, at }
    }

    fn needs_of(&self, machine: &Machine<'_>, first_plan: &Plan) -> Option<Needs> {
        let (_, seen) = machine.game()?;
        Some(Needs {
            cell_side: seen.lattice?.cell(0).shorter_side() as u32,
            knows_tiles_by_looks: self.observer.tracker.uses_templates(),
            looks_after_each_move: first_plan.moves().len() == 1 && !first_plan.is_optimal,
        })
    }

    fn hold_back(&mut self) -> Observation {
        let at = self.now();
        (self.listener)(&Event::HeldBack { at });
        Observation::TooLate(at)
    }

    fn touch(&mut self, burst: Burst, machine: &Machine<'_>) -> Observation {
        let at = self.now();
        let (observation, has_failed) = match &burst.watching {
            Some(focus) => {
                let look = self.look(&burst.gestures, focus, false);
                let has_failed = matches!(look.sight, BoardView::Hidden(Problem::Device(_)));
                (Observation::Looked(look), has_failed)
            }
            None => {
                let failure = self.send(&burst, machine).err();
                self.spent.touch += self.millis_since(at);
                (Observation::Sent { began: at, at: self.now(), failure: failure.clone() }, failure.is_some())
            }
        };
        let Burst { touches, gestures, .. } = burst;
        self.has_touched = true;
        let done_at = observation.time().unwrap_or(at);
        (self.listener)(&Event::Touched { touches, gestures, at, done_at, has_failed });
        observation
    }

    /// The game thinks ahead meanwhile, if the device leaves the processor free.
    fn send(&mut self, burst: &Burst, machine: &Machine<'_>) -> Result<(), DeviceError> {
        let Some((round, _)) = machine.game() else { return self.device.send(&burst.gestures) };
        if !self.device.capabilities().can_overlap {
            return self.device.send(&burst.gestures);
        }
        let (done, mut result) = (Stop::default(), Ok(()));
        std::thread::scope(|scope| {
            scope.spawn(|| {
                result = self.device.send(&burst.gestures);
                done.request();
            });
            round.think_ahead(&burst.expected, &mut self.solvers, &done);
        });
        result
    }

    fn press(&mut self, press: Press) -> Observation {
        let result = match press.gesture() {
            Some(gesture) => self.device.send(&[gesture]).map(|()| true),
            None => self.device.press(press.role),
        };
        if result == Ok(false) {
            return Observation::NoButton;
        }
        let (at, Press { role, place, label, .. }) = (self.now(), press);
        (self.listener)(&Event::Pressed { role, place, label, at, has_failed: result.is_err() });
        Observation::Sent { began: at, at, failure: result.err() }
    }
}

fn whole_millis(time: Duration) -> Duration {
    Duration::from_millis(time.as_millis() as u64)
}
