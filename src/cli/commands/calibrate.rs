//! `tilepilot calibrate`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::read;
use crate::cli::options::{self, BoardOptions, Vision};
use crate::cli::output::{Output, Status, note, printable};
use crate::cli::pick;
use crate::cli::target::{BrowserOptions, PhoneOptions, steady_capture};
use crate::device::adb::AdbFault;
use crate::device::{Button, Device, Foreground};
use crate::games::Controls;
use crate::games::sliding::Goal;
use crate::grid::{Area, Point};
use crate::messages::help as words;
use crate::profile;
use crate::store::FileError;
use crate::vision;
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
    let (path, vision, stop) = (
        profile::path_of(&arguments.name)?,
        arguments.board.load(output.language)?,
        crate::cli::interrupt::stop_on_ctrl_c(),
    );
    let captured = capture(arguments, &vision, &stop, output);
    if stop.is_requested() {
        return Ok(Status::Interrupted);
    }
    let (screenshot, app) = captured?;
    let (start, size) = (vision.profile_for(&screenshot)?, screenshot.size());
    let mut hints = start.hints(vision.given);
    // Calibrating again keeps what the earlier profile knew besides the board's place.
    let earlier = profile::load(&arguments.name)
        .ok()
        .filter(|named| named.path.is_some())
        .and_then(|named| named.profile.fitted(size).ok());
    let is_replacing = earlier.is_none() && path.exists();
    let mut profile = earlier.filter(|_| vision.profile.is_none()).unwrap_or(start);
    profile.buttons.extend(arguments.button.iter().copied());
    if let Some(point) = profile.buttons.values().find(|&&point| !Area::of_size(size).rounded().contains(point)) {
        bail!(output.language.button_off_screen(point, size.0, size.1));
    }
    if arguments.pick {
        let Some(picked) = pick::serve(&screenshot, &vision.reader, hints, &profile.buttons, &stop, output.language)?
        else {
            return Ok(Status::Interrupted);
        };
        (hints, profile.buttons) = (picked.hints(), picked.buttons);
    }
    let result = vision.read(&screenshot, hints);
    if let Some(overlay) = &arguments.overlay {
        read::save_overlay(
            &vision::overlay(&screenshot, &result),
            overlay,
            arguments.image.as_slice(),
            output.language,
        )?;
    }
    let reading = result?;
    (profile.game, profile.grid) = (Some(reading.game()), Some(reading.board().grid()));
    (profile.screen, profile.bounds, profile.app) = (Some(size), Some(reading.bounds()), app.or(profile.app));
    (profile.controls, profile.goal) =
        (arguments.controls.or(profile.controls), arguments.goal.clone().or(profile.goal));
    if let Some(lesson) = &reading.lesson {
        profile.faces = Some(lesson.legend.clone());
    }
    if is_replacing {
        let backup = path.with_extension("json.bak");
        std::fs::copy(&path, &backup).map_err(|error| FileError::writing(&backup, &error))?;
        note(&output.language.earlier_file_kept(printable(&backup.to_string_lossy())));
    }
    profile.save(&path)?;

    let source = arguments.image.clone().unwrap_or(output.language.screen().into());
    let mut fields = read::fields(&source, &reading);
    (fields["file"], fields["profile"]) =
        (arguments.image.as_ref().map(|image| image.to_string_lossy()).into(), path.to_string_lossy().into());
    output.result(&fields, || {
        let (seen, file, name) = (
            read::describe(&source, &reading, output.language),
            printable(&path.to_string_lossy()),
            printable(&arguments.name),
        );
        output.language.profile_saved(seen, file, name)
    })?;
    Ok(Status::Done)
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
