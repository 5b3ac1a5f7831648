//! Results go to stdout, as text or JSON; everything else goes to stderr.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::Value;

use crate::agent::Outcome;
use crate::device::DeviceError;
use crate::device::Wording;
use crate::device::adb::AdbFault;
use crate::device::browser::BrowserFault;
use crate::games::sliding::SolveError;
use crate::messages::{Language, explain};
use crate::vision::Refusal;

/// The exit codes. A batch ends with the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Done = 0,
    No = 1,
    BadInput = 2,
    DeviceFailed = 3,
    Interrupted = 130,
}

/// An honest "no", which is not the user's mistake.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(super) struct No(pub String);

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved | Outcome::GameOver | Outcome::Reached | Outcome::MaxMoves | Outcome::DryRun => Self::Done,
            Outcome::NoBoard | Outcome::Unsolvable | Outcome::Stuck => Self::No,
            Outcome::DeviceError => Self::DeviceFailed,
            Outcome::Interrupted => Self::Interrupted,
        }
    }
}

impl From<&anyhow::Error> for Status {
    fn from(error: &anyhow::Error) -> Self {
        let has_no_solution =
            matches!(error.downcast_ref(), Some(SolveError::Unsolvable { .. } | SolveError::GaveUp(_)));
        if is_device_failure(error) {
            Self::DeviceFailed
        } else if has_no_solution || error.is::<Refusal>() || error.is::<No>() {
            Self::No
        } else {
            Self::BadInput
        }
    }
}

pub(super) fn is_device_failure(error: &anyhow::Error) -> bool {
    error.is::<DeviceError>() || error.is::<AdbFault>() || error.is::<BrowserFault>()
}

#[derive(Clone, Copy)]
pub(super) struct Output {
    pub json: bool,
    pub language: Language,
}

impl Output {
    pub fn result(self, json: &Value, text: impl FnOnce() -> String) -> io::Result<()> {
        if self.json {
            return io::stdout().write_all(format!("{json}\n").as_bytes());
        }
        anstream::stdout().write_all((text() + "\n").as_bytes())
    }

    /// Reports an error, with `fields` beside it in JSON. A closed pipe is no error.
    pub fn fail(self, error: &anyhow::Error, mut fields: Value) -> Status {
        if error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) {
            return Status::Done;
        }
        let message = self.explain(error);
        match fields["file"].as_str().filter(|file| !message.starts_with(file)) {
            Some(file) => self.complain(&format!("{file}: {message}")),
            None => self.complain(&message),
        }
        if self.json {
            fields["error"] = message.into();
            let _ = self.result(&fields, String::new);
        }
        error.into()
    }

    pub fn explain(self, error: &anyhow::Error) -> String {
        error.chain().map(|cause| explain(cause, self.language)).collect::<Vec<_>>().join(": ")
    }

    /// How a device is to word its failures.
    pub fn wording(self) -> Wording {
        match self.language {
            Language::English => Wording::default(),
            Language::Chinese => Wording(|fault| explain(fault, Language::Chinese)),
        }
    }

    pub fn complain(self, message: &str) {
        let red = Style::new().bold().fg_color(Some(AnsiColor::Red.into()));
        note(&format!("{red}{}{red:#} {}", self.language.error(), printable(message)));
    }
}

/// With stderr closed there is nobody to tell, so failures are dropped.
pub(super) fn note(text: &str) {
    let _ = anstream::stderr().write_all(format!("{text}\n").as_bytes());
}

/// Keeps a file's name or a phone's words from acting as terminal commands.
pub(super) fn printable(text: &str) -> String {
    text.replace(|character: char| character.is_control() && character != '\n', "?")
}

/// It draws only on a terminal.
pub(super) fn progress_bar(length: u64, message: String) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent}% {eta}").unwrap_or(ProgressStyle::default_bar());
    ProgressBar::new(length).with_style(style).with_message(message)
}

/// For JSON, which would otherwise show every digit.
pub(super) fn rounded(number: impl Into<f64>, decimals: i32) -> f64 {
    (number.into() * 10f64.powi(decimals)).round() / 10f64.powi(decimals)
}
