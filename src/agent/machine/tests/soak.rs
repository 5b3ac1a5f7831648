//! Whole games against the pure machine, with every trouble at random moments.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use pathfinding::prelude::astar;
use rayon::prelude::*;

use super::app::App;
use super::world::{AfterEnd, Blindness, Habits, Trouble, World};
use crate::agent::machine::{Action, Burst, Context, Machine, Observation, Press};
use crate::agent::{Event, Look, NamedButton, Outcome, Problem, Report, Settings};
use crate::device::{Capabilities, DeviceError};
use crate::games::sliding::{self, Metric, Puzzle, Solution, SolveError, Solver};
use crate::games::twenty48::{CachedPlayer, Strategy};
use crate::games::{self, BUILT_IN, Controls, Solvers, TileStyle};
use crate::grid::{Board, Direction, Grid, Point};
use crate::perception::Role;

/// A run that is still going after this many steps has hung.
const MAX_STEPS: usize = 50_000;
const PUZZLES: [&str; 5] = ["2x3", "2x4", "3x3", "3x3", "4x4"];
const CONTROLS: [Controls; 6] =
    [Controls::Tap, Controls::Tap, Controls::Lines, Controls::Drag, Controls::Swipe, Controls::SwipeBlank];
const AFTER_END: [AfterEnd; 5] =
    [AfterEnd::Dialog, AfterEnd::Dialog, AfterEnd::Alert, AfterEnd::AdvertThenDialog, AfterEnd::NextLevel];

/// The ways in which a game may end. Anything else fails the soak.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Tally {
    Finished,
    /// The board jumped to its goal, and that was no win.
    Reset,
    /// A trouble lasted longer than the agent's patience.
    Outlasted,
    /// It gave up on a phone that loses or delays touches.
    GaveUp,
    /// The game ended, and the report does not say so.
    Unnoticed,
}

/// Gives the same moves every time, as a search that is bound by the clock does not.
struct WeightedSearch;

impl Solver for WeightedSearch {
    fn solve(&mut self, puzzle: &Puzzle, _: Metric) -> Result<Solution, SolveError> {
        let (start, goal) = (puzzle.board(), puzzle.goal());
        let slid = |board: &Board, way| {
            let mut next = board.clone();
            sliding::slide(&mut next, way).then_some(next)
        };
        let home = |tile: u32| goal.cells().iter().position(|&other| other == tile).unwrap();
        let estimate = |board: &Board| {
            let tiles = board.cells().iter().enumerate().filter(|(_, tile)| **tile != 0);
            3 * tiles.map(|(cell, &tile)| board.grid().distance(cell, home(tile))).sum::<usize>()
        };
        let next = |board: &Board| Direction::ALL.map(|way| Some((slid(board, way)?, 1))).into_iter().flatten();
        let (path, _) = astar(start, next, estimate, |board| board == goal).unwrap();
        let way =
            |pair: &[Board]| Direction::ALL.into_iter().find(|&way| slid(&pair[0], way).as_ref() == Some(&pair[1]));
        Ok(Solution::new(path.windows(2).filter_map(way).collect()))
    }
}

