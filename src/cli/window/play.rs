//! Starts, pauses and stops a run. A hint is a run in which the person makes the moves.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use serde::Deserialize;

use super::demo::DemoGame;
use super::live::{Follower, Live, Phase};
use super::phones::Source;
use super::recent::lock;
use super::state::{ProfileChoice, Run, Window};
use super::wording::Failure;
use crate::Stop;
use crate::agent::{NamedButton, Pause, Role};
use crate::cli::options;
use crate::cli::output::Output;
use crate::cli::play_options::SessionOptions;
use crate::cli::session::{DeviceRun, Session};
use crate::device::{Device, Gesture};
use crate::games::sliding::{Goal, Metric};
use crate::grid::Point;
use crate::journal::folder;
use crate::messages::{Language, Phrase};

/// The wait after each move, when a person wants to follow them.
const SLOW_DELAY: Duration = Duration::from_millis(300);
/// How long a drag on the demo's screen takes.
const SWIPE_TIME: Duration = Duration::from_millis(50);

#[derive(Deserialize)]
pub(super) struct PlayRequest {
    page: String,
    source: Source,
    profile: Option<ProfileChoice>,
    by_hand: bool,
    games: u32,
    until: Option<String>,
    fewest_taps: bool,
    goal: Option<Goal>,
    is_slow: bool,
    presses_start: bool,
}

#[derive(Deserialize)]
pub(super) struct PauseRequest {
    is_on: bool,
}

/// A person's finger on the demo's screen.
#[derive(Deserialize)]
pub(super) struct DemoTouch {
    game: DemoGame,
    /// Where it went down and up. With neither, it presses the button for a new game.
    path: Option<(Point, Point)>,
}

pub(super) fn start(window: &Arc<Window>, request: PlayRequest, language: Language) -> Result<()> {
    let options = session_options(window, &request)?;
    let (stop, pause) = window.change_run(|run| {
        if run.is_under_way() {
            return Err(Phrase(Language::already_playing));
        }
        // Only a page that is connected can be seen to close.
        if !lock(&window.pages).contains_key(&request.page) || window.stop.is_requested() {
            return Err(Phrase(Language::page_is_not_connected));
        }
        let mut live = Live::default();
        live.number = run.live.number + 1;
        live.phase = Phase::Running;
        live.source = Some(request.source.clone());
        live.by_hand = request.by_hand;
        *run = Run { live, revision: run.revision, page: request.page.clone(), ..Run::default() };
        Ok((run.stop.clone(), run.pause.clone()))
    })?;
    let shared = window.clone();
    let spawned = std::thread::Builder::new().spawn(move || {
        let played = play(&shared, &request, &options, (stop, pause), language);
        finish(&shared, played.err());
    });
    if let Err(error) = spawned {
        finish(window, Some(error.into()));
    }
    Ok(())
}

fn session_options(window: &Window, request: &PlayRequest) -> Result<SessionOptions> {
    let mut options = SessionOptions::default();
    options.solver.metric = request.fewest_taps.then_some(Metric::Lines);
    options.solver.goal = request.goal.clone();
    if request.by_hand {
        options.play.is_played_by_hand = true;
        options.play.games = 1;
        return Ok(options);
    }
    options.play.games = request.games;
    options.play.until = request.until.as_deref().map(options::tile).transpose()?;
    options.play.delay = request.is_slow.then_some(SLOW_DELAY..=SLOW_DELAY);
    options.play.start = request.presses_start;
    if let Source::Demo(game) = request.source {
        options.play.button.push((Role::Restart, NamedButton::At(window.phones.demo(game).restart_button())));
    }
    Ok(options)
}

fn play(
    window: &Window,
    request: &PlayRequest,
    options: &SessionOptions,
    (stop, pause): (Stop, Pause),
    language: Language,
) -> Result<()> {
    let vision = window.vision(request.profile.as_ref(), language)?;
    window.phones.reserve();
    let (mut device, name): (Box<dyn Device>, &str) = match &request.source {
        Source::Phone(serial) => (Box::new(window.phones.open(serial, &stop, language)?), serial),
        Source::Demo(game) => (Box::new(window.phones.demo(*game)), "simulated"),
    };
    let session = Session::controlled_by(stop, pause, options, vision, Output { json: false, language })?;
    // Play goes on without a log if the folder cannot be made.
    let log = folder::create(None).ok();
    let log_name = log.as_ref().and_then(|log| Some(log.file_name()?.to_string_lossy().into_owned()));
    window.change_run(|run| run.live.log = log_name);

    let mut follower = Follower::new(&options.solver);
    let run = DeviceRun { device: &mut *device, name, log: log.as_deref(), is_one_of_many: false };
    let print_nothing = |_: &dyn Fn()| {};
    session.play(
        run,
        &mut |event, tally| window.change_run(|run| follower.update(&mut run.live, event, tally)),
        &print_nothing,
    )?;
    Ok(())
}

fn finish(window: &Window, error: Option<anyhow::Error>) {
    window.phones.release();
    window.change_run(|run| {
        run.live.phase = Phase::Idle;
        // What a stop cut short is no failure.
        run.live.problem = if run.stop.is_requested() { None } else { error.as_ref().map(Failure::from) };
    });
}

pub(super) fn pause(window: &Window, request: &PauseRequest) {
    window.change_run(|run| {
        if matches!(run.live.phase, Phase::Running | Phase::Paused) && run.pause.is_on() != request.is_on {
            run.pause.toggle();
            run.live.phase = if request.is_on { Phase::Paused } else { Phase::Running };
        }
    });
}

pub(super) fn touch_demo(window: &Window, touch: &DemoTouch) -> Result<()> {
    let mut phone = window.phones.demo(touch.game);
    let gesture = match touch.path {
        Some((from, to)) => Gesture::Swipe { from, to, duration: SWIPE_TIME },
        None => Gesture::Tap(phone.restart_button()),
    };
    Ok(phone.send(&[gesture])?)
}
