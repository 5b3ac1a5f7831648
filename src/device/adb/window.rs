//! What is in front, from the sections of `dumpsys window`. No I/O happens here.

use crate::device::Foreground;

/// The lock screen, and whether the screen is on.
const POLICY_QUERY: &str =
    "dumpsys window policy | grep -E 'WINDOW MANAGER|mIsShowing=|mShowingLockscreen=|screenState=|mScreenOnFully='";
/// Each display's size, rotation and focus.
const DISPLAYS_QUERY: &str = "dumpsys window displays | grep -E \
    'WINDOW MANAGER|Display: mDisplayId=| cur=|mCurrentFocus=|mFocusedApp=|mScreenOnFully=| mRotation=[0-3]'";
/// Each window's owner, and the display in use. Up to Android 9 the focus is here too.
const WINDOWS_QUERY: &str = "dumpsys window windows | grep -E \
    'WINDOW MANAGER|Window #| package=|mCurrentFocus=|mFocusedApp=|mTopFocusedDisplayId='";

/// The display that `input` touches.
const TOUCHED: u32 = 0;

/// Keys come and go between Android versions, so a missing one means unknown.
#[derive(Debug, Default)]
pub(super) struct WindowState {
    pub foreground: Foreground,
    /// The size that `input` works in just now.
    pub size: Option<(u32, u32)>,
    /// Whether the app in use has a display of its own, while the touched one shows the home screen.
    pub is_elsewhere: bool,
    pub has_focus_line: bool,
    pub is_rotated: bool,
    /// Whether the section about windows could change the answer.
    pub needs_windows: bool,
}

impl WindowState {
    /// Whether a touch would go to the same place in the same app.
    pub fn is_like(&self, other: &Self) -> bool {
        self.foreground == other.foreground
            && self.size == other.size
            && self.is_rotated == other.is_rotated
            && self.needs_windows == other.needs_windows
    }
}

/// Each section is asked for by name, since the whole dump can start with a stale copy from when an app last hung.
pub(super) fn query(with_windows: bool) -> String {
    let brief = format!("{POLICY_QUERY}; {DISPLAYS_QUERY}");
    if with_windows { format!("{brief}; {WINDOWS_QUERY}") } else { brief }
}

/// The lines that are about one display. Those outside the displays' section are about the touched one.
fn lines_of(dump: &str, wanted: u32) -> Vec<&str> {
    let mut display = TOUCHED;
    let is_wanted = |line: &&str| {
        if line.contains("WINDOW MANAGER") {
            display = TOUCHED;
        }
        if line.contains("Display: ") {
            display = value(line, "mDisplayId=").and_then(|id| id.parse().ok()).unwrap_or(display);
        }
        display == wanted
    };
    dump.lines().filter(is_wanted).collect()
}

fn value<'a>(line: &'a str, key: &str) -> Option<&'a str> {
    line.split_once(key)?.1.split_whitespace().next()
}

/// From `mCurrentFocus=Window{5e3a9b1 u0 NAME}`.
fn focused_window<'a>(lines: &[&'a str]) -> Option<&'a str> {
    let window =
        lines.iter().find_map(|line| line.split_once("mCurrentFocus=Window{")?.1.trim_end().strip_suffix('}'))?;
    window.splitn(3, ' ').nth(2)
}

/// From `mFocusedApp=ActivityRecord{8c1f2d7 u0 PACKAGE/.NAME t42}`, written in full as a window would be.
fn focused_app(lines: &[&str]) -> Option<String> {
    let record = lines.iter().find_map(|line| line.split_once("mFocusedApp="))?.1;
    let (package, activity) = record.split([' ', '}']).find_map(|word| word.split_once('/'))?;
    Some(if activity.starts_with('.') {
        format!("{package}/{package}{activity}")
    } else {
        format!("{package}/{activity}")
    })
}

/// Whether the focused window is the focused app's. Its title cannot tell: a dialog has any, and in any language.
fn is_apps_own(lines: &[&str]) -> bool {
    let owner = || {
        let window = lines.iter().find_map(|line| line.split_once("mCurrentFocus="))?.1.trim_end();
        let after = lines.iter().skip_while(|line| !(line.contains("Window #") && line.contains(window))).skip(1);
        after.take_while(|line| !line.contains("Window #")).find_map(|line| value(line, " package="))
    };
    owner().zip(focused_app(lines)).is_some_and(|(owner, app)| app.split('/').next() == Some(owner))
}

