//! A program that uses every public item of the first release, with the types that it had.

use std::collections::BTreeMap;
use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::str::FromStr;
use std::time::Duration;

use serde::Serialize;
use serde::de::DeserializeOwned;
use tilepilot::agent::{Agent, Outcome, Report, Settings};
use tilepilot::device::{AdbPhone, Button, Device, DeviceError, Foreground, Gesture, SimulatedPhone, Statement};
use tilepilot::games::sliding::dataset::{Layer, TooLarge, layers};
use tilepilot::games::sliding::{AutoSolver, Goal, Metric, Puzzle, Solution, SolveError, Solver};
use tilepilot::games::twenty48::{Estimator, Player, Position, Strategy, Tally, simulate};
use tilepilot::games::{Controls, IllegalBoard};
use tilepilot::grid::{Board, Direction, GameKind, Grid, NotationError, Point, Rect};
use tilepilot::vision::{Cause, Hints, ModelError, Reader, Reading, Refusal};
use tilepilot::{Clock, DecodeError, FileError, Screenshot, Stop, run_command_line};

/// Compiles only if each of the types has the bounds.
macro_rules! have {
    ($($name:ty),+ => $($bounds:tt)+) => {{
        fn check<T: $($bounds)+>() {}
        $(check::<$name>();)+
    }};
}

