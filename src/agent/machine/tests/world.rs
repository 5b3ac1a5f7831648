//! A phone without pixels that misbehaves at random, and knows what really happened.

use std::time::Duration;

use super::app::App;
use super::script::{PLACE, button};
use crate::agent::Problem;
use crate::agent::look::{BoardView, Look, ObservedBoard, ReadRequest};
use crate::agent::machine::Press;
use crate::device::{DeviceError, Gesture};
use crate::games::Touch;
use crate::grid::{Area, Lattice};
use crate::perception::{Change, Condition, LabelledButton, Role};
use crate::vision::Cause;

/// A gesture that lands on a trouble this long after it began was not already in flight.
const IN_FLIGHT: Duration = Duration::from_secs(4);
const MAX_IN_FLIGHT: u32 = 8;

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
    /// It offers a new game, and a way to go on.
    PauseMenu,
    /// The game's own dialog after an ending, which stays until one of its buttons is pressed.
    Dialog,
    /// The same with a lone "OK", behind which the finished board waits beside a restart button.
    Alert,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AfterEnd {
    Dialog,
    Alert,
    AdvertThenDialog,
    NextLevel,
}

/// Something that the agent is kept from knowing, to show that the soak then fails.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Blindness {
    OldFrames,
    Bubbles,
    Sheets,
    Adverts,
    PauseMenus,
    Previews,
    Guesses,
}

/// The chances are for each gesture.
#[derive(Debug)]
pub struct Habits {
    pub lost: f32,
    pub late: f32,
    pub trouble: f32,
    pub after_end: AfterEnd,
    pub starts_under_sheet: bool,
    pub has_stream: bool,
    /// Whether something large keeps changing beside the board.
    pub has_banner: bool,
    /// The button on the game's dialog, and whether the user has named it.
    pub button: (Role, bool),
    pub blindness: Option<Blindness>,
}

pub struct World {
    pub app: App,
    pub habits: Habits,
    pub now: Duration,
    /// How many games were brought to their end by moves.
    pub endings: u32,
    pub was_reset: bool,
    /// When anything but lost and late touches last stood in the way.
    pub troubled_until: Option<Duration>,
    rng: fastrand::Rng,
    area: Area,
    trouble: Option<(Trouble, Duration)>,
    /// When the game's dialog is to come up.
    dialog_at: Option<Duration>,
    /// When the trouble began, or the board moved or was swapped.
    changed_at: Duration,
    /// How many gestures have gone astray since.
    strays: u32,
    is_next_level: bool,
    slipped_at: Option<Duration>,
    delayed: Vec<(Duration, Touch)>,
    taken_at: Duration,
}

impl World {
    pub fn new(app: App, habits: Habits, rng: fastrand::Rng) -> Self {
        let mut world = Self {
            app,
            habits,
            now: Duration::ZERO,
            endings: 0,
            was_reset: false,
            troubled_until: None,
            rng,
            area: PLACE,
            trouble: None,
            dialog_at: None,
            changed_at: Duration::ZERO,
            strays: 0,
            is_next_level: false,
            slipped_at: None,
            delayed: Vec::new(),
            taken_at: Duration::ZERO,
        };
        if world.habits.starts_under_sheet {
            let seconds = world.rng.u64(1..45);
            world.begin(Trouble::Sheet, seconds);
            // It was there before the first frame, so no touch can be in flight.
            world.strays = MAX_IN_FLIGHT;
        }
        world
    }

    pub fn pass(&mut self, milliseconds: u64) {
        self.now += Duration::from_millis(milliseconds);
        while self.delayed.first().is_some_and(|&(due, _)| due <= self.now) {
            let (_, touch) = self.delayed.remove(0);
            self.land(touch);
        }
        self.trouble.take_if(|(_, until)| *until <= self.now);
        if self.is_page_in_view() && self.dialog_at.take_if(|at| *at <= self.now).is_some() {
            let dialog = if self.habits.after_end == AfterEnd::Alert { Trouble::Alert } else { Trouble::Dialog };
            self.trouble = Some((dialog, Duration::MAX));
            (self.changed_at, self.strays) = (self.now, 0);
        }
    }

    /// The computer may sleep between a look and a gesture, and the phone be used meanwhile.
    pub fn doze(&mut self) {
        if self.trouble.is_none() && self.rng.f32() < self.habits.trouble / 4.0 {
            self.begin(Trouble::OtherApp, 20);
            self.pass(10_000);
        }
    }

    /// A new game is the agent's to play only once it has reported the last.
    pub fn note_report(&mut self) {
        self.is_next_level = false;
    }

    pub fn is_blind_to(&self, blindness: Blindness) -> bool {
        self.habits.blindness == Some(blindness)
    }

