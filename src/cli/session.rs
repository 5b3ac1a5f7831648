//! One device's games: the settings, the profile and the journal. `play`, `demo` and `--all` share it.

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use anyhow::Result;
use clap::Args;

use super::options::{self, BoardOptions, MindOptions, Vision, one_of};
use super::output::{Output, Status, note, printable};
use super::target::steady_capture;
use super::view::View;
use super::view::results::{self, Circumstances};
use crate::Stop;
use crate::agent::{Agent, Event, Settings};
use crate::device::{Button, Device, Foreground};
use crate::games::sliding::{AutoSolver, Metric, Puzzle, Solution, SolveError, Solver};
use crate::games::twenty48::Strategy;
use crate::games::twenty48::ntuple::Network;
use crate::games::{Controls, Move};
use crate::grid::Point;
use crate::journal::{Frames, Journal, Terms};
use crate::messages::help as words;
use crate::messages::{Language, Words};
use crate::profile::{self, Named, Profile};
use crate::vision::Legend;

#[derive(Args)]
#[command(next_help_heading = words::PLAY_HEADING)]
pub(super) struct PlayOptions {
    #[arg(long, help = words::DRY_RUN)]
    dry_run: bool,
    #[arg(long, value_name = "N", help = words::MAX_MOVES)]
    max_moves: Option<u64>,
    #[arg(long, value_name = "TILE", value_parser = options::tile, help = words::UNTIL)]
    pub until: Option<u32>,
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..), help = words::GAMES)]
    games: u32,
    #[arg(long, value_name = "NAME=X,Y", value_parser = options::button, help = words::BUTTON)]
    pub button: Vec<(Button, Point)>,
    #[arg(long, help = words::HURRY)]
    hurry: bool,
    #[arg(long, help = words::START)]
    start: bool,
    #[arg(long, help = words::NO_BUTTONS)]
    no_buttons: bool,
    #[arg(long, value_parser = options::controls(), help = words::CONTROLS)]
    pub controls: Option<Controls>,
    #[arg(long, value_name = "MS[-MS]", value_parser = options::delay, help = words::DELAY)]
    delay: Option<RangeInclusive<Duration>>,
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = options::seconds, help = words::PATIENCE)]
    patience: Duration,
    #[arg(long, value_name = "DIR", help = words::LOG)]
    pub log: Option<PathBuf>,
    #[arg(long, value_name = "PART", default_value = "board", value_parser = one_of([("board", Frames::Board), ("whole", Frames::Whole), ("none", Frames::None)]),
        help = words::LOG_FRAMES)]
    log_frames: Frames,
    #[arg(long, short, help = words::VERBOSE)]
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
struct SharedSolver<'a>(&'a Mutex<AutoSolver>, Language);

impl Solver for SharedSolver<'_> {
    fn solve(&mut self, puzzle: &Puzzle, metric: Metric) -> Result<Solution, SolveError> {
        options::solve(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), puzzle, metric, self.1)
    }
}

impl<'a> Session<'a> {
    pub fn new(options: &'a SessionOptions, output: Output) -> Result<Self> {
        let vision = options.board.load(output.language)?;
        let weights = options.mind.load_weights(output.language)?;
        let stop = super::interrupt::stop_on_ctrl_c();
        let solver = Mutex::new(options.mind.solver(&stop, output.language));
        Ok(Self { options, vision, solver, weights, stop, output })
    }

    /// Plays with the terminal to itself.
    pub fn play_alone(&self, device: &mut dyn Device, name: &str) -> Result<Status> {
        let mut view = View::new(self.output.language, self.options.play.verbose, self.options.play.dry_run);
        let seat = Seat { device, name, log: self.options.play.log.as_deref(), is_one_of_many: false };
        self.play(seat, &mut |event| view.show(event), &|print| print())
    }