pub(super) fn parse(dump: &str) -> WindowState {
    let lines = lines_of(dump, TOUCHED);
    let top = dump.lines().find_map(|line| value(line, "mTopFocusedDisplayId=")?.parse().ok()).unwrap_or(TOUCHED);
    let is_home =
        |window: &str| ["launcher", "lawnchair", "home"].iter().any(|word| window.to_lowercase().contains(word));
    let has_app = |display| focused_window(&lines_of(dump, display)).is_some_and(|window| !is_home(window));
    let mut displays = dump.lines().filter_map(|line| value(line, "Display: mDisplayId=")?.parse().ok());
    let may_be_elsewhere = !has_app(TOUCHED) && displays.any(has_app);
    let foreground = foreground(&lines);
    WindowState {
        needs_windows: may_be_elsewhere || matches!(&foreground, Foreground::App(name) if !name.contains('/')),
        is_rotated: lines.iter().any(|line| matches!(value(line, " mRotation="), Some("1" | "2" | "3"))),
        foreground,
        size: lines.iter().find_map(|line| super::parse::size(value(line, " cur=")?)),
        is_elsewhere: top != TOUCHED && has_app(top) && !has_app(TOUCHED),
        has_focus_line: dump.contains("mCurrentFocus="),
    }
}

fn foreground(lines: &[&str]) -> Foreground {
    let flag = |key: &str| lines.iter().find_map(|line| value(line, key));
    if flag("screenState=") == Some("SCREEN_STATE_OFF") || flag("mScreenOnFully=") == Some("false") {
        return Foreground::Dark;
    }
    let window = focused_window(lines);
    // `mDreamingLockscreen` is no sign: it can stay true on an unlocked phone.
    let is_locked = match flag("mIsShowing=") {
        Some(is_showing) => is_showing == "true",
        None => flag("mShowingLockscreen=") == Some("true") || window.is_some_and(|window| window.contains("Keyguard")),
    };
    let name = match window {
        _ if is_locked => return Foreground::Locked,
        None => return Foreground::Unknown,
        // A popup has no package in its name, and belongs to the app that has the focus.
        Some(window) if window.starts_with("PopupWindow") || window == "Pop-Up Window" => {
            focused_app(lines).unwrap_or(window.to_owned())
        }
        Some(window) if !window.contains('/') && is_apps_own(lines) => focused_app(lines).unwrap_or(window.to_owned()),
        Some(window) => window.to_owned(),
    };
    Foreground::App(name.replace(char::is_control, ""))
}

