//! Puts a logged run through the real agent, with the log as its device.

use std::collections::VecDeque;

use super::entry::{Entry, Look, Obstacle};
use super::log::Log;
use super::terms::{Terms, time};
use super::verdict::Difference;
use crate::agent::{Agent, Outcome};
use crate::device::recorded::{Moment, Recording};
use crate::device::{Foreground, Recollection};
use crate::games::{Choice, Move};
use crate::perception::Condition;
use crate::vision::Reader;
use crate::{Clock, Stop};

pub(super) fn first_difference(log: &Log, terms: &Terms, reader: &Reader) -> Option<(u32, Difference)> {
    let (clock, stop) = (Clock::pretended(), Stop::default());
    let mut recording = Recording {
        moments: moments(log),
        has_keys: terms.has_keys,
        is_touch_screen: terms.is_touch_screen,
        can_overlap: terms.can_overlap,
        clock: clock.clone(),
        stop: stop.clone(),
        departure: None,
    };
    // A search that is bound by the clock may answer differently each time, so its answers come from the log.
    let mut plans = log.lines.iter().filter_map(|line| line.plan.as_ref());
    let recall = || {
        let plan = plans.next();
        plan.map_or_else(|| stop.request(), |plan| clock.sleep_until(time(plan.at)));
        Choice::new(plan.map(|plan| Move::parse(&plan.moves)).unwrap_or_default())
    };
    let agent = Agent::new(&mut recording, reader).with_settings(terms.settings()).with_seed(terms.seed);
    let reports = agent.with_clock(clock.clone()).with_stop(stop.clone()).recalling(Box::new(recall)).play();
    if let Some(departure) = recording.finish() {
        return Some((departure.step, Difference::Gestures(departure)));
    }
    let logged =
        log.entries().filter_map(|entry| if let Entry::End { outcome, .. } = entry { Some(*outcome) } else { None });
    let mut endings = logged.zip(reports.iter().map(|report| report.outcome));
    // A log that stops short interrupts its replay.
    let (logged, now) =
        endings.find(|&(logged, now)| logged != now && ![logged, now].contains(&Outcome::Interrupted))?;
    Some((log.looks().last()?.step, Difference::Ending { logged, now }))
}

fn moments(log: &Log) -> VecDeque<(u32, Moment)> {
    let mut moments = VecDeque::new();
    let mut step = 0;
    for line in &log.lines {
        moments.extend(line.held_back.map(|at| (step, Moment::HeldBack { at: time(at) })));
        let moment = match &line.entry {
            // The look at which a board was lost is logged again with its whole frame.
            Entry::Look(look) if look.step != step => {
                step = look.step;
                frame(look)
            }
            Entry::Touch { at, gestures, done, failed, .. } => {
                Moment::Touch { gestures: gestures.clone(), at: time(*at), done_at: time(*done), has_failed: *failed }
            }
            Entry::Press { at, .. } => Moment::Press { at: time(*at) },
            _ => continue,
        };
        moments.push_back((step, moment));
    }
    moments
}

fn frame(look: &Look) -> Moment {
    let foreground = match look.obstacle {
        Some(Obstacle::Dark) => Foreground::Dark,
        Some(Obstacle::Locked) => Foreground::Locked,
        Some(Obstacle::OtherApp) => Foreground::App(String::new()),
        _ => Foreground::Unknown,
    };
    let recollection = Recollection {
        reading: look.game.clone().zip(look.cells.clone()),
        lattice: look.lattice(),
        unseen: look.unseen.clone(),
        condition: if look.obstacle == Some(Obstacle::InMotion) { Condition::InMotion } else { look.condition },
        is_won: look.won,
        faces: look.faces,
        blank: look.blank,
        is_guess: look.guess,
        button: look.button,
    };
    let recollection = Some(recollection).filter(|_| look.obstacle != Some(Obstacle::DeviceError));
    Moment::Frame { taken_at: time(look.taken), read_at: time(look.at), foreground, recollection }
}
