//! A phone in software that draws real pixels and takes real gestures.

use std::time::Duration;

use super::{Device, DeviceError, Gesture};
use crate::draw::{Canvas, Colour, hex};
use crate::games::sliding::{self, Goal};
use crate::games::twenty48::Position;
use crate::games::{self, Controls, IllegalBoard, Touch};
use crate::grid::{Area, Board, Direction, Grid, Lattice, Point, Rect};
use crate::{Clock, Screenshot};

const SIZE: (u32, u32) = (540, 1080);
/// A shorter swipe counts as a tap.
const SLOP: i32 = 12;
const WHITE: Colour = hex(0xffffff);
const TILE_COLOURS: [u32; 8] = [0xf3ead9, 0xecd9b0, 0xf0a860, 0xe9804d, 0xd9534f, 0xb5487f, 0x5b6fd6, 0x2a9d8f];

#[derive(Clone, Debug)]
enum Rules {
    Sliding { goal: Board, controls: Controls },
    Twenty48,
}

/// A phone that runs one game, for demonstrations and tests.
#[derive(Clone, Debug)]
pub struct SimulatedPhone {
    rules: Rules,
    board: Board,
    /// The board before the last move, and when that was made.
    before: Option<(Board, Duration)>,
    dice: fastrand::Rng,
    clock: Clock,
    animation: Duration,
    counter: u64,
}

impl SimulatedPhone {
    /// A sliding puzzle in this position, played by tapping. Fails if it is not a position.
    pub fn sliding(board: Board) -> Result<Self, IllegalBoard> {
        sliding::check_tiles(&board)?;
        Ok(Self::new(Rules::Sliding { goal: Goal::Classic.board(board.grid())?, controls: Controls::Tap }, board, 0))
    }

    /// A sliding puzzle, shuffled by the seed so that it can reach `goal`. Fails if the goal does not fit the grid.
    pub fn shuffled(grid: Grid, goal: &Goal, seed: u64) -> Result<Self, IllegalBoard> {
        let goal = goal.board(grid)?;
        let mut phone = Self::new(Rules::Sliding { goal: goal.clone(), controls: Controls::Tap }, goal, seed);
        phone.restart();
        Ok(phone)
    }

    /// A new game of 2048, dealt by the seed. Fails if the grid is larger than 8x8.
    pub fn twenty48(grid: Grid, seed: u64) -> Result<Self, IllegalBoard> {
        Ok(Self::new(Rules::Twenty48, Position::dealt(grid, &mut games::dice(!seed))?.board(), seed))
    }

    fn new(rules: Rules, board: Board, seed: u64) -> Self {
        Self {
            rules,
            board,
            before: None,
            dice: games::dice(seed),
            clock: Clock::real(),
            animation: Duration::ZERO,
            counter: 0,
        }
    }

    /// Changes how a sliding puzzle is played.
    pub fn with_controls(mut self, wanted: Controls) -> Self {
        if let Rules::Sliding { controls, .. } = &mut self.rules {
            *controls = wanted;
        }
        self
    }

    /// Makes each move take this long to show, by this clock.
    pub fn with_animation(self, animation: Duration, clock: Clock) -> Self {
        Self { animation, clock, ..self }
    }

    /// The game's true state.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// Where the board is drawn.
    pub fn bounds(&self) -> Rect {
        self.lattice().area.rounded()
    }

    /// The middle of the button that starts a new game.
    pub fn restart_button(&self) -> Point {
        Self::button().middle()
    }

    fn button() -> Area {
        Area::new(170.0, 880.0, 200.0, 70.0)
    }

    fn lattice(&self) -> Lattice {
        let grid = self.board.grid();
        let pitch = 480.0 / grid.longer_side() as f32;
        Lattice { grid, area: Area::around((270.0, 560.0), pitch * grid.cols() as f32, pitch * grid.rows() as f32) }
    }

    fn restart(&mut self) {
        (self.before, self.counter) = (None, 0);
        match &self.rules {
            Rules::Sliding { goal, .. } => self.board = sliding::shuffled(goal, &mut self.dice),
            Rules::Twenty48 => {
                self.board =
                    Position::dealt(self.board.grid(), &mut self.dice).map_or(self.board.clone(), |new| new.board());
            }
        }
    }

