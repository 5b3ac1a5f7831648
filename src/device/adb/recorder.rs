//! `screenrecord` as a source of small raw frames. It runs on the phone for as long as a [`Recorder`] lives.

use std::io::{self, Write};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use image::RgbImage;

use super::fault::AdbFault;
use super::link::{Link, QUERY_LIMIT};

/// Five little-endian numbers come before each frame: its length from here on, width, height, bytes in a row, format.
const HEADER_BYTES: usize = 20;
/// The pixel format, by Android's number for it.
const RGB_888: u32 = 3;
/// The shell's own number comes first, on a line of at most this many bytes.
const MAX_PID_LINE: usize = 12;
/// The longest wait for the recorder to be killed.
const KILL_LIMIT: Duration = Duration::from_secs(2);

/// What is recorded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Source {
    /// Of a frame.
    pub size: (u32, u32),
    /// The panel, unless it is the default one.
    pub display: Option<u64>,
}

impl Source {
    fn command(self) -> String {
        let (width, height) = self.size;
        let panel = self.display.map(|id| format!(" --display-id {id}")).unwrap_or_default();
        format!("screenrecord --output-format=frames --size {width}x{height}{panel} -")
    }

    /// Runs the recorder once more, with its own complaint let through.
    pub fn complaint(self, link: &Link) -> String {
        let output = link.run(&format!("timeout 2 {} 2>&1 >/dev/null", self.command()), QUERY_LIMIT);
        output.map(|output| output.text().trim().lines().next().unwrap_or_default().to_owned()).unwrap_or_default()
    }
}

#[derive(Clone)]
pub(super) struct SmallFrame {
    pub image: Arc<RgbImage>,
    pub arrived_at: Instant,
}

#[derive(Default)]
struct Received {
    pid: Option<u32>,
    /// The newest that differed from the one before. An app that redraws all the time sends many that do not.
    newest: Option<SmallFrame>,
    /// All frames, and those of them that changed nothing.
    frames: u64,
    repeats: u64,
    /// Whether the output made no sense, or is no longer wanted.
    is_refused: bool,
    has_ended: bool,
}

impl Received {
    fn add(&mut self, image: Arc<RgbImage>) {
        self.frames += 1;
        if self.newest.as_ref().is_some_and(|newest| newest.image == image) {
            self.repeats += 1;
        } else {
            self.newest = Some(SmallFrame { image, arrived_at: Instant::now() });
        }
    }
}

#[derive(Default)]
struct Shared {
    received: Mutex<Received>,
    changed: Condvar,
}

impl Shared {
    fn received(&self) -> MutexGuard<'_, Received> {
        self.received.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change(&self, change: impl FnOnce(&mut Received)) {
        change(&mut self.received());
        self.changed.notify_all();
    }

    fn wait_until(&self, limit: Duration, holds: impl Fn(&Received) -> bool) -> MutexGuard<'_, Received> {
        let waited =
            self.changed.wait_timeout_while(self.received(), limit, |received| !holds(received) && !received.has_ended);
        waited.unwrap_or_else(PoisonError::into_inner).0
    }
}

pub(super) struct Recorder {
    shared: Arc<Shared>,
    /// A link that no stop cuts short, since the recorder must go after Ctrl-C too.
    cleanup_link: Link,
}

impl Recorder {
    pub fn start(link: &Link, source: Source) -> Result<Self, AdbFault> {
        let shared = Arc::new(Shared::default());
        let parser = Parser { shared: shared.clone(), size: source.size, bytes: Vec::new() };
        let command = format!("echo $$; exec {} 2>/dev/null", source.command());
        let ended = shared.clone();
        link.follow(command, parser, move || ended.change(|received| received.has_ended = true))?;
        Ok(Self { shared, cleanup_link: link.unstoppable() })
    }

    pub fn is_alive(&self) -> bool {
        let received = self.shared.received();
        !received.has_ended && !received.is_refused
    }

    pub fn frame_count(&self) -> u64 {
        self.shared.received().frames
    }

    /// Whether most of its frames changed nothing.
    pub fn mostly_repeats(&self) -> bool {
        let received = self.shared.received();
        2 * received.repeats > received.frames
    }

    /// Waits up to `limit` if none has come yet.
    pub fn newest(&self, limit: Duration) -> Option<SmallFrame> {
        self.shared.wait_until(limit, |received| received.newest.is_some()).newest.clone()
    }

    /// Waits up to `limit` for a frame that came later than `then`.
    pub fn frame_after(&self, then: Instant, limit: Duration) -> Option<SmallFrame> {
        let is_later = |frame: &SmallFrame| frame.arrived_at > then;
        self.shared
            .wait_until(limit, |received| received.newest.as_ref().is_some_and(is_later))
            .newest
            .clone()
            .filter(is_later)
    }
}

