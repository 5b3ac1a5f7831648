//! The loop itself. `hand` has its touching, and `wait` its looking.

use std::convert::Infallible;
use std::time::Duration;

use super::event::{Event, Spent, millis};
use super::eyes::{Eyes, Seen};
use super::game::Game;
use super::pace::Pace;
use super::report::{End, Outcome, Report};
use super::sliding::Sliding;
use super::twenty48::Twenty48;
use super::{Minds, Settings};
use crate::device::{Device, DeviceError};
use crate::games::Touch;
use crate::grid::{Board, GameKind};
use crate::language::tr;
use crate::vision::Reader;
use crate::{Clock, Stop};

/// After thinking for longer than this, the screen is looked at again before it is touched.
const STALE: Duration = Duration::from_secs(1);
/// Failed bursts without progress: the first number ends a game once patience has run out, the second at once.
const STRIKES: (u32, u32) = (3, 40);

/// What is counted during one game.
#[derive(Default)]
pub(super) struct Tally {
    pub game: Option<GameKind>,
    pub seen: Option<Seen>,
    pub moves: u64,
    pub gestures: u64,
    /// Why the last gestures may not have reached the device.
    pub undelivered: Option<DeviceError>,
    /// How often since the last move, and when last.
    pub continue_presses: (u32, Duration),
    strikes: u32,
    first_strike_at: Duration,
}

pub(super) struct Run<'a> {
    pub device: &'a mut dyn Device,
    pub eyes: Eyes<'a>,
    pub settings: Settings,
    pub clock: Clock,
    pub listener: &'a mut dyn FnMut(&Event<'_>),
    pub pace: Pace,
    pub tally: Tally,
    pub spent: Spent,
    pub looked_at: Duration,
    pub touched_at: Duration,
    stop: Stop,
}

