//! Carries out what the state machine asks for. The clock, the device, the solvers and the threads are all here.

use std::time::Duration;

use super::event::{Event, Spent};
use super::look::{ButtonWatch, Focus, Look, Sight};
use super::machine::{Action, Burst, Machine, Observation, Press};
use super::problem::Problem;
use super::report::Report;
use super::watcher::{self, Watcher};
use crate::device::{Device, DeviceError, Gesture, Needs};
use crate::games::{Choice, Ending};
use crate::{Clock, Stop};

/// Gives the moves of a logged run, in place of the solvers.
pub(super) type Recall<'a> = Box<dyn FnMut() -> Choice + Send + 'a>;

pub(super) struct Driver<'a, 'r> {
    pub device: &'a mut dyn Device,
    pub watcher: Watcher<'a>,
    pub clock: Clock,
    pub stop: Stop,
    pub recall: Option<Recall<'r>>,
    pub listener: &'a mut dyn FnMut(&Event),
    pub spent: Spent,
}

impl Driver<'_, '_> {
    pub fn run(mut self, mut machine: Machine<'_>) -> Vec<Report> {
        let mut reports = Vec::new();
        let mut action = machine.start();
        loop {
            let observation = match action {
                Action::Finish => return reports,
                _ if !self.wait_until(action.not_before()) => Observation::Stopped(self.now()),
                Action::Look { focus, buttons, .. } => Observation::Looked(self.look(&[], &focus, buttons)),
                Action::Think => self.think(&machine),
                Action::Touch(burst) => self.touch(burst, &machine),
                Action::Press(press) => self.press(press),
            };
            // What a stop cut short is no true answer.
            let observation = if self.stop.is_requested() { Observation::Stopped(self.now()) } else { observation };
            if let Observation::Looked(look) = &observation {
                (self.listener)(&Event::Looked(look.clone()));
            }
            action = machine.step(observation);
            for mut event in machine.take_events() {
                match &mut event {
                    Event::Moved { spent, .. } => *spent = std::mem::take(&mut self.spent),
                    Event::Began { .. } => self.begin_game(&machine),
                    Event::Ended(report) => {
                        report.legend = self.watcher.conclude(report);
                        reports.push(report.clone());
                    }
                    _ => {}
                }
                (self.listener)(&event);
            }
        }
    }

    fn begin_game(&mut self, machine: &Machine<'_>) {
        if let Some((game, lattice)) = machine.game().zip(machine.lattice()) {
            self.device.begin_game(Needs {
                cell_side: lattice.cell(0).shorter_side() as u32,
                knows_tiles_by_looks: self.watcher.knows_tiles_by_looks(),
                looks_after_each_move: game.needs_look_after_each_move(),
            });
        }
    }

    /// In whole milliseconds, as the log has it, so that a replay decides alike.
    fn now(&self) -> Duration {
        whole_millis(self.clock.now())
    }

    fn millis_since(&self, then: Duration) -> f32 {
        (self.clock.since(then).as_secs_f32() * 1e4).round() / 10.0
    }

    /// Returns false if a stop was asked for.
    fn wait_until(&mut self, then: Duration) -> bool {
        let began = self.clock.now();
        self.clock.wait_until(then, &self.stop);
        self.spent.wait += self.millis_since(began);
        !self.stop.is_requested()
    }

    fn look(&mut self, gestures: &[Gesture], focus: &Focus, buttons: ButtonWatch) -> Look {
        self.device.watch(watcher::part_for(focus));
        self.device.allow_stream(matches!(focus, Focus::Expecting(..) | Focus::Passing(..)));
        let began = self.clock.now();
        let frame = self.device.frame(gestures, &self.clock);
        *if gestures.is_empty() { &mut self.spent.capture } else { &mut self.spent.touch } += self.millis_since(began);
        let captured_at = self.clock.now();
        let look = match frame {
            Ok(frame) => self.watcher.look(frame, focus, buttons),
            Err(error) => Look::bare(Sight::Hidden(Problem::Device(error)), began),
        };
        self.spent.read += self.millis_since(captured_at);
        Look { taken_at: whole_millis(look.taken_at), read_at: self.now(), ..look }
    }

    fn think(&mut self, machine: &Machine<'_>) -> Observation {
        let began = self.clock.now();
        let choice: Result<Choice, Ending> = match &mut self.recall {
            Some(recall) => Ok(recall()),
            None => machine.choose(),
        };
        self.spent.think += self.millis_since(began);
        let at = self.now();
        if let Some(choice) = choice.as_ref().ok().filter(|_| !self.stop.is_requested()) {
            (self.listener)(&Event::Planned { choice: choice.clone(), at });
        }
        Observation::Thought { choice, at }
    }

    /// No listener is called between this check and the gesture, since one may block.
    fn hold_back(&mut self, deadline: Duration) -> Option<Observation> {
        if self.device.is_ready_by(deadline, &self.clock) {
            return None;
        }
        let at = self.now();
        (self.listener)(&Event::HeldBack { at });
        Some(Observation::TooLate(at))
    }

    fn touch(&mut self, burst: Burst, machine: &Machine<'_>) -> Observation {
        if let Some(too_late) = self.hold_back(burst.deadline) {
            return too_late;
        }
        let at = self.now();
        let (observation, has_failed) = match &burst.watching {
            Some(focus) => (Observation::Looked(self.look(&burst.gestures, focus, ButtonWatch::default())), false),
            None => {
                let failure = self.send(&burst, machine).err();
                self.spent.touch += self.millis_since(at);
                (Observation::Sent { began: at, at: self.now(), failure: failure.clone() }, failure.is_some())
            }
        };
        let Burst { touches, gestures, .. } = burst;
        let done_at = observation.time().unwrap_or(at);
        (self.listener)(&Event::Touched { touches, gestures, at, done_at, has_failed });
        observation
    }

    /// The game thinks ahead meanwhile, if the device leaves the processor free.
    fn send(&mut self, burst: &Burst, machine: &Machine<'_>) -> Result<(), DeviceError> {
        let game = machine.game().filter(|_| self.device.can_overlap() && self.recall.is_none());
        let done = Stop::default();
        std::thread::scope(|scope| {
            if let Some(game) = game {
                scope.spawn(|| game.think_ahead(&burst.expected, &done));
            }
            let result = self.device.send(&burst.gestures);
            done.request();
            result
        })
    }

    fn press(&mut self, Press { button, place, label, deadline }: Press) -> Observation {
        if let Some(too_late) = self.hold_back(deadline) {
            return too_late;
        }
        let result = match place {
            Some(place) => self.device.send(&[Gesture::Tap(place)]).map(|()| true),
            None => self.device.press(button),
        };
        if result == Ok(false) {
            return Observation::NoButton;
        }
        let at = self.now();
        (self.listener)(&Event::Pressed { button, place, label, at });
        Observation::Sent { began: at, at, failure: result.err() }
    }
}

fn whole_millis(time: Duration) -> Duration {
    Duration::from_millis(time.as_millis() as u64)
}
