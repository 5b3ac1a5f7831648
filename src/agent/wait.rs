//! Looking until the screen has something to say, with a deadline on every wait.

use std::time::Duration;

use super::event::{Event, millis};
use super::eyes::{Eyes, Focus, Obstacle, Seen};
use super::game::{Game, Verdict};
use super::report::{End, Outcome};
use super::run::Run;
use crate::device::{Button, DeviceError, Gesture};
use crate::games::Touch;
use crate::grid::Board;
use crate::language::tr;

/// An animation is over sooner than this. What hides the board for longer is worth a word, and a wider look.
const BRIEF: Duration = Duration::from_millis(700);
/// How long the board may stay hidden after the last move before that is put down to the game's own dialog.
const FINAL_DIALOG: Duration = Duration::from_secs(5);
const LEAST_LOOKS: u32 = 3;
/// A button that three presses did not work is not where it was said to be.
const MOST_PRESSES: u32 = 3;
const PRESS_INTERVAL: Duration = Duration::from_millis(1500);

/// One wait for a board.
#[derive(Default)]
struct Vigil {
    began: Duration,
    looks: u32,
    has_spoken: bool,
}

impl Run<'_> {
    pub(super) fn look_while(&mut self, gestures: &[Gesture], focus: Focus<'_>) -> Result<Result<Seen, Obstacle>, End> {
        self.check_stop()?;
        self.eyes.aim(self.device, focus);
        let began = self.clock.now();
        let stated = if gestures.is_empty() { self.device.statement().transpose() } else { None };
        let mut captured_at = self.clock.now();
        let look = stated.map(|stated| stated.map(Eyes::stated)).unwrap_or_else(|| {
            let screenshot =
                if gestures.is_empty() { self.device.capture() } else { self.device.send_and_capture(gestures) };
            captured_at = self.clock.now();
            Ok(self.eyes.read(screenshot?, self.device.foreground(), focus))
        });
        *if gestures.is_empty() { &mut self.spent.capture } else { &mut self.spent.touch } +=
            millis(captured_at - began);
        self.spent.read += millis(self.clock.since(captured_at));
        self.check_stop()?;
        let look = look.unwrap_or_else(|error| Eyes::blind(Obstacle::Device(error)));
        (self.listener)(&Event::Looked(&look));
        self.looked_at = self.clock.now();
        match look.seen {
            Err(Obstacle::Device(DeviceError::Lasting(problem))) => {
                Err(End::unseen(Outcome::DeviceError).because(problem))
            }
            seen => Ok(seen),
        }
    }

    /// Says what is being waited for, and pauses before the next look. Returns false when patience has run out.
    fn endure(&mut self, vigil: &mut Vigil, reason: Option<&str>) -> Result<bool, End> {
        let waited = self.clock.since(vigil.began);
        if waited >= self.settings.patience && vigil.looks >= LEAST_LOOKS {
            return Ok(false);
        }
        if let Some(reason) = reason.filter(|_| waited >= BRIEF && !vigil.has_spoken) {
            (self.listener)(&Event::Waiting(reason));
            vigil.has_spoken = true;
        }
        self.sleep((waited / 8).clamp(Duration::from_millis(5), Duration::from_millis(300))).map(|()| true)
    }

    /// The first board that comes into view.
    pub(super) fn find_board(&mut self) -> Result<Seen, End> {
        let mut vigil = Vigil { began: self.clock.now(), ..Vigil::default() };
        loop {
            vigil.looks += 1;
            match self.look_while(&[], Focus::Whole)? {
                Ok(seen) => return Ok(seen),
                Err(obstacle) if !self.endure(&mut vigil, Some(&obstacle.to_string()))? => {
                    return Err(given_up(obstacle));
                }
                Err(_) => {}
            }
        }
    }

    /// Presses restart, and waits for a board other than `last` to hold still.
    pub(super) fn restart(&mut self, last: Option<&Board>) -> Result<Seen, End> {
        let (mut vigil, mut presses, mut previous) = (Vigil { began: self.clock.now(), ..Vigil::default() }, 0, None);
        let (game, mut has_changed) = (self.tally.game, false);
        loop {
            vigil.looks += 1;
            self.eyes.forget_board();
            let seen = self.look_while(&[], Focus::Whole)?;
            let new =
                seen.as_ref().ok().filter(|seen| presses > 0 && Some(&seen.board) != last && Some(seen.game) == game);
            if let Some(new) = new.filter(|new| previous.as_ref() == Some(&new.board)) {
                return Ok(new.clone());
            }
            previous = new.map(|new| new.board.clone());
            has_changed |= previous.is_some();
            let is_due =
                presses == 0 || presses < MOST_PRESSES && self.clock.since(self.touched_at) > presses * PRESS_INTERVAL;
            if is_due && !has_changed && matches!(seen, Ok(_) | Err(Obstacle::NoBoard(_))) {
                presses = if self.press(Button::Restart)? { presses + 1 } else { return Err(no_restart()) };
            } else if !self.endure(&mut vigil, Some(&tr!("a new game has not begun yet", "新的一局还没有开始")))?
            {
                return Err(seen.map_or_else(given_up, |_| no_restart()));
            }
        }
    }

    /// Looks until the screen shows what became of the touches. A mismatch gets a second look, as it may only be late.
    pub(super) fn observe(
        &mut self,
        game: &dyn Game,
        before: &Board,
        touches: &[Touch],
        expected: &Board,
    ) -> Result<Seen, End> {
        let mut vigil = Vigil { began: self.clock.now(), ..Vigil::default() };
        let (mut previous, mut focus, mut hidden_since) = (None, Focus::Expecting(expected), None);
        loop {
            vigil.looks += 1;
            let since_touch = self.clock.since(self.touched_at);
            let seen = match self.look_while(&[], focus)? {
                Ok(seen) => seen,
                Err(obstacle) => {
                    let hidden = self.clock.since(*hidden_since.get_or_insert(self.clock.now()));
                    if hidden >= BRIEF || vigil.looks >= LEAST_LOOKS - 1 && self.settings.patience < BRIEF {
                        focus = Focus::Whole;
                    }
                    previous = None;
                    let ending = game.hidden_ending(expected).filter(|_| !touches.is_empty());
                    self.wait_out(obstacle, hidden, ending, game, &mut vigil)?;
                    continue;
                }
            };
            let is_back = previous.is_none();
            let is_steady = previous.replace(seen.board.clone()).is_some_and(|board| board == seen.board);
            focus = match game.judge(before, touches, &seen.board) {
                Verdict::Complete => {
                    if !touches.is_empty() && self.settings.delay.is_none() {
                        self.pace.shown(since_touch, vigil.looks == 1);
                    }
                    return Ok(seen);
                }
                Verdict::Partial if is_steady && since_touch >= self.pace.lateness() => return Ok(seen),
                // Nearly every game deals after every move, so a missing tile is more likely late than a missing move.
                Verdict::Undealt if is_steady && since_touch >= 3 * self.pace.lateness() => return Ok(seen),
                Verdict::Partial | Verdict::Undealt => Focus::Expecting(expected),
                Verdict::Strange if is_steady && matches!(focus, Focus::Whole) => return Ok(seen),
                Verdict::Strange => Focus::Whole,
            };
            hidden_since = None;
            if !(self.endure(&mut vigil, None)? || is_steady || is_back) {
                return Err(End::unseen(Outcome::Stuck).because(tr!(
                    "the board keeps changing by itself: let it come to rest, and play again",
                    "棋盘一直在自己变化：请等它静止后重试"
                )));
            }
            // With little patience the pause above is skipped, but a late move still gets its time.
            self.sleep(Duration::from_millis(5))?;
        }
    }

    /// Pauses for an obstacle that has hidden the board for `hidden`, or ends the game. `ending` may be behind it.
    fn wait_out(
        &mut self,
        obstacle: Obstacle,
        hidden: Duration,
        ending: Option<Outcome>,
        game: &dyn Game,
        vigil: &mut Vigil,
    ) -> Result<(), End> {
        let is_covered = matches!(obstacle, Obstacle::NoBoard(_));
        let ending = ending.filter(|_| is_covered && self.tally.undelivered.is_none());
        if is_covered && game.may_await_continue() && ending != Some(Outcome::Reached) {
            if hidden >= BRIEF {
                self.pass_win_dialog()?;
            }
            let advice = self.win_dialog_advice();
            return if self.endure(vigil, Some(&advice))? {
                Ok(())
            } else {
                Err(End::unseen(Outcome::Stuck).because(advice))
            };
        }
        if ending.is_some() && hidden >= FINAL_DIALOG || !self.endure(vigil, Some(&obstacle.to_string()))? {
            return Err(ending.map_or_else(|| given_up(obstacle), End::unseen));
        }
        Ok(())
    }

    pub(super) fn pass_win_dialog(&mut self) -> Result<(), End> {
        let (presses, at) = self.tally.continue_presses;
        if (presses == 0 || presses < MOST_PRESSES && self.clock.since(at) > PRESS_INTERVAL)
            && self.press(Button::Continue)?
        {
            self.tally.continue_presses = (presses + 1, self.clock.now());
        }
        Ok(())
    }

    pub(super) fn win_dialog_advice(&self) -> String {
        if self.tally.continue_presses.0 > 0 {
            return tr!(
                "the win dialog is still up after pressing continue: check --button continue=X,Y",
                "按了“继续”后胜利对话框仍在：请检查 --button continue=X,Y"
            );
        }
        tr!(
            "the game seems to wait on its win dialog: dismiss it, or name its button with --button continue=X,Y",
            "游戏似乎停在胜利对话框：请手动关闭，或用 --button continue=X,Y 指定按钮"
        )
    }
}

fn given_up(obstacle: Obstacle) -> End {
    End::unseen(if matches!(obstacle, Obstacle::Device(_)) { Outcome::DeviceError } else { Outcome::NoBoard })
        .because(obstacle)
}

fn no_restart() -> End {
    End::unseen(Outcome::Stuck).because(tr!(
        "no new game began: give the place of its button with --button restart=X,Y",
        "新的一局没有开始：请用 --button restart=X,Y 指定按钮的位置"
    ))
}
