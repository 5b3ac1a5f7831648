//! Whole games on a phone that misbehaves at random, by a fake clock.
#![allow(clippy::unwrap_used)]

use std::time::Duration;

use tilepilot::agent::{Agent, NamedButton, Outcome, Role, Settings};
use tilepilot::device::{Capabilities, Device, DeviceError, Foreground, Frame, Gesture, Request, SimulatedPhone};
use tilepilot::games::Controls;
use tilepilot::games::sliding::{AutoSolver, Goal};
use tilepilot::games::twenty48::Strategy;
use tilepilot::grid::Grid;
use tilepilot::vision::Reader;
use tilepilot::{Clock, Screenshot};

/// A game that is still going after this much fake time has hung.
const HANG: Duration = Duration::from_secs(3600);

#[derive(Clone, Copy, Debug, PartialEq)]
enum Intruder {
    Advert,
    OtherApp,
    DarkScreen,
    PulledCable,
}

#[derive(Debug, Default)]
struct Faults {
    lost: f32,
    late: f32,
    bad_frame: f32,
    intrusion: f32,
    /// Touches are ignored while a move shows.
    locks: bool,
    /// Nothing responds after this many gestures.
    freezes_after: Option<u32>,
}

struct Unruly {
    phone: SimulatedPhone,
    clock: Clock,
    rng: fastrand::Rng,
    faults: Faults,
    animation: Duration,
    moved_at: Option<Duration>,
    delayed: Vec<(Duration, Gesture)>,
    intruder: Option<(Intruder, Duration)>,
    in_front: Foreground,
    gestures: u32,
    /// Since the last frame that showed the game.
    blind_gestures: u32,
}

impl Unruly {
    fn intruder(&self) -> Option<Intruder> {
        self.intruder.filter(|&(_, until)| self.clock.now() < until).map(|(intruder, _)| intruder)
    }

    fn pass(&mut self, milliseconds: u64) -> Result<(), DeviceError> {
        self.clock.sleep(Duration::from_millis(milliseconds));
        assert!(self.clock.now() < HANG, "the game hung");
        while self.delayed.first().is_some_and(|&(due, _)| due <= self.clock.now()) {
            let ((_, gesture), before) = (self.delayed.remove(0), self.phone.board().clone());
            if !(self.faults.locks && self.moved_at.is_some_and(|at| self.clock.now() < at + self.animation)) {
                self.phone.send(&[gesture])?;
            }
            self.moved_at = (*self.phone.board() != before).then(|| self.clock.now()).or(self.moved_at);
        }
        if self.intruder() == Some(Intruder::PulledCable) {
            Err(DeviceError::Transient("offline".to_owned()))
        } else {
            Ok(())
        }
    }

    fn screenshot(&mut self) -> Result<Screenshot, DeviceError> {
        self.pass(80)?;
        let (frame, intruder) = (self.phone.screenshot()?, self.intruder());
        let ((width, height), mut pixels) = (frame.size(), frame.rgb().to_vec());
        self.in_front = Foreground::App(if intruder == Some(Intruder::OtherApp) { "chat" } else { "game" }.to_owned());
        self.pass(80)?;
        if self.rng.f32() < self.faults.bad_frame {
            return Err(DeviceError::Transient("cut frame".to_owned()));
        }
        match intruder {
            Some(Intruder::DarkScreen) => pixels.fill(0),
            Some(Intruder::Advert) => {
                for (index, pixel) in pixels.chunks_mut(3).enumerate() {
                    let is_dialog = (70..470).contains(&(index % 540)) && (430..700).contains(&(index / 540));
                    pixel.iter_mut().for_each(|level| *level = if is_dialog { 250 } else { *level / 2 });
                }
            }
            Some(_) => {}
            None => self.blind_gestures = 0,
        }
        Ok(Screenshot::from_rgb(width, height, pixels).unwrap())
    }
}

impl Device for Unruly {
    /// The worst case for the rule of eight: the frame is from before the first gesture.
    fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError> {
        let taken_at = request.clock.now();
        let screenshot = self.screenshot();
        self.send(request.gestures)?;
        Ok(Frame::new(screenshot?, taken_at, self.in_front.clone()))
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        for &gesture in gestures {
            if let Gesture::Tap(start) | Gesture::Swipe { from: start, .. } = gesture {
                assert!(self.phone.bounds().contains(start), "a touch off the board");
            }
            (self.gestures, self.blind_gestures) = (self.gestures + 1, self.blind_gestures + 1);
            assert!(self.blind_gestures <= 8, "more than eight gestures without a look");
            self.pass(40)?;
            let is_frozen = self.faults.freezes_after.is_some_and(|after| self.gestures > after);
            if self.intruder().is_none() && !is_frozen && self.rng.f32() >= self.faults.lost {
                let delay = if self.rng.f32() < self.faults.late { self.rng.u64(100..900) } else { 0 };
                self.delayed.push((self.clock.now() + Duration::from_millis(delay), gesture));
            }
            if self.intruder().is_none() && self.rng.f32() < self.faults.intrusion {
                let intruder = self.rng.choice([
                    Intruder::Advert,
                    Intruder::OtherApp,
                    Intruder::DarkScreen,
                    Intruder::PulledCable,
                ]);
                let seconds = if self.rng.f32() < 0.2 { self.rng.u64(6..60) } else { self.rng.u64(1..5) };
                self.intruder = intruder.zip(Some(self.clock.now() + Duration::from_secs(seconds)));
            }
            self.pass(0)?;
        }
        Ok(())
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities { can_overlap: true, ..Capabilities::default() }
    }
}

