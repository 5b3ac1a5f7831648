//! Turns what adb and Android print into values. No I/O happens here.

use crate::device::Foreground;

/// Serials may hold spaces, so only the tab separates one from its state.
pub(super) fn devices(list: &str) -> Vec<(String, String)> {
    list.lines()
        .filter_map(|line| line.split_once('\t'))
        .map(|(serial, state)| (serial.into(), state.trim().into()))
        .collect()
}

/// Prints the lines that [`foreground`] reads.
pub(super) const FOREGROUND_QUERY: &str = "dumpsys window | grep -E \
    'mCurrentFocus|Lockscreen=|mScreenOnFully|screenState=|KeyguardStateMonitor|mIsShowing=|mInputRestricted='; \
    dumpsys power | grep Wakefulness";

/// Keys come and go between Android versions, so a missing one means unknown.
pub(super) fn foreground(dump: &str) -> Foreground {
    let has = |text| dump.contains(text);
    let is_dozing = dump.lines().any(|line| line.contains("Wakefulness") && line.trim_end().ends_with("=Dozing"));
    // There is a line for each display, and a foldable's other panel is off.
    if has("mScreenOnFully=false") && !has("mScreenOnFully=true") || has("screenState=SCREEN_STATE_OFF") || is_dozing {
        return Foreground::Dark;
    }
    // From the end, since a report on the last app that froze may come first, with the focus as it was then.
    let window =
        dump.lines().rev().find_map(|line| line.split_once("mCurrentFocus=Window{")?.1.trim_end().strip_suffix('}'));
    let name = window.and_then(|window| window.splitn(3, ' ').nth(2));
    let keyguard_shows = dump.split_once("KeyguardStateMonitor").is_some_and(|(_, rest)| {
        rest.split_once("mIsShowing=").is_some_and(|(_, value)| value.starts_with("true"))
            && !rest.contains("mInputRestricted=false")
    });
    match name {
        _ if keyguard_shows || has("mShowingLockscreen=true") || has("mDreamingLockscreen=true") => Foreground::Locked,
        Some(name) if name.contains("Keyguard") => Foreground::Locked,
        Some(name) => Foreground::App(name.chars().filter(|character| !character.is_control()).collect()),
        None => Foreground::Unknown,
    }
}

/// The size that `input` works in, from `wm size`: the override if there is one, which is printed last.
pub(super) fn input_size(text: &str) -> Option<(u32, u32)> {
    let (width, height) =
        text.lines().filter_map(|line| line.split_once(" size: ")).next_back()?.1.trim().split_once('x')?;
    Some((width.parse().ok()?, height.parse().ok()?)).filter(|&(width, height)| width > 0 && height > 0)
}

/// The ids that `screencap -d` takes, from `dumpsys SurfaceFlinger --display-id` and `dumpsys display`.
/// The one that `input` touches comes first.
pub(super) fn display_ids(text: &str) -> Vec<u64> {
    let leading_number = |text: &str| text.split(|c: char| !c.is_ascii_digit()).next()?.parse().ok();
    let touched = text
        .split("DisplayViewport{")
        .filter(|viewport| viewport.contains("displayId=0,") && !viewport.contains("isActive=false"));
    let mut ids: Vec<u64> =
        touched.filter_map(|viewport| leading_number(viewport.split_once("uniqueId='local:")?.1)).take(1).collect();
    let first = ids.first().copied();
    ids.extend(
        text.lines().filter_map(|line| leading_number(line.strip_prefix("Display ")?)).filter(|&id| Some(id) != first),
    );
    ids
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn device_lists() {
        let list = "adb-X (2)._adb-tls-connect._tcp\tdevice\r\n* daemon started\nAB\tno permissions (see udev)";
        let expected = [("adb-X (2)._adb-tls-connect._tcp", "device"), ("AB", "no permissions (see udev)")];
        assert_eq!(devices(list), expected.map(|(serial, state)| (serial.to_owned(), state.to_owned())));
    }

    #[test]
    fn what_is_in_front() {
        let app = |name: &str| Foreground::App(name.to_owned());
        for (dump, expected) in [
            ("mCurrentFocus=null\r\n mCurrentFocus=Window{5e u10 com.a/com.a.Main}\r\n", app("com.a/com.a.Main")),
            ("mCurrentFocus=Window{5e u0 Application Error: com.a}", app("Application Error: com.a")),
            ("mScreenOnFully=false\nmScreenOnFully=true\nmCurrentFocus=Window{1 u0 a/b}", app("a/b")),
            ("KeyguardStateMonitor\n mIsShowing=false\nmCurrentFocus=Window{1 u0 a/b}", app("a/b")),
            ("KeyguardStateMonitor\n mIsShowing=true\nmCurrentFocus=Window{1 u0 a/b}", Foreground::Locked),
            ("mShowingLockscreen=true", Foreground::Locked),
            ("mDreamingLockscreen=true", Foreground::Locked),
            ("mCurrentFocus=Window{1 u0 Keyguard}", Foreground::Locked),
            ("mAwake=false mScreenOnFully=false", Foreground::Dark),
            ("screenState=SCREEN_STATE_OFF", Foreground::Dark),
            ("  mWakefulness=Dozing\r\n", Foreground::Dark),
            ("mCurrentFocus=Window{1 u0 old/Frozen}\nmCurrentFocus=Window{1 u0 a/b}\nmCurrentFocus=null", app("a/b")),
            ("KeyguardStateMonitor\n mIsShowing=true\n mInputRestricted=false", Foreground::Unknown),
            ("mCurrentFocus=null", Foreground::Unknown),
            ("", Foreground::Unknown),
        ] {
            assert_eq!(foreground(dump), expected, "{dump}");
        }
    }

    #[test]
    fn an_overridden_size_wins() {
        assert_eq!(input_size("Physical size: 1440x3200\r\nOverride size: 1080x2400\r\n"), Some((1080, 2400)));
        assert_eq!(input_size("Physical size: 0x0"), None);
    }

    #[test]
    fn the_touched_display_comes_first() {
        let text = "Display 11 (HWC display 0): port=0\nDisplay 22 (HWC display 1): port=1\n  mViewports=[\
            DisplayViewport{type=INTERNAL, displayId=1, uniqueId='local:11'}, DisplayViewport{displayId=0, uniqueId='local:22'}]";
        assert_eq!(display_ids(text), [22, 11]);
    }
}
