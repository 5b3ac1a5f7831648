//! A real phone: `screencap` and `input`, over adb.

pub(crate) mod advice;
mod camera;
mod key;
mod link;
mod methods;
mod parse;
pub(crate) mod search;
pub(crate) mod server;

use std::time::Duration;

use self::camera::Camera;
pub(crate) use self::link::Route;
use self::link::{Call, Link};
pub(crate) use self::methods::Method;
use self::methods::Methods;
use super::{Device, DeviceError, Foreground, Gesture};
use crate::grid::{Point, Rect};
use crate::language::tr;
use crate::store::{self, Folder};
use crate::{Screenshot, Stop};

const QUERY_LIMIT: Duration = Duration::from_secs(5);
/// An old phone starts Java for each input.
const GESTURE_LIMIT: Duration = Duration::from_secs(3);

/// An Android phone. Nothing is installed or changed on it.
pub struct AdbPhone {
    link: Link,
    camera: Camera,
    foreground: Foreground,
    frame_size: (u32, u32),
    /// What `wm size` gave, and for which size of frame.
    input_size: Option<((u32, u32), (u32, u32))>,
}

impl AdbPhone {
    /// The phone with this serial, or else the only one. Honours `ANDROID_SERIAL` and adb's server variables.
    ///
    /// Starts the adb server if need be; with no adb installed, talks to a USB phone directly.
    pub fn open(serial: Option<&str>) -> Result<Self, DeviceError> {
        let stop = Stop::default();
        Ok(Self::new(search::choose(search::list(None, &stop)?, serial)?, stop))
    }

    pub(crate) fn new(route: Route, stop: Stop) -> Self {
        let timings = Folder::Cache.path().join(format!("capture-{}.json", store::file_name_for(&route.serial())));
        let camera = Camera::new(Methods::new(Some(timings)));
        Self {
            link: Link::new(route, stop),
            camera,
            foreground: Foreground::Unknown,
            frame_size: (0, 0),
            input_size: None,
        }
    }

    pub(crate) fn description(&self) -> Result<String, DeviceError> {
        let text = self.link.run("getprop ro.product.model; getprop ro.build.version.release", QUERY_LIMIT)?.text();
        Ok(text.lines().collect::<Vec<_>>().join(", Android "))
    }

    pub(crate) fn time_capture(&mut self, method: Method) -> Result<Duration, DeviceError> {
        self.camera.time(&self.link, method)
    }

    /// Key code 0 means no key, so this meets the phone's permission check and nothing reacts to it.
    pub(crate) fn check_input(&self) -> Result<(), DeviceError> {
        finish_input(self.link.start("input keyevent 0")?, 1)
    }

    fn input_command(&mut self, gestures: &[Gesture]) -> Result<String, DeviceError> {
        let frame = self.frame_size;
        let (width, height) = match self.input_size {
            Some((size, for_frame)) if for_frame == frame => size,
            _ => {
                let (a, b) = parse::input_size(&self.link.run("wm size", QUERY_LIMIT)?.text()).unwrap_or(frame);
                // `wm size` is for the natural orientation, and input follows the present one.
                self.input_size.insert((if (a > b) == (frame.0 > frame.1) { (a, b) } else { (b, a) }, frame)).0
            }
        };
        let scaled = |at: i32, to: u32, from: u32| {
            if from == 0 { at.into() } else { i64::from(at) * i64::from(to) / i64::from(from) }
        };
        let place = |point: Point| format!("{} {}", scaled(point.x, width, frame.0), scaled(point.y, height, frame.1));
        let command = |gesture: &Gesture| match *gesture {
            Gesture::Tap(point) => format!("input tap {}", place(point)),
            Gesture::Swipe { from, to, duration } => {
                format!("input swipe {} {} {}", place(from), place(to), duration.as_millis())
            }
            Gesture::Key(direction) => format!("input keyevent {}", 19 + direction as u8),
        };
        Ok(gestures.iter().map(command).collect::<Vec<_>>().join(" && "))
    }
}

fn finish_input(call: Call<'_>, gestures: usize) -> Result<(), DeviceError> {
    const KILLED: u8 = 137;
    let output = call.finish(QUERY_LIMIT + GESTURE_LIMIT * gestures as u32)?;
    let text = output.text();
    match output.status {
        status if status == KILLED || text.contains("INJECT_EVENTS") => {
            Err(DeviceError::Lasting(advice::input_refused()))
        }
        0 => Ok(()),
        status => Err(DeviceError::Passing(tr!(
            "`input` failed on the phone with status {status} ({}): run `tilepilot doctor`",
            "手机上的 `input` 失败，状态 {status}（{}）：请运行 `tilepilot doctor`",
            text.trim().lines().next().unwrap_or_default()
        ))),
    }
}

/// Asks what is in front while the capture is under way, so that it costs no time.
fn look(link: &Link, camera: &mut Camera, can_wait: bool) -> Result<(Screenshot, Foreground), DeviceError> {
    let query = link.start(parse::FOREGROUND_QUERY)?;
    let screenshot = camera.capture(link, can_wait)?;
    Ok((screenshot, query.finish(QUERY_LIMIT).map_or(Foreground::Unknown, |output| parse::foreground(&output.text()))))
}

impl Device for AdbPhone {
    fn capture(&mut self) -> Result<Screenshot, DeviceError> {
        self.send_and_capture(&[])
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        if gestures.is_empty() {
            return Ok(());
        }
        let command = self.input_command(gestures)?;
        finish_input(self.link.start(&command)?, gestures.len())
    }

    fn send_and_capture(&mut self, gestures: &[Gesture]) -> Result<Screenshot, DeviceError> {
        let command = (!gestures.is_empty()).then(|| self.input_command(gestures)).transpose()?;
        let input = command.map(|command| self.link.start(&command)).transpose()?;
        let seen = look(&self.link, &mut self.camera, input.is_some());
        input.map(|input| finish_input(input, gestures.len())).transpose()?;
        let (screenshot, foreground) = seen?;
        (self.frame_size, self.foreground) = (screenshot.size(), foreground);
        Ok(screenshot)
    }

    fn can_overlap(&self) -> bool {
        true
    }

    fn watch(&mut self, part: Option<Rect>) {
        self.camera.rows = part.map(|part| part.top.max(0) as u32..part.bottom.max(0) as u32);
    }

    fn foreground(&self) -> Foreground {
        self.foreground.clone()
    }
}
