//! An Android phone as a device.

use std::time::{Duration, Instant};

use super::fault::AdbFault;
use super::focus::FocusWatch;
use super::link::{Link, QUERY_LIMIT, Route};
use super::methods::Methods;
use super::screencap::Screencap;
use super::shell_input::Geometry;
use super::stream::{self, Capture, Captured, Stream};
use super::touch::{Input, Toucher, Underway};
use super::{parse, search};
use crate::device::interface::{Device, DeviceError, Fault, Wording};
use crate::device::{Capabilities, Frame, Gesture, Request};
use crate::store::{self, Folder};
use crate::{Clock, Screenshot, Stop};

/// An Android phone. Nothing is installed or changed on it.
pub struct AdbPhone {
    pub(super) link: Link,
    pub(super) screencap: Screencap,
    stream: Stream,
    focus: FocusWatch,
    toucher: Toucher,
    /// When the last gestures had gone out. `None` if they went beside a capture, or there were none.
    sent_at: Option<Instant>,
    frame_size: (u32, u32),
    /// As it was last found out. It is out of date if it is for another size of frame.
    geometry: Option<Geometry>,
    wording: Wording,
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
        let methods = Methods::new(Some(timings));
        Self {
            link: Link::new(route, stop),
            stream: Stream::new(methods.stream),
            screencap: Screencap::new(methods),
            focus: FocusWatch::default(),
            toucher: Toucher::default(),
            sent_at: None,
            frame_size: (0, 0),
            geometry: None,
            wording,
        }
    }

    /// Takes its frames this way.
    pub fn with_capture(mut self, capture: Capture) -> Self {
        self.stream.capture = capture;
        self
    }

    /// Is touched this way.
    pub fn with_input(mut self, input: Input) -> Self {
        self.toucher.input = input;
        self
    }

    /// Connects now, and not at the first use.
    pub(crate) fn connect(&self) -> Result<(), AdbFault> {
        self.link.connect()
    }

    fn frame(&mut self, request: &Request<'_>) -> Result<Frame, AdbFault> {
        self.screencap.rows = request.part.map(|part| part.top.max(0) as u32..part.bottom.max(0) as u32);
        if let Some(needs) = request.needs
            && request.part.is_some()
        {
            self.stream.start_if_due(&self.link, needs, self.toucher.may_be_virtual());
        }
        let mut gestures = request.gestures;
        if self.stream.is_on() {
            self.touch(std::mem::take(&mut gestures))?;
            if let Some(frame) = self.streamed_frame(request) {
                return Ok(frame);
            }
        }
        if gestures.is_empty() && request.part.is_some() {
            self.stream.await_rest_if_unproven();
        }
        let taken_at = request.clock.now();
        let screenshot = self.touch_and_capture(gestures)?;
        Ok(Frame::new(screenshot, taken_at, self.focus.state.foreground.clone()))
    }

    /// `None` if a capture must do.
    fn streamed_frame(&mut self, request: &Request<'_>) -> Option<Frame> {
        if !request.may_stream || !self.stream.is_on() || !self.focus.is_unchanged() {
            return None;
        }
        let rows = self.screencap.rows.clone()?;
        let small = self.stream.next_frame(self.sent_at?)?;
        let taken_at = request.clock.now().saturating_sub(small.arrived_at.elapsed() + stream::DELAY);
        let screenshot = stream::enlarged(&small.image, self.frame_size, rows);
        Some(Frame { is_streamed: true, ..Frame::new(screenshot, taken_at, self.focus.state.foreground.clone()) })
    }

    fn touch(&mut self, gestures: &[Gesture]) -> Result<(), AdbFault> {
        let Some(underway) = self.start_gestures(gestures)? else { return Ok(()) };
        if self.stream.is_on() {
            self.focus.ask_beside_gestures(&self.link);
        }
        let sent = underway.finish();
        self.sent_at = Some(Instant::now());
        sent
    }

    fn start_gestures(&mut self, gestures: &[Gesture]) -> Result<Option<Underway>, AdbFault> {
        if gestures.is_empty() {
            return Ok(None);
        }
        self.prepare_to_touch()?;
        self.stream.note_gestures(gestures.len(), self.sent_at.take().map(|then| then.elapsed()));
        self.screencap.methods.stream = self.stream.is_quicker;
        // A button is pressed after a look at the whole screen.
        let is_on_board = self.screencap.rows.is_some();
        self.toucher.start(&self.link, gestures, is_on_board).map(Some)
    }

    fn prepare_to_touch(&mut self) -> Result<(), AdbFault> {
        self.link.connect()?;
        let geometry = self.geometry()?;
        self.toucher.prepare(&self.link, geometry)
    }

    fn touch_and_capture(&mut self, gestures: &[Gesture]) -> Result<Screenshot, AdbFault> {
        let underway = self.start_gestures(gestures)?;
        let began = Instant::now();
        let captured = self.capture_with_focus(underway.is_some());
        let took = began.elapsed();
        underway.map(Underway::finish).transpose()?;
        let screenshot = captured?;
        self.frame_size = screenshot.size();
        self.stream.follow_screen(self.frame_size, self.screencap.display);
        let state = &self.focus.state;
        if state.is_elsewhere {
            return Err(AdbFault::OwnDisplay);
        }
        if let Some(input) = state.size
            && !screenshot.is_black()
        {
            if is_landscape(input) != is_landscape(self.frame_size) {
                self.screencap.forget_layout();
                return Err(AdbFault::TurnedCapture);
            }
            self.geometry = Some(Geometry { frame: self.frame_size, input, is_rotated: state.is_rotated });
        }
        let rows = self.screencap.rows.clone();
        self.stream.note_capture(Captured { screenshot: &screenshot, rows, was_awaited: gestures.is_empty(), took });
        Ok(screenshot)
    }

    fn capture_with_focus(&mut self, can_wait: bool) -> Result<Screenshot, AdbFault> {
        let question = self.focus.ask(&self.link)?;
        let screenshot = self.screencap.capture(&self.link, can_wait)?;
        self.focus.take_answer(&self.link, question)?;
        Ok(screenshot)
    }

    /// Asks `wm size` if `dumpsys window` did not say.
    fn geometry(&mut self) -> Result<Geometry, AdbFault> {
        let frame = self.frame_size;
        if let Some(geometry) = self.geometry.filter(|geometry| geometry.frame == frame) {
            return Ok(geometry);
        }
        let natural = parse::input_size(&self.link.run("wm size", QUERY_LIMIT)?.text()).unwrap_or(frame);
        // `wm size` is for the natural orientation, and input follows the present one.
        let is_rotated = is_landscape(natural) != is_landscape(frame);
        let input = if is_rotated { (natural.1, natural.0) } else { natural };
        Ok(*self.geometry.insert(Geometry { frame, input, is_rotated }))
    }
}

fn is_landscape((width, height): (u32, u32)) -> bool {
    width > height
}

impl Device for AdbPhone {
    fn capture(&mut self, request: &Request<'_>) -> Result<Frame, DeviceError> {
        self.frame(request).map_err(|fault| fault.worded(self.wording))
    }

    fn send(&mut self, gestures: &[Gesture]) -> Result<(), DeviceError> {
        self.touch(gestures).map_err(|fault| fault.worded(self.wording))
    }

    fn capabilities(&self) -> Capabilities {
        Capabilities { has_keys: true, is_touch_screen: true, can_overlap: true }
    }

    fn confirm(&mut self, has_landed: bool) {
        self.toucher.confirm(has_landed);
    }

    /// Whatever may take time comes first.
    fn is_ready_by(&mut self, deadline: Duration, clock: &Clock) -> bool {
        match self.prepare_to_touch() {
            Ok(()) => !self.toucher.needs_pause() && clock.now() <= deadline,
            // Sending meets the same fault before it touches, and can report it.
            Err(fault) => !fault.may_pass(),
        }
    }

    fn set_stop(&mut self, stop: &Stop) {
        self.link.stop = stop.clone();
    }
}
