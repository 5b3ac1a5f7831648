//! What real phones do.

use tilepilot::Clock;
use tilepilot::agent::{Agent, Event};
use tilepilot::device::{Capabilities, Device, DeviceError, Frame, Gesture, Request, SimulatedPhone};
use tilepilot::vision::Reader;

use crate::adb_server::attach;
use crate::android::{Android, HARDEST, Mishap};
use crate::support::puzzle;

const FOR_GOOD: u32 = u32::MAX;

#[track_caller]
fn solves(name: &str, phone: Android) {
    let (sandbox, server) = attach([phone]);
    let ran = sandbox.run("play --json");
    let phone = server.phone(0);
    assert!(ran.code == 0 && ran.last()["confirmed"] == true && phone.is_solved(), "{name}: {ran:#?}");
    sandbox.run("replay last").ends(0, &["as logged", "solved"]);
    // Taps that are on their way when the screen turns cannot be called back.
    let in_flight = if name == "Rotation" { 8 } else { 0 };
    assert!(phone.inputs_off_board <= in_flight && phone.inputs_while_away <= 8, "{name}");
}

fn suffering(after: usize, mishap: Mishap, length: u32) -> Android {
    Android { game: puzzle(HARDEST), mishap: Some((after, mishap, length)), ..Android::default() }
}

#[test]
fn every_form_of_frame_is_played() {
    // 22 is a format that raw capture does not know, which leaves PNG.
    for pixel_format in [2, 3, 4, 5, 22] {
        solves(&format!("format {pixel_format}"), Android { pixel_format, ..Android::default() });
    }
    solves("Android 6", Android { is_android_6: true, ..Android::default() });
    solves("text ahead", Android { warning: "WARNING: linker: libc.so has text relocations\n", ..Android::default() });
    solves("foldable", Android { has_dark_default_panel: true, ..Android::default() });
    solves("overridden resolution", Android { input_scale: 2, ..Android::default() });
}

#[test]
fn play_goes_on_after_a_mishap() {
    for (after, mishap, length) in [
        (0, Mishap::BlackFrames, 3),
        (5, Mishap::EmptyFrames, 4),
        (5, Mishap::CutFrames, 4),
        (5, Mishap::CaptureHangs, 1),
        (6, Mishap::CablePulled, 5),
        (2, Mishap::Rotation, FOR_GOOD),
        (6, Mishap::Front("mCurrentFocus=Window{1 u0 com.game/com.game.Advert}"), 6),
        (6, Mishap::Front("mShowingLockscreen=true"), 6),
    ] {
        solves(&format!("{mishap:?}"), suffering(after, mishap, length));
    }
}

#[test]
fn a_lasting_mishap_is_named_and_ends_the_game() {
    for (mishap, code, words) in [
        (Mishap::Front("mCurrentFocus=Window{1 u0 com.chat/com.chat.Inbox}"), 1, "com.chat.Inbox is in front"),
        (Mishap::Front("mShowingLockscreen=true"), 1, "unlock"),
        (Mishap::Front("mScreenOnFully=false"), 1, "screen is off"),
        (Mishap::Front("mCurrentFocus=null"), 1, "no longer says"),
        (Mishap::BlackFrames, 1, "forbids screenshots"),
        (Mishap::Front("mCurrentFocus=Window{1 u0 com.game/com.game.Main}\n cur=1080x540"), 3, "turned against"),
        (Mishap::EmptyFrames, 3, "Capturing failed"),
        (Mishap::CablePulled, 3, "plug the phone in again"),
    ] {
        let (sandbox, server) = attach([suffering(6, mishap, FOR_GOOD)]);
        let ran = sandbox.run("play --json --patience 1").ends(code, &[words, "tilepilot replay"]);
        assert_eq!(ran.last()["confirmed"], false);
        assert!(server.phone(0).inputs <= 6 + 8, "{mishap:?}");
    }
}

#[test]
fn a_game_on_a_display_of_its_own_is_named() {
    let displays = "Display: mDisplayId=2\nmCurrentFocus=Window{1 u0 com.game/com.game.Main}\n\
        Display: mDisplayId=0\nmCurrentFocus=Window{2 u0 app.lawnchair/.Launcher}";
    let windows = "WINDOW MANAGER WINDOWS\n  mTopFocusedDisplayId=2";
    let (sandbox, server) = attach([Android { displays, windows, ..Android::default() }]);
    sandbox.run("play --patience 1").ends(3, &["display of its own"]);
    assert_eq!(server.phone(0).inputs, 0);
}

#[test]
fn taps_that_run_late_are_cut_off_on_the_phone() {
    let (sandbox, server) = attach([Android { game: puzzle(HARDEST), input_seconds: 5, ..Android::default() }]);
    sandbox.run("play --max-moves 3 --patience 1 --controls tap").ends(0, &["move 1: L "]);
    assert_eq!(server.phone(0).inputs, 3);
}

#[test]
fn refused_input_names_the_vendor_switches() {
    for refusal in [("java.lang.SecurityException: requires INJECT_EVENTS permission\n", 255), ("Killed\n", 137)] {
        let (sandbox, server) = attach([Android { input_refusal: Some(refusal), ..Android::default() }]);
        sandbox.run("play").ends(3, &["Security settings", "vivo", "OPPO"]);
        assert_eq!(server.phone(0).inputs, 1);
    }
}

#[test]
fn a_log_that_cannot_be_written_does_not_stop_the_game() {
    let (sandbox, server) = attach([Android::default()]);
    sandbox.write("file", "");
    sandbox.run("play --log file/run").ends(0, &["log cannot be written"]);
    assert!(server.phone(0).is_solved());
}

#[cfg(unix)]
#[test]
fn ctrl_c_ends_a_hanging_capture_and_leaves_a_log_that_opens() {
    let (sandbox, server) = attach([suffering(6, Mishap::CaptureHangs, FOR_GOOD)]);
    let child = sandbox.command("play --json --log run --patience 1000").spawn().unwrap();
    crate::support::wait_until("the capture hangs", || {
        server.phone(0).mishap.is_some_and(|(.., left)| left < FOR_GOOD)
    });
    assert_eq!(crate::support::press_ctrl_c(child).ends(130, &[]).last()["outcome"], "interrupted");
    sandbox.run("replay run").ends(0, &["as logged"]);
}

/// A phone whose cable fails once, during a burst that is watched.
struct Unplugged {
    phone: SimulatedPhone,
    has_failed: bool,
}

impl Device for Unplugged {
    fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError> {
        if !request.gestures.is_empty() && !std::mem::replace(&mut self.has_failed, true) {
            return Err(DeviceError::Transient("offline".to_owned()));
        }
        self.phone.send(request.gestures)?;
        self.phone.capture(request)
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        self.phone.send(gestures)
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities { can_overlap: true, ..Capabilities::default() }
    }
}

#[test]
fn a_watched_burst_that_fails_is_told_as_failed() {
    let phone = SimulatedPhone::sliding("8 6 7/2 5 4/3 0 1".parse().unwrap()).unwrap();
    let mut failures = 0;
    Agent::new(&mut Unplugged { phone, has_failed: false }, &Reader::new().unwrap())
        .with_clock(Clock::fake())
        .play_with_events(|event| failures += u32::from(matches!(event, Event::Touched { has_failed: true, .. })));
    assert_eq!(failures, 1);
}
