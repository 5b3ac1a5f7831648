//! A phone without pixels that misbehaves at random, and knows what really happened.

use std::time::Duration;

use super::script::{PLACE, look};
use crate::agent::Problem;
use crate::agent::look::{Focus, Seen, Sight};
use crate::agent::machine::Observation;
use crate::device::{DeviceError, Gesture};
use crate::games::sliding::{Goal, SlidingApp};
use crate::games::{Game, Round, Setup, Simulation, Touch};
use crate::grid::{Area, Board, Lattice};
use crate::perception::{ButtonSight, Condition};
use crate::vision::Cause;

/// A gesture that lands on a trouble this long after it began was not already in flight.
const IN_FLIGHT: Duration = Duration::from_secs(4);
const MOST_IN_FLIGHT: u32 = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Trouble {
    Advert,
    OtherApp,
    Locked,
    Unplugged,
    Sheet,
    Bubble(usize),
    /// The board is covered, and a small picture of the goal is not.
    Preview,
    /// The game's own dialog, which stays until its restart button is pressed.
    Dialog,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AfterEnd {
    Dialog,
    AdvertThenDialog,
    NextLevel,
}

/// The chances are for each gesture.
#[derive(Debug)]
pub struct Habits {
    pub lost: f32,
    pub late: f32,
    pub trouble: f32,
    pub after_end: AfterEnd,
}

pub struct World<'g> {
    pub app: Box<dyn Simulation>,
    pub habits: Habits,
    pub now: Duration,
    /// How many games were brought to their end by moves.
    pub endings: u32,
    pub was_reset: bool,
    pub has_last_gesture_landed: bool,
    /// Whether the game ended so soon after a lost or late touch that stray moves may have ended it.
    pub may_be_accident: bool,
    /// When anything but lost and late touches last stood in the way.
    pub troubled_until: Option<Duration>,
    game: &'static str,
    rules: Box<dyn Round + 'g>,
    dice: fastrand::Rng,
    area: Area,
    trouble: Option<(Trouble, Duration)>,
    /// When the trouble began or the board moved or was swapped, and how many gestures have gone astray since.
    changed_at: Duration,
    strays: u32,
    is_next_level: bool,
    slipped_at: Option<Duration>,
    delayed: Vec<(Duration, Touch)>,
    taken_at: Duration,
}

impl<'g> World<'g> {
    pub fn new(app: Box<dyn Simulation>, game: &'g dyn Game, habits: Habits, dice: fastrand::Rng) -> Self {
        let (now, changed_at, taken_at) = Default::default();
        Self {
            app,
            habits,
            now,
            endings: 0,
            was_reset: false,
            has_last_gesture_landed: false,
            may_be_accident: false,

            slipped_at: None,
            troubled_until: None,
            game: game.name(),
            rules: game.begin(Setup::default()),
            dice,
            area: PLACE,
            trouble: None,
            changed_at,
            strays: 0,
            is_next_level: false,
            delayed: Vec::new(),
            taken_at,
        }
    }

    pub fn pass(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        while self.delayed.first().is_some_and(|&(due, _)| due <= self.now) {
            let (_, touch) = self.delayed.remove(0);
            self.land(touch);
        }
        if self.trouble.is_some_and(|(_, until)| until <= self.now) {
            self.trouble = None;
            if self.is_ended() && !self.was_reset {
                self.trouble = Some((Trouble::Dialog, Duration::MAX));
            }
        }
    }

    /// The computer may sleep between a look and a gesture, and the phone be used meanwhile.
    pub fn doze(&mut self) {
        if self.trouble.is_none() && self.dice.f32() < self.habits.trouble / 4.0 {
            self.begin(Trouble::OtherApp, 20);
            self.pass(10_000);
        }
    }

    /// A new game is the agent's to play only once it has reported the last.
    pub fn note_report(&mut self) {
        self.is_next_level = false;
    }

    pub fn frame(&mut self, focus: &Focus) -> (Sight, ButtonSight, Duration) {
        self.taken_at = self.now;
        let is_dialog = matches!(self.trouble, Some((Trouble::Dialog, _)));
        let button = if is_dialog && focus.is_whole_screen() { ButtonSight::New } else { ButtonSight::Absent };
        (self.sight(focus), button, self.now)
    }

