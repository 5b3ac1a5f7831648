//! Which profile suits the screen on view.

use super::file::{Profile, ProfileFault};
use super::folder::{NamedProfile, load, names};
use super::surroundings::Likeness;
use crate::Screenshot;
use crate::games::TileStyle;
use crate::vision::{Hints, Reader, TileHints, TileTemplates};

/// A profile that was asked for by name, in this screenshot's pixels.
pub(crate) fn fit_asked_for(
    named: &NamedProfile,
    screenshot: &Screenshot,
    reader: &Reader,
    given: Hints,
) -> Result<Profile, ProfileFault> {
    let fitted = named.profile.fitted(screenshot.size())?;
    let reads = |profile: &Profile| named.reads(screenshot, reader, profile.hints(given));
    if fitted.bounds.is_none() || reads(&fitted) {
        return Ok(fitted);
    }
    let unplaced = Profile { bounds: None, grid: None, ..fitted.clone() };
    if reads(&unplaced) {
        return Ok(unplaced);
    }
    // Bounds for a screen of unknown size are only a guess on this one. Any others hold, as the board may be covered.
    if named.profile.screen.is_none() {
        return Ok(Profile { bounds: None, ..fitted });
    }
    Ok(fitted)
}

/// The saved profiles that know their app and their game's screen, and so can be picked unasked.
pub(crate) fn recognisable() -> Vec<NamedProfile> {
    let saved = names().into_iter().filter_map(|name| load(&name).ok());
    saved.filter(|named| named.profile.is_recognisable()).collect()
}

/// The profile whose own game is on view, and its places in this screenshot's pixels.
pub(crate) fn recognise(
    saved: Vec<NamedProfile>,
    app: &str,
    screenshot: &Screenshot,
    reader: &Reader,
    given: Hints,
) -> Option<(NamedProfile, Profile)> {
    let mut matches = Vec::new();
    for named in saved {
        if named.profile.app.as_deref().map(without_number) == Some(without_number(app))
            && let Ok(fitted) = named.profile.fitted(screenshot.size())
            && let Some(share) = share_recognised(&fitted, screenshot)
            && named.has_same_tiles(screenshot, reader, fitted.hints(given))
        {
            matches.push((share, named, fitted));
        }
    }
    let (_, named, fitted) = matches.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((named, fitted))
}

/// How much of the screen around the board is as the profile has it. `None` if it may be another game's.
fn share_recognised(profile: &Profile, screenshot: &Screenshot) -> Option<f32> {
    match profile.surroundings.as_ref()?.compare(screenshot) {
        Likeness::Same(share) => Some(share),
        Likeness::TooPlain if profile.has_symbols() => Some(0.0),
        Likeness::TooPlain | Likeness::Different => None,
    }
}

/// Every mini program runs in one activity, with a number at the end that changes from day to day.
fn without_number(app: &str) -> &str {
    app.trim_end_matches(|character: char| character.is_ascii_digit())
}

impl NamedProfile {
    fn reads(&self, screenshot: &Screenshot, reader: &Reader, hints: Hints) -> bool {
        let reads_with = |templates: Option<&TileTemplates>| {
            reader.read_with(screenshot, hints, TileHints { templates, ..TileHints::default() }).is_ok()
        };
        reads_with(self.profile.faces.as_ref())
            || self.learned.faces.as_ref().is_some_and(|faces| reads_with(Some(faces)))
    }

    /// Games made from one template differ only in their tiles. A picture puzzle may show another picture, though.
    fn has_same_tiles(&self, screenshot: &Screenshot, reader: &Reader, hints: Hints) -> bool {
        if self.reads(screenshot, reader, hints) {
            return true;
        }
        let is_picture = self.profile.faces.as_ref().is_some_and(|templates| templates.faces == TileStyle::Picture);
        let afresh = TileHints { may_guess: true, ..TileHints::default() };
        is_picture
            && reader.read_with(screenshot, hints, afresh).is_ok_and(|reading| reading.faces() == TileStyle::Picture)
    }
}