/// Plays a run of one or two games. Gives the kind of each ending, or the first thing that went wrong.
fn run(seed: u64, blindness: Option<Blindness>) -> Result<Vec<Tally>, String> {
    let mut rng = games::seeded_rng(seed);
    let mut settings = Settings { games: rng.u32(1..3), ..Settings::default() };
    let puzzle = |rng: &mut fastrand::Rng| {
        App::puzzle(rng.choice(PUZZLES).unwrap().parse().unwrap(), rng.choice(CONTROLS).unwrap(), rng.fork())
    };
    let app = match seed % 50 {
        0 => {
            settings.hurry = true;
            App::twenty48(Grid::FOUR, TileStyle::Numbers, rng.fork())
        }
        1..3 => App::twenty48(Grid::THREE, TileStyle::Symbols, rng.fork()),
        3..10 => App::twenty48(Grid::THREE, TileStyle::Numbers, rng.fork()),
        10..18 => puzzle(&mut rng).guessed(rng.usize(..3)),
        18..24 => {
            settings.metric = Metric::Lines;
            puzzle(&mut rng)
        }
        _ => puzzle(&mut rng),
    };
    let is_named = rng.u8(..4) == 0;
    if is_named {
        settings.buttons.insert(Role::Restart, NamedButton::At(Point { x: 270, y: 1000 }));
    }
    let mut sometimes = |chance: f32| if rng.bool() { chance } else { 0.0 };
    let habits = Habits {
        lost: sometimes(0.1),
        late: sometimes(0.06),
        trouble: sometimes(0.02),
        after_end: rng.choice(AFTER_END).unwrap(),
        starts_under_sheet: rng.u8(..10) == 0,
        has_stream: rng.bool(),
        has_banner: rng.bool(),
        button: (if is_named || rng.bool() { Role::Restart } else { Role::Next }, is_named),
        blindness,
    };
    let capabilities = Capabilities { can_overlap: rng.bool(), ..Capabilities::default() };
    let machine = Machine::new(Context::new(&BUILT_IN, settings, capabilities, seed));
    let twenty48 = CachedPlayer::new(Strategy::Random.player(Duration::ZERO, seed));
    let mut world = World::new(app, habits, rng);
    play(machine, &mut Solvers { sliding: Box::new(WeightedSearch), twenty48 }, &mut world)
        .map_err(|fault| format!("seed {seed}: {fault}; {:?}", world.habits))
}

fn play(mut machine: Machine<'_>, solvers: &mut Solvers<'_>, world: &mut World) -> Result<Vec<Tally>, String> {
    let (mut action, mut endings) = (machine.start(), Vec::new());
    for _ in 0..MAX_STEPS {
        world.pass(action.not_before().saturating_sub(world.now).as_micros().div_ceil(1000) as u64);
        if matches!(action, Action::Touch(_) | Action::Press(Press { place: Some(_), .. })) {
            world.doze();
        }
        let observation = match action {
            Action::Finish => return Ok(endings),
            Action::Look { focus, reads_buttons, .. } => Observation::Looked(world.look(&focus, reads_buttons)),
            Action::Think => Observation::Thought { plan: machine.plan(None, solvers), at: world.now },
            Action::Press(Press { place: None, .. }) => Observation::NoButton,
            Action::Touch(Burst { deadline, .. }) | Action::Press(Press { deadline, .. })
                if world.now > deadline && !world.is_blind_to(Blindness::OldFrames) =>
            {
                Observation::TooLate(world.now)
            }
            Action::Touch(burst) => touch(world, &burst)?,
            Action::Press(press) => {
                world.press(&press)?;
                Observation::Sent { began: world.now, at: world.now, failure: None }
            }
        };
        action = machine.step(observation);
        for event in machine.take_events() {
            if let Event::Ended(report) = event {
                endings.push(judge(&report, world, endings.len() as u32)?);
                world.app.learn(&report);
                world.note_report();
            }
        }
    }
    Err("it hung".to_owned())
}

/// A frame that is taken meanwhile is from before the first gesture, which is the worst case.
fn touch(world: &mut World, burst: &Burst) -> Result<Observation, String> {
    let (began, allowed_at) = (world.now, world.taken_at());
    let frame = burst.watching.as_ref().map(|focus| world.frame(focus, false));
    for (&touch, &gesture) in burst.touches.iter().zip(&burst.gestures) {
        world.send(touch, gesture, allowed_at)?;
    }
    let failure = world.is(Trouble::Unplugged).then(|| DeviceError::Transient(String::new()));
    Ok(match frame {
        Some(look) => Observation::Looked(Look { read_at: world.now, ..look }),
        None => Observation::Sent { began, at: world.now, failure },
    })
}