const _: fn() = || {
    have!(Clock, Stop, Settings, Report, SimulatedPhone, Layer, Reading, Screenshot, Foreground, Statement, Goal,
        Puzzle, Solution, Board, Cause => Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    have!(Outcome, Button, Gesture, Metric, Position, Strategy, Tally, Controls, Direction, GameKind, Grid, Point,
        Rect, Hints => Copy + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    have!(DeviceError, TooLarge, SolveError, IllegalBoard, NotationError, ModelError, DecodeError, Refusal
        => Error + Clone + PartialEq + Send + Sync + UnwindSafe + RefUnwindSafe + 'static);
    have!(FileError => Error + Send + Sync + UnwindSafe + RefUnwindSafe + 'static);
    have!(DeviceError, TooLarge, SolveError, IllegalBoard, NotationError, ModelError, DecodeError, Screenshot,
        Foreground, Statement, Goal, Puzzle, Solution, Board, Cause => Eq);
    have!(Report, Reading => PartialEq);
    have!(Metric, Position, Board, Direction, GameKind, Grid, Point, Rect => Hash);
    have!(Stop, Settings, Foreground, AutoSolver, Goal, Metric, Strategy, Hints => Default);
    have!(Outcome, Button, Goal, Controls, Board, GameKind, Grid, Point, Rect => Serialize + DeserializeOwned);
    have!(Goal, Controls, Board, GameKind, Grid, Point, Rect => Display + FromStr<Err = NotationError>);
    have!(Goal, Controls, GameKind, Grid => Into<String> + TryFrom<String, Error = NotationError>);
    have!(Board => Into<Vec<Vec<u32>>> + TryFrom<Vec<Vec<u32>>, Error = NotationError>);
    have!(Rect => Into<[i32; 4]> + TryFrom<[i32; 4], Error = NotationError>);
    have!(Point => Into<[i32; 2]> + From<[i32; 2]>);
    have!(Direction => Display);
    have!(Button => Ord);
    have!(Refusal => From<Cause> + From<ModelError>);
    have!(SolveError => From<IllegalBoard>);
    have!(AdbPhone, SimulatedPhone => Device + Sync);
    have!(AutoSolver => Solver + Send + Sync);
    have!(Reader => Send + Sync);
    have!(Agent<'static> => Send);
};

#[allow(clippy::type_complexity)]
const _: fn() = || {
    let _: fn() -> ExitCode = run_command_line;
    let _: [fn() -> Clock; 2] = [Clock::real, Clock::pretended];
    let _: (fn(&Clock) -> Duration, fn(&Clock, Duration)) = (Clock::now, Clock::sleep);
    let _: (fn(&Stop), fn(&Stop) -> bool) = (Stop::request, Stop::is_requested);
    let _: fn(PathBuf) -> Result<Screenshot, FileError> = Screenshot::open;
    let _: fn(Vec<u8>) -> Result<Screenshot, DecodeError> = Screenshot::decode;
    let _: fn(u32, u32, Vec<u8>) -> Option<Screenshot> = Screenshot::from_rgb;
    let _: (fn(&Screenshot) -> (u32, u32), fn(&Screenshot) -> &[u8]) = (Screenshot::size, Screenshot::rgb);

    let _: fn(usize, usize) -> Result<Grid, NotationError> = Grid::new;
    let _: [fn(Grid) -> usize; 3] = [Grid::rows, Grid::cols, Grid::cell_count];
    let _: fn(Grid, Vec<u32>) -> Result<Board, NotationError> = Board::new;
    let _: (fn(&Board) -> Grid, fn(&Board) -> &[u32], fn(&Board) -> u32) = (Board::grid, Board::cells, Board::highest);
    let _: fn(&Board) -> Vec<&[u32]> = |board| board.rows().collect();
    let _: (fn(Direction) -> Direction, fn(Direction) -> char) = (Direction::opposite, Direction::letter);
    let _: [Direction; 4] = Direction::ALL;
    let _: bool = Rect { left: 0, top: 0, right: 1, bottom: 1 }.contains(Point { x: 0i32, y: 0i32 });

    let _: fn(&Goal, Grid) -> Result<Board, IllegalBoard> = Goal::board;
    let _: fn(Board) -> [Goal; 5] =
        |board| [Goal::Classic, Goal::BlankFirst, Goal::Snake, Goal::Spiral, Goal::Given(board)];
    let _: fn(Metric, &[Direction]) -> usize = Metric::count;
    let _: fn(Board, &Goal) -> Result<Puzzle, SolveError> = Puzzle::new;
    let _: [fn(&Puzzle) -> &Board; 2] = [Puzzle::board, Puzzle::goal];
    let _: (fn(&Puzzle) -> bool, fn(&mut Puzzle, Direction) -> bool) = (Puzzle::is_solved, Puzzle::slide);
    let _: fn(Solution) -> (Vec<Direction>, bool) = |solution| (solution.moves, solution.optimal);
    let _: fn(Option<Duration>, PathBuf, Stop) -> AutoSolver =
        |think, folder, stop| AutoSolver::new(think).with_cache(folder).with_stop(stop);
    let _: fn(IllegalBoard, Vec<Goal>, String) -> [SolveError; 3] = |illegal, reachable, reason| {
        [SolveError::Illegal(illegal), SolveError::Unsolvable { reachable }, SolveError::GaveUp(reason)]
    };
    let _: fn(Grid, Option<usize>) -> Result<Vec<Layer>, TooLarge> = |grid, depth| Ok(layers(grid, depth)?.collect());
    let _: fn(&Layer) -> (usize, usize, Vec<(Board, Direction)>) =
        |layer| (layer.depth(), layer.positions().len(), layer.positions().collect());

    let _: fn(&Board) -> Result<Position, IllegalBoard> = Position::new;
    let _: fn(&Position) -> (Grid, Vec<u32>, Board, u32, bool) =
        |at| (at.grid(), at.tiles().collect(), at.board(), at.best_tile(), at.is_over());
    let _: fn(&Position, Direction) -> Option<(Position, u64)> = Position::slide;
    let _: fn(Strategy, Duration, u64) -> Box<dyn Player + Send> = Strategy::player;
    let _: fn(&mut dyn Player, Grid, u64, Option<u32>) -> Result<Tally, IllegalBoard> = simulate;
    let _: fn(Tally) -> (u64, u32, u64) = |tally| (tally.score, tally.best_tile, tally.moves);

    let _: fn() -> Result<Reader, ModelError> = Reader::new;
    let _: fn(&Path) -> Result<Reader, FileError> = Reader::with_ocr_model;
    let _: fn(&Reader, &Screenshot, Hints) -> Result<Reading, Refusal> = Reader::read;
    let _: fn(&Reader, &Screenshot, &Reading) -> Result<Reading, Refusal> = Reader::read_again;
    let _: fn(Hints) -> (Option<GameKind>, Option<Grid>, Option<Rect>) = |hints| (hints.game, hints.grid, hints.bounds);
    let _: fn(&Reading) -> (GameKind, &Board, Rect, f32) =
        |reading| (reading.game(), reading.board(), reading.bounds(), reading.confidence());
    let _: fn(&Refusal) -> &Cause = Refusal::cause;
    let _: fn(ModelError) -> Cause = Cause::Model;

    let _: fn(Option<&str>) -> Result<AdbPhone, DeviceError> = AdbPhone::open;
    let _: fn(Board) -> Result<SimulatedPhone, IllegalBoard> = SimulatedPhone::sliding;
    let _: fn(Grid, &Goal, u64) -> Result<SimulatedPhone, IllegalBoard> = SimulatedPhone::shuffled;
    let _: fn(Grid, u64) -> Result<SimulatedPhone, IllegalBoard> = SimulatedPhone::twenty48;
    let _: fn(SimulatedPhone, Controls) -> SimulatedPhone = SimulatedPhone::with_controls;
    let _: fn(SimulatedPhone, Duration, Clock) -> SimulatedPhone = SimulatedPhone::with_animation;
    let _: fn(&SimulatedPhone) -> (&Board, Rect, Point) =
        |phone| (phone.board(), phone.bounds(), phone.restart_button());
    let _: fn(Statement) -> (Board, Option<u64>, bool) = |stated| (stated.board, stated.score, stated.is_won);
    let _: [fn(String) -> DeviceError; 2] = [DeviceError::Passing, DeviceError::Lasting];
    let _ = [Foreground::Unknown, Foreground::Dark, Foreground::Locked, Foreground::App(String::new())];
    let _: fn(Point, Duration) -> [Gesture; 3] =
        |to, duration| [Gesture::Tap(to), Gesture::Swipe { from: to, to, duration }, Gesture::Key(Direction::Up)];

    let _: fn(Settings) -> (Hints, Goal, Option<Metric>, Option<Controls>, bool, Option<u64>, Option<u32>) =
        |set| (set.hints, set.goal, set.metric, set.controls, set.dry_run, set.max_moves, set.until);
    let _: fn(Settings) -> (u32, Option<RangeInclusive<Duration>>, Duration, BTreeMap<Button, Point>) =
        |set| (set.games, set.delay, set.patience, set.buttons);
    let _: fn(Report) -> (Outcome, bool, Option<GameKind>, Option<Board>, u64, u64) =
        |end| (end.outcome, end.confirmed, end.game, end.board, end.moves, end.gestures);
    let _: fn(Report) -> (Duration, Option<u64>, Option<u64>, Option<Controls>, Option<String>) =
        |end| (end.time, end.score, end.page_score, end.controls, end.problem);
};

#[test]
fn variants_keep_their_numbers() {
    use {Controls::*, Outcome::*, Strategy::*};
    let outcomes = [Solved, GameOver, Reached, MaxMoves, DryRun, NoBoard, Unsolvable, Stuck, DeviceError, Interrupted];
    assert_eq!(outcomes.map(|outcome| outcome as u8), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert_eq!([Tap, Lines, Drag, Swipe, SwipeBlank, Keys, KeysBlank].map(|each| each as u8), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!([Random, Monotonic, Weighted, Expectimax, Ntuple].map(|each| each as u8), [0, 1, 2, 3, 4]);
    assert_eq!([Direction::Up, Direction::Down, Direction::Left, Direction::Right].map(|way| way as u8), [0, 1, 2, 3]);
    assert_eq!([GameKind::Sliding as u8, GameKind::Twenty48 as u8], [0, 1]);
    assert_eq!([Metric::Tiles as u8, Metric::Lines as u8], [0, 1]);
    assert_eq!([Button::Restart as u8, Button::Continue as u8], [0, 1]);
}

/// Implements every method that the trait had, and none that came later.
struct Wrapped(SimulatedPhone);

impl Device for Wrapped {
    fn capture(&mut self) -> Result<Screenshot, DeviceError> {
        self.0.capture()
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        self.0.send(gestures)
    }

    fn send_and_capture(&mut self, gestures: &[Gesture]) -> Result<Screenshot, DeviceError> {
        self.0.send_and_capture(gestures)
    }

    fn can_overlap(&self) -> bool {
        true
    }

    fn watch(&mut self, _: Option<Rect>) {}

    fn foreground(&self) -> Foreground {
        Foreground::App("game".to_owned())
    }

    fn has_keys(&self) -> bool {
        self.0.has_keys()
    }

    fn statement(&mut self) -> Result<Option<Statement>, DeviceError> {
        Ok(None)
    }

    fn press(&mut self, _: Button) -> Result<bool, DeviceError> {
        Ok(false)
    }
}

/// Borrows from its caller, and is `Send` but not `Sync`.
struct Counting<'a>(&'a mut std::cell::Cell<u32>);

impl Solver for Counting<'_> {
    fn solve(&mut self, puzzle: &Puzzle, metric: Metric) -> Result<Solution, SolveError> {
        self.0.set(self.0.get() + 1);
        Ok(Solution::new(AutoSolver::default().solve(puzzle, metric)?.moves))
    }
}

impl Estimator for Counting<'_> {
    fn estimate(&mut self, _: &Position, _: &Position, _: Direction, score: u64) -> f64 {
        self.0.set(self.0.get() + 1);
        score as f64
    }

    fn tie_order(&self) -> [Direction; 4] {
        Direction::ALL
    }
}

fn play(phone: SimulatedPhone, settings: Settings) -> (Report, [u32; 2]) {
    let mut calls = [0, 0].map(std::cell::Cell::new);
    let [solves, estimates] = &mut calls;
    let mut reports = Agent::new(&mut Wrapped(phone), &Reader::new().unwrap())
        .with_settings(settings)
        .with_solver(Box::new(Counting(solves)))
        .with_player(Box::new(Counting(estimates)))
        .with_clock(Clock::pretended())
        .with_stop(Stop::default())
        .play();
    (reports.remove(0), calls.map(std::cell::Cell::into_inner))
}

#[test]
fn a_device_a_solver_and_a_player_from_then_still_play() {
    let puzzle = SimulatedPhone::sliding("4 1 3/7 2 6/0 5 8".parse().unwrap()).unwrap();
    let (report, calls) = play(puzzle.with_controls(Controls::Keys), Settings::default());
    assert_eq!((report.outcome, report.confirmed, report.moves), (Outcome::Solved, true, 6));
    assert_eq!((report.game, report.controls, calls), (Some(GameKind::Sliding), Some(Controls::Keys), [1, 0]));

    let mut settings = Settings::default();
    settings.max_moves = Some(5);
    let (report, calls) = play(SimulatedPhone::twenty48("4x4".parse().unwrap(), 1).unwrap(), settings);
    assert_eq!((report.outcome, report.game, report.moves), (Outcome::MaxMoves, Some(GameKind::Twenty48), 5));
    assert!(calls[0] == 0 && (5..=20).contains(&calls[1]), "{calls:?}");
}

#[test]
fn errors_keep_their_kinds_and_their_english() {
    use Cause::*;
    let board = |text: &str| text.parse::<Board>().unwrap();
    let large = Puzzle::new(
        SimulatedPhone::shuffled("6x6".parse().unwrap(), &Goal::Classic, 1).unwrap().board().clone(),
        &Goal::Classic,
    );
    let gave_up = AutoSolver::new(None).solve(&large.unwrap(), Metric::Tiles).unwrap_err();
    assert!(matches!(&gave_up, SolveError::GaveUp(reason) if reason.contains("--think 1000")));
    let (report, _) = play(SimulatedPhone::sliding(board("2 1/3 0")).unwrap(), Settings::default());
    for (text, start) in [
        (report.problem.unwrap(), "this board is unsolvable"),
        ("1 2/3".parse::<Board>().unwrap_err().to_string(), "row 2 has 1 cells"),
        (Position::new(&board("2 6/0 0")).unwrap_err().to_string(), "6 is not a 2048 tile"),
        (Screenshot::decode(Vec::new()).unwrap_err().to_string(), "the image is empty"),
        (Screenshot::open("missing.png").unwrap_err().to_string(), "missing.png: cannot read it"),
        (layers("6x6".parse().unwrap(), None).err().unwrap().to_string(), "data sets are limited"),
    ] {
        assert!(text.starts_with(start), "{text}");
    }
    for cause in [NoGrid, OffScreen, WrongGrid, UnclearEdges, NotAGame, NotNow, UnclearCells] {
        assert!(Refusal::from(cause).to_string().starts_with("no board found: "));
    }
}
