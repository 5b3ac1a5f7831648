//! What Android's `uinput` command is told, and what `dumpsys input` says of the result. No I/O happens here.

use std::time::Duration;

use serde_json::json;

use crate::device::Gesture;
use crate::grid::Point;

// From Linux's input-event-codes.h. Only recent versions of `uinput` know the names, so the numbers are sent.
const EV_SYN: i32 = 0x00;
const EV_KEY: i32 = 0x01;
const EV_ABS: i32 = 0x03;
const SYN_REPORT: i32 = 0;
const BTN_TOUCH: i32 = 0x14a;
const ABS_MT_SLOT: i32 = 0x2f;
const ABS_MT_POSITION_X: i32 = 0x35;
const ABS_MT_POSITION_Y: i32 = 0x36;
const ABS_MT_TRACKING_ID: i32 = 0x39;
const INPUT_PROP_DIRECT: i32 = 0x01;
// From Linux's uinput.h: the numbers within the ioctl codes.
const UI_SET_EVBIT: i32 = 100;
const UI_SET_KEYBIT: i32 = 101;
const UI_SET_ABSBIT: i32 = 103;
const UI_SET_PROPBIT: i32 = 110;

/// A game that polls its input needs a frame for each step of a gesture. This is one frame at 60 Hz.
const FRAME: Duration = Duration::from_millis(17);
/// The finger stays up for a little more than a frame between gestures, so that such a game tells them apart.
pub(super) const LIFT: Duration = Duration::from_millis(20);

/// Lists the input devices, how each touch screen is mapped, and the displays.
pub(super) const QUERY: &str = "dumpsys input | grep -E 'Device -?[0-9]+: |Touch Input Mapper|Viewport '";

/// The command that creates a touch screen whose units are the pixels of a screenshot.
pub(super) fn register(name: &str, (width, height): (u32, u32)) -> String {
    // Android uses slots only if there are several.
    let axes = [
        (ABS_MT_SLOT, 9),
        (ABS_MT_POSITION_X, width.saturating_sub(1)),
        (ABS_MT_POSITION_Y, height.saturating_sub(1)),
        (ABS_MT_TRACKING_ID, u16::MAX.into()),
    ];
    let range = |(code, maximum)| {
        let info = json!({"value": 0, "minimum": 0, "maximum": maximum, "fuzz": 0, "flat": 0, "resolution": 0});
        json!({"code": code, "info": info})
    };
    let command = json!({
        "id": 1,
        "command": "register",
        "name": name,
        // No real product has these, so no vendor's configuration file applies.
        "vid": 0,
        "pid": 0,
        "bus": "usb",
        "configuration": [
            {"type": UI_SET_EVBIT, "data": [EV_KEY, EV_ABS]},
            {"type": UI_SET_KEYBIT, "data": [BTN_TOUCH]},
            {"type": UI_SET_ABSBIT, "data": axes.map(|(code, _)| code)},
            {"type": UI_SET_PROPBIT, "data": [INPUT_PROP_DIRECT]},
        ],
        "abs_info": axes.map(range),
    });
    format!("{command}\n")
}

/// The commands for one gesture, each with its time from the start. There are none for a key.
///
/// The caller keeps the times. `uinput` has a `delay` command, but recent versions count it from the last event and not
/// from now, so that after a pause a whole swipe would arrive at once. The command that resets this is not in old ones.
pub(super) fn steps(gesture: Gesture) -> Vec<(Duration, String)> {
    let (from, to, duration) = match gesture {
        Gesture::Tap(point) => (point, point, FRAME),
        Gesture::Swipe { from, to, duration } => (from, to, duration),
        Gesture::Key(_) => return Vec::new(),
    };
    let place = |Point { x, y }| [[EV_ABS, ABS_MT_POSITION_X, x], [EV_ABS, ABS_MT_POSITION_Y, y]];
    let [x, y] = place(from);
    let down = [[EV_ABS, ABS_MT_SLOT, 0], [EV_ABS, ABS_MT_TRACKING_ID, 1], x, y, [EV_KEY, BTN_TOUCH, 1]];
    let mut steps = vec![(Duration::ZERO, inject(&down))];
    if from != to {
        // The last move is at the end point, a frame before the finger lifts.
        let frames = (duration.div_duration_f32(FRAME).round() as u32).max(3);
        for frame in 1..frames {
            let share = frame as f32 / (frames - 1) as f32;
            let along = |from: i32, to: i32| (from as f32 + share * (to as f32 - from as f32)).round() as i32;
            let point = Point { x: along(from.x, to.x), y: along(from.y, to.y) };
            steps.push((duration / frames * frame, inject(&place(point))));
        }
    }
    steps.push((duration, inject(&[[EV_ABS, ABS_MT_TRACKING_ID, -1], [EV_KEY, BTN_TOUCH, 0]])));
    steps
}