fn judge(report: &Report, world: &World, games_before: u32) -> Result<Tally, String> {
    let has_ended = world.endings > games_before;
    let is_troubled = world.troubled_until.is_some_and(|until| until + Duration::from_secs(1) > world.now);
    match (report.outcome.is_finished(), &report.reason) {
        (true, _) if has_ended => Ok(Tally::Finished),
        (true, _) => Err(format!("a false win: {:?}", report.outcome)),
        (false, reason) if has_ended => {
            println!("unnoticed: {:?}, {reason:?} on {:?}; {:?}", report.outcome, report.board, world.habits);
            Ok(Tally::Unnoticed)
        }
        (false, Some(Problem::Reset | Problem::Moved | Problem::LastMoveHidden)) if world.was_reset => Ok(Tally::Reset),
        (false, reason) if is_troubled && (report.outcome != Outcome::Stuck || *reason == Some(Problem::NoNewGame)) => {
            Ok(Tally::Outlasted)
        }
        (false, Some(Problem::Ignored | Problem::OnlyAGuess | Problem::NoNewGame)) if world.has_slipped() => {
            Ok(Tally::GaveUp)
        }
        // Late touches can lead anywhere near the goal, and so can a new deal. Only stopping is safe.
        (false, Some(Problem::LastMoveUnexplained)) if world.has_slipped() => Ok(Tally::GaveUp),
        (false, reason) => Err(format!("a needless {:?}: {reason:?}", report.outcome)),
    }
}

#[track_caller]
fn holds(seeds: Range<u64>) {
    let results: Vec<_> = seeds.into_par_iter().map(|seed| (seed, run(seed, None))).collect();
    let faults: Vec<&String> = results.iter().filter_map(|(_, result)| result.as_ref().err()).collect();
    let mut seeds: BTreeMap<Tally, Vec<u64>> = BTreeMap::new();
    for (seed, endings) in &results {
        endings.iter().flatten().for_each(|&ending| seeds.entry(ending).or_default().push(*seed));
    }
    let count = |tally| seeds.get(&tally).map_or(0, Vec::len);
    println!("{:?}", seeds.keys().map(|&tally| (tally, count(tally))).collect::<Vec<_>>());
    assert!(faults.is_empty(), "{} faults: {:#?}", faults.len(), &faults[..faults.len().min(20)]);
    assert!(count(Tally::Finished) > results.len());
    assert!(count(Tally::Unnoticed) <= count(Tally::Finished) / 10_000, "{:?}", seeds[&Tally::Unnoticed]);
    assert!(count(Tally::GaveUp) <= count(Tally::Finished) / 500, "{:?}", seeds[&Tally::GaveUp]);
}

#[test]
fn a_sample() {
    holds(0..2000);
}

#[test]
fn lost_swipes_on_a_full_board_of_symbols_are_no_game_over() {
    assert_eq!(run(83152, None).err(), None);
}

#[test]
fn a_next_level_that_is_much_like_the_last_board_is_not_touched() {
    for seed in [21873, 27718, 37068, 66172, 87818] {
        assert_eq!(run(seed, None).err(), None);
    }
}

#[test]
#[ignore = "takes minutes"]
fn a_hundred_thousand_runs() {
    holds(0..100_000);
}

#[test]
fn it_fails_if_the_agent_is_blind_to_any_one_thing() {
    for (blindness, fault) in [
        (Blindness::OldFrames, "astray, under Some((OtherApp"),
        (Blindness::Bubbles, "astray, under Some((Bubble"),
        (Blindness::Sheets, "astray, under Some((Sheet"),
        (Blindness::Adverts, "a press went astray"),
        (Blindness::PauseMenus, "a false win"),
        (Blindness::Previews, "a false win"),
        (Blindness::Guesses, "a false win"),
    ] {
        let has_fault = |seed| run(seed, Some(blindness)).is_err_and(|found| found.contains(fault));
        assert!((0..20_000).any(has_fault), "{blindness:?}");
    }
}
