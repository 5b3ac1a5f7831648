//! `tilepilot calibrate`

use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::Args;

use super::options::{self, BoardOptions, Vision};
use super::output::{Output, Status, note, printable};
use super::target::{BrowserOptions, PhoneOptions, steady_capture};
use super::{pick, read};
use crate::device::adb::advice;
use crate::device::{Button, Device, DeviceError, Foreground};
use crate::games::Controls;
use crate::games::sliding::Goal;
use crate::grid::{Area, Point};
use crate::language::tr;
use crate::profile;
use crate::store::FileError;
use crate::vision::pictures;
use crate::{Screenshot, Stop};

pub(super) const EXAMPLES: [&str; 3] = [
    "calibrate --name mine",
    "calibrate --name mine --pick",
    "calibrate --name mine --image shot.png --bounds 30,550,1050,1570 --grid 3x3",
];

pub(super) fn about() -> String {
    tr!("Find or mark the board, show what it reads, and save a profile", "找到或标出棋盘，显示识别结果，并保存为配置")
}

#[derive(Args)]
pub(super) struct Arguments {
    #[arg(long, value_name = "NAME|FILE", default_value = "default", help = tr!("What to save the profile as", "配置保存成什么名字"))]
    name: String,
    #[arg(long, help = tr!("Mark the board and the buttons by hand, on a local web page", "在本地网页上手动标出棋盘和按钮"))]
    pick: bool,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["url", "serial", "connect"], help = tr!("Use this screenshot, with no phone", "使用这张截图，不需要手机"))]
    image: Option<PathBuf>,
    #[arg(long, value_name = "NAME=X,Y", value_parser = options::button, help = tr!(
        "Where the restart or continue button is", "restart（重新开始）或 continue（继续）按钮的位置"))]
    button: Vec<(Button, Point)>,
    #[arg(long, value_parser = options::controls(), help = tr!(
        "Sliding: how the game is played [default: learned in the first game]", "华容道：游戏的操作方式 [默认：在第一局里学习]"))]
    controls: Option<Controls>,
    #[arg(long, help = tr!("Sliding: classic, blank-first, snake, spiral, or a board", "华容道：classic、blank-first、snake、spiral，或一个棋盘"))]
    goal: Option<Goal>,
    #[arg(long, value_name = "FILE", help = tr!("Save a picture of the grid and each cell's reading", "保存标有网格和每格读数的图片"))]
    overlay: Option<PathBuf>,
    #[command(flatten)]
    board: BoardOptions,
    #[command(flatten)]
    phone: PhoneOptions,
    #[command(flatten)]
    browser: BrowserOptions,
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let (path, vision, stop) = (profile::path_of(&arguments.name)?, arguments.board.load()?, super::stop_on_ctrl_c());
    let captured = capture(arguments, &vision, &stop);
    if stop.is_requested() {
        return Ok(Status::Interrupted);
    }
    let (screenshot, app) = captured?;
    let (start, size) = (vision.profile_for(&screenshot)?, screenshot.size());
    let mut hints = vision.hints(&start);
    // Calibrating again keeps what the earlier profile knew besides the board's place.
    let earlier = profile::load(&arguments.name)
        .ok()
        .filter(|named| named.path.is_some())
        .and_then(|named| named.profile.fitted(size).ok());
    let is_replacing = earlier.is_none() && path.exists();
    let mut profile = earlier.filter(|_| vision.profile.is_none()).unwrap_or(start);
    profile.buttons.extend(arguments.button.iter().copied());
    if let Some(point) = profile.buttons.values().find(|&&point| !Area::of_size(size).rounded().contains(point)) {
        bail!(tr!(
            "the button at {point} is off this {}x{} screen: correct --button",
            "位于 {point} 的按钮不在这块 {}x{} 的屏幕上：请更正 --button",
            size.0,
            size.1
        ));
    }
    if arguments.pick {
        let Some(picked) = pick::serve(&screenshot, &vision.reader, hints, &profile.buttons, &stop)? else {
            return Ok(Status::Interrupted);
        };
        (hints, profile.buttons) = (picked.hints(), picked.buttons);
    }
    let result = vision.reader.read(&screenshot, hints);
    if let Some(overlay) = &arguments.overlay {
        read::save_overlay(&pictures::overlay(&screenshot, &result), overlay, arguments.image.as_slice())?;
    }
    let reading = result?;
    (profile.game, profile.grid) = (Some(reading.game()), Some(reading.board().grid()));
    (profile.screen, profile.bounds, profile.app) = (Some(size), Some(reading.bounds()), app.or(profile.app));
    (profile.controls, profile.goal) =
        (arguments.controls.or(profile.controls), arguments.goal.clone().or(profile.goal));
    if is_replacing {
        let backup = path.with_extension("json.bak");
        std::fs::copy(&path, &backup).map_err(|error| FileError::writing(&backup, &error))?;
        note(&tr!("the earlier file is kept as {}", "原来的文件保留为 {}", printable(&backup.to_string_lossy())));
    }
    profile.save(&path)?;

    let source = arguments.image.clone().unwrap_or(tr!("screen", "屏幕").into());
    let mut fields = read::fields(&source, &reading);
    (fields["file"], fields["profile"]) =
        (arguments.image.as_ref().map(|image| image.to_string_lossy()).into(), path.to_string_lossy().into());
    output.result(&fields, || {
        let (seen, file, name) =
            (read::describe(&source, &reading), printable(&path.to_string_lossy()), printable(&arguments.name));
        tr!(
            "{seen}\nsaved as {file}; use it with: tilepilot play --profile \"{name}\"",
            "{seen}\n已保存为 {file}；用法：tilepilot play --profile \"{name}\""
        )
    })?;
    Ok(Status::Done)
}

/// The screen, and the app on it if that is known.
fn capture(arguments: &Arguments, vision: &Vision, stop: &Stop) -> Result<(Screenshot, Option<String>)> {
    let mut device: Box<dyn Device> = match (&arguments.image, &arguments.browser.url) {
        (Some(path), _) => return Ok((read::open(path)?, None)),
        (None, Some(url)) => Box::new(arguments.browser.open(url, vision, stop)?),
        (None, None) => Box::new(arguments.phone.open(stop)?.0),
    };
    let screenshot = steady_capture(&mut *device)?;
    if screenshot.is_black() {
        return Err(DeviceError::Lasting(advice::black_screen()).into());
    }
    Ok((screenshot, if let Foreground::App(app) = device.foreground() { Some(app) } else { None }))
}