    /// The screen as it is now. The caller says when it was read.
    pub fn frame(&mut self, focus: &ReadRequest, reads_buttons: bool) -> Look {
        self.taken_at = self.now;
        let mut look = Look::bare(self.sight(focus), self.now);
        look.is_streamed = self.habits.has_stream && matches!(focus, ReadRequest::Moving(..));
        let is_away = matches!(&look.sight, BoardView::Hidden(problem) if !problem.is_within_game());
        let is_advert = self.is(Trouble::Advert) && !self.is_blind_to(Blindness::Adverts);
        look.shows_game = focus.is_whole_screen() && !is_away && !is_advert;
        if reads_buttons && look.shows_game {
            look.labels = self.buttons();
        }
        if matches!(focus, ReadRequest::Aftermath(..)) && self.habits.has_banner && self.rng.bool() {
            look.surroundings = Change::Large;
        }
        look
    }

    pub fn look(&mut self, focus: &ReadRequest, reads_buttons: bool) -> Look {
        let look = self.frame(focus, reads_buttons);
        let time = self.rng.u64(100..400);
        self.pass(time);
        Look { read_at: self.now, ..look }
    }

    fn buttons(&self) -> Vec<LabelledButton> {
        let (role, is_named) = self.habits.button;
        let restart = |is_new| button("restart", Some(Role::Restart), is_new);
        match self.trouble.map(|(trouble, _)| trouble) {
            Some(Trouble::Dialog) => {
                vec![button("share", None, true), LabelledButton { is_named, ..button("go", Some(role), true) }]
            }
            Some(Trouble::Alert) => vec![button("ok", Some(Role::Dismiss), true)],
            Some(Trouble::PauseMenu) if self.is_blind_to(Blindness::PauseMenus) => vec![restart(true)],
            Some(Trouble::PauseMenu) => vec![restart(true), button("resume", Some(Role::Continue), true)],
            Some(Trouble::Advert) => vec![button("play again", Some(Role::Restart), true)],
            None | Some(Trouble::Bubble(_)) => vec![LabelledButton { is_named, ..restart(false) }],
            Some(_) => Vec::new(),
        }
    }

    fn sight(&mut self, focus: &ReadRequest) -> BoardView {
        let no_board = BoardView::Hidden(Problem::NoBoard(Cause::Obstructed.into()));
        let mut seen = ObservedBoard { lattice: Some(self.lattice()), ..self.app.seen() };
        if self.is_blind_to(Blindness::Guesses) {
            (seen.is_guess, seen.goals) = (false, Vec::new());
        }
        match self.trouble.map(|(trouble, _)| trouble) {
            Some(Trouble::Advert | Trouble::Dialog | Trouble::Alert | Trouble::PauseMenu) => return no_board,
            Some(Trouble::OtherApp) => return BoardView::Hidden(Problem::OtherApp(String::new())),
            Some(Trouble::Locked) => return BoardView::Hidden(Problem::Locked),
            Some(Trouble::Unplugged) => {
                return BoardView::Hidden(Problem::Device(DeviceError::Transient(String::new())));
            }
            Some(Trouble::Sheet) if self.is_blind_to(Blindness::Sheets) => {}
            Some(Trouble::Sheet) if matches!(focus, ReadRequest::Anywhere { .. }) => {
                seen.condition = Condition::MaybeOverlaid
            }
            Some(Trouble::Sheet) => seen.condition = Condition::Dimmed,
            Some(Trouble::Bubble(cell)) if !self.is_blind_to(Blindness::Bubbles) => seen.obscured.push(cell),
            Some(Trouble::Preview) if matches!(focus, ReadRequest::Around(..) | ReadRequest::Aftermath(..)) => {
                seen.board = self.app.goal();
                if !self.is_blind_to(Blindness::Previews) {
                    seen.lattice = Some(Lattice { area: Area::new(0.0, 0.0, 90.0, 90.0), ..self.lattice() });
                }
            }
            Some(Trouble::Preview) => return no_board,
            Some(Trouble::Bubble(_)) | None => {}
        }
        match focus {
            _ if !focus.is_whole_screen() && focus.lattice() != seen.lattice => no_board,
            ReadRequest::Moving(_, boards) if boards.contains(&seen.board) && seen.condition == Condition::Clear => {
                BoardView::InMotion {
                    passed: boards.iter().rposition(|board| *board == seen.board).unwrap(),
                    obscured: seen.obscured,
                }
            }
            ReadRequest::Moving(..) => no_board,
            _ => BoardView::Board(seen),
        }
    }

