//! One device's games: the settings, the profile and the journal. `play`, `demo` and `--all` share it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::{Result, bail};
use clap::Args;

use super::options::{self, BoardOptions, MindOptions, Vision, one_of};
use super::output::{Output, Status, note, printable};
use super::results;
use super::target::steady_capture;
use super::view::View;
use crate::Stop;
use crate::agent::event::Event;
use crate::agent::{Agent, Settings};
use crate::device::{Button, Device, Foreground};
use crate::games::Controls;
use crate::games::sliding::{AutoSolver, Metric, Puzzle, Solution, SolveError, Solver};
use crate::games::twenty48::Strategy;
use crate::games::twenty48::ntuple::Network;
use crate::grid::{Direction, Point};
use crate::journal::{Frames, Journal};
use crate::language::tr;
use crate::profile::{self, Named, Profile};

#[derive(Args)]
#[command(next_help_heading = tr!("Playing", "对局"))]
pub(super) struct PlayOptions {
    #[arg(long, help = tr!("Show the board and the plan, and touch nothing", "只显示棋盘和计划，不做任何触摸"))]
    dry_run: bool,
    #[arg(long, value_name = "N", help = tr!("Stop after this many moves", "走这么多步后停止"))]
    max_moves: Option<u64>,
    #[arg(long, value_name = "TILE", value_parser = options::tile, help = tr!("2048: stop at this tile", "2048：合出这个数字时停止"))]
    pub until: Option<u32>,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..), help = tr!(
        "Play this many games, pressing the restart button between them", "玩这么多局，每局之间按重新开始按钮"))]
    games: u32,
    #[arg(long, value_name = "NAME=X,Y", value_parser = options::button, help = tr!(
        "Where the restart or continue button is: the only places off the board that may be touched",
        "restart（重新开始）或 continue（继续）按钮的位置：棋盘之外只会触摸这些地方"))]
    pub button: Vec<(Button, Point)>,
    #[arg(long, value_parser = options::controls(), help = tr!(
        "Sliding: how the game is played [default: learned from the first moves]", "华容道：游戏的操作方式 [默认：从头几步学习]"))]
    pub controls: Option<Controls>,
    #[arg(long, value_name = "MS[-MS]", value_parser = options::delay, help = tr!(
        "Wait this long between moves, or a random time in the range", "每步之间等待这么久，或在范围内随机"))]
    delay: Option<RangeInclusive<Duration>>,
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = options::seconds, help = tr!(
        "How long to wait for a board that is missing or does not respond", "棋盘不见或没有反应时最多等多久"))]
    patience: Duration,
    #[arg(long, value_name = "DIR", help = tr!("Log the run here, and not in the usual folder", "把记录写到这里，而不是默认文件夹"))]
    pub log: Option<PathBuf>,
    #[arg(long, value_name = "PART", default_value = "board", value_parser = one_of([("board", Frames::Board), ("whole", Frames::Whole), ("none", Frames::None)]),
        help = tr!("How much of each frame to log", "每帧画面记录多少"))]
    log_frames: Frames,
    #[arg(long, short, help = tr!("Show where each move's time goes", "显示每一步的时间花在哪里"))]
    verbose: bool,
}

#[derive(Args)]
pub(super) struct SessionOptions {
    #[command(flatten)]
    pub play: PlayOptions,
    #[command(flatten)]
    pub board: BoardOptions,
    #[command(flatten)]
    pub mind: MindOptions,
}

/// Everything that is loaded once, however many devices play.
pub(super) struct Session<'a> {
    options: &'a SessionOptions,
    pub vision: Vision,
    pub stop: Stop,
    pub output: Output,
    solver: Mutex<AutoSolver>,
    weights: Option<Arc<Network>>,
}

/// A device at the table.
pub(super) struct Seat<'a> {
    pub device: &'a mut dyn Device,
    pub name: &'a str,
    pub log: Option<&'a Path>,
    pub is_one_of_many: bool,
}

/// A solve uses every core and the tables are large, so phones take turns at one solver.
struct SharedSolver<'a>(&'a Mutex<AutoSolver>);

impl Solver for SharedSolver<'_> {
    fn solve(&mut self, puzzle: &Puzzle, metric: Metric) -> Result<Solution, SolveError> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).solve(puzzle, metric)
    }
}

impl<'a> Session<'a> {
    pub fn new(options: &'a SessionOptions, output: Output) -> Result<Self> {
        let (vision, weights, stop) = (options.board.load()?, options.mind.load_weights()?, super::stop_on_ctrl_c());
        Ok(Self { options, vision, solver: Mutex::new(options.mind.solver(&stop)), weights, stop, output })
    }

    /// Plays with the terminal to itself.
    pub fn play_alone(&self, device: &mut dyn Device, name: &str) -> Result<Status> {
        let mut view = View::new(self.options.play.verbose, self.options.play.dry_run);
        let seat = Seat { device, name, log: self.options.play.log.as_deref(), is_one_of_many: false };
        self.play(seat, &mut |event| view.show(event), &|print| print())
    }

