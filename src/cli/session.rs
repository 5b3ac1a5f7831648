//! One device's games: the settings, the profile and the journal. `play`, `demo` and `--all` share it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Result, bail};

use super::chosen_profile::ChosenProfile;
use super::keyboard::SpaceBar;
use super::options::Vision;
use super::output::{Output, Status, note, printable, ring_bell};
use super::play_options::SessionOptions;
use super::view::results::{self, ResultContext};
use super::view::{EventLine, Tally, View};
use crate::Stop;
use crate::agent::{Agent, Event, NamedButton, Outcome, Pause, Problem, Report};
use crate::device::Device;
use crate::games::Move;
use crate::games::sliding::{AutoSolver, Metric, Puzzle, Solution, SolveError, Solver};
use crate::games::twenty48::Strategy;
use crate::games::twenty48::ntuple::Network;
use crate::journal::{self, Journal, RunSettings};
use crate::messages::{Language, Words};
use crate::perception::Role;
use crate::profile::StoppedGame;
use crate::store::FileError;

/// Everything that is loaded once, however many devices play.
pub(super) struct Session<'a> {
    options: &'a SessionOptions,
    pub vision: Vision,
    pub stop: Stop,
    pause: Pause,
    pub output: Output,
    solver: Mutex<AutoSolver>,
    weights: Option<Arc<Network>>,
}

/// One device's part in a session.
pub(super) struct DeviceRun<'a> {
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
        if options.play.events && !output.json {
            bail!(output.language.events_need_json());
        }
        let vision = options.board.load(output.language)?;
        Self::controlled_by(super::interrupt::stop_on_ctrl_c(), Pause::default(), options, vision, output)
    }

    /// For a caller that stops and pauses play itself.
    pub fn controlled_by(
        stop: Stop,
        pause: Pause,
        options: &'a SessionOptions,
        vision: Vision,
        output: Output,
    ) -> Result<Self> {
        let weights = options.solver.load_weights(output.language)?;
        if options.play.log.is_none() {
            expire_old_runs(output.language);
        }
        let solver = Mutex::new(if options.play.is_played_by_hand {
            options.solver.hint_solver(&stop, output.language)
        } else {
            options.solver.solver(&stop, output.language)
        });
        Ok(Self { options, vision, solver, weights, stop, pause, output })
    }

    /// Plays with the terminal to itself.
    pub fn play_alone(&self, device: &mut dyn Device, name: &str) -> Result<Status> {
        let (play, space_bar) = (&self.options.play, self.pause_on_space());
        let mut view = View::new(self.output.language, play.verbose, play.dry_run, space_bar.is_some());
        let run = DeviceRun { device, name, log: play.log.as_deref(), is_one_of_many: false };
        let status = self.play(run, &mut |event, tally| view.show(event, tally), &|print| print())?;
        self.ring_when_done();
        Ok(status)
    }

    /// Space pauses and resumes every device, for as long as the result is kept.
    pub fn pause_on_space(&self) -> Option<SpaceBar> {
        let pause = self.pause.clone();
        SpaceBar::listen(move || pause.toggle())
    }

    /// Rings the bell, unless the user is plainly still there.
    pub fn ring_when_done(&self) {
        if !self.stop.is_requested() && !self.options.play.dry_run {
            ring_bell();
        }
    }

    /// `aside` runs each piece of printing, so that a caller can get its own display out of the way, or print nothing.
    pub fn play(
        &self,
        run: DeviceRun<'_>,
        show: &mut dyn FnMut(&Event, &Tally),
        aside: &dyn Fn(&dyn Fn()),
    ) -> Result<Status> {
        let SessionOptions { play, solver, .. } = self.options;
        let language = self.output.language;
        let chosen = ChosenProfile::choose(&self.vision, run.device, language)?;
        let profile = &chosen.in_play;
        let mut settings = self.options.settings(&self.vision, profile);
        settings.stopped_games.extend(StoppedGame::load(run.name).map(|game| (game.cells, game.score)));
        let named_buttons = settings.buttons.clone();
        let seed = solver.seed.unwrap_or_else(|| fastrand::u32(..).into());
        let warn_of_log = |error: std::io::Error| aside(&|| note(&language.log_unwritable(&error)));
        let logged = RunSettings::new(&settings, run.device, seed);
        let in_chinese = |problem: &Problem| problem.words(Language::Chinese);
        let mut journal =
            Journal::create(run.log, run.name, play.log_frames, &logged, in_chinese).map_err(warn_of_log).ok();
        let log = journal.as_ref().map(|journal| journal.folder.clone());
        let serial = run.is_one_of_many.then_some(run.name);
        let goal = solver.goal.as_ref().or(profile.goal.as_ref());
        let mut plan = None;
        let mut tally = Tally::new(play.games, play.until);
        // Once nobody reads the output, no more games are wanted.
        let stop_if_unread = |printed: std::io::Result<()>| {
            if printed.is_err() {
                self.stop.request();
            }
        };
        let listener = |event: &Event| {
            let event = &*with_typed_label(event, &named_buttons);
            tally.update(event);
            show(event, &tally);
            if let Some(journal) = &mut journal {
                journal.record(event);
            }
            if play.events
                && let Some(line) = EventLine::of(event, tally.elapsed(), serial)
            {
                aside(&|| stop_if_unread(self.output.result(&line, String::new)));
            }
            match event {
                Event::Planned { plan: planned, .. } if play.dry_run => plan = Some(Move::spell(planned.moves())),
                Event::Ended(report) => {
                    let context = ResultContext { log: log.as_deref(), plan: plan.as_deref(), serial, goal };
                    aside(&|| stop_if_unread(results::print(self.output, report, &context)));
                    let learned = chosen.learn_from(report, play.controls.is_some());
                    if let Err(error) = learned.and(keep_score(report, run.name)) {
                        aside(&|| note(&printable(&error.words(language))));
                    }
                }
                _ => {}
            }
        };
        Agent::new(run.device, &self.vision.reader)
            .with_settings(settings)
            .with_seed(seed)
            .with_solver(Box::new(SharedSolver(&self.solver)))
            .with_player(solver.chosen_player(self.weights.clone(), &self.stop))
            .thinking_ahead(solver.strategy != Some(Strategy::Random) && !run.is_one_of_many)
            .with_stop(self.stop.clone())
            .with_pause(self.pause.clone())
            .play_with_events(listener);
        if let Some(Err(error)) = journal.map(Journal::finish) {
            warn_of_log(error);
        }
        if let Some(summary) = tally.summary(language) {
            aside(&|| note(&(results::prefix(serial) + &summary)));
        }
        Ok(tally.status())
    }
}