impl Drop for Recorder {
    /// It would notice a closed pipe only at the next frame, which on a still screen never comes.
    fn drop(&mut self) {
        let received = self.shared.wait_until(KILL_LIMIT, |received| received.pid.is_some() || received.is_refused);
        let pid = if received.has_ended { None } else { received.pid };
        drop(received);
        if let Some(pid) = pid {
            let _ = self.cleanup_link.run(&format!("kill -INT {pid}"), KILL_LIMIT);
            drop(self.shared.wait_until(KILL_LIMIT / 4, |_| false));
        }
        self.shared.change(|received| received.is_refused = true);
    }
}

/// Cuts the recorder's output into frames, and keeps only the newest.
struct Parser {
    shared: Arc<Shared>,
    size: (u32, u32),
    bytes: Vec<u8>,
}

impl Parser {
    /// `None` if the output makes no sense.
    fn take_frames(&mut self) -> Option<()> {
        if self.shared.received().pid.is_none() {
            let Some(end) = self.bytes.iter().position(|&byte| byte == b'\n') else {
                return (self.bytes.len() < MAX_PID_LINE).then_some(());
            };
            let pid = String::from_utf8_lossy(&self.bytes[..end]).trim().parse().ok().filter(|&pid| pid > 1)?;
            self.shared.change(|received| received.pid = Some(pid));
            self.bytes.drain(..=end);
        }
        let (width, height) = self.size;
        let pixel_bytes = 3 * width * height;
        let header = [16 + pixel_bytes, width, height, 3 * width, RGB_888].map(u32::to_le_bytes);
        while let Some(start) = self.bytes.get(..HEADER_BYTES) {
            let end = HEADER_BYTES + pixel_bytes as usize;
            if start != header.as_flattened() {
                return None;
            }
            let Some(pixels) = self.bytes.get(HEADER_BYTES..end) else { break };
            let image = Arc::new(RgbImage::from_raw(width, height, pixels.to_vec())?);
            self.shared.change(|received| received.add(image));
            self.bytes.drain(..end);
        }
        Some(())
    }
}

impl Write for Parser {
    /// Failing closes the connection, which hangs up on the recorder.
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.bytes.extend_from_slice(bytes);
        if self.take_frames().is_none() {
            self.shared.change(|received| received.is_refused = true);
        }
        if self.shared.received().is_refused { Err(io::ErrorKind::InvalidData.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(level: u8) -> Vec<u8> {
        [[28, 2, 2, 6, 3].map(u32::to_le_bytes).concat(), vec![level; 12]].concat()
    }

    fn parse(bytes: &[u8], chunk: usize) -> (Option<u32>, Option<u8>, bool) {
        let mut parser = Parser { shared: Arc::default(), size: (2, 2), bytes: Vec::new() };
        let is_whole = bytes.chunks(chunk).all(|bytes| parser.write(bytes).is_ok());
        let received = parser.shared.received();
        (received.pid, received.newest.as_ref().map(|frame| frame.image[(1, 1)][0]), is_whole)
    }

    #[test]
    fn the_newest_whole_frame_is_kept_however_the_bytes_come() {
        let bytes = [b"4321\n".to_vec(), frame(7), frame(9), frame(11)[..25].to_vec()].concat();
        for chunk in [1, 5, 33, 1000] {
            assert_eq!(parse(&bytes, chunk), (Some(4321), Some(9), true), "{chunk}");
        }
    }

    #[test]
    fn a_repeated_frame_is_no_news() {
        let mut parser = Parser { shared: Arc::default(), size: (2, 2), bytes: b"4321\n".to_vec() };
        let [first, repeated, changed] = [7, 7, 9].map(|level| {
            std::thread::sleep(Duration::from_millis(1));
            parser.write_all(&frame(level)).unwrap();
            parser.shared.received().newest.as_ref().unwrap().arrived_at
        });
        assert!(first == repeated && changed > first);
    }

    #[test]
    fn the_panel_that_is_captured_is_recorded() {
        assert!(Source { size: (2, 2), display: Some(22) }.command().ends_with("--size 2x2 --display-id 22 -"));
    }

    #[test]
    fn stray_text_ends_the_stream() {
        assert_eq!(parse(&[b"4321\nWARNING: linker\n".to_vec(), frame(7)].concat(), 9), (Some(4321), None, false));
        assert_eq!(parse(b"-1; reboot\n", 9), (None, None, false));
    }
}
