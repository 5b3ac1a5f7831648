//! `tilepilot doctor`

use std::path::PathBuf;

use anstyle::{AnsiColor, Style};
use anyhow::{Result, anyhow};
use clap::Args;
use serde_json::{Value, json};

use crate::agent::Problem;
use crate::cli::options::{BoardOptions, Vision};
use crate::cli::output::{Output, Status, printable};
use crate::cli::target::{PhoneOptions, steady_capture};
use crate::device::adb::server::Server;
use crate::device::adb::{AdbFault, Method, StreamFlaw};
use crate::device::browser::{Family, Installation};
use crate::device::{AdbPhone, Foreground};
use crate::messages::help as words;
use crate::messages::{Words, install_adb, title};
use crate::store;
use crate::{Screenshot, Stop};

#[derive(Args)]
pub(crate) struct Arguments {
    #[arg(long, value_name = "FILE", help = words::DOCTOR_REPORT)]
    report: Option<PathBuf>,
    #[command(flatten)]
    phone: PhoneOptions,
    #[command(flatten)]
    board: BoardOptions,
}

struct Checklist {
    output: Output,
    status: Status,
    /// What `--report` writes.
    report: Value,
}

impl Checklist {
    /// Prints one line, and returns whether the check passed. `stake` is the exit code if it did not.
    fn check(&mut self, name: &str, stake: Status, result: Result<String, impl Into<anyhow::Error>>) -> Result<bool> {
        let (is_ok, detail) =
            result.map_or_else(|problem| (false, self.output.explain(&problem.into())), |detail| (true, detail));
        let language = self.output.language;
        let (mark, colour) = match (is_ok, stake) {
            (true, _) => (language.check_passed(), AnsiColor::Green),
            (false, Status::Done) => (language.check_noted(), AnsiColor::Yellow),
            (false, _) => (language.check_failed(), AnsiColor::Red),
        };
        let style = Style::new().bold().fg_color(Some(colour.into()));
        self.output.result(&json!({"check": name, "ok": is_ok, "detail": detail}), || {
            format!("{style}{mark}{style:#} {}{}", language.check_name(name), printable(&detail))
        })?;
        self.report["checks"][name] = is_ok.into();
        self.status = self.status.max(if is_ok { Status::Done } else { stake });
        Ok(is_ok)
    }
}

pub(crate) fn run(arguments: &Arguments, output: Output) -> Result<Status> {
    let (vision, stop) = (arguments.board.load(output.language)?, Stop::default());
    store::check_outputs(arguments.report.clone(), arguments.board.files())?;
    let report = json!({"tilepilot": env!("CARGO_PKG_VERSION"), "system": std::env::consts::OS});
    let mut list = Checklist { output, status: Status::Done, report };
    let server = Server::from_environment().and_then(|server| Ok((server, server.ensure_running(&stop)?)));
    let can_go_on = match server {
        Ok((server, true)) => {
            list.check("adb", Status::DeviceFailed, server.devices(&stop).map(|_| output.language.server_at(server.0)))?
        }
        Ok((_, false)) => {
            let problem = output.language.adb_not_installed(install_adb(output.language));
            list.check("adb", Status::Done, Err(anyhow!(problem))).map(|_| true)?
        }
        Err(error) => list.check("adb", Status::DeviceFailed, Err(error))?,
    };
    if can_go_on {
        let mut opened = arguments.phone.open(&stop, output);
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
            described.map_err(|error| anyhow!(output.language.only_for_url(error.words(output.language)))),
        )?;
    }
    if let Some(path) = &arguments.report {
        store::write_atomically(path, |file| writeln!(file, "{:#}", list.report))?;
    }
    Ok(list.status)
}

