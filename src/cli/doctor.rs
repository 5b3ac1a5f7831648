//! `tilepilot doctor`

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use clap::Args;
use serde_json::json;

use super::options::{BoardOptions, Vision};
use super::output::{Output, Status, printable};
use super::target::{PhoneOptions, steady_capture};
use super::view;
use crate::Stop;
use crate::agent::eyes::Obstacle;
use crate::device::adb::server::Server;
use crate::device::adb::{Method, advice};
use crate::device::browser::{Family, Installation};
use crate::device::{AdbPhone, Device, Foreground};
use crate::language::tr;

#[derive(Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    phone: PhoneOptions,
    #[command(flatten)]
    board: BoardOptions,
}

struct Checklist {
    output: Output,
    status: Status,
}

impl Checklist {
    /// Prints one line, and returns whether the check passed. `stake` is the exit code if it did not.
    fn check(&mut self, name: &str, stake: Status, result: Result<String, impl ToString>) -> Result<bool> {
        let (is_ok, detail) = result.map_or_else(|problem| (false, problem.to_string()), |detail| (true, detail));
        let (mark, colour) = match (is_ok, stake) {
            (true, _) => ("ok  ", AnsiColor::Green),
            (false, Status::Done) => ("note", AnsiColor::Yellow),
            (false, _) => ("FAIL", AnsiColor::Red),
        };
        let style = Style::new().bold().fg_color(Some(colour.into()));
        self.output.result(&json!({"check": name, "ok": is_ok, "detail": detail}), || {
            format!("{style}{mark}{style:#} {name:8}{}", printable(&detail))
        })?;
        self.status = self.status.max(if is_ok { Status::Done } else { stake });
        Ok(is_ok)
    }
}

pub(super) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let (vision, stop, mut list) =
        (arguments.board.load()?, Stop::default(), Checklist { output, status: Status::Done });
    let server = Server::from_environment().and_then(|server| Ok((server, server.ensure_running(&stop)?)));
    let can_go_on = match server {
        Ok((server, true)) => list.check(
            "adb",
            Status::DeviceFailed,
            server.devices(&stop).map(|_| tr!("server at {}", "服务器位于 {}", server.0)),
        )?,
        Ok((_, false)) => {
            let problem = tr!(
                "not installed, so phones are reached directly; for pairing, {}",
                "未安装，将直接连接手机；如需配对，{}",
                advice::install_adb()
            );
            list.check("adb", Status::Done, Err(problem)).map(|_| true)?
        }
        Err(error) => list.check("adb", Status::DeviceFailed, Err(error))?,
    };
    if can_go_on {
        let mut opened = arguments.phone.open(&stop);
        let described = opened
            .as_mut()
            .map_err(|error| error.clone())
            .and_then(|(phone, serial)| Ok(format!("{serial}: {}", phone.description()?)));
        if let (true, Ok((phone, _))) = (list.check("phone", Status::DeviceFailed, described)?, &mut opened) {
            examine(&mut list, phone, &vision)?;
        }
    }
    for family in Family::ALL {
        let found =
            Installation::find(Some(family), None, None).and_then(|found| found.check_versions().map(|()| found));
        let described = found.map(|found| format!("{}, {}", found.browser.display(), found.driver.display()));
        list.check(
            family.name(),
            Status::Done,
            described.map_err(|error| tr!("only for --url: {error}", "仅用于 --url：{error}")),
        )?;
    }
    Ok(list.status)
}

fn examine(list: &mut Checklist, phone: &mut AdbPhone, vision: &Vision) -> Result<()> {
    let captured = steady_capture(phone);
    let screen = match phone.foreground() {
        Foreground::Dark => Err(Obstacle::Dark),
        Foreground::Locked => Err(Obstacle::Locked),
        Foreground::App(app) => Ok(tr!("on and unlocked, showing {app}", "已亮屏并解锁，正在显示 {app}")),
        Foreground::Unknown => Ok(tr!("the phone does not say what is in front", "手机没有说明前台是什么")),
    };
    list.check("screen", Status::DeviceFailed, screen)?;
    let speeds = captured.as_ref().map_err(ToString::to_string).and_then(|screenshot| {
        let time = |(name, method)| Some(format!("{name} {} ms", phone.time_capture(method).ok()?.as_millis()));
        let times = [("gzip", Method::Gzip), ("raw", Method::Raw), ("PNG", Method::Png)].into_iter().filter_map(time);
        let (width, height) =
            Some(screenshot.size()).filter(|_| !screenshot.is_black()).ok_or_else(advice::black_screen)?;
        Ok(format!("{width}x{height}: {}", times.collect::<Vec<_>>().join(", ")))
    });
    let can_see = list.check("capture", Status::DeviceFailed, speeds)?;
    list.check("input", Status::DeviceFailed, phone.check_input().map(|()| tr!("allowed", "已允许")))?;
    if let (true, Ok(screenshot)) = (can_see, captured) {
        let reading = vision.reader.read(&screenshot, vision.hints_for(&screenshot)?);
        list.check(
            "board",
            Status::No,
            reading.map(|reading| format!("{}: {}", view::title(reading.board(), reading.game()), reading.board())),
        )?;
    }
    Ok(())
}