/// Makes room in the usual folder of logs, and says what will go and what has gone.
pub(super) fn expire_old_runs(language: Language) {
    let expiry = journal::expire_old_runs();
    let name = |run: &Path| printable(&run.file_name().unwrap_or_default().to_string_lossy());
    if let Some(newest) = expiry.deleted.first() {
        note(&language.runs_deleted(expiry.deleted.len(), name(newest)));
    }
    if let Some(newest) = expiry.announced.first() {
        let folder = printable(&newest.parent().unwrap_or(newest).to_string_lossy());
        note(&language.runs_announced(expiry.announced.len(), folder, name(newest)));
    }
}

/// Stores the score of a game that can be played on.
fn keep_score(report: &Report, device: &str) -> Result<(), FileError> {
    match (&report.board, report.score) {
        _ if report.outcome == Outcome::GameOver => StoppedGame::forget(device),
        (Some(board), Some(score @ 1..)) if report.moves > 0 => {
            StoppedGame { cells: board.clone(), score }.save(device)?
        }
        _ => {}
    }
    Ok(())
}

/// Characters that the model does not know are read as `?`. The user has typed what they are.
fn with_typed_label<'e>(event: &'e Event, named: &BTreeMap<Role, NamedButton>) -> Cow<'e, Event> {
    let mut event = Cow::Borrowed(event);
    if let Event::Pressed { role, label: Some(read), .. } = &*event
        && read.contains('?')
        && let Some(NamedButton::Labelled(typed)) = named.get(role)
        && let Event::Pressed { label, .. } = event.to_mut()
    {
        *label = Some(typed.clone());
    }
    event
}
