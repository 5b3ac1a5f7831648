//! Which profile suits the screen on view.

use super::file::{Named, Profile, ProfileFault, load, names};
use crate::Screenshot;
use crate::vision::{Clues, Hints, Reader};

/// A profile that was asked for by name, in this screenshot's pixels.
pub(crate) fn fit_asked_for(
    profile: &Profile,
    screenshot: &Screenshot,
    reader: &Reader,
    given: Hints,
) -> Result<Profile, ProfileFault> {
    let fitted = profile.fitted(screenshot.size())?;
    let clues = Clues { legend: fitted.faces.as_ref(), ..Clues::default() };
    if fitted.bounds.is_none() || reader.read_with(screenshot, fitted.hints(given), clues).is_ok() {
        return Ok(fitted);
    }
    // A boundary for a screen of unknown size is only a guess on this one. Any other holds unless the board is elsewhere.
    let unplaced = Profile { bounds: None, grid: None, ..fitted.clone() };
    let is_elsewhere = reader.read_with(screenshot, unplaced.hints(given), clues).is_ok();
    Ok(match profile.screen {
        _ if is_elsewhere => unplaced,
        None => Profile { bounds: None, ..fitted },
        Some(_) => fitted,
    })
}

/// The saved profiles that name an app, and so can be chosen unasked.
pub(crate) fn saved_for_apps() -> Vec<Named> {
    let saved = names().into_iter().filter_map(|name| load(&name).ok());
    saved.filter(|named| named.profile.app.is_some()).collect()
}

/// The first profile for this app that reads the board on view, and its places in this screenshot's pixels.
pub(crate) fn find_matching(
    saved: Vec<Named>,
    app: &str,
    screenshot: &Screenshot,
    reader: &Reader,
    given: Hints,
) -> Option<(Named, Profile)> {
    let mut for_app = saved.into_iter().filter(|named| named.profile.app.as_deref().map(family) == Some(family(app)));
    for_app.find_map(|named| {
        let fitted = named.profile.fitted(screenshot.size()).ok()?;
        let by_faces = Clues { legend: fitted.faces.as_ref(), ..Clues::default() };
        let afresh = Clues { may_guess: true, ..Clues::default() };
        [by_faces, afresh]
            .into_iter()
            .find_map(|clues| reader.read_with(screenshot, fitted.hints(given), clues).ok())?;
        Some((named, fitted))
    })
}

/// Every mini program runs in one activity, with a number at the end that changes from day to day.
fn family(app: &str) -> &str {
    app.trim_end_matches(|character: char| character.is_ascii_digit())
}