    /// `allowed_at` is when the newest frame that the agent has had was taken.
    pub fn send(&mut self, touch: Touch, gesture: Gesture, allowed_at: Duration) -> Result<(), String> {
        self.pass(40);
        // A trouble may come just in time to take the touch.
        if self.trouble.is_none() && !self.is_next_level && self.rng.f32() < self.habits.trouble {
            self.make_trouble();
        }
        let (Gesture::Tap(start) | Gesture::Swipe { from: start, .. }) = gesture else {
            return Err("a key".to_owned());
        };
        let cell = self.lattice().cell_at(start);
        let is_elsewhere = cell.is_none()
            || matches!(touch, Touch::Tap(meant) | Touch::Hold(meant) | Touch::Drag(meant, _) if cell != Some(meant));
        let is_on_trouble =
            self.trouble.is_some_and(|(trouble, _)| !matches!(trouble, Trouble::Bubble(under) if cell != Some(under)));
        if is_elsewhere || is_on_trouble || self.is_next_level {
            self.slipped_at = Some(self.now);
            return self.stray(allowed_at, &format!("{touch:?}"));
        }
        let is_lost = self.rng.f32() < self.habits.lost;
        let delay = if self.rng.f32() < self.habits.late { self.rng.u64(100..900) } else { 0 };
        if !is_lost {
            self.delayed.push((self.now + Duration::from_millis(delay), touch));
            self.pass(0);
        }
        if is_lost || delay > 0 {
            self.slipped_at = Some(self.now);
        }
        if self.trouble.is_none() && !self.is_next_level && self.rng.f32() < self.habits.trouble {
            self.make_trouble();
        }
        Ok(())
    }

    pub fn press(&mut self, press: &Press) -> Result<(), String> {
        match press.role {
            _ if self.rng.f32() < self.habits.lost && self.app.is_ended() => self.slipped_at = Some(self.now),
            Role::Dismiss if self.is(Trouble::Alert) => self.trouble = None,
            Role::Restart | Role::Next if self.is(Trouble::Dialog) || self.is_page_in_view() && self.app.is_ended() => {
                (self.trouble, self.dialog_at) = (None, None);
                self.app.deal();
            }
            _ => return self.stray(self.taken_at, "a press"),
        }
        Ok(())
    }

    pub fn taken_at(&self) -> Duration {
        self.taken_at
    }

    pub fn is(&self, trouble: Trouble) -> bool {
        self.trouble.is_some_and(|(present, _)| present == trouble)
    }

    pub fn has_slipped(&self) -> bool {
        self.slipped_at.is_some()
    }

    fn is_page_in_view(&self) -> bool {
        self.trouble.is_none_or(|(trouble, _)| matches!(trouble, Trouble::Bubble(_)))
    }

    fn stray(&mut self, allowed_at: Duration, what: &str) -> Result<(), String> {
        self.strays += 1;
        let is_in_flight =
            allowed_at <= self.changed_at && self.now < self.changed_at + IN_FLIGHT && self.strays <= MAX_IN_FLIGHT;
        if is_in_flight { Ok(()) } else { Err(format!("{what} went astray, under {:?}", self.trouble)) }
    }

    fn land(&mut self, touch: Touch) {
        if self.app.is_ended() {
            return;
        }
        self.app.touch(touch);
        if !self.app.is_ended() {
            return;
        }
        self.endings += 1;
        self.delayed.clear();
        (self.changed_at, self.strays) = (self.now, 0);
        match self.habits.after_end {
            AfterEnd::NextLevel => {
                self.app.deal();
                self.is_next_level = true;
            }
            AfterEnd::AdvertThenDialog => {
                self.trouble = Some((Trouble::Advert, self.now + Duration::from_secs(8)));
                self.dialog_at = Some(self.now);
            }
            AfterEnd::Dialog | AfterEnd::Alert => {
                self.dialog_at = Some(self.now + Duration::from_secs(self.rng.u8(..4).min(1).into()));
            }
        }
    }

    fn make_trouble(&mut self) {
        let seconds = if self.rng.f32() < 0.2 { self.rng.u64(6..60) } else { self.rng.u64(1..5) };
        let cell = self.rng.usize(..self.lattice().grid.cell_count());
        let has_just_slipped = self.slipped_at.is_some_and(|at| self.now < at + IN_FLIGHT);
        match self.rng.u8(..10) {
            0 => self.begin(Trouble::Advert, seconds),
            1 => self.begin(Trouble::OtherApp, seconds),
            2 => self.begin(Trouble::Locked, seconds),
            3 => self.begin(Trouble::Unplugged, seconds),
            4 => self.begin(Trouble::Sheet, seconds),
            5 => self.begin(Trouble::Bubble(cell), seconds),
            6 => self.begin(Trouble::PauseMenu, seconds),
            7 if self.app.is_numbered_puzzle() => self.begin(Trouble::Preview, seconds),
            // Closer to the goal, or among stray moves, no screen could tell a reset from a win.
            8 if self.app.is_numbered_puzzle() && self.app.is_far_from_goal() && !has_just_slipped => {
                self.app.reset();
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

    fn lattice(&self) -> Lattice {
        Lattice { grid: self.app.grid(), area: self.area }
    }
}