    pub fn look(&mut self, focus: &Focus) -> Observation {
        let (sight, button, taken_at) = self.frame(focus);
        let time = self.dice.u64(100..400);
        self.pass(time);
        look(sight, button, taken_at, self.now)
    }

    fn sight(&self, focus: &Focus) -> Sight {
        let no_board = Sight::Hidden(Problem::NoBoard(Cause::NotNow.into()));
        let mut seen = Seen::new(self.game, self.app.board().clone(), Some(self.lattice()));
        match self.trouble.map(|(trouble, _)| trouble) {
            Some(Trouble::Advert | Trouble::Dialog) => return no_board,
            Some(Trouble::OtherApp) => return Sight::Hidden(Problem::OtherApp(String::new())),
            Some(Trouble::Locked) => return Sight::Hidden(Problem::Locked),
            Some(Trouble::Unplugged) => return Sight::Hidden(Problem::Device(DeviceError::Passing(String::new()))),
            Some(Trouble::Sheet) if matches!(focus, Focus::Anywhere { .. }) => return no_board,
            Some(Trouble::Sheet) => seen.condition = Condition::Dimmed,
            Some(Trouble::Bubble(cell)) => seen.unseen.push(cell),
            Some(Trouble::Preview) if matches!(focus, Focus::Around(_)) => {
                seen.board = self.goal();
                seen.lattice = Some(Lattice { area: Area::new(0.0, 0.0, 90.0, 90.0), ..self.lattice() });
            }
            Some(Trouble::Preview) => return no_board,
            None => {}
        }
        match focus {
            _ if !focus.is_whole_screen() && focus.lattice() != seen.lattice => no_board,
            Focus::Passing(_, boards) if boards.contains(&seen.board) && seen.condition == Condition::Clear => {
                Sight::InMotion { unseen: seen.unseen }
            }
            Focus::Passing(..) => no_board,
            _ => Sight::Board(seen),
        }
    }

    /// `allowed_at` is when the newest frame that the agent has had was taken.
    pub fn send(&mut self, touch: Touch, gesture: Gesture, allowed_at: Duration) -> Result<(), String> {
        self.pass(40);
        let (Gesture::Tap(start) | Gesture::Swipe { from: start, .. }) = gesture else {
            return Err("a key".to_owned());
        };
        let cell = self.lattice().cell_at(start);
        let is_elsewhere = cell.is_none()
            || matches!(touch, Touch::Tap(meant) | Touch::Hold(meant) | Touch::Drag(meant, _) if cell != Some(meant));
        let is_on_trouble =
            self.trouble.is_some_and(|(trouble, _)| !matches!(trouble, Trouble::Bubble(under) if cell != Some(under)));
        self.has_last_gesture_landed = false;
        if is_elsewhere || is_on_trouble || self.is_next_level {
            return self.stray(allowed_at, &format!("{touch:?}"));
        }
        let is_lost = self.dice.f32() < self.habits.lost;
        let delay = if self.dice.f32() < self.habits.late { self.dice.u64(100..900) } else { 0 };
        if !is_lost {
            self.delayed.push((self.now + Duration::from_millis(delay), touch));
            self.pass(0);
        }
        if is_lost || delay > 0 {
            self.slipped_at = Some(self.now);
        }
        if self.trouble.is_none() && !self.is_next_level && self.dice.f32() < self.habits.trouble {
            self.make_trouble();
        }
        Ok(())
    }

    pub fn press(&mut self) -> Result<(), String> {
        if !matches!(self.trouble, Some((Trouble::Dialog, _))) {
            return self.stray(self.taken_at, "a press");
        }
        self.trouble = None;
        self.deal(&self.goal());
        Ok(())
    }

    pub fn is_next_level(&self) -> bool {
        self.is_next_level
    }

    pub fn taken_at(&self) -> Duration {
        self.taken_at
    }

