//! Whole games against the pure machine, with every trouble at random moments.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use rayon::prelude::*;

use super::script::look;
use super::world::{AfterEnd, Habits, World};
use crate::agent::machine::context::Rule;
use crate::agent::machine::{Abilities, Action, Burst, Context, Machine, Observation, Press};
use crate::agent::{Event, Outcome, Problem, Report, Settings};
use crate::device::{Button, DeviceError};
use crate::games::sliding::{Goal, SlidingApp};
use crate::games::twenty48::{self, Strategy, Twenty48App};
use crate::games::{self, Controls, Game, Simulation};
use crate::grid::{Grid, Point};

/// A run that is still going after this many steps has hung.
const HANG: usize = 50_000;
const UNNOTICED: &str = "ended by stray moves, unnoticed";
const GAVE_UP: &str = "gave up on a phone that loses or delays touches";
const PUZZLES: [&str; 3] = ["2x3", "3x3", "2x4"];
const CONTROLS: [Controls; 6] =
    [Controls::Tap, Controls::Tap, Controls::Lines, Controls::Drag, Controls::Swipe, Controls::SwipeBlank];

/// Plays a run of one or two games. Gives the kind of each ending, or the first thing that went wrong.
fn run(games: &[&dyn Game], grid: Grid, seed: u64, waived: Option<Rule>) -> Result<Vec<String>, String> {
    let mut dice = games::dice(seed);
    let (app, game): (Box<dyn Simulation>, _) = if seed.is_multiple_of(4) {
        (Box::new(Twenty48App::dealt(twenty48::Rule::Classic, Grid::THREE, seed).unwrap()), games[1])
    } else {
        let mut puzzle = SlidingApp::shuffled(grid, &Goal::Classic, seed).unwrap();
        puzzle.controls = dice.choice(CONTROLS).unwrap();
        (Box::new(puzzle), games[0])
    };
    let after_end =
        dice.choice([AfterEnd::Dialog, AfterEnd::Dialog, AfterEnd::AdvertThenDialog, AfterEnd::NextLevel]).unwrap();
    let mut sometimes = |chance: f32| if dice.bool() { chance } else { 0.0 };
    let habits = Habits { lost: sometimes(0.1), late: sometimes(0.06), trouble: sometimes(0.04), after_end };
    let buttons = [(Button::Restart, Point { x: 270, y: 1000 })].into();
    let settings = Settings { games: dice.u32(1..3), buttons, ..Settings::default() };
    let mut context = Context::new(
        games,
        settings,
        Abilities { has_keys: false, is_touch_screen: true, can_overlap: dice.bool() },
        seed,
    );
    context.waived = waived;
    let mut world = World::new(app, game, habits, dice);
    play(Machine::new(context), &mut world).map_err(|fault| format!("seed {seed}: {fault}; {:?}", world.habits))
}

fn play(mut machine: Machine<'_>, world: &mut World<'_>) -> Result<Vec<String>, String> {
    let (mut action, mut endings) = (machine.start(), Vec::new());
    for _ in 0..HANG {
        world.pass(action.not_before().saturating_sub(world.now).as_millis() as u64);
        if matches!(action, Action::Touch(_) | Action::Press(_)) {
            world.doze();
        }
        let observation = match action {
            Action::Finish => return Ok(endings),
            Action::Look { focus, .. } => world.look(&focus),
            Action::Think => Observation::Thought { choice: machine.choose(), at: world.now },
            Action::Touch(Burst { deadline, .. }) | Action::Press(Press { deadline, .. }) if world.now > deadline => {
                Observation::TooLate(world.now)
            }
            Action::Touch(burst) => match touch(world, &burst) {
                Err(_) if world.is_next_level() && world.has_slipped() => {
                    return Ok([endings, vec![UNNOTICED.to_owned()]].concat());
                }
                result => result?,
            },
            Action::Press(_) => {
                world.press().map(|()| Observation::Sent { began: world.now, at: world.now, failure: None })?
            }
        };
        action = machine.step(observation);
        for event in machine.take_events() {
            if let Event::Ended(report) = event {
                endings.push(judge(&report, world, endings.len() as u32)?);
                world.note_report();
            }
        }
    }
    Err("it hung".to_owned())
}

/// A frame that is taken meanwhile is from before the first gesture, which is the worst case.
fn touch(world: &mut World<'_>, burst: &Burst) -> Result<Observation, String> {
    let (began, allowed_at) = (world.now, world.taken_at());
    let frame = burst.watching.as_ref().map(|focus| world.frame(focus));
    for (&touch, &gesture) in burst.touches.iter().zip(&burst.gestures) {
        world.send(touch, gesture, allowed_at)?;
    }
    let failure = world.is_unplugged().then(|| DeviceError::Passing(String::new()));
    Ok(match frame {
        Some((sight, button, taken_at)) => look(sight, button, taken_at, world.now),
        None => Observation::Sent { began, at: world.now, failure },
    })
}