fn inject(events: &[[i32; 3]]) -> String {
    let events = [events.as_flattened(), &[EV_SYN, SYN_REPORT, 0]].concat();
    format!("{}\n", json!({"id": 1, "command": "inject", "events": events}))
}

/// Whether Android has taken the device up as a touch screen. Events are lost until then.
pub(super) fn is_listed(dump: &str, name: &str) -> bool {
    let is_device = |line: &str| line.trim_start().starts_with("Device ");
    let after = dump.lines().skip_while(|line| !(is_device(line) && line.trim_end().ends_with(name))).skip(1);
    after.take_while(|line| !is_device(line)).any(|line| line.to_lowercase().contains("mode - direct"))
}

/// Whether a place on a screenshot is the same place on a touch screen: there is one display, upright and filled.
pub(super) fn maps_to_screenshot(dump: &str) -> bool {
    let mut active = viewports(dump).filter(|line| !line.contains("isActive=[0]")).peekable();
    active.peek().is_some() && active.all(is_plain)
}

/// The lines about displays.
pub(super) fn viewports(dump: &str) -> impl Iterator<Item = &str> {
    dump.lines().map(str::trim).filter(|line| line.starts_with("Viewport "))
}

fn is_plain(viewport: &str) -> bool {
    let field = |key: &str, end: char| Some(viewport.split_once(key)?.1.split_once(end)?.0);
    // An overridden size of another shape leaves bars, which a touch screen counts and a screenshot does not.
    let is_filled = match (field("physicalFrame=[", ']'), field("deviceSize=[", ']')) {
        (Some(frame), Some(size)) => frame.strip_prefix("0, 0, ") == Some(size),
        _ => true,
    };
    field("displayId=", ',') == Some("0") && field("orientation=", ',') == Some("0") && is_filled
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use super::*;

    fn events(gesture: Gesture) -> Value {
        let step = |(time, text): (Duration, String)| {
            json!([time.as_millis() as u64, serde_json::from_str::<Value>(&text).unwrap()["events"]])
        };
        steps(gesture).into_iter().map(step).collect()
    }

    #[test]
    fn a_swipe_reaches_its_end_before_the_finger_lifts() {
        let (from, to) = (Point { x: 100, y: 500 }, Point { x: 400, y: 500 });
        let down = json!([0, [3, 47, 0, 3, 57, 1, 3, 53, 100, 3, 54, 500, 1, 330, 1, 0, 0, 0]]);
        let up = json!([3, 57, -1, 1, 330, 0, 0, 0, 0]);
        assert_eq!(
            events(Gesture::Swipe { from, to, duration: Duration::from_millis(51) }),
            json!([down, [17, [3, 53, 250, 3, 54, 500, 0, 0, 0]], [34, [3, 53, 400, 3, 54, 500, 0, 0, 0]], [51, up]])
        );
        assert_eq!(events(Gesture::Tap(from)), json!([down, [17, up]]));
        let hold = Gesture::Swipe { from, to: from, duration: Duration::from_millis(120) };
        assert_eq!(events(hold), json!([down, [120, up]]));
    }

    #[test]
    fn only_our_own_device_as_a_direct_one_counts() {
        let dump = |mode| {
            format!(
                "  Device 7: ours\n    Touch Input Mapper (mode - {mode}):\n  \
                 Device 3: panel\n    Touch Input Mapper (mode - DIRECT):\n"
            )
        };
        assert!(is_listed(&dump("DIRECT"), "ours"));
        assert!(!is_listed(&dump("DISABLED"), "ours"));
        assert!(!is_listed(&dump("DIRECT"), "another"));
    }

    #[test]
    fn touches_are_sure_to_land_only_on_one_upright_display() {
        let plain = "      Viewport INTERNAL: displayId=0, uniqueId=local:1, port=0, orientation=0, \
            logicalFrame=[0, 0, 1080, 2400], physicalFrame=[0, 0, 1440, 3200], deviceSize=[1440, 3200], isActive=[1]\n";
        let second = plain.replace("displayId=0", "displayId=2");
        for (name, dump, expected) in [
            ("plain", plain.to_owned(), true),
            ("a second panel that is off", format!("{plain}{}", second.replace("[1]", "[0]")), true),
            ("a monitor", format!("{plain}{second}"), false),
            ("turned", plain.replace("orientation=0", "orientation=2"), false),
            ("bars", plain.replace("[0, 0, 1440, 3200]", "[0, 320, 1440, 2880]"), false),
            ("nothing said", String::new(), false),
        ] {
            assert_eq!(maps_to_screenshot(&dump), expected, "{name}");
        }
    }
}
