//! Sending touches, within the rules of play.

use std::time::Duration;

use super::event::{Event, millis};
use super::eyes::{Focus, Obstacle};
use super::game::{Game, Step};
use super::report::{End, Outcome};
use super::run::Run;
use crate::Stop;
use crate::device::{Button, DeviceError, Gesture};
use crate::games::Touch;
use crate::grid::{Area, Board, Direction, Lattice};

/// How many earlier moves may still be gliding in a frame.
const MOVES_IN_FLIGHT: usize = 4;

/// `None` if the touch needs a place and the board has none.
fn gesture(touch: Touch, lattice: Option<Lattice>, duration: Duration) -> Option<Gesture> {
    let swipe = |from: Area, direction: Direction, (across, down): (f32, f32)| {
        let (x, y) = direction.step();
        Gesture::Swipe { from: from.middle(), to: from.shifted(x as f32 * across, y as f32 * down).middle(), duration }
    };
    Some(match touch {
        Touch::Key(direction) => Gesture::Key(direction),
        Touch::Tap(cell) => Gesture::Tap(lattice?.cell(cell).middle()),
        Touch::Drag(cell, direction) => swipe(lattice?.cell(cell), direction, lattice?.pitch()),
        // Far from the screen's edges, where a swipe means Back, and above where dialogs put their buttons.
        Touch::Swipe(direction) => {
            let board = lattice?.area;
            swipe(board.shifted(0.0, -0.16 * board.height), direction, (0.3 * board.width, 0.3 * board.height))
        }
    })
}

impl Run<'_> {
    /// Sends as many of the steps as the rules allow before a full look, and gives their number.
    pub(super) fn act(&mut self, game: &mut dyn Game, before: &Board, steps: &[Step]) -> Result<usize, End> {
        let burst = if self.settings.delay.is_some() { 1 } else { self.pace.burst() };
        if steps.len() > burst && burst >= 2 && self.pace.is_trusted() && self.device.can_overlap() {
            return self.stream(before, steps, burst / 2);
        }
        let steps = &steps[..steps.len().min(burst)];
        let mut sent = 0;
        for group in steps.chunks(if self.pace.gap.is_zero() { burst } else { 1 }) {
            self.sleep(self.pace.gap.saturating_sub(self.clock.since(self.touched_at)))?;
            sent += group.len();
            if !self.send(group, Some(game))? {
                break;
            }
        }
        Ok(sent)
    }

    /// Watches the screen while the touches go out. Each frame is from no earlier than the start of its own half
    /// burst and must pass before the next goes, so no more than a burst follows any look.
    fn stream(&mut self, before: &Board, steps: &[Step], half: usize) -> Result<usize, End> {
        let boards: Vec<&Board> = [before].into_iter().chain(steps.iter().map(|step| &step.after)).collect();
        let mut sent = 0;
        while steps.len() - sent > half {
            let focus = Focus::Passing(&boards[sent.saturating_sub(MOVES_IN_FLIGHT)..=sent + half]);
            let gestures = self.announce(&steps[sent..sent + half])?;
            sent += half;
            let seen = self.look_while(&gestures, focus);
            self.touched_at = self.clock.now();
            if !matches!(seen?, Err(Obstacle::InMotion)) {
                return Ok(sent);
            }
            (self.listener)(&Event::Underway { board: boards[sent], sent, of: steps.len() });
        }
        self.send(&steps[sent..], None).map(|_| steps.len())
    }

    fn announce(&mut self, steps: &[Step]) -> Result<Vec<Gesture>, End> {
        self.check_stop()?;
        let touches: Vec<Touch> = steps.iter().map(|step| step.touch).collect();
        let gestures: Vec<Gesture> =
            touches.iter().filter_map(|&touch| gesture(touch, self.eyes.lattice(), self.pace.swipe)).collect();
        (self.listener)(&Event::Touching { touches: &touches, gestures: &gestures });
        self.tally.gestures += gestures.len() as u64;
        Ok(gestures)
    }

    /// Returns whether the device delivered them. The game thinks ahead meanwhile.
    fn send(&mut self, steps: &[Step], game: Option<&mut dyn Game>) -> Result<bool, End> {
        let (gestures, began, done) = (self.announce(steps)?, self.clock.now(), Stop::default());
        let result = std::thread::scope(|scope| {
            if let Some((game, last)) = game.zip(steps.last()).filter(|_| self.device.can_overlap()) {
                scope.spawn(|| game.think_ahead(&last.after, &done));
            }
            let result = self.device.send(&gestures);
            self.touched_at = self.clock.now();
            done.request();
            result
        });
        self.spent.touch += millis(self.clock.since(began));
        if result.is_ok() {
            self.pace.sent(gestures.len(), self.touched_at - began);
        }
        self.delivered(result)
    }

    /// Presses a button that the user named or the device knows. Returns false if there is no such button.
    pub(super) fn press(&mut self, button: Button) -> Result<bool, End> {
        self.check_stop()?;
        let named = self.settings.buttons.get(&button).copied().filter(|_| !self.eyes.is_turned());
        let result = match named {
            Some(point) => self.device.send(&[Gesture::Tap(point)]).map(|()| true),
            None => self.device.press(button),
        };
        if result == Ok(false) {
            return Ok(false);
        }
        (self.listener)(&Event::Pressing(button));
        self.touched_at = self.clock.now();
        self.delivered(result.map(drop)).map(|_| true)
    }

    /// After a passing failure the touch may have landed, so only a look can tell what to do next.
    fn delivered(&mut self, result: Result<(), DeviceError>) -> Result<bool, End> {
        self.check_stop()?;
        self.tally.undelivered = match result {
            Err(DeviceError::Lasting(problem)) => return Err(End::unseen(Outcome::DeviceError).because(problem)),
            result => result.err(),
        };
        Ok(self.tally.undelivered.is_none())
    }
}