    /// `aside` runs each piece of printing, so that a caller can get its own display out of the way.
    pub fn play(&self, seat: Seat<'_>, show: &mut dyn FnMut(&Event<'_>), aside: &dyn Fn(&dyn Fn())) -> Result<Status> {
        let (named, profile) = self.choose_profile(seat.device)?;
        let settings = self.settings(&profile);
        if settings.games > 1 && !settings.buttons.contains_key(&Button::Restart) && !seat.device.has_keys() {
            bail!(tr!(
                "--games needs the restart button: give it with --button restart=X,Y",
                "--games 需要重新开始按钮：请用 --button restart=X,Y 指定"
            ));
        }
        let no_log = |error: &std::io::Error| {
            tr!("the log cannot be written ({error}); play is not affected", "无法写入记录（{error}）；不影响对局")
        };
        let mut journal = Journal::create(seat.log, seat.name, self.options.play.log_frames)
            .map_err(|error| note(&no_log(&error)))
            .ok();
        let (log, mut plan) = (journal.as_ref().map(|journal| journal.folder.clone()), String::new());
        let mut listener = |event: &Event<'_>| {
            show(event);
            journal.iter_mut().for_each(|journal| journal.record(event));
            match event {
                Event::Planned { moves, .. } if self.options.play.dry_run => plan = Direction::spell(moves),
                Event::Ended(report) => aside(&|| {
                    let serial = Some(seat.name).filter(|_| seat.is_one_of_many);
                    if results::print(self.output, report, log.as_deref(), &plan, serial).is_err() {
                        // Nobody is reading the results, so no more games are wanted.
                        self.stop.request();
                    }
                }),
                _ => {}
            }
        };
        let mind = &self.options.mind;
        let reports = Agent::new(seat.device, &self.vision.reader)
            .with_settings(settings)
            .with_solver(Box::new(SharedSolver(&self.solver)))
            .with_player(mind.chosen_player(self.weights.clone(), &self.stop))
            .thinking_ahead(mind.strategy != Some(Strategy::Random) && !seat.is_one_of_many)
            .with_stop(self.stop.clone())
            .play_reporting(&mut listener);
        if let Some(Err(error)) = journal.map(Journal::finish) {
            aside(&|| note(&no_log(&error)));
        }
        if reports.len() > 1 {
            aside(&|| note(&results::summary(&reports)));
        }
        if let Some((named, controls)) = named
            .zip(reports.iter().find_map(|report| report.controls))
            .filter(|_| self.options.play.controls.is_none())
        {
            remember_controls(named, controls);
        }
        Ok(reports.iter().map(|report| report.outcome.into()).max().unwrap_or(Status::Done))
    }

    /// The profile asked for, or else a saved one for this app and screen that reads the board on view.
    fn choose_profile(&self, device: &mut dyn Device) -> Result<(Option<Named>, Profile)> {
        if self.vision.profile.is_some() {
            return Ok((self.vision.profile.clone(), self.vision.profile_for(&steady_capture(device)?)?));
        }
        let saved = profile::names().into_iter().filter_map(|name| profile::load(&name).ok());
        let saved: Vec<Named> =
            saved.filter(|named| named.profile.app.is_some() && self.vision.given.bounds.is_none()).collect();
        let screenshot = (!saved.is_empty()).then(|| steady_capture(device).ok()).flatten();
        let (Some(screenshot), Foreground::App(app)) = (screenshot, device.foreground()) else {
            return Ok(Default::default());
        };
        // Every mini program runs in one activity, with a number at the end that changes from day to day.
        let family = |app: &str| app.trim_end_matches(|c: char| c.is_ascii_digit()).to_owned();
        let mut matching =
            saved.into_iter().filter(|named| named.profile.app.as_deref().map(family) == Some(family(&app)));
        let chosen = matching.find_map(|named| {
            let fitted = named.profile.fitted(screenshot.size()).ok()?;
            self.vision.reader.read(&screenshot, self.vision.hints(&fitted)).ok()?;
            note(&tr!("using the profile {}", "使用配置 {}", printable(&named.name)));
            Some((Some(named), fitted))
        });
        Ok(chosen.unwrap_or_default())
    }

    fn settings(&self, profile: &Profile) -> Settings {
        let SessionOptions { play, mind, .. } = self.options;
        Settings {
            hints: self.vision.hints(profile),
            goal: mind.goal.clone().or(profile.goal.clone()).unwrap_or_default(),
            metric: mind.metric,
            controls: play.controls.or(profile.controls),
            dry_run: play.dry_run,
            max_moves: play.max_moves,
            until: play.until,
            games: play.games,
            delay: play.delay.clone(),
            patience: play.patience,
            buttons: profile.buttons.clone().into_iter().chain(play.button.iter().copied()).collect(),
        }
    }
}

fn remember_controls(Named { path, profile, .. }: Named, controls: Controls) {
    if let Some(path) = path.filter(|_| profile.controls.is_none())
        && let Err(error) = (Profile { controls: Some(controls), ..profile }).save(&path)
    {
        note(&error.to_string());
    }
}
