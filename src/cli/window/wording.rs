//! Errors as the window tells them: with what to click, where the command line would name an option.

use serde::Serialize;

use crate::agent::Problem;
use crate::cli::cause::{Cause, playable_faces};
use crate::cli::output::Output;
use crate::device::DeviceError;
use crate::device::adb::AdbFault;
use crate::messages::{Language, Text, Words};

#[derive(Clone, Serialize)]
pub(super) struct Failure {
    pub error: Text,
    pub cause: Cause,
}

impl From<&anyhow::Error> for Failure {
    fn from(error: &anyhow::Error) -> Self {
        if playable_faces(error).is_some() {
            return Self { error: Text::of(Language::tiles_are_learned), cause: error.into() };
        }
        if let Some(device_error) = error.downcast_ref::<DeviceError>() {
            return Self::from(&Problem::Device(device_error.clone()));
        }
        // The phone that was chosen has gone, though others are there.
        let is_unplugged = matches!(error.downcast_ref(), Some(AdbFault::NoSuchSerial { .. }));
        let cause = if is_unplugged { Cause::NoPhone } else { error.into() };
        Self::new(cause, |language| Output { json: false, language }.explain(error))
    }
}

impl From<&Problem> for Failure {
    fn from(problem: &Problem) -> Self {
        Self::new(problem.into(), |language| problem.words(language))
    }
}

impl Failure {
    fn new(cause: Cause, usual_words: impl Fn(Language) -> String) -> Self {
        let own_words: fn(Language) -> String = match cause {
            Cause::NoGrid | Cause::NotAGame | Cause::OffScreen => Language::no_board_on_view,
            Cause::WrongGrid | Cause::UnclearEdges | Cause::UnclearCells => Language::board_is_unclear,
            Cause::UnknownFaces => Language::tiles_are_unknown,
            Cause::Covered => Language::board_is_covered,
            Cause::Moving => Language::board_is_moving,
            Cause::CutOff => Language::board_is_cut_off,
            Cause::NotStarted => Language::game_has_not_started,
            Cause::NoNewGame => Language::no_next_game,
            Cause::WinDialog => Language::win_dialog_is_up,
            Cause::Ignored => Language::moves_are_ignored,
            Cause::Unconfirmed => Language::ending_is_unconfirmed,
            Cause::Unsolvable => Language::board_is_unsolvable,
            Cause::NoPhone => Language::no_phone_yet,
            Cause::DeviceError if is_refused_touch(&usual_words(Language::English)) => Language::touch_refused,
            _ => return Self { error: Text::of(usual_words), cause },
        };
        Self { error: Text::of(own_words), cause }
    }
}

/// A device's failure reaches the agent as words only.
fn is_refused_touch(english: &str) -> bool {
    english == AdbFault::InputRefused.words(Language::English)
}
