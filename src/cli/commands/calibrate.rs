//! `tilepilot calibrate`

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use clap::Args;

use super::read;
use crate::cli::marks::Checker;
use crate::cli::options::{self, BoardOptions, Vision};
use crate::cli::output::{Output, Status, note, printable};
use crate::cli::pick;
use crate::cli::target::{BrowserOptions, PhoneOptions, steady_capture};
use crate::device::adb::AdbFault;
use crate::device::{Button, Device, Foreground};
use crate::games::Controls;
use crate::games::sliding::Goal;
use crate::grid::{Area, Point};
use crate::messages::Language;
use crate::messages::help as words;
use crate::profile::{self, Profile};
use crate::store::{self, FileError};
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
    #[arg(long, value_name = "NAME=X,Y", value_parser = options::button, help = words::CALIBRATE_BUTTON)]
    button: Vec<(Button, Point)>,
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
    let earlier = profile::to_be_replaced(&arguments.name)?;
    let vision = arguments.board.load(language)?;
    let stop = crate::cli::interrupt::stop_on_ctrl_c();
    let captured = capture(arguments, &vision, &stop, output);
    if stop.is_requested() {
        return Ok(Status::Interrupted);
    }
    let (screenshot, app) = captured?;
    let start = vision.profile_for(&screenshot)?;
    let hints = start.hints(vision.given);
    // Calibrating again keeps what the earlier profile knew besides the board's place.
    let earlier = earlier.and_then(|earlier| earlier.fitted(screenshot.size()).ok());
    let needs_backup = path.exists() && (earlier.is_none() || vision.profile.is_some());
    let profile = with_arguments(start.or(earlier.unwrap_or_default()), arguments, app, screenshot.size(), language)?;
    let save = |buttons: &BTreeMap<Button, Point>, reading: &Reading| {
        if needs_backup {
            back_up(&path, language)?;
        }
        Ok(with_reading(Profile { buttons: buttons.clone(), ..profile.clone() }, reading).save(&path)?)
    };

    let result = if arguments.pick {
        let checker = Checker::new(&screenshot, &vision.reader, hints.game, language);
        let marks = checker.first_marks(hints, profile.buttons.clone());
        let picked = pick::serve(&checker, &marks, &stop, |marks, reading| save(&marks.buttons, reading))?;
        let Some(reading) = picked else { return Ok(Status::Interrupted) };
        Ok(reading)
    } else {
        vision.read(&screenshot, hints)
    };
    if let Some(overlay) = &arguments.overlay {
        read::save_overlay(&vision::overlay(&screenshot, &result, &[]), overlay)?;
    }
    let reading = result?;
    if !arguments.pick {
        save(&profile.buttons, &reading)?;
    }
    print(arguments, &path, &reading, output)?;
    Ok(Status::Done)
}

fn with_arguments(
    mut profile: Profile,
    arguments: &Arguments,
    app: Option<String>,
    screen: (u32, u32),
    language: Language,
) -> Result<Profile> {
    profile.buttons.extend(arguments.button.iter().copied());
    if let Some(point) = profile.buttons.values().find(|&&point| !Area::of_size(screen).rounded().contains(point)) {
        bail!(language.button_off_screen(point, screen.0, screen.1));
    }
    let given = Profile {
        app,
        screen: Some(screen),
        controls: arguments.controls,
        goal: arguments.goal.clone(),
        ..Profile::default()
    };
    Ok(given.or(profile))
}

fn with_reading(profile: Profile, reading: &Reading) -> Profile {
    Profile {
        game: Some(reading.game()),
        grid: Some(reading.board().grid()),
        bounds: Some(reading.bounds()),
        faces: reading.lesson.as_ref().map(|lesson| lesson.legend.clone()).or(profile.faces),
        ..profile
    }
}

/// Under a name that no earlier copy has.
fn back_up(path: &Path, language: Language) -> Result<(), FileError> {
    let name =
        |number: u32| path.with_added_extension(if number == 1 { "bak".to_owned() } else { format!("bak{number}") });
    let backup = (1..).map(name).find(|backup| !backup.exists()).unwrap_or_else(|| name(1));
    std::fs::copy(path, &backup).map_err(|error| FileError::writing(&backup, &error))?;
    note(&language.earlier_file_kept(printable(&backup.to_string_lossy())));
    Ok(())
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
    let screenshot = steady_capture(&mut *device)?;
    if screenshot.is_black() {
        return Err(AdbFault::BlackScreen.into());
    }
    Ok((screenshot, if let Foreground::App(app) = device.foreground() { Some(app) } else { None }))
}
