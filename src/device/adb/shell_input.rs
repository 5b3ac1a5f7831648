//! Touches and keys through the `input` command, which every Android has.

use std::time::Duration;

use super::fault::AdbFault;
use super::link::{Call, Link, QUERY_LIMIT};
use crate::device::Gesture;
use crate::grid::{Direction, Point};

/// An old phone starts Java for each input.
const GESTURE_LIMIT: Duration = Duration::from_secs(3);
/// No gesture of a burst starts later than this, by the phone's own clock. It is less than any wait for the burst.
const BURST_SECONDS: u32 = 4;
/// The exit status of a process that got SIGKILL, which is how some vendors refuse input.
const KILLED: u8 = 137;

/// The screen, as screenshots and `input` know it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Geometry {
    pub frame: (u32, u32),
    /// It differs from the frame's size if the resolution is overridden.
    pub input: (u32, u32),
    pub is_rotated: bool,
}

impl Geometry {
    fn place(self, point: Point) -> String {
        let scaled = |at: i32, to: u32, from: u32| {
            if from == 0 { at.into() } else { i64::from(at) * i64::from(to) / i64::from(from) }
        };
        format!("{} {}", scaled(point.x, self.input.0, self.frame.0), scaled(point.y, self.input.1, self.frame.1))
    }
}

/// A burst that is going out.
pub(super) struct ShellBurst {
    call: Call,
    gestures: u32,
}

impl ShellBurst {
    pub fn start(link: &Link, gestures: &[Gesture], geometry: Geometry) -> Result<Self, AdbFault> {
        // A command that was given up on must not go on tapping. The echo ends it if nobody is listening any more.
        let go_on = format!(" && echo && test ${{SECONDS:-0}} -lt {BURST_SECONDS} && ");
        let commands: Vec<String> = gestures.iter().map(|&gesture| command(gesture, geometry)).collect();
        Ok(Self { call: link.start(&commands.join(&go_on))?, gestures: gestures.len() as u32 })
    }

    pub fn finish(self) -> Result<(), AdbFault> {
        let output = self.call.finish(QUERY_LIMIT + GESTURE_LIMIT * self.gestures)?;
        let text = output.text();
        match output.status {
            status if status == KILLED || text.contains("INJECT_EVENTS") => Err(AdbFault::InputRefused),
            0 => Ok(()),
            status => {
                let complaint = text.trim().lines().next().unwrap_or_default().to_owned();
                Err(AdbFault::InputFailed { status, complaint })
            }
        }
    }
}

/// This key meets the phone's permission check, and nothing reacts to it. Old phones take its number, 0, for a digit.
pub(super) fn check_permission(link: &Link) -> Result<(), AdbFault> {
    ShellBurst { call: link.start("input keyevent KEYCODE_UNKNOWN")?, gestures: 1 }.finish()
}

fn command(gesture: Gesture, geometry: Geometry) -> String {
    match gesture {
        Gesture::Tap(point) => format!("input tap {}", geometry.place(point)),
        Gesture::Swipe { from, to, duration } => {
            format!("input swipe {} {} {}", geometry.place(from), geometry.place(to), duration.as_millis())
        }
        Gesture::Key(Direction::Up) => "input keyevent KEYCODE_DPAD_UP".to_owned(),
        Gesture::Key(Direction::Down) => "input keyevent KEYCODE_DPAD_DOWN".to_owned(),
        Gesture::Key(Direction::Left) => "input keyevent KEYCODE_DPAD_LEFT".to_owned(),
        Gesture::Key(Direction::Right) => "input keyevent KEYCODE_DPAD_RIGHT".to_owned(),
    }
}