/// Plays one game, and gives its outcome.
fn play(reader: &Reader, seed: u64) -> Outcome {
    let (mut rng, clock) = (fastrand::Rng::with_seed(seed).fork(), Clock::fake());
    let mut sometimes = |chance: f32| if rng.bool() { chance } else { 0.0 };
    let (lost, late, bad_frame, intrusion) = (sometimes(0.12), sometimes(0.08), sometimes(0.15), sometimes(0.04));
    let freezes_after = (rng.u8(..25) == 0).then(|| rng.u32(..10));
    let faults = Faults { lost, late, bad_frame, intrusion, locks: rng.u8(..6) == 0, freezes_after };
    let grid: Grid = rng.choice(["2x3", "3x3", "3x3", "3x3", "2x4"]).unwrap().parse().unwrap();
    let controls = rng
        .choice([Controls::Tap, Controls::Tap, Controls::Lines, Controls::Drag, Controls::Swipe, Controls::SwipeBlank])
        .unwrap();
    let (mut settings, animation) = (Settings::default(), Duration::from_millis(rng.choice([0, 120, 350]).unwrap()));
    let phone = if seed.is_multiple_of(5) {
        settings.max_moves = Some(15);
        SimulatedPhone::twenty48("4x4".parse().unwrap(), seed).unwrap()
    } else {
        SimulatedPhone::shuffled(grid, &Goal::Classic, seed).unwrap().with_controls(controls)
    };
    let phone = phone.with_animation(animation, clock.clone());
    let (moved_at, delayed, intruder, in_front, gestures, blind_gestures) = Default::default();
    let mut unruly = Unruly {
        phone,
        clock: clock.clone(),
        rng,
        faults,
        animation,
        moved_at,
        delayed,
        intruder,
        in_front,
        gestures,
        blind_gestures,
    };

    let agent = Agent::new(&mut unruly, reader)
        .with_settings(settings)
        .with_clock(clock)
        .with_solver(Box::new(AutoSolver::default()));
    let report = agent.with_player(Strategy::Monotonic.player(Duration::ZERO, 0)).play().remove(0);
    let story =
        format!("seed {seed}, {controls}, {animation:?}, {:?}, {:?}: {report:?}", unruly.faults, unruly.intruder());
    match report.outcome {
        Outcome::Solved => {
            assert_eq!(*unruly.phone.board(), Goal::Classic.board(grid).unwrap(), "a false \"solved\": {story}")
        }
        Outcome::MaxMoves => {
            assert_eq!((report.moves, report.board.as_ref()), (15, Some(unruly.phone.board())), "{story}")
        }
        // Nothing else that befalls this phone lasts as long as the agent's patience.
        _ => assert!(freezes_after.is_some(), "{story}"),
    }
    report.outcome
}

fn soak(games: u64) {
    let reader = Reader::new().unwrap();
    // A thread for each core and not rayon's pool, whose threads would start new games while they wait for a model.
    let lanes = rayon::current_num_threads();
    let lane = |first: usize| (first as u64..games).step_by(lanes).map(|seed| play(&reader, seed)).collect::<Vec<_>>();
    let endings: Vec<_> = std::thread::scope(|scope| {
        let threads: Vec<_> = (0..lanes).map(|first| scope.spawn(move || lane(first))).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
    });
    let mut counts = std::collections::BTreeMap::new();
    endings.iter().for_each(|ending| *counts.entry(format!("{ending:?}")).or_insert(0) += 1);
    println!("{counts:?}");
    let finished = endings.iter().filter(|outcome| matches!(outcome, Outcome::Solved | Outcome::MaxMoves)).count();
    assert!(finished as u64 >= games * 9 / 10);
}

#[test]
fn a_short_soak() {
    soak(40);
}

#[test]
#[ignore = "takes minutes"]
fn a_thousand_games() {
    soak(1000);
}

/// Two levels of a puzzle, of which the restart button opens the second.
struct Levels([SimulatedPhone; 2], usize);

impl Device for Levels {
    fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError> {
        self.0[self.1].capture(request)
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        if gestures == [Gesture::Tap(self.0[0].restart_button())] {
            self.1 = 1;
            return Ok(());
        }
        self.0[self.1].send(gestures)
    }
}

#[test]
fn the_grid_may_grow_between_rounds() {
    let mut levels = Levels(
        ["3x3", "3x4"].map(|grid| SimulatedPhone::shuffled(grid.parse().unwrap(), &Goal::Classic, 1).unwrap()),
        0,
    );
    let mut settings = Settings::default();
    (settings.games, settings.hints.bounds, settings.hints.grid) =
        (2, Some(levels.0[0].bounds()), Some(levels.0[0].board().grid()));
    settings.buttons.insert(Role::Restart, NamedButton::At(levels.0[0].restart_button()));
    let reports =
        Agent::new(&mut levels, &Reader::new().unwrap()).with_settings(settings).with_clock(Clock::fake()).play();
    let endings: Vec<_> =
        reports.iter().map(|report| (report.outcome, report.board.as_ref().unwrap().grid().cols())).collect();
    assert_eq!(endings, [(Outcome::Solved, 3), (Outcome::Solved, 4)]);
}