/// The same lines with each app's name replaced, so that they can be shared and still read alike.
pub(super) fn anonymous(dump: &str) -> Vec<String> {
    const KEPT: [&str; 6] = ["PopupWindow", "NotificationShade", "StatusBar", "Keyguard", "launcher", "null"];
    let anonymous_line = |line: &str| {
        let Some(key) = ["mCurrentFocus=", "mFocusedApp="].into_iter().find(|key| line.contains(key)) else {
            return line.to_owned();
        };
        match KEPT.into_iter().find(|word| line.contains(word)) {
            Some("null") => format!("  {key}null"),
            _ if key == "mFocusedApp=" => format!("  {key}ActivityRecord{{0 u0 app/.Activity t0}}"),
            kept => format!("  {key}Window{{0 u0 {}}}", kept.unwrap_or("app/app.Activity")),
        }
    };
    dump.lines().filter(|line| !line.contains("Window #") && !line.contains(" package=")).map(anonymous_line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    const POLICY: &str = "WINDOW MANAGER POLICY STATE (dumpsys window policy)\n      screenState=SCREEN_STATE_ON\n        mIsShowing=false\n";

    fn display(id: u32, window: &str, app: &str, is_on: bool) -> String {
        format!(
            "  Display: mDisplayId={id} (organized)\n    init=1440x3200 560dpi base=1080x2400 cur=1080x2400 app=1080x2274\n  \
             mCurrentFocus=Window{{5e3a9b1 u10 {window}}}\r\n  mFocusedApp=ActivityRecord{{8c1f2d7 u10 {app} t42}}\n    \
             mAwake=true mScreenOnEarly=true mScreenOnFully={is_on}\n    mShowingDream=false mDreamingLockscreen=true\n"
        )
    }

    #[test]
    fn what_is_in_front() {
        let game = || Foreground::App("com.a/com.a.Main".to_owned());
        let main = |window: &str| display(0, window, "com.a/.Main", true);
        let windows = |owner: &str| {
            format!(
                "WINDOW MANAGER WINDOWS\n  Window #4 Window{{5e3a9b1 u10 弹出式窗口}}:\n    \
                 mOwnerUid=10234 showForAllUsers=false package={owner} appop=NONE\n  \
                 Window #5 Window{{77 u10 com.a/com.a.Main}}:\n    mOwnerUid=10234 package=com.a appop=NONE\n"
            )
        };
        let rear = display(
            1,
            "com.xiaomi.subscreencenter/.SubScreenLauncher",
            "com.xiaomi.subscreencenter/.SubScreenLauncher",
            false,
        );
        for (name, dump, expected) in [
            ("a stale lock flag", format!("{POLICY}{}", main("com.a/com.a.Main")), game()),
            ("the game's own popup", format!("{POLICY}{}", main("PopupWindow:8e1f3c2")), game()),
            (
                "the shade",
                format!("{POLICY}{}", main("NotificationShade")),
                Foreground::App("NotificationShade".to_owned()),
            ),
            ("its popup in Chinese", format!("{POLICY}{}{}", main("弹出式窗口"), windows("com.a")), game()),
            (
                "another app's popup",
                format!("{POLICY}{}{}", main("弹出式窗口"), windows("com.b")),
                Foreground::App("弹出式窗口".to_owned()),
            ),
            ("a rear screen first", format!("{POLICY}{rear}{}", main("com.a/com.a.Main")), game()),
            ("a rear screen last", format!("{POLICY}{}{rear}", main("com.a/com.a.Main")), game()),
            (
                "Android 9",
                format!("{rear}WINDOW MANAGER WINDOWS\n  mCurrentFocus=Window{{1 u0 com.a/com.a.Main}}"),
                game(),
            ),
            ("locked", format!("{}{}", POLICY.replace("false", "true"), main("NotificationShade")), Foreground::Locked),
            (
                "locked, on old Android",
                "    mShowingLockscreen=true mShowingDream=false".to_owned(),
                Foreground::Locked,
            ),
            ("a keyguard window", "mCurrentFocus=Window{1 u0 Keyguard}".to_owned(), Foreground::Locked),
            ("off", POLICY.replace("_ON", "_OFF"), Foreground::Dark),
            ("its panel is off", display(0, "a/b", "a/b", false), Foreground::Dark),
            ("between two apps", format!("{POLICY}  mCurrentFocus=null"), Foreground::Unknown),
            ("nothing", String::new(), Foreground::Unknown),
        ] {
            assert_eq!(parse(&dump).foreground, expected, "{name}");
            let shared = anonymous(&dump).join("\n");
            assert!(!shared.contains("com."), "{name}");
            assert_eq!(std::mem::discriminant(&parse(&shared).foreground), std::mem::discriminant(&expected), "{name}");
        }
        assert_eq!(parse(&main("a/b")).size, Some((1080, 2400)));
    }

    #[test]
    fn a_game_on_a_display_of_its_own_is_noticed() {
        let home =
            display(0, "app.lawnchair/app.lawnchair.LawnchairLauncher", "app.lawnchair/.LawnchairLauncher", true);
        let displays = format!("{}{home}", display(2, "com.a/com.a.Main", "com.a/.Main", true));
        assert!(parse(&displays).needs_windows && !parse(&home).needs_windows);
        let dump = |top| format!("{displays}WINDOW MANAGER WINDOWS\n  mTopFocusedDisplayId={top}\n");
        assert_eq!([0, 2].map(|top| parse(&dump(top)).is_elsewhere), [false, true]);
    }

    /// Each file is from `tilepilot doctor --report`, with `front` put right if it was wrong.
    #[test]
    fn every_reported_phone_reads_as_it_should() {
        let files: Vec<_> = std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reports")).unwrap().collect();
        assert!(!files.is_empty());
        for path in files.into_iter().map(|file| file.unwrap().path()) {
            let report: serde_json::Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
            let lines: Vec<&str> =
                report["dumpsys"].as_array().unwrap().iter().map(|line| line.as_str().unwrap()).collect();
            assert_eq!(parse(&lines.join("\n")).foreground.kind(), report["front"], "{path:?}");
        }
    }
}