    fn touch(&self, gesture: Gesture) -> Option<Touch> {
        let (from, to) = match gesture {
            Gesture::Key(direction) => return Some(Touch::Key(direction)),
            Gesture::Tap(point) => (point, point),
            Gesture::Swipe { from, to, .. } => (from, to),
        };
        let cell = self.lattice().cell_at(from)?;
        let reach =
            |way: &Direction| way.step().0 * to.x.saturating_sub(from.x) + way.step().1 * to.y.saturating_sub(from.y);
        let direction = Direction::ALL.into_iter().max_by_key(reach).filter(|direction| reach(direction) > SLOP);
        Some(direction.map_or(Touch::Tap(cell), |direction| Touch::Drag(cell, direction)))
    }

    fn play(&mut self, touch: Touch) {
        let before = self.board.clone();
        match (&self.rules, touch) {
            (Rules::Sliding { goal, controls }, _) if before != *goal => {
                self.counter += controls.apply(&mut self.board, touch).len() as u64;
            }
            (Rules::Twenty48, Touch::Drag(_, direction)) => {
                if let Some((after, score)) = Position::new(&before).ok().and_then(|position| position.slide(direction))
                {
                    (self.board, self.counter) = (after.with_random_tile(&mut self.dice).board(), self.counter + score);
                }
            }
            _ => {}
        }
        if self.board != before {
            self.before = Some((before, self.clock.now()));
        }
    }

    /// Each tile and where it is just now. Sliding tiles glide; 2048 shows a move when its time is up.
    fn tiles(&self) -> Vec<(u32, Area)> {
        let lattice = self.lattice();
        let placed = |board: &Board| {
            board.cells().iter().copied().zip(lattice.cells()).filter(|(value, _)| *value != 0).collect()
        };
        let moving = self.before.as_ref().filter(|(_, since)| self.clock.since(*since) < self.animation);
        match (moving, &self.rules) {
            (None, _) => placed(&self.board),
            (Some((before, _)), Rules::Twenty48) => placed(before),
            (Some((before, since)), Rules::Sliding { .. }) => {
                let left = 1.0 - self.clock.since(*since).div_duration_f32(self.animation);
                let glide = |(value, to): (u32, Area)| {
                    let from =
                        before.cells().iter().position(|&tile| tile == value).map_or(to, |cell| lattice.cell(cell));
                    (value, to.shifted(left * (from.left - to.left), left * (from.top - to.top)))
                };
                Vec::into_iter(placed(&self.board)).map(glide).collect()
            }
        }
    }

    fn draw(&self) -> Option<Screenshot> {
        let (mut canvas, lattice) = (Canvas::new(SIZE, hex(0xfaf7f0))?, self.lattice());
        let (gap, score) = (0.05 * lattice.pitch().0, Area::new(160.0, 150.0, 220.0, 90.0));
        canvas.fill_box(score, 14.0, hex(0x3d405b));
        canvas.write(&self.counter.to_string(), score.grown(-20.0, -26.0), WHITE);
        canvas.fill_box(Self::button(), 35.0, hex(0x3d8bfd));
        canvas.outline_box(Area::around(Self::button().centre(), 30.0, 30.0), 15.0, 5.0, WHITE);
        canvas.fill_box(lattice.area.grown(gap, gap), 2.0 * gap, hex(0xa9a29a));
        lattice.cells().for_each(|cell| canvas.fill_box(cell.grown(-gap, -gap), gap, hex(0xc4beb6)));
        for (value, cell) in self.tiles() {
            let shade = if matches!(self.rules, Rules::Twenty48) { value.ilog2() } else { value } as usize - 1;
            let shade = shade % TILE_COLOURS.len();
            canvas.fill_box(cell.grown(-gap, -gap), gap, hex(TILE_COLOURS[shade]));
            let room = Area::around(cell.centre(), 0.7 * cell.width, 0.36 * cell.height);
            canvas.write(&value.to_string(), room, if shade < 3 { hex(0x4a4036) } else { WHITE });
        }
        Some(Screenshot(canvas.to_image()))
    }
}

impl Device for SimulatedPhone {
    fn capture(&mut self) -> Result<Screenshot, DeviceError> {
        self.draw().ok_or_else(|| DeviceError::Lasting("the simulated screen has no size".to_owned()))
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        for &gesture in gestures {
            match (gesture, self.touch(gesture)) {
                (Gesture::Tap(point), _) if Self::button().rounded().contains(point) => self.restart(),
                (_, Some(touch)) => self.play(touch),
                (_, None) => {}
            }
        }
        Ok(())
    }

    fn has_keys(&self) -> bool {
        matches!(self.rules, Rules::Sliding { controls: Controls::Keys | Controls::KeysBlank, .. })
    }
}
