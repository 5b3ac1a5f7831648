//! Which phones there are, whether the chosen one works, and what it shows while nothing is played.

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::live::BoardOverlay;
use super::phones::{Source, WatchedPhone};
use super::screen::ScreenPicture;
use super::state::{ProfileChoice, Window};
use super::wording::Failure;
use crate::Screenshot;
use crate::agent::Problem;
use crate::cli::options::Vision;
use crate::cli::target::steady_capture;
use crate::device::Foreground;
use crate::device::adb::{AdbFault, Remedy, search};
use crate::messages::{Language, Text, Words, title};
use crate::profile;
use crate::vision::Reading;

#[derive(Serialize)]
pub(super) struct ListedPhone {
    serial: String,
    /// What to do about a phone that is not ready.
    remedy: Option<Text>,
}

#[derive(Deserialize)]
pub(super) struct CheckRequest {
    serial: String,
}

/// One of `doctor`'s checks, by the name that it has there.
#[derive(Serialize)]
pub(super) struct Check {
    name: &'static str,
    is_ok: bool,
    detail: Text,
    /// Whether the remedy is a switch that the phone's maker has added.
    needs_switch: bool,
}

#[derive(Deserialize)]
pub(super) struct LookRequest {
    pub source: Source,
    pub profile: Option<ProfileChoice>,
}

#[derive(Serialize)]
pub(super) struct Preview {
    screen: ScreenPicture,
    board: Option<BoardOverlay>,
    game: Option<&'static str>,
    title: Option<Text>,
    problem: Option<Failure>,
}

pub(super) fn list(window: &Window) -> Result<Vec<ListedPhone>> {
    let phones = search::without_repeats(window.phones.options.list(&window.stop)?, &window.stop);
    let listed = |phone: search::Listing| ListedPhone {
        serial: phone.route.serial(),
        remedy: (!phone.is_ready()).then(|| Text::of(|language| Remedy::for_state(&phone.state).words(language))),
    };
    Ok(phones.into_iter().map(listed).collect())
}

/// It stops at a check that the later ones depend on.
pub(super) fn check(window: &Window, request: &CheckRequest, language: Language) -> Result<Vec<Check>> {
    let mut checks = Vec::new();
    let vision = window.vision(None, language)?;
    if let Err(error) = window.phones.watch(&request.serial, language, |watched| examine(watched, vision, &mut checks))
    {
        let name = if checks.is_empty() { "phone" } else { "capture" };
        checks.push(Check::of(name, Err(error)));
    }
    Ok(checks)
}

fn examine(watched: &mut WatchedPhone, vision: Vision, checks: &mut Vec<Check>) -> Result<()> {
    checks.push(Check::of("phone", Ok(Text::same(watched.phone.description()?))));
    let (screenshot, foreground) = steady_capture(&mut watched.phone)?;
    if let Some(problem) = hindrance(&screenshot, &foreground) {
        checks.push(Check::of("screen", Err(problem.into())));
        return Ok(());
    }
    checks.push(Check::of("screen", Ok(Text::of(Language::screen_is_on))));
    let (width, height) = screenshot.size();
    checks.push(Check::of("capture", Ok(Text::same(format!("{width} × {height}")))));

    let input = if watched.takes_input { Ok(()) } else { watched.phone.check_input() };
    watched.takes_input = input.is_ok();
    checks.push(Check::of("input", input.map(|()| Text::of(Language::allowed)).map_err(Into::into)));
    checks.push(Check::of("board", read(vision, &screenshot, &foreground).map(|reading| title_of(&reading))));
    Ok(())
}

impl Check {
    fn of(name: &'static str, result: Result<Text>) -> Self {
        let needs_switch = result.as_ref().is_err_and(|error| error.downcast_ref() == Some(&AdbFault::InputRefused));
        let is_ok = result.is_ok();
        Self { name, is_ok, needs_switch, detail: result.unwrap_or_else(|error| Failure::from(&error).error) }
    }
}

pub(super) fn look(window: &Window, request: &LookRequest, language: Language) -> Result<Preview> {
    let (screenshot, foreground) = window.phones.capture(&request.source, language)?;
    let result = match hindrance(&screenshot, &foreground) {
        Some(problem) => Err(Failure::from(&problem)),
        None => read(window.vision(request.profile.as_ref(), language)?, &screenshot, &foreground)
            .map_err(|error| Failure::from(&error)),
    };
    let reading = result.as_ref().ok();
    Ok(Preview {
        screen: ScreenPicture::of(&screenshot.0),
        board: reading.map(|reading| BoardOverlay::new(reading.lattice, Some(reading.board()))),
        game: reading.map(Reading::game),
        title: reading.map(title_of),
        problem: result.err(),
    })
}

/// Why the screen cannot show a game.
pub(super) fn hindrance(screenshot: &Screenshot, foreground: &Foreground) -> Option<Problem> {
    match foreground {
        Foreground::Locked => Some(Problem::Locked),
        Foreground::Dark => Some(Problem::Dark),
        _ => screenshot.is_black().then_some(Problem::Dark),
    }
}

/// With the profile that play would use: the one that was chosen, or else a saved one that recognises the game.
pub(super) fn read(mut vision: Vision, screenshot: &Screenshot, foreground: &Foreground) -> Result<Reading> {
    if vision.profile.is_none()
        && let Foreground::App(app) = foreground
    {
        let recognised = profile::recognise(profile::recognisable(), app, screenshot, &vision.reader, vision.given);
        vision.profile = recognised.map(|(named, _)| named);
    }
    Ok(vision.read(screenshot, vision.fitted_profile(screenshot)?.hints(vision.given))?)
}

fn title_of(reading: &Reading) -> Text {
    Text::of(|language| title(language, reading.game(), reading.board().grid()))
}
