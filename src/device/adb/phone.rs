//! An Android phone as a device.

use std::time::{Duration, Instant};

use super::camera::Camera;
use super::fault::AdbFault;
use super::front::{self, Front};
use super::link::{Call, Link, Route};
use super::methods::{Method, Methods};
use super::stream::{self, Capture, Stream};
use super::{parse, search};
use crate::device::interface::{Device, DeviceError, Fault, Wording};
use crate::device::{Foreground, Frame, Gesture, Needs};
use crate::grid::{Point, Rect};
use crate::store::{self, Folder};
use crate::{Clock, Screenshot, Stop};

const QUERY_LIMIT: Duration = Duration::from_secs(5);
/// An old phone starts Java for each input.
const GESTURE_LIMIT: Duration = Duration::from_secs(3);
/// No gesture of a burst starts later than this, by the phone's own clock. It is less than any wait for the burst.
const BURST_SECONDS: u32 = 4;

/// An Android phone. Nothing is installed or changed on it.
pub struct AdbPhone {
    link: Link,
    camera: Camera,
    stream: Stream,
    /// When the last gestures had gone out. `None` if they went beside a capture, or there were none.
    sent_at: Option<Instant>,
    /// Whether what is in front was asked beside them.
    knows_front: bool,
    may_stream: bool,
    wording: Wording,
    foreground: Foreground,
    /// Whether the focus has to be asked for in another section, as on old phones.
    is_focus_apart: bool,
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
        let route = search::list(None, &stop).and_then(|phones| search::choose(phones, serial, &stop));
        let route = route.map_err(|fault| fault.worded(Wording::default()))?;
        Ok(Self::new(route, stop, Wording::default()))
    }

    pub(crate) fn new(route: Route, stop: Stop, wording: Wording) -> Self {
        let timings = Folder::Cache.path().join(format!("capture-{}.json", store::file_name_for(&route.serial())));
        let camera = Camera::new(Methods::new(Some(timings)));
        Self {
            link: Link::new(route, stop),
            stream: Stream::new(camera.methods.stream),
            sent_at: None,
            knows_front: false,
            may_stream: false,
            camera,
            wording,
            foreground: Foreground::Unknown,
            is_focus_apart: false,
            frame_size: (0, 0),
            input_size: None,
        }
    }

    /// Takes its frames this way.
    pub fn with_capture(mut self, capture: Capture) -> Self {
        self.stream.capture = capture;
        self
    }

    pub(crate) fn description(&self) -> Result<String, AdbFault> {
        let text = self.link.run("getprop ro.product.model; getprop ro.build.version.release", QUERY_LIMIT)?.text();
        Ok(text.lines().collect::<Vec<_>>().join(", Android "))
    }

    pub(crate) fn time_capture(&mut self, method: Method) -> Result<Duration, AdbFault> {
        self.camera.time(&self.link, method)
    }

    /// This key meets the phone's permission check, and nothing reacts to it. Old phones take its number, 0, for a digit.
    pub(crate) fn check_input(&self) -> Result<(), AdbFault> {
        finish_input(self.link.start("input keyevent KEYCODE_UNKNOWN")?, 1)
    }

    /// The lines that say what is in front, with no app's name in them.
    pub(crate) fn front_lines(&self) -> Result<Vec<String>, AdbFault> {
        Ok(front::anonymous(&self.link.run(&self.front_query(), QUERY_LIMIT)?.text()))
    }

    fn front_query(&self) -> String {
        let focus = self.is_focus_apart.then_some(front::WINDOWS_QUERY);
        [front::POLICY_QUERY, front::DISPLAYS_QUERY].into_iter().chain(focus).collect::<Vec<_>>().join("; ")
    }

    /// Asks what is in front while the capture is under way, so that it costs no time.
    fn look(link: &Link, camera: &mut Camera, query: &str, can_wait: bool) -> Result<(Screenshot, Front), AdbFault> {
        let query = link.start(query)?;
        let screenshot = camera.capture(link, can_wait)?;
        Ok((screenshot, front::parse(&query.finish(QUERY_LIMIT)?.text())))
    }

    fn touch(&mut self, gestures: &[Gesture]) -> Result<(), AdbFault> {
        if gestures.is_empty() {
            return Ok(());
        }
        let command = self.input_command(gestures)?;
        self.stream.note_gestures(self.sent_at.take().map(|then| then.elapsed()));
        self.camera.methods.stream = self.stream.verdict;
        let input = self.link.start(&command)?;
        // A streamed frame does not say what is in front, so that is asked while the gestures go out.
        let query = self.stream.is_on().then(|| self.link.start(&self.front_query())).transpose();
        let sent = finish_input(input, gestures.len());
        let sent_at = Instant::now();
        let front = query
            .ok()
            .flatten()
            .and_then(|query| query.finish(QUERY_LIMIT).ok())
            .map(|output| front::parse(&output.text()));
        self.sent_at = Some(sent_at);
        self.knows_front = front.is_some_and(|front| {
            let is_same_size = front.size.is_none_or(|size| self.input_size.is_some_and(|(known, _)| known == size));
            front.foreground == self.foreground && is_same_size && !front.is_elsewhere
        });
        sent
    }

    /// `None` if a capture must do.
    fn streamed_frame(&mut self, clock: &Clock) -> Option<Frame> {
        let rows = self.camera.rows.clone().filter(|_| self.may_stream && self.knows_front)?;
        let small = self.stream.next_frame(self.sent_at?)?;
        let taken_at = clock.now().saturating_sub(small.arrived_at.elapsed() + stream::DELAY);
        let screenshot = stream::enlarged(&small.image, self.frame_size, rows);
        Some(Frame { is_streamed: true, ..Frame::new(screenshot, taken_at, self.foreground.clone()) })
    }

    fn touch_and_look(&mut self, gestures: &[Gesture]) -> Result<Screenshot, AdbFault> {
        let command = (!gestures.is_empty()).then(|| self.input_command(gestures)).transpose()?;
        if command.is_some() {
            self.stream.note_gestures(self.sent_at.take().map(|then| then.elapsed()));
        }
        self.knows_front = false;
        let input = command.map(|command| self.link.start(&command)).transpose()?;
        let query = self.front_query();
        let seen = Self::look(&self.link, &mut self.camera, &query, input.is_some());
        input.map(|input| finish_input(input, gestures.len())).transpose()?;
        let (screenshot, mut front) = seen?;
        if !front.has_focus_line && !self.is_focus_apart {
            self.is_focus_apart = true;
            front = front::parse(&self.link.run(&self.front_query(), QUERY_LIMIT)?.text());
        }
        self.frame_size = screenshot.size();
        self.foreground = front.foreground;
        if front.is_elsewhere {
            return Err(AdbFault::OwnDisplay);
        }
        if let Some(size) = front.size.filter(|_| !screenshot.is_black()) {
            if (size.0 > size.1) != (self.frame_size.0 > self.frame_size.1) {
                self.camera.forget_layout();
                return Err(AdbFault::TurnedCapture);
            }
            self.input_size = Some((size, self.frame_size));
        }
        self.stream.note_capture(&self.link, &screenshot, self.camera.rows.clone(), gestures.is_empty());
        self.camera.methods.stream = self.stream.verdict;
        Ok(screenshot)
    }

    /// The size that `input` works in, for the present size of frame.
    fn input_size(&mut self) -> Result<(u32, u32), AdbFault> {
        let frame = self.frame_size;
        if let Some((size, _)) = self.input_size.filter(|(_, for_frame)| *for_frame == frame) {
            return Ok(size);
        }
        let (a, b) = parse::input_size(&self.link.run("wm size", QUERY_LIMIT)?.text()).unwrap_or(frame);
        // `wm size` is for the natural orientation, and input follows the present one.
        let size = if (a > b) == (frame.0 > frame.1) { (a, b) } else { (b, a) };
        self.input_size = Some((size, frame));
        Ok(size)
    }

    fn input_command(&mut self, gestures: &[Gesture]) -> Result<String, AdbFault> {
        let frame = self.frame_size;
        let (width, height) = self.input_size()?;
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
        // A command that was given up on must not go on tapping. The echo ends it if nobody is listening any more.
        let go_on = format!(" && echo && test ${{SECONDS:-0}} -lt {BURST_SECONDS} && ");
        Ok(gestures.iter().map(command).collect::<Vec<_>>().join(&go_on))
    }
}

