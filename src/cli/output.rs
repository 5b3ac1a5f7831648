//! Results go to stdout, as text or JSON; everything else goes to stderr.

use std::io::{self, IsTerminal, Write};

use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use serde_json::{Value, json};

use super::cause::{Cause, NegativeResult, is_device_failure, playable_faces};
use crate::agent::Outcome;
use crate::device::Wording;
use crate::games::sliding::SolveError;
use crate::messages::{Language, explain};
use crate::vision::Refusal;

/// The exit codes. A batch ends with the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Done = 0,
    Negative = 1,
    BadInput = 2,
    DeviceFailed = 3,
    Interrupted = 130,
}

impl From<Outcome> for Status {
    fn from(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Solved
            | Outcome::GameOver
            | Outcome::Reached
            | Outcome::MaxMoves
            | Outcome::TimeUp
            | Outcome::DryRun => Self::Done,
            Outcome::Unconfirmed | Outcome::NotStarted | Outcome::NoBoard | Outcome::Unsolvable | Outcome::Stuck => {
                Self::Negative
            }
            Outcome::DeviceError => Self::DeviceFailed,
            Outcome::Interrupted => Self::Interrupted,
        }
    }
}

impl From<&anyhow::Error> for Status {
    fn from(error: &anyhow::Error) -> Self {
        let has_no_solution = error.downcast_ref().is_some_and(|error| !matches!(error, &SolveError::Illegal(_)));
        if is_device_failure(error) {
            Self::DeviceFailed
        } else if has_no_solution || error.is::<Refusal>() || error.is::<NegativeResult>() {
            Self::Negative
        } else {
            Self::BadInput
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Output {
    pub json: bool,
    pub language: Language,
}

impl Output {
    pub fn result(self, json: &impl Serialize, text: impl FnOnce() -> String) -> io::Result<()> {
        if self.json {
            return io::stdout().write_all((serde_json::to_string(json)? + "\n").as_bytes());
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
            fields["cause"] = json!(Cause::from(error));
            if let Some(faces) = playable_faces(error) {
                fields["faces"] = json!(faces);
            }
            let _ = self.result(&fields, String::new);
        }
        error.into()
    }

    pub fn explain(self, error: &anyhow::Error) -> String {
        error.chain().map(|cause| explain(cause, self.language)).collect::<Vec<_>>().join(": ")
    }

    /// How a device is to word its failures.
    pub fn wording(self) -> Wording {
        self.language.wording()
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

/// Calls back a person who has left a run to itself.
pub(super) fn ring_bell() {
    if io::stderr().is_terminal() {
        let _ = io::stderr().write_all(b"\x07");
    }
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