    pub fn is_unplugged(&self) -> bool {
        matches!(self.trouble, Some((Trouble::Unplugged, _)))
    }

    fn stray(&mut self, allowed_at: Duration, what: &str) -> Result<(), String> {
        self.strays += 1;
        let is_in_flight =
            allowed_at <= self.changed_at && self.now < self.changed_at + IN_FLIGHT && self.strays <= MOST_IN_FLIGHT;
        if is_in_flight { Ok(()) } else { Err(format!("{what} went astray, under {:?}", self.trouble)) }
    }

    fn land(&mut self, touch: Touch) {
        if self.is_ended() {
            return;
        }
        let before = self.app.board().clone();
        self.app.touch(touch);

        self.has_last_gesture_landed = self.delayed.is_empty() && *self.app.board() != before;
        if !self.is_ended() {
            return;
        }
        self.endings += 1;
        self.may_be_accident = self.has_just_slipped();
        self.delayed.clear();
        match self.habits.after_end {
            AfterEnd::Dialog if self.dice.u8(..4) > 0 => {
                self.trouble = Some((Trouble::Bubble(usize::MAX), self.now + Duration::from_secs(1)))
            }
            AfterEnd::Dialog => self.trouble = Some((Trouble::Dialog, Duration::MAX)),
            AfterEnd::AdvertThenDialog => self.trouble = Some((Trouble::Advert, self.now + Duration::from_secs(8))),
            AfterEnd::NextLevel => {
                self.deal(&before);
                self.is_next_level = true;
            }
        }
        (self.changed_at, self.strays) = (self.now, 0);
    }

    /// No real game deals a puzzle that is all but solved.
    fn deal(&mut self, last: &Board) {
        self.app.restart();
        while self.game == "sliding" && self.differences(last).min(self.differences(&self.goal())) <= 4 {
            self.app.restart();
        }
    }

    fn differences(&self, other: &Board) -> usize {
        self.app.board().cells().iter().zip(other.cells()).filter(|(a, b)| a != b).count()
    }

    fn make_trouble(&mut self) {
        let seconds = if self.dice.f32() < 0.2 { self.dice.u64(6..60) } else { self.dice.u64(1..5) };
        let cell = self.dice.usize(..self.app.board().cells().len());
        let is_puzzle = self.game == "sliding";
        match self.dice.u8(..9) {
            0 => self.begin(Trouble::Advert, seconds),
            1 => self.begin(Trouble::OtherApp, seconds),
            2 => self.begin(Trouble::Locked, seconds),
            3 => self.begin(Trouble::Unplugged, seconds),
            4 => self.begin(Trouble::Sheet, seconds),
            5 => self.begin(Trouble::Bubble(cell), seconds),
            6 if is_puzzle => self.begin(Trouble::Preview, seconds),
            // Closer to the goal, or among stray moves, no screen could tell a reset from a win.
            7 if is_puzzle && self.differences(&self.goal()) > 4 && !self.has_just_slipped() => {
                self.app = Box::new(SlidingApp::showing(self.goal()).unwrap());
                self.was_reset = true;
            }
            _ => {
                self.area = if self.area == PLACE { PLACE.scaled(0.8).shifted(0.0, 300.0) } else { PLACE };
                self.begin(Trouble::Advert, 0);
            }
        }
    }

    fn begin(&mut self, trouble: Trouble, seconds: u64) {
        let until = self.now + Duration::from_secs(seconds);
        self.trouble = Some((trouble, until));
        self.troubled_until = Some(until);
        (self.changed_at, self.strays) = (self.now, 0);
    }

    pub fn has_slipped(&self) -> bool {
        self.slipped_at.is_some()
    }

    fn has_just_slipped(&self) -> bool {
        self.slipped_at.is_some_and(|at| self.now < at + IN_FLIGHT)
    }

    fn is_ended(&self) -> bool {
        self.rules.ending(self.app.board()).is_some()
    }

    fn lattice(&self) -> Lattice {
        Lattice { grid: self.app.board().grid(), area: self.area }
    }

    fn goal(&self) -> Board {
        Goal::Classic.board(self.app.board().grid()).unwrap()
    }
}
