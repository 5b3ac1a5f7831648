//! A third game, written with public items alone and played through the real reader and agent.
//!
//! Lights Out: a tap switches a cell and its four neighbours, and the goal is to switch all off. The cells are plain
//! colours, with no digits.
#![allow(clippy::unwrap_used)]

use image::RgbImage;
use tilepilot::agent::{Agent, NamedButton, Outcome, Role, Settings};
use tilepilot::device::{Device, DeviceError, Foreground, Frame, Gesture, Request};
use tilepilot::games::{
    Ending, Game, GameError, GridView, Limits, Move, Plan, Round, Setup, Solvers, Steps, Touch, TouchResult, Verdict,
};
use tilepilot::grid::{Board, Point};
use tilepilot::vision::{Cause, Hints, Reader, Reading, Refusal};
use tilepilot::{Clock, Screenshot};

/// The colours of a cell that is off, which is 0 on the board, and of one that is on.
const COLOURS: [[u8; 3]; 2] = [[70, 84, 120], [255, 214, 64]];
const MAX_COLOUR_ERROR: u8 = 20;

fn switched(board: &Board, cell: usize) -> Board {
    let cols = board.grid().cols();
    let is_near = |other: usize| (other / cols).abs_diff(cell / cols) + (other % cols).abs_diff(cell % cols) <= 1;
    let after = |(other, &value): (usize, &u32)| if is_near(other) { 1 - value } else { value };
    Board::new(board.grid(), board.cells().iter().enumerate().map(after).collect()).unwrap()
}

fn is_dark(board: &Board) -> bool {
    !board.cells().contains(&1)
}

struct LightsOut;

impl Game for LightsOut {
    fn name(&self) -> &'static str {
        "lights-out"
    }

    fn read(&self, view: &GridView<'_>) -> Result<Reading, Refusal> {
        let light = |seen: [u8; 3]| {
            let is_like = |colour: &[u8; 3]| colour.iter().zip(seen).all(|(a, b)| a.abs_diff(b) <= MAX_COLOUR_ERROR);
            COLOURS.iter().position(is_like).ok_or(Cause::UnclearCells)
        };
        let cells = view.cells()?;
        let lights: Vec<usize> = cells.faces().map(|cell| light(cell.colour())).collect::<Result<_, _>>()?;
        Ok(Reading::new(self.name(), &cells, |cell| lights[cell] as u32))
    }

    fn begin(&self, _: &Board, _: &Setup) -> Box<dyn Round> {
        Box::new(LightsOut)
    }
}

impl Round for LightsOut {
    fn ending(&self, board: &Board) -> Option<Ending> {
        is_dark(board).then_some(Ending::Solved)
    }

    /// The order of taps does not matter and none is needed twice, so every set of cells is tried.
    fn plan(&self, board: &Board, _: &mut Solvers<'_>) -> Result<Plan, Ending> {
        let count = board.cells().len();
        let cells = |set: usize| (0..count).filter(move |cell| set >> cell & 1 == 1);
        let solves = |&set: &usize| is_dark(&cells(set).fold(board.clone(), |board, cell| switched(&board, cell)));
        let set = (0..1 << count).find(solves).ok_or(Ending::Unsolvable(GameError::new(std::fmt::Error)))?;
        Ok(Plan::new(cells(set).map(Move::Cell).collect()))
    }

    fn steps(&self, board: &Board, plan: &Plan, limits: Limits<'_>) -> Steps {
        let mut board = board.clone();
        let step = |each: &Move| {
            let Move::Cell(cell) = *each else { return None };
            board = switched(&board, cell);
            Some((Touch::Tap(cell), board.clone()))
        };
        Steps::new(plan.moves().iter().take(limits.moves).map_while(step).collect(), plan.moves().len() as i64)
    }

    fn explain(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict {
        let play = |board: &mut Board, touch| {
            let Touch::Tap(cell) = touch else { return Vec::new() };
            *board = switched(board, cell);
            vec![Move::Cell(cell)]
        };
        TouchResult::explain(before, touches, seen, play).map_or(Verdict::Unexplained(0), Verdict::from)
    }
}

const SIDE: i32 = 3;
const BOARD_CORNER: Point = Point { x: 45, y: 300 };
const PITCH: i32 = 150;
const GAP: i32 = 8;
const RESTART: Point = Point { x: 270, y: 900 };

/// A phone that shows the game.
struct Phone(Board);

impl Phone {
    /// After taps on these cells of a dark board.
    fn dealt(taps: &[usize]) -> Self {
        Self(taps.iter().fold("0 0 0/0 0 0/0 0 0".parse().unwrap(), |board, &cell| switched(&board, cell)))
    }

    fn cell_at(Point { x, y }: Point) -> Option<usize> {
        let line = |offset: i32| {
            let is_on_cell = (0..SIDE * PITCH).contains(&offset) && (GAP..PITCH - GAP).contains(&(offset % PITCH));
            is_on_cell.then_some(offset / PITCH)
        };
        Some((line(y - BOARD_CORNER.y)? * SIDE + line(x - BOARD_CORNER.x)?) as usize)
    }

    fn is_on_button(Point { x, y }: Point) -> bool {
        (x - RESTART.x).abs() < 100 && (y - RESTART.y).abs() < 32
    }

    fn screenshot(&self) -> Screenshot {
        let image = RgbImage::from_fn(540, 1080, |x, y| {
            let point = Point { x: x as i32, y: y as i32 };
            match Self::cell_at(point) {
                Some(cell) => COLOURS[self.0.cells()[cell] as usize].into(),
                None if Self::is_on_button(point) => [61, 139, 253].into(),
                None => [24, 28, 44].into(),
            }
        });
        Screenshot::from_rgb(image.width(), image.height(), image.into_raw()).unwrap()
    }
}

impl Device for Phone {
    fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError> {
        Ok(Frame::new(self.screenshot(), request.clock.now(), Foreground::Unknown))
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        for gesture in gestures {
            match *gesture {
                Gesture::Tap(point) if Self::is_on_button(point) => *self = Self::dealt(&[0, 4]),
                Gesture::Tap(point) => self.0 = switched(&self.0, Self::cell_at(point).unwrap()),
                other => unreachable!("{other}"),
            }
        }
        Ok(())
    }
}

#[test]
fn only_a_reader_that_was_given_the_game_reads_it() {
    let phone = Phone::dealt(&[1, 3, 4, 8]);
    assert!(Reader::new().unwrap().read(&phone.screenshot(), Hints::default()).is_err());
    let reading = Reader::new().unwrap().with_game(LightsOut).read(&phone.screenshot(), Hints::default()).unwrap();
    assert_eq!((reading.game(), reading.board()), ("lights-out", &phone.0));
}

#[test]
fn the_agent_plays_two_games_of_it() {
    let mut phone = Phone::dealt(&[1, 3, 4, 8]);
    let mut settings = Settings::default();
    settings.games = 2;
    settings.buttons.insert(Role::Restart, NamedButton::At(RESTART));
    let reader = Reader::new().unwrap().with_game(LightsOut);
    let reports = Agent::new(&mut phone, &reader).with_settings(settings).with_clock(Clock::fake()).play();
    let endings: Vec<_> = reports.iter().map(|report| (report.outcome, report.moves)).collect();
    assert_eq!(endings, [(Outcome::Solved, 4), (Outcome::Solved, 2)]);
    assert!(is_dark(&phone.0));
}
