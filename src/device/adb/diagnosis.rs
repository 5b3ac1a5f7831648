//! What `doctor` tries on a phone. Nothing here touches it.

use std::time::{Duration, Instant};

use super::fault::{AdbFault, StreamFlaw};
use super::link::QUERY_LIMIT;
use super::methods::Method;
use super::phone::AdbPhone;
use super::recorder::{Recorder, Source};
use super::{shell_input, stream, touch, uinput, window};
use crate::Screenshot;
use crate::device::Needs;

/// The longest wait for the recorder's first frame.
const FIRST_FRAME_LIMIT: Duration = Duration::from_secs(4);
/// Frames are counted for this long after the first.
const COUNTING_TIME: Duration = Duration::from_millis(500);

/// How the recorder did.
pub(crate) struct StreamTrial {
    pub size: (u32, u32),
    pub first_frame: Duration,
    /// On a still screen, any at all mean that the app keeps redrawing.
    pub frames_per_second: f32,
    /// Whether its picture was the same as a capture's.
    pub agrees: bool,
}

impl AdbPhone {
    pub(crate) fn description(&self) -> Result<String, AdbFault> {
        let text = self.link.run("getprop ro.product.model; getprop ro.build.version.release", QUERY_LIMIT)?.text();
        Ok(text.lines().collect::<Vec<_>>().join(", Android "))
    }

    pub(crate) fn time_capture(&mut self, method: Method) -> Result<Duration, AdbFault> {
        self.screencap.time(&self.link, method)
    }

    pub(crate) fn check_input(&self) -> Result<(), AdbFault> {
        shell_input::check_permission(&self.link)
    }

    /// The lines that say what is in front, with no app's name in them.
    pub(crate) fn window_lines(&self) -> Result<Vec<String>, AdbFault> {
        Ok(window::anonymous(&self.link.run(&window::query(true), QUERY_LIMIT)?.text()))
    }

    /// The lines that say where a touch screen's touches go.
    pub(crate) fn viewport_lines(&self) -> Result<Vec<String>, AdbFault> {
        let dump = self.link.run(uinput::QUERY, QUERY_LIMIT)?.text();
        let mut lines: Vec<String> = uinput::viewports(&dump).map(without_unique_id).collect();
        lines.sort();
        lines.dedup();
        Ok(lines)
    }

    /// Adds a virtual touch screen and removes it again. Gives the time until Android had taken it up.
    pub(crate) fn try_virtual_screen(&self, size: (u32, u32)) -> Result<Duration, AdbFault> {
        let began = Instant::now();
        touch::ready_screen(&self.link, size).map(|_| began.elapsed())
    }

    /// Runs the recorder briefly, and compares its picture with this capture.
    pub(crate) fn try_stream(&self, screenshot: &Screenshot) -> Result<StreamTrial, AdbFault> {
        let size = stream::small_size(screenshot.size(), Needs::default());
        let source = Source { size, display: self.screencap.display };
        let began = Instant::now();
        let recorder = Recorder::start(&self.link, source)?;
        let Some(first) = recorder.newest(FIRST_FRAME_LIMIT) else {
            drop(recorder);
            return Err(AdbFault::NoStream(StreamFlaw::NoFrame(source.complaint(&self.link))));
        };
        let first_frame = began.elapsed();
        let counted = recorder.frame_count();
        std::thread::sleep(COUNTING_TIME);
        Ok(StreamTrial {
            size,
            first_frame,
            frames_per_second: (recorder.frame_count() - counted) as f32 / COUNTING_TIME.as_secs_f32(),
            agrees: stream::agree(&first.image, &screenshot.0, 0..screenshot.size().1),
        })
    }
}

/// A virtual display's id holds the name of the app that made it.
fn without_unique_id(viewport: &str) -> String {
    match viewport.split_once("uniqueId=").zip(viewport.rsplit_once(", port=")) {
        Some(((before, _), (_, after))) => format!("{before}port={after}"),
        None => viewport.to_owned(),
    }
}