fn judge(report: &Report, world: &World<'_>, games_before: u32) -> Result<String, String> {
    let is_true = world.endings > games_before;
    let is_troubled = world.troubled_until.is_some_and(|until| until + Duration::from_secs(1) > world.now);
    let kind = match (report.outcome.is_finished(), report.confirmed) {
        (true, true) if is_true => "confirmed",
        (true, false) if is_true => "unconfirmed",
        // Nothing tells an advert that took the last touch from the dialog of a win.
        (true, false) if !world.has_last_gesture_landed => "unconfirmed, and the last touch was lost",
        (false, _) if world.was_reset && matches!(report.reason, Some(Problem::Reset | Problem::Moved)) => "reset",
        (false, _) if is_troubled && report.outcome != Outcome::Stuck => "outlasted by a trouble",
        (false, _) if report.game.is_none() && world.endings < games_before => "no game after a doubtful ending",
        (false, _) if report.reason == Some(Problem::Ignored) && world.has_slipped() => GAVE_UP,
        (false, _) if is_true && world.may_be_accident => UNNOTICED,
        _ => {
            return Err(format!(
                "a false ending: {:?} after {} true ones, {:?}",
                (report.outcome, report.confirmed),
                world.endings,
                report.reason
            ));
        }
    };
    Ok(kind.to_owned())
}

fn soak(seeds: Range<u64>, waived: Option<Rule>) -> Result<BTreeMap<String, u64>, String> {
    // A solver keeps the table of one grid, so each grid has its own.
    let lane = |(place, grid): (usize, &&str)| {
        let twenty48 = twenty48::Options::with_player(Strategy::Monotonic.player(Duration::ZERO, 0));
        let games = games::built_in(games::Options { twenty48, ..games::Options::default() });
        let games: Vec<&dyn Game> = games.iter().map(Box::as_ref).collect();
        let seeds = seeds.clone().filter(|&seed| seed as usize % PUZZLES.len() == place);
        // With a rule waived, the first fault is all that is asked for.
        let mut has_failed = false;
        let results = seeds.map(|seed| run(&games, grid.parse().unwrap(), seed, waived));
        results
            .take_while(|result| !std::mem::replace(&mut has_failed, waived.is_some() && result.is_err()))
            .collect::<Vec<_>>()
    };
    let results: Vec<_> = PUZZLES.par_iter().enumerate().flat_map(lane).collect();
    let faults: Vec<String> = results.iter().filter_map(|result| result.clone().err()).collect();
    if !faults.is_empty() {
        return Err(faults.join("\n"));
    }
    let mut counts = BTreeMap::new();
    for ending in results.into_iter().flatten().flatten() {
        *counts.entry(ending).or_default() += 1;
    }
    Ok(counts)
}

#[track_caller]
fn holds(runs: u64) {
    let counts = soak(0..runs, None).unwrap();
    println!("{} games: {counts:?}", counts.values().sum::<u64>());
    assert!(counts["confirmed"] + counts["unconfirmed"] > runs);
    for rare in [UNNOTICED, GAVE_UP] {
        assert!(counts.get(rare).is_none_or(|&count| count < runs / 100), "{rare}");
    }
}

#[test]
fn a_sample() {
    holds(2000);
}

#[test]
fn a_burst_that_lands_twice_is_no_next_level() {
    assert!(soak(31_461..31_462, None).is_ok());
}

#[test]
fn a_reset_after_two_bursts_is_no_win() {
    assert!(soak(87_489..87_490, None).unwrap().contains_key("reset"));
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_runs() {
    holds(100_000);
}

#[test]
fn it_fails_without_any_one_rule() {
    for (rule, fault) in [
        (Rule::FreshFrame, "astray, under Some((OtherApp"),
        (Rule::SeenCell, "astray, under Some((Bubble"),
        (Rule::Undimmed, "astray, under Some((Sheet"),
        (Rule::VisibleButton, "a press went astray"),
        (Rule::SamePlace, "false ending"),
        (Rule::EarnedWin, "false ending"),
        (Rule::NextLevel, "astray, under None"),
        (Rule::ChanceNeedsSign, "false ending"),
    ] {
        let result = soak(0..20_000, Some(rule));
        assert!(result.as_ref().is_err_and(|found| found.contains(fault)), "{rule:?}: {result:?}");
    }
}