impl<'a> Run<'a> {
    pub fn new(
        device: &'a mut dyn Device,
        reader: &'a Reader,
        settings: Settings,
        clock: Clock,
        stop: Stop,
        listener: &'a mut dyn FnMut(&Event<'_>),
    ) -> Self {
        let (pace, tally, spent, looked_at, touched_at) = Default::default();
        Self {
            device,
            eyes: Eyes::new(reader, settings.hints),
            settings,
            clock,
            listener,
            pace,
            tally,
            spent,
            looked_at,
            touched_at,
            stop,
        }
    }

    pub fn play(mut self, minds: &mut Minds<'_>) -> Vec<Report> {
        let mut reports: Vec<Report> = Vec::new();
        while reports
            .last()
            .is_none_or(|last| last.outcome.is_finished() && reports.len() < self.settings.games as usize)
        {
            let report = self.play_round(minds, reports.last());
            (self.listener)(&Event::Ended(&report));
            self.settings.controls = self.settings.controls.or(report.controls);
            reports.push(report);
        }
        reports
    }

    fn play_round(&mut self, minds: &mut Minds<'_>, last: Option<&Report>) -> Report {
        let began = self.clock.now();
        let first = match last {
            None => self.find_board(),
            Some(last) => self.restart(last.board.as_ref()),
        };
        self.tally = Tally::default();
        let (end, score, controls) = match first {
            Err(end) => (end, None, None),
            Ok(first) => {
                let has_keys = self.device.has_keys();
                let game: &mut dyn Game = match first.game {
                    GameKind::Sliding => &mut Sliding::new(&mut *minds.solver, &self.settings, has_keys),
                    GameKind::Twenty48 => {
                        &mut Twenty48::new(&mut *minds.player, minds.player_thinks_ahead, self.settings.until, has_keys)
                    }
                };
                let Err(end) = self.play_game(game, first);
                (end, game.score(), game.controls())
            }
        };
        let seen = self.tally.seen.take();
        Report {
            outcome: end.outcome,
            confirmed: end.confirmed,
            game: self.tally.game,
            page_score: seen.as_ref().and_then(|seen| seen.statement.as_ref()?.score),
            board: seen.map(|seen| seen.board),
            moves: self.tally.moves,
            gestures: self.tally.gestures,
            time: self.clock.since(began),
            score,
            controls,
            problem: end.problem,
        }
    }

    fn play_game(&mut self, game: &mut dyn Game, first: Seen) -> Result<Infallible, End> {
        (self.listener)(&Event::Began { game: first.game, board: &first.board });
        let (mut board, mut least_distance) = (first.board.clone(), i64::MAX);
        (self.tally.game, self.tally.seen) = (Some(first.game), Some(first));
        // An impossible board is a misread first, so an ending needs a second look or a move that led to it.
        let mut is_checked = false;
        loop {
            let moves_left = self.settings.max_moves.map_or(u64::MAX, |most| most.saturating_sub(self.tally.moves));
            match game.ending(&board) {
                Some(end) if is_checked => return Err(end),
                Some(_) => {
                    (board, is_checked) = (self.follow(game, &board, &[], &board)?, true);
                    continue;
                }
                None if moves_left == 0 => return Err(End::seen(Outcome::MaxMoves)),
                None => {}
            }
            let thinking = self.clock.now();
            let plan = game.plan(&board, usize::try_from(moves_left).unwrap_or(usize::MAX));
            self.spent.think += millis(self.clock.since(thinking));
            self.check_stop()?;
            let plan = plan?;
            (self.listener)(&Event::Planned { moves: &plan.moves, is_optimal: plan.is_optimal });
            if self.settings.dry_run {
                return Err(End::seen(Outcome::DryRun));
            }
            if plan.distance < least_distance {
                (least_distance, self.tally.strikes) = (plan.distance, 0);
            }
            self.check_progress(game)?;
            if self.clock.since(self.looked_at) > STALE {
                let now = self.follow(game, &board, &[], &board)?;
                if std::mem::replace(&mut board, now) != board {
                    continue;
                }
            }
            let steps = &plan.steps[..self.act(game, &board, &plan.steps)?];
            let delay = self
                .settings
                .delay
                .as_ref()
                .map(|range| *range.start() + range.end().saturating_sub(*range.start()).mul_f32(fastrand::f32()));
            self.sleep(
                delay.unwrap_or_default().max(self.pace.animation).saturating_sub(self.clock.since(self.touched_at)),
            )?;
            let touches: Vec<Touch> = steps.iter().map(|step| step.touch).collect();
            (board, is_checked) =
                (self.follow(game, &board, &touches, steps.last().map_or(&board, |step| &step.after))?, true);
        }
    }

    /// Waits for the screen, takes it as the truth, and learns from how the touches fared.
    fn follow(
        &mut self,
        game: &mut dyn Game,
        before: &Board,
        touches: &[Touch],
        expected: &Board,
    ) -> Result<Board, End> {
        let seen = self.observe(game, before, touches, expected).inspect_err(|end| {
            // An ending that a dialog hid rests on the last touches, so they count as made.
            let landing = end.outcome.is_finished().then(|| game.accept(before, touches, expected)).flatten();
            self.tally.moves += landing.map_or(0, |landing| landing.moves.len() as u64);
        })?;
        let landing = game.accept(before, touches, &seen.board);
        let (board, has_moved) = (seen.board.clone(), seen.board != *before);
        let is_clean =
            landing.as_ref().is_some_and(|landing| landing.lost.is_empty() && has_moved != touches.is_empty());
        let landing = landing.unwrap_or_default();
        if !is_clean {
            self.pace.failed(&landing.lost, has_moved, matches!(touches, [Touch::Drag(..) | Touch::Swipe(_), ..]));
            self.tally.strikes += 1;
            if self.tally.strikes == 1 {
                self.tally.first_strike_at = self.touched_at;
            }
        } else if has_moved {
            self.pace.landed();
            self.tally.continue_presses = Default::default();
        }
        self.tally.moves += landing.moves.len() as u64;
        self.tally.seen = Some(seen);
        let spent = std::mem::take(&mut self.spent);
        (self.listener)(&Event::Moved {
            board: &board,
            moves: &landing.moves,
            total: self.tally.moves,
            score: game.score(),
            spent,
        });
        Ok(board)
    }

    /// Deals with a game that is not getting on: passes its win dialog, or gives up on it.
    fn check_progress(&mut self, game: &dyn Game) -> Result<(), End> {
        let is_stated_won =
            self.tally.seen.as_ref().and_then(|seen| seen.statement.as_ref()).is_some_and(|page| page.is_won);
        let (strikes, waited) = (self.tally.strikes, self.clock.since(self.tally.first_strike_at));
        let may_be_won = is_stated_won || strikes > 0 && game.may_await_continue();
        if strikes >= STRIKES.1 || strikes >= STRIKES.0 && waited >= self.settings.patience {
            return Err(match self.tally.undelivered.take() {
                Some(error) => End::seen(Outcome::DeviceError).because(error),
                None if may_be_won => End::seen(Outcome::Stuck).because(self.win_dialog_advice()),
                None => End::seen(Outcome::Stuck).because(tr!(
                    "the game keeps ignoring or undoing moves: check that it is not paused and can be played by hand, \
                     or name its controls with --controls",
                    "游戏一直忽略或撤销操作：请确认它没有暂停、手动可以玩，或用 --controls 指定操作方式"
                )),
            });
        }
        if may_be_won {
            self.pass_win_dialog()?;
        }
        if may_be_won && strikes == 2 {
            let advice = self.win_dialog_advice();
            (self.listener)(&Event::Waiting(&advice));
        }
        Ok(())
    }

    pub fn check_stop(&self) -> Result<(), End> {
        if self.stop.is_requested() { Err(End::unseen(Outcome::Interrupted)) } else { Ok(()) }
    }

    pub fn sleep(&mut self, time: Duration) -> Result<(), End> {
        let began = self.clock.now();
        while self.clock.since(began) < time {
            self.check_stop()?;
            self.clock.sleep(time.saturating_sub(self.clock.since(began)).min(Duration::from_millis(50)));
        }
        self.spent.wait += millis(time);
        Ok(())
    }
}
