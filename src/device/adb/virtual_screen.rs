//! A touch screen in software, from Android 12. It is on the phone for as long as a [`VirtualScreen`] lives.

use std::io::{self, Cursor, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::fault::{AdbFault, VirtualScreenFlaw};
use super::link::{Link, QUERY_LIMIT};
use super::uinput;
use crate::Stop;
use crate::device::Gesture;
use crate::device::deadline::Pending;

/// `uinput` is a Java program, and Android then has to notice its device.
pub(super) const START_LIMIT: Duration = Duration::from_secs(6);
/// The pause between two questions whether it has.
const POLL: Duration = Duration::from_millis(80);
/// The longest wait for `uinput` to end.
const END_LIMIT: Duration = Duration::from_millis(500);
/// This much of what `uinput` prints is kept.
const MAX_COMPLAINT_BYTES: usize = 200;

/// A command for `uinput`, and when it is to go out.
type Timed = (Instant, String);

pub(super) struct VirtualScreen {
    /// Dropping it ends the input of `uinput`, which removes the device. So does a broken link.
    commands: Sender<Timed>,
    process: Pending<()>,
    listing: Pending<Result<(), AdbFault>>,
    /// What the listing gave, once it has.
    readiness: Option<Result<(), AdbFault>>,
    /// The next gesture starts no sooner.
    free_at: Instant,
}

impl VirtualScreen {
    /// Returns at once. `size` is a screenshot's.
    pub fn start(link: &Link, size: (u32, u32)) -> Result<Self, AdbFault> {
        // Another run on the same phone must not be mistaken for this one.
        let name = format!("tilepilot-{:08x}", fastrand::u32(..));
        let (commands, queue) = mpsc::channel();
        let input = TimedInput { queue, current: Cursor::new(uinput::register(&name, size)) };
        let complaint = Complaint::default();
        let process = link.feed("uinput -", input, complaint.clone())?;
        let link = link.clone();
        let listing = Pending::start(move || await_listing(&link, &name, &complaint));
        Ok(Self { commands, process, listing, readiness: None, free_at: Instant::now() })
    }

    /// Whether it can be used. Waits until `limit` after its start, and gives `None` if it is still starting then.
    pub fn readiness(&mut self, link: &Link, limit: Duration) -> Option<Result<(), AdbFault>> {
        if self.readiness.is_none() {
            self.readiness = self.listing.wait(limit, &link.stop);
        }
        self.readiness.clone()
    }

    pub fn is_ready(&self) -> bool {
        self.readiness == Some(Ok(()))
    }

    pub fn is_running(&self) -> bool {
        !self.process.is_finished()
    }

    /// Whether it was ready, and has gone since, as when the cable is pulled.
    pub fn is_lost(&self) -> bool {
        self.is_ready() && !self.is_running()
    }

    /// Returns at once, with the time when the last finger will lift.
    pub fn queue(&mut self, gestures: &[Gesture]) -> Instant {
        let mut lifts_at = Instant::now();
        for &gesture in gestures {
            let start = self.free_at.max(lifts_at);
            for (offset, command) in uinput::steps(gesture) {
                lifts_at = start + offset;
                // If `uinput` has gone, the next look shows that the touch was lost.
                let _ = self.commands.send((lifts_at, command));
            }
            self.free_at = lifts_at + uinput::LIFT;
        }
        lifts_at
    }
}

impl Drop for VirtualScreen {
    /// Sees the device go, unless touches are still queued: waiting would let those out after a stop.
    fn drop(&mut self) {
        self.commands = mpsc::channel().0;
        if self.free_at <= Instant::now() {
            self.process.wait(self.process.age() + END_LIMIT, &Stop::default());
        }
    }
}

fn await_listing(link: &Link, name: &str, complaint: &Complaint) -> Result<(), AdbFault> {
    let began = Instant::now();
    loop {
        std::thread::sleep(POLL);
        if let Some(text) = complaint.once_ended() {
            return Err(AdbFault::NoVirtualScreen(VirtualScreenFlaw::Ended(text)));
        }
        let dump = link.run(uinput::QUERY, QUERY_LIMIT)?.text();
        if uinput::is_listed(&dump, name) {
            let is_mapped = uinput::maps_to_screenshot(&dump);
            return if is_mapped { Ok(()) } else { Err(AdbFault::NoVirtualScreen(VirtualScreenFlaw::Display)) };
        }
        if began.elapsed() > START_LIMIT {
            return Err(AdbFault::NoVirtualScreen(VirtualScreenFlaw::NotListed));
        }
    }
}

/// The input of `uinput`. It holds each command back until its time.
struct TimedInput {
    queue: Receiver<Timed>,
    current: Cursor<String>,
}

impl Read for TimedInput {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.current.position() >= self.current.get_ref().len() as u64
            && let Ok((due, command)) = self.queue.recv()
        {
            std::thread::sleep(due.saturating_duration_since(Instant::now()));
            self.current = Cursor::new(command);
        }
        self.current.read(buffer)
    }
}

/// The output of `uinput`, which prints nothing unless it fails.
#[derive(Clone, Default)]
struct Complaint(Arc<Mutex<Vec<u8>>>);

impl Complaint {
    /// Its first line, once the command has ended and so dropped its own clone.
    fn once_ended(&self) -> Option<String> {
        if Arc::strong_count(&self.0) > 1 {
            return None;
        }
        let bytes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        Some(String::from_utf8_lossy(&bytes).lines().next().unwrap_or_default().replace(char::is_control, ""))
    }
}

impl Write for Complaint {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut kept = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        kept.extend_from_slice(bytes);
        kept.truncate(MAX_COMPLAINT_BYTES);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
