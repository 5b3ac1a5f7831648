//! `tilepilot calibrate`

use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use anyhow::{Result, bail};
use clap::Args;

use super::read;
use crate::cli::calibration::ProfileDraft;
use crate::cli::cause::{Cause, NegativeResult};
use crate::cli::marks::Checker;
use crate::cli::options::{self, BoardOptions, Vision};
use crate::cli::output::{Output, Status, note, printable};
use crate::cli::target::{BrowserOptions, PhoneOptions, steady_capture};
use crate::cli::window::{self, Opening, Pick, ServerOptions, Window};
use crate::device::adb::AdbFault;
use crate::device::{Device, Foreground};
use crate::games::Controls;
use crate::games::sliding::Goal;
use crate::grid::Area;
use crate::messages::Language;
use crate::messages::help as words;
use crate::perception::Role;
use crate::profile::{self, Learned, NamedButton, Profile};
use crate::store;
use crate::vision::{self, Reading};
use crate::{Screenshot, Stop};

pub(crate) const EXAMPLES: [&str; 3] = [
    "calibrate --name mine",
    "calibrate --name mine --pick",
    "calibrate --name mine --image shot.png --bounds 30,550,1050,1570 --grid 3x3",
];

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, value_name = "NAME|FILE", default_value = "default", help = words::CALIBRATE_NAME)]
    name: String,
    #[arg(long, help = words::CALIBRATE_PICK)]
    pick: bool,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["url", "serial", "connect"], help = words::CALIBRATE_IMAGE)]
    image: Option<PathBuf>,
    #[arg(long, value_name = "ROLE=LABEL|X,Y", value_parser = options::button, help = words::CALIBRATE_BUTTON)]
    button: Vec<(Role, NamedButton)>,
    #[arg(long, value_parser = options::controls(), help = words::CALIBRATE_CONTROLS)]
    controls: Option<Controls>,
    #[arg(long, help = words::CALIBRATE_GOAL)]
    goal: Option<Goal>,
    #[arg(long, value_name = "FILE", help = words::CALIBRATE_OVERLAY)]
    overlay: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    phone: PhoneOptions,
    #[command(flatten)]
    browser: BrowserOptions,
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let language = output.language;
    let path = profile::path_of(&arguments.name)?;
    let inputs =
        arguments.image.iter().cloned().chain(arguments.board.picture.clone()).chain(arguments.board.ocr_model.clone());
    store::check_outputs([path.clone()].into_iter().chain(arguments.overlay.clone()), inputs)?;
    let mut draft = ProfileDraft::new(&arguments.name)?;
    let mut vision = arguments.board.load(language)?;
    if let Some(named) = &mut vision.profile {
        // A profile holds only what the user gave or checked.
        named.learned = Learned::default();
        draft.always_backs_up = true;
    }
    let stop = crate::cli::interrupt::stop_on_ctrl_c();
    let captured = capture(arguments, &vision, &stop, output);
    if stop.is_requested() {
        return Ok(Status::Interrupted);
    }
    let (screenshot, app) = captured?;
    let start = vision.profile_for(&screenshot)?;
    let hints = start.hints(vision.given);
    draft.start_from(start, &screenshot);
    draft.profile = with_arguments(draft.profile, arguments, app, screenshot.size(), language)?;

    let result = if arguments.pick {
        let mut marks = Checker::new(&screenshot, &vision.reader, hints.game).first_marks(hints, &draft.profile);
        marks.type_cells(vision.cells.clone());
        let (screenshot, draft) = (screenshot.clone(), draft.clone());
        let wanted = Pick { screenshot, game: hints.game, marks, draft, saved: OnceLock::new() };
        let Some(reading) = pick(wanted, arguments, &vision, &stop, language)? else { return Ok(Status::Interrupted) };
        Ok(reading)
    } else {
        vision.read(&screenshot, hints)
    };
    if let Some(overlay) = &arguments.overlay {
        read::save_overlay(&vision::overlay(&screenshot, &result, &[]), overlay)?;
    }
    let reading = result?;
    if !arguments.pick
        && let Some(backup) = draft.save(&screenshot, &vision.reader, &reading, &draft.profile.buttons, language)?
    {
        note(&language.earlier_file_kept(printable(&backup.to_string_lossy())));
    }
    print(arguments, &path, &reading, output)?;
    Ok(Status::Done)
}

/// Opens the window, until marks that read as a board have been saved. `None` if stopped first.
fn pick(
    pick: Pick,
    arguments: &Arguments,
    vision: &Vision,
    stop: &Stop,
    language: Language,
) -> Result<Option<Reading>> {
    let opening = Opening::Pick(Box::new(pick));
    let window = Arc::new(Window::new(opening, vision.reader.clone(), arguments.phone.clone(), language)?);
    let announce = |address: &str| {
        note(&language.mark_board_at(address));
        Ok(())
    };
    let opens_browser = std::io::stderr().is_terminal();
    let options = ServerOptions { port: 0, opens_browser, ends_with_page: true, interrupt: stop, announce: &announce };
    window::serve(&window, &options)?;
    if window.picked().is_none() && !stop.is_requested() {
        return Err(NegativeResult(Cause::NotSaved, language.nothing_saved()).into());
    }
    Ok(window.picked().cloned())
}

fn with_arguments(
    mut profile: Profile,
    arguments: &Arguments,
    app: Option<String>,
    screen: (u32, u32),
    language: Language,
) -> Result<Profile> {
    profile.buttons.extend(arguments.button.iter().cloned());
    for button in profile.buttons.values() {
        if let NamedButton::At(point) = *button
            && !Area::of_size(screen).rounded().contains(point)
        {
            bail!(language.button_off_screen(point, screen.0, screen.1));
        }
    }
    let given = Profile { app, controls: arguments.controls, goal: arguments.goal.clone(), ..Profile::default() };
    Ok(given.or(profile))
}

fn print(arguments: &Arguments, path: &Path, reading: &Reading, output: Output) -> std::io::Result<()> {
    let source = arguments.image.clone().unwrap_or(output.language.screen().into());
    let mut fields = read::fields(&source, reading);
    fields["file"] = arguments.image.as_ref().map(|image| image.to_string_lossy()).into();
    fields["profile"] = path.to_string_lossy().into();
    let seen = read::describe(&source, reading, output.language);
    output.result(&fields, || {
        output.language.profile_saved(seen, printable(&path.to_string_lossy()), printable(&arguments.name))
    })
}

/// The screen, and the app on it if that is known.
fn capture(
    arguments: &Arguments,
    vision: &Vision,
    stop: &Stop,
    output: Output,
) -> Result<(Screenshot, Option<String>)> {
    let mut device: Box<dyn Device> = match (&arguments.image, &arguments.browser.url) {
        (Some(path), _) => return Ok((read::open(path)?, None)),
        (None, Some(url)) => Box::new(arguments.browser.open(url, vision, stop, output)?),
        (None, None) => Box::new(arguments.phone.open(stop, output)?.0),
    };
    let (screenshot, foreground) = steady_capture(&mut *device)?;
    if screenshot.is_black() {
        return Err(AdbFault::BlackScreen.into());
    }
    Ok((screenshot, if let Foreground::App(app) = foreground { Some(app) } else { None }))
}
