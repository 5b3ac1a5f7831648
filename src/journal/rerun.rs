//! Puts a logged run through the real agent, with the log as its device.

use super::entry::{Entry, Look, Obstacle};
use super::log::Log;
use super::terms::{Terms, time};
use super::verdict::Difference;
use crate::agent::{Agent, Outcome};
use crate::device::recorded::{Moment, Moments, Recording};
use crate::device::{Foreground, Recollection};
use crate::games::{Choice, Move};
use crate::perception::Condition;
use crate::vision::Reader;
use crate::{Clock, Stop};

pub(super) fn first_difference(log: &Log, terms: &Terms, reader: &Reader) -> Option<(u32, Difference)> {
    let (clock, stop) = (Clock::pretended(), Stop::default());
    let mut recording = Recording {
        moments: (Box::new(moments(log)) as Moments).peekable(),
        has_keys: terms.has_keys,
        is_touch_screen: terms.is_touch_screen,
        can_overlap: terms.can_overlap,
        clock: clock.clone(),
        stop: stop.clone(),
        departure: None,
    };
    // A search that is bound by the clock may answer differently each time, so its answers come from the log.
    let mut plans = log.lines().filter_map(|line| line.plan);
    let recall = || {
        let plan = plans.next();
        plan.as_ref().map_or_else(|| stop.request(), |plan| clock.sleep_until(time(plan.at)));
        Choice::new(plan.map(|plan| Move::parse(&plan.moves)).unwrap_or_default())
    };
    let agent = Agent::new(&mut recording, reader).with_settings(terms.settings()).with_seed(terms.seed);
    let reports = agent.with_clock(clock.clone()).with_stop(stop.clone()).recalling(Box::new(recall)).play();
    if let Some(departure) = recording.finish() {
        return Some((departure.step, Difference::Gestures(departure)));
    }
    let logged =
        log.entries().filter_map(|entry| if let Entry::End { outcome, .. } = entry { Some(outcome) } else { None });
    let mut endings = logged.zip(reports.iter().map(|report| report.outcome));
    // A log that stops short interrupts its replay.
    let (logged, now) =
        endings.find(|&(logged, now)| logged != now && ![logged, now].contains(&Outcome::Interrupted))?;
    Some((log.looks().last()?.step, Difference::Ending { logged, now }))
}

fn moments(log: &Log) -> impl Iterator<Item = (u32, Moment)> + Send + use<> {
    let mut step = 0;
    log.lines().flat_map(move |line| {
        let held_back = line.held_back.map(|at| (step, Moment::HeldBack { at: time(at) }));
        let moment = match line.entry {
            // The look at which a board was lost is logged again with its whole frame.
            Entry::Look(look) if look.step != step => {
                step = look.step;
                Some(frame(&look))
            }
            Entry::Touch { at, gestures, done, failed, .. } => {
                Some(Moment::Touch { gestures, at: time(at), done_at: time(done), has_failed: failed })
            }
            Entry::Press { at, .. } => Some(Moment::Press { at: time(at) }),
            _ => None,
        };
        held_back.into_iter().chain(moment.map(|moment| (step, moment)))
    })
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
        is_streamed: look.streamed,
        button: look.button,
        labels: look.labels.clone(),
    };
    let recollection = Some(recollection).filter(|_| look.obstacle != Some(Obstacle::DeviceError));
    Moment::Frame { taken_at: time(look.taken), read_at: time(look.at), foreground, recollection }
}
