//! The game on the soak's phone, and how its tiles appear to the agent.

use std::collections::HashMap;

use crate::agent::Report;
use crate::agent::look::ObservedBoard;
use crate::games::sliding::{self, Goal, SlidingApp};
use crate::games::twenty48::{self, Rule, Twenty48App};
use crate::games::{Controls, FIRST_UNNAMED, Simulation, TileStyle, Touch};
use crate::grid::{Board, Direction, Grid};

/// No real game deals a puzzle that has only this many cells changed.
const MIN_SHUFFLED_CELLS: usize = 5;
/// A puzzle is dealt by this many random moves, which keeps a 4x4 quick to solve.
const SHUFFLE_MOVES: usize = 40;

pub struct App {
    simulation: Box<dyn Simulation>,
    /// `None` for 2048.
    controls: Option<Controls>,
    faces: TileStyle,
    /// The number by which the agent knows each tile, where that is not its own.
    names: HashMap<u32, u32>,
    /// The orders of a picture that the agent will try, in its own numbers.
    guesses: Vec<Board>,
    rng: fastrand::Rng,
}

impl App {
    pub fn twenty48(grid: Grid, faces: TileStyle, mut rng: fastrand::Rng) -> Self {
        let simulation = Box::new(Twenty48App::dealt(Rule::Classic, grid, rng.u64(..)).unwrap());
        Self { simulation, controls: None, faces, names: HashMap::new(), guesses: Vec::new(), rng }
    }

    pub fn puzzle(grid: Grid, controls: Controls, rng: fastrand::Rng) -> Self {
        let simulation = Box::new(SlidingApp::showing(Goal::Classic.board(grid).unwrap()).unwrap());
        let (names, guesses) = Default::default();
        let mut app = Self { simulation, controls: Some(controls), faces: TileStyle::Numbers, names, guesses, rng };
        app.deal();
        app
    }

    /// Makes it a picture, whose true order comes after so many wrong guesses.
    pub fn guessed(mut self, wrong_guesses: usize) -> Self {
        let goal = self.goal();
        let mut wrong = || {
            let mut cells: Vec<usize> = (0..goal.cells().len() - 1).collect();
            self.rng.shuffle(&mut cells);
            let mut board = goal.clone();
            board.cells_mut().swap(cells[0], cells[1]);
            board.cells_mut().swap(cells[1], cells[2]);
            board
        };
        let mut orders: Vec<Board> = (0..wrong_guesses).map(|_| wrong()).chain([goal.clone()]).collect();
        orders.retain(|order| order != self.simulation.board());
        self.names = orders[0].cells().iter().copied().zip(goal.cells().iter().copied()).collect();
        self.guesses = orders.iter().map(|order| self.named(order)).collect();
        Self { faces: TileStyle::Picture, ..self }
    }

    pub fn seen(&mut self) -> ObservedBoard {
        let board = self.simulation.board().clone();
        if self.faces == TileStyle::Symbols {
            for &tile in board.cells().iter().filter(|&&tile| tile != 0) {
                let next = FIRST_UNNAMED + 2 * self.names.len() as u32;
                self.names.entry(tile).or_insert(next);
            }
        }
        let game = if self.controls.is_some() { sliding::NAME } else { twenty48::NAME };
        let seen = ObservedBoard::new(game, self.named(&board), None);
        ObservedBoard { faces: self.faces, is_guess: !self.guesses.is_empty(), goals: self.guesses.clone(), ..seen }
    }

    /// Renames the tiles as the agent's tracker does after a game.
    pub fn learn(&mut self, report: &Report) {
        self.guesses.clear();
        for name in self.names.values_mut() {
            *name = report.names.iter().find(|(old, _)| old == name).map_or(*name, |(_, new)| *new);
        }
    }

    pub fn touch(&mut self, touch: Touch) {
        self.simulation.touch(touch);
    }

    pub fn deal(&mut self) {
        if self.controls.is_none() {
            return self.simulation.restart();
        }
        let mut board = self.goal();
        // The last board of a game is one touch from its goal.
        while differences(&board, &self.goal()) < MIN_SHUFFLED_CELLS || !self.is_far_from_endings(&board) {
            for _ in 0..SHUFFLE_MOVES + self.rng.usize(..2) {
                sliding::slide(&mut board, self.rng.choice(Direction::ALL).unwrap());
            }
        }
        self.show(board);
    }

    pub fn reset(&mut self) {
        self.show(self.goal());
    }

    pub fn is_ended(&self) -> bool {
        let board = self.simulation.board();
        match self.controls {
            Some(_) => *board == self.goal(),
            None => Direction::ALL.into_iter().all(|way| Rule::Classic.slide(board, way).is_none()),
        }
    }

    pub fn is_numbered_puzzle(&self) -> bool {
        self.controls.is_some() && self.faces == TileStyle::Numbers
    }

    pub fn is_far_from_goal(&self) -> bool {
        differences(self.simulation.board(), &self.goal()) >= MIN_SHUFFLED_CELLS
    }

    pub fn grid(&self) -> Grid {
        self.simulation.board().grid()
    }

    pub fn goal(&self) -> Board {
        Goal::Classic.board(self.grid()).unwrap()
    }

    fn is_far_from_endings(&self, board: &Board) -> bool {
        let is_far_before = |way: Direction| {
            let mut last = self.goal();
            sliding::slide(&mut last, way);
            differences(board, &last) >= MIN_SHUFFLED_CELLS
        };
        Direction::ALL.into_iter().all(is_far_before) && !self.guesses.contains(&self.named(board))
    }

    fn show(&mut self, board: Board) {
        let mut puzzle = SlidingApp::showing(board).unwrap();
        puzzle.controls = self.controls.unwrap();
        self.simulation = Box::new(puzzle);
    }

    fn named(&self, board: &Board) -> Board {
        Board::from_fn(board.grid(), |cell| *self.names.get(&board.cells()[cell]).unwrap_or(&board.cells()[cell]))
    }
}

fn differences(a: &Board, b: &Board) -> usize {
    a.cells().iter().zip(b.cells()).filter(|(a, b)| a != b).count()
}
