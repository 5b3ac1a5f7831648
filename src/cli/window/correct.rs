//! Putting a reading right: marks on a picture become a profile, to be used at once or saved.

use std::sync::Arc;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::connect::{self, LookRequest};
use super::screen::ScreenPicture;
use super::state::{Picture, ProfileChoice, Window, only_a_name};
use crate::Screenshot;
use crate::cli::calibration::ProfileDraft;
use crate::cli::marks::{Answer, Checker, Marks};
use crate::device::Foreground;
use crate::messages::{Language, Phrase};
use crate::profile::{self, Profile};

#[derive(Deserialize)]
pub(super) struct BeginRequest {
    /// `calibrate --pick` has a picture of its own.
    picture: Option<u64>,
    profile: Option<ProfileChoice>,
}

#[derive(Serialize)]
pub(super) struct Beginning {
    screen: ScreenPicture,
    marks: Marks,
}

#[derive(Deserialize)]
pub(super) struct MarksRequest {
    picture: Option<u64>,
    marks: Marks,
    action: Action,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Action {
    Check,
    Use,
    SaveAs(String),
}

#[derive(Serialize)]
pub(super) struct Verdict {
    #[serde(flatten)]
    answer: Answer,
    /// The number by which the marks can be used, once they are.
    correction: Option<u64>,
    /// Where the file that was replaced is kept.
    backup: Option<String>,
}

/// The picture that is being marked.
enum Marked<'a> {
    Picked(&'a Screenshot),
    Stored(Arc<Picture>),
}

impl<'a> Marked<'a> {
    fn find(window: &'a Window, number: Option<u64>) -> Result<Self, Phrase> {
        match window.pick() {
            Some(pick) => Ok(Self::Picked(&pick.screenshot)),
            None => window.picture(number.unwrap_or_default()).map(Self::Stored),
        }
    }

    fn screenshot(&self) -> &Screenshot {
        match self {
            Self::Picked(screenshot) => screenshot,
            Self::Stored(picture) => &picture.screenshot,
        }
    }

    fn app(&self) -> Option<String> {
        match self {
            Self::Picked(_) => None,
            Self::Stored(picture) => picture.app.clone(),
        }
    }
}

/// Takes a picture from the phone, and gives its number.
pub(super) fn capture(window: &Window, request: &LookRequest, language: Language) -> Result<u64> {
    let (screenshot, foreground) = window.phones.capture(&request.source, language)?;
    if let Some(problem) = connect::hindrance(&screenshot, &foreground) {
        return Err(problem.into());
    }
    let app = if let Foreground::App(app) = foreground { Some(app) } else { None };
    Ok(window.pictures.add(Picture { screenshot, app }))
}

/// The marks start from the profile that play would use.
pub(super) fn begin(window: &Window, request: &BeginRequest, language: Language) -> Result<Beginning> {
    let marked = Marked::find(window, request.picture)?;
    let screenshot = marked.screenshot();
    let screen = ScreenPicture::of(&screenshot.0);
    if let Some(pick) = window.pick() {
        return Ok(Beginning { screen, marks: pick.marks.clone() });
    }
    let vision = window.vision(request.profile.as_ref(), language)?;
    let mut earlier = vision.fitted_profile(screenshot).unwrap_or_default();
    if vision.profile.is_none()
        && let Some(app) = marked.app()
        && let Some((_, fitted)) =
            profile::recognise(profile::recognisable(), &app, screenshot, &window.reader, vision.given)
    {
        earlier = fitted;
    }
    let marks = Checker::new(screenshot, &window.reader, None).first_marks(earlier.hints(vision.given), &earlier);
    Ok(Beginning { screen, marks })
}

pub(super) fn judge(window: &Window, request: &MarksRequest, language: Language) -> Result<Verdict> {
    let marked = Marked::find(window, request.picture)?;
    let screenshot = marked.screenshot();
    let checker = Checker::new(screenshot, &window.reader, window.pick().and_then(|pick| pick.game));
    let (reading, answer) = checker.check(&request.marks);
    let mut verdict = Verdict { answer, correction: None, backup: None };
    let Some(reading) = reading else { return Ok(verdict) };

    let buttons = &request.marks.buttons;
    let given = Profile { app: marked.app(), ..Profile::default() };
    let backup = match (&request.action, window.pick()) {
        (Action::Check, _) => return Ok(verdict),
        (Action::Use, _) => None,
        (Action::SaveAs(_), Some(pick)) => pick.draft.save(screenshot, &window.reader, &reading, buttons, language)?,
        (Action::SaveAs(name), None) => {
            let mut draft = ProfileDraft::new(only_a_name(name)?)?;
            draft.start_from(given.clone(), screenshot);
            draft.save(screenshot, &window.reader, &reading, buttons, language)?
        }
    };
    let profile = Profile { buttons: buttons.clone(), ..given }.calibrated(screenshot, &reading);
    verdict.correction = Some(window.corrections.add(profile));
    verdict.backup = backup.map(|path| path.to_string_lossy().into_owned());
    if let (Action::SaveAs(_), Some(pick)) = (&request.action, window.pick()) {
        // If two pages save at once, the command reports the first.
        let _ = pick.saved.set(reading);
    }
    Ok(verdict)
}