fn examine(list: &mut Checklist, phone: &mut AdbPhone, vision: &Vision) -> Result<()> {
    let language = list.output.language;
    let captured = steady_capture(phone);
    let foreground = captured.as_ref().map(|(_, foreground)| foreground.clone()).unwrap_or_default();
    let captured = captured.map(|(screenshot, _)| screenshot);
    list.report["phone"] = phone.description().ok().into();
    list.report["front"] = foreground.kind().into();
    list.report["dumpsys"] = phone.window_lines().unwrap_or_default().into();
    list.report["screen"] = json!(captured.as_ref().ok().map(|screenshot| screenshot.size()));
    let screen = match foreground {
        Foreground::Dark => Err(Problem::Dark),
        Foreground::Locked => Err(Problem::Locked),
        Foreground::App(app) => Ok(language.screen_showing(app)),
        Foreground::Unknown => Ok(language.front_unknown()),
    };
    list.check("screen", Status::DeviceFailed, screen)?;
    let speeds = captured.as_ref().map_err(|error| anyhow!(error.clone())).and_then(|screenshot| {
        let time = |(name, method)| {
            let time = phone.time_capture(method).ok().map(|time| time.as_millis() as u64);
            list.report["capture_ms"][name] = time.into();
            Some(format!("{name} {} ms", time?))
        };
        let times = [("gzip", Method::Gzip), ("raw", Method::Raw), ("PNG", Method::Png)].into_iter().filter_map(time);
        if screenshot.is_black() {
            return Err(AdbFault::BlackScreen.into());
        }
        let (width, height) = screenshot.size();
        Ok(format!("{width}x{height}: {}", times.collect::<Vec<_>>().join(", ")))
    });
    let can_see = list.check("capture", Status::DeviceFailed, speeds)?;
    let can_touch = list.check("input", Status::DeviceFailed, phone.check_input().map(|()| language.allowed()))?;
    if let (true, Ok(screenshot)) = (can_see, captured) {
        let reading = vision.read(&screenshot, vision.hints_for(&screenshot)?);
        list.check(
            "board",
            Status::Negative,
            reading.map(|reading| {
                format!("{}: {}", title(language, reading.game(), reading.board().grid()), reading.board())
            }),
        )?;
        try_stream(list, phone)?;
        if can_touch {
            try_virtual_screen(list, phone, &screenshot)?;
        }
    }
    Ok(())
}

/// Play only gets slower without the stream, so a failure leaves the exit code alone.
fn try_stream(list: &mut Checklist, phone: &mut AdbPhone) -> Result<()> {
    // The first capture is too old by now to compare with.
    let trial = steady_capture(phone).map_err(anyhow::Error::from);
    let trial = trial.and_then(|(screenshot, _)| Ok(phone.try_stream(&screenshot)?));
    list.report["stream"] = match &trial {
        Ok(trial) => json!({
            "size": trial.size,
            "first_frame_ms": trial.first_frame.as_millis() as u64,
            "frames_per_second": trial.frames_per_second,
            "agrees": trial.agrees,
        }),
        Err(error) => json!({"error": shareable(error)}),
    };
    let described = trial.and_then(|trial| {
        if !trial.agrees {
            return Err(AdbFault::NoStream(StreamFlaw::Differs).into());
        }
        Ok(list.output.language.stream_works(trial.size, trial.first_frame.as_millis() as u64))
    });
    list.check("stream", Status::Done, described).map(drop)
}

/// The same goes for the virtual touch screen.
fn try_virtual_screen(list: &mut Checklist, phone: &AdbPhone, screenshot: &Screenshot) -> Result<()> {
    let ready_ms = phone.try_virtual_screen(screenshot.size()).map(|time| time.as_millis() as u64);
    let ready_ms = ready_ms.map_err(anyhow::Error::from);
    list.report["virtual"] = match &ready_ms {
        Ok(ready_ms) => json!({"ready_ms": ready_ms}),
        Err(error) => json!({"error": shareable(error)}),
    };
    list.report["virtual"]["viewports"] = phone.viewport_lines().unwrap_or_default().into();
    list.check("virtual", Status::Done, ready_ms.map(|time| list.output.language.virtual_screen_works(time))).map(drop)
}

/// A failure of the link is left unworded, since its words name the serial.
fn shareable(error: &anyhow::Error) -> String {
    match error.downcast_ref() {
        Some(fault @ (AdbFault::NoStream(_) | AdbFault::NoVirtualScreen(_))) => fault.to_string(),
        _ => "the link failed".to_owned(),
    }
}
