//! A third game, written with public items alone and played through the real reader and agent.
//!
//! Lights Out: a tap switches a cell and its four neighbours, and the goal is to switch all off. A lit cell shows 7 here,
//! and an unlit one 3.
#![allow(clippy::unwrap_used)]

use std::time::Duration;

use tilepilot::Clock;
use tilepilot::agent::{Agent, Outcome, Settings};
use tilepilot::device::{Button, Device, SimulatedPhone};
use tilepilot::games::{
    Choice, Decoded, Ending, Game, GameError, Landing, Limits, Move, Plan, Round, Setup, Simulation, Touch, Verdict,
};
use tilepilot::grid::Board;
use tilepilot::perception::Survey;
use tilepilot::vision::{Hints, Reader};

const LIT: u32 = 7;
const UNLIT: u32 = 3;

fn switched(board: &Board, cell: usize) -> Board {
    let cols = board.grid().cols();
    let is_near = |other: usize| (other / cols).abs_diff(cell / cols) + (other % cols).abs_diff(cell % cols) <= 1;
    let after = |(other, &value): (usize, &u32)| if is_near(other) { LIT + UNLIT - value } else { value };
    Board::new(board.grid(), board.cells().iter().enumerate().map(after).collect()).unwrap()
}

fn is_dark(board: &Board) -> bool {
    !board.cells().contains(&LIT)
}

struct LightsOut;

impl Game for LightsOut {
    fn name(&self) -> &'static str {
        "lights-out"
    }

    fn decode(&self, survey: &Survey) -> Decoded {
        let faces: Vec<_> = survey.faces().collect();
        Decoded::from_cells(survey, |cell| {
            let [lit, unlit] = [LIT, UNLIT].map(|value| faces[cell].chance_of_number(value));
            if lit > unlit { (LIT, lit) } else { (UNLIT, unlit) }
        })
    }

    fn begin(&self, _: Setup) -> Box<dyn Round + '_> {
        Box::new(LightsOut)
    }
}

impl Round for LightsOut {
    fn ending(&self, board: &Board) -> Option<Ending> {
        is_dark(board).then_some(Ending::Solved)
    }

    /// The order of taps does not matter and none is needed twice, so every set of cells is tried.
    fn choose(&self, board: &Board) -> Result<Choice, Ending> {
        let count = board.cells().len();
        let cells = |set: usize| (0..count).filter(move |cell| set >> cell & 1 == 1);
        let solves = |&set: &usize| is_dark(&cells(set).fold(board.clone(), |board, cell| switched(&board, cell)));
        let set = (0..1 << count).find(solves).ok_or(Ending::Unsolvable(GameError::new(std::fmt::Error)))?;
        Ok(Choice::new(cells(set).map(Move::Cell).collect()))
    }

    fn plan(&self, board: &Board, choice: &Choice, limits: Limits<'_>) -> Plan {
        let mut board = board.clone();
        let step = |each: &Move| {
            let Move::Cell(cell) = *each else { return None };
            board = switched(&board, cell);
            Some((Touch::Tap(cell), board.clone()))
        };
        Plan::new(choice.moves().iter().take(limits.moves).map_while(step).collect(), choice.moves().len() as i64)
    }

    fn judge(&self, before: &Board, touches: &[Touch], seen: &Board) -> Verdict {
        let play = |board: &mut Board, touch| {
            let Touch::Tap(cell) = touch else { return Vec::new() };
            *board = switched(board, cell);
            vec![Move::Cell(cell)]
        };
        Landing::explain(before, touches, seen, play).into()
    }
}

#[derive(Clone, Debug)]
struct App(Board);

impl Simulation for App {
    fn board(&self) -> &Board {
        &self.0
    }

    fn touch(&mut self, touch: Touch) {
        if let Touch::Tap(cell) = touch {
            self.0 = switched(&self.0, cell);
        }
    }

    fn restart(&mut self) {
        self.0 = switched(&switched(&self.0, 0), 4);
    }
}

fn phone() -> SimulatedPhone {
    SimulatedPhone::running(App("7 3 3/3 7 3/3 7 7".parse().unwrap()))
}

#[test]
fn only_a_reader_that_was_given_the_game_reads_it() {
    let screenshot = phone().capture().unwrap();
    assert!(Reader::new().unwrap().read(&screenshot, Hints::default()).is_err());
    let reading = Reader::new().unwrap().with_game(LightsOut).read(&screenshot, Hints::default()).unwrap();
    assert_eq!((reading.game_name(), reading.board()), ("lights-out", phone().board()));
}

#[test]
fn the_agent_plays_two_games_of_it() {
    let clock = Clock::pretended();
    let mut phone = phone().with_animation(Duration::from_millis(200), clock.clone());
    let fewest = LightsOut.choose(phone.board()).unwrap().moves().len() as u64;
    let mut settings = Settings::default();
    settings.games = 2;
    settings.buttons.insert(Button::Restart, phone.restart_button());
    let reader = Reader::new().unwrap().with_game(LightsOut);
    let reports = Agent::new(&mut phone, &reader).with_settings(settings).with_clock(clock).play();
    let endings: Vec<_> = reports.iter().map(|report| (report.outcome, report.confirmed, report.moves)).collect();
    assert_eq!(endings, [(Outcome::Solved, true, fewest), (Outcome::Solved, true, 2)]);
    assert!(is_dark(phone.board()));
}