fn finish_input(call: Call<'_>, gestures: usize) -> Result<(), AdbFault> {
    const KILLED: u8 = 137;
    let output = call.finish(QUERY_LIMIT + GESTURE_LIMIT * gestures as u32)?;
    let text = output.text();
    match output.status {
        status if status == KILLED || text.contains("INJECT_EVENTS") => Err(AdbFault::InputRefused),
        0 => Ok(()),
        status => {
            Err(AdbFault::InputFailed { status, complaint: text.trim().lines().next().unwrap_or_default().to_owned() })
        }
    }
}

impl Device for AdbPhone {
    fn capture(&mut self) -> Result<Screenshot, DeviceError> {
        self.send_and_capture(&[])
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        self.touch(gestures).map_err(|fault| fault.worded(self.wording))
    }

    fn send_and_capture(&mut self, gestures: &[Gesture]) -> Result<Screenshot, DeviceError> {
        self.touch_and_look(gestures).map_err(|fault| fault.worded(self.wording))
    }

    fn frame(&mut self, mut gestures: &[Gesture], clock: &Clock) -> Result<Frame, DeviceError> {
        if self.stream.is_on() {
            self.send(std::mem::take(&mut gestures))?;
            if let Some(frame) = self.streamed_frame(clock) {
                return Ok(frame);
            }
        }
        let taken_at = clock.now();
        let screenshot = self.send_and_capture(gestures)?;
        Ok(Frame::new(screenshot, taken_at, self.foreground()))
    }

    fn begin_game(&mut self, needs: Needs) {
        self.stream.begin_game(&self.link, self.frame_size, needs);
    }

    fn allow_stream(&mut self, is_allowed: bool) {
        self.may_stream = is_allowed;
    }

    /// Whatever may take time comes first.
    fn is_ready_by(&mut self, deadline: Duration, clock: &Clock) -> bool {
        self.link.connect().is_ok() && self.input_size().is_ok() && clock.now() <= deadline
    }

    fn set_stop(&mut self, stop: &Stop) {
        self.link.stop.also_obey(stop);
    }

    fn has_keys(&self) -> bool {
        true
    }

    fn is_touch_screen(&self) -> bool {
        true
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