    /// `aside` runs each piece of printing, so that a caller can get its own display out of the way.
    pub fn play(&self, seat: Seat<'_>, show: &mut dyn FnMut(&Event), aside: &dyn Fn(&dyn Fn())) -> Result<Status> {
        let SessionOptions { play, mind, .. } = self.options;
        let language = self.output.language;
        let (named, profile) = self.choose_profile(seat.device)?;
        let settings = self.settings(&profile);
        let seed = mind.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let warn_of_log = |error: std::io::Error| aside(&|| note(&language.log_unwritable(&error)));
        let terms = Terms::new(&settings, seat.device, seed);
        let mut journal = Journal::create(seat.log, seat.name, play.log_frames, terms).map_err(warn_of_log).ok();
        let log = journal.as_ref().map(|journal| journal.folder.clone());
        let serial = Some(seat.name).filter(|_| seat.is_one_of_many);
        let goal = mind.goal.as_ref().or(profile.goal.as_ref());
        let mut plan = None;
        let listener = |event: &Event| {
            show(event);
            if let Some(journal) = &mut journal {
                journal.record(event);
            }
            match event {
                Event::Planned { choice, .. } if play.dry_run => plan = Some(Move::spell(choice.moves())),
                Event::Ended(report) => aside(&|| {
                    let circumstances = Circumstances { log: log.as_deref(), plan: plan.as_deref(), serial, goal };
                    if results::print(self.output, report, &circumstances).is_err() {
                        // Nobody is reading the results, so no more games are wanted.
                        self.stop.request();
                    }
                }),
                _ => {}
            }
        };
        let reports = Agent::new(seat.device, &self.vision.reader)
            .with_settings(settings)
            .with_seed(seed)
            .with_solver(Box::new(SharedSolver(&self.solver, language)))
            .with_player(mind.chosen_player(self.weights.clone(), &self.stop))
            .thinking_ahead(mind.strategy != Some(Strategy::Random) && !seat.is_one_of_many)
            .with_stop(self.stop.clone())
            .play_with_events(listener);
        if let Some(Err(error)) = journal.map(Journal::finish) {
            warn_of_log(error);
        }
        if reports.len() > 1 {
            aside(&|| note(&results::summary(&reports, language)));
        }
        if let Some(named) = named {
            let controls = reports.iter().rev().find_map(|report| report.controls).filter(|_| play.controls.is_none());
            remember(named, controls, reports.iter().rev().find_map(|report| report.legend.clone()), language);
        }
        Ok(reports.iter().map(|report| report.outcome.into()).max().unwrap_or(Status::Done))
    }

    /// The profile asked for, or else a saved one for this app and screen that reads the board on view.
    fn choose_profile(&self, device: &mut dyn Device) -> Result<(Option<Named>, Profile)> {
        let Vision { reader, given, profile: asked_for, .. } = &self.vision;
        if asked_for.is_some() {
            return Ok((asked_for.clone(), self.vision.profile_for(&steady_capture(device)?)?));
        }
        let saved = profile::saved_for_apps();
        if !saved.is_empty()
            && given.bounds.is_none()
            && let Ok(screenshot) = steady_capture(device)
            && let Foreground::App(app) = device.foreground()
            && let Some((named, fitted)) = profile::find_matching(saved, &app, &screenshot, reader, *given)
        {
            let language = self.output.language;
            note(&language.using_profile(printable(&named.name)));
            return Ok((Some(named), fitted));
        }
        Ok((None, Profile::default()))
    }

    fn settings(&self, profile: &Profile) -> Settings {
        let SessionOptions { play, mind, .. } = self.options;
        Settings {
            hints: profile.hints(self.vision.given),
            goal: mind.goal.clone().or(profile.goal.clone()).unwrap_or_default(),
            metric: mind.metric,
            controls: play.controls,
            likely_controls: profile.controls,
            rule: mind.rule,
            cells: self.vision.cells.clone(),
            picture: self.vision.picture.clone(),
            legend: profile.faces.clone(),
            dry_run: play.dry_run,
            max_moves: play.max_moves,
            until: play.until,
            games: play.games,
            start: play.start,
            hurry: play.hurry,
            finds_buttons: !play.no_buttons,
            delay: play.delay.clone(),
            patience: play.patience,
            buttons: profile.buttons.clone().into_iter().chain(play.button.iter().copied()).collect(),
        }
    }
}

/// Keeps what was learned in a saved profile.
fn remember(Named { path, profile, .. }: Named, controls: Option<Controls>, faces: Option<Legend>, language: Language) {
    let learned =
        Profile { controls: controls.or(profile.controls), faces: faces.or(profile.faces.clone()), ..profile.clone() };
    if let Some(path) = path.filter(|_| learned != profile)
        && let Err(error) = learned.save(&path)
    {
        note(&error.words(language));
    }
}
