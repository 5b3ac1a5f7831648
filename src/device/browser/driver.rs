//! A driver process of our own, which takes its browser with it when it goes.

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap, KillOnDrop};

use super::fault::BrowserFault;
use super::install::{Family, Installation};
use crate::Stop;

/// The longest wait for a driver to listen.
const START_LIMIT: Duration = Duration::from_secs(20);

/// Kept here and not in each [`Driver`], so that a process that exits at once can still end them.
static RUNNING: Mutex<Vec<Running>> = Mutex::new(Vec::new());

struct Running {
    /// Dropping it kills the driver and all that it started.
    process: Box<dyn ChildWrapper>,
    /// The browser's profile goes here, so that it is removed even if the browser has to be killed.
    _scratch: tempfile::TempDir,
}

fn running() -> MutexGuard<'static, Vec<Running>> {
    RUNNING.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Kills every driver with its browser, and removes their profiles.
pub(crate) fn kill_drivers() {
    running().clear();
}

pub(super) struct Driver {
    pid: u32,
    pub address: String,
}

impl Driver {
    pub fn start(installation: &Installation, stop: &Stop) -> Result<Self, BrowserFault> {
        Self::spawn(installation, stop).map_err(|error| {
            let (driver, advice) = (installation.driver.clone(), installation.advice());
            BrowserFault::DriverNotStarted { driver, error: error.to_string(), advice }
        })
    }

    fn spawn(installation: &Installation, stop: &Stop) -> io::Result<Self> {
        let address = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?;
        let (mut command, scratch) = (Command::new(&installation.driver), tempfile::tempdir()?);
        command
            .arg(format!("--port={}", address.port()))
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        if installation.family == Family::Firefox {
            // Its default is a fixed port, which two runs at once would both want.
            command.arg("--websocket-port=0");
        }
        // A snap has a /tmp of its own, and cannot see a folder in ours.
        if !installation.driver.starts_with("/snap") {
            command.envs(["TMPDIR", "TMP", "TEMP"].map(|name| (name, scratch.path())));
        }
        let mut command = CommandWrap::from(command);
        // In a group of its own, Ctrl-C does not kill the driver before it has closed the browser.
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        // Windows ends a job however this process ends, as when its console is closed.
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let driver = {
            let mut running = running();
            let process = command.wrap(KillOnDrop).spawn()?;
            let pid = process.id();
            running.push(Running { process, _scratch: scratch });
            Self { pid, address: format!("http://{address}") }
        };
        let began = Instant::now();
        while TcpStream::connect(address).is_err() {
            if let Some(entry) = running().iter_mut().find(|entry| entry.process.id() == driver.pid)
                && let Some(status) = entry.process.try_wait()?
            {
                return Err(io::Error::other(status.to_string()));
            }
            if began.elapsed() > START_LIMIT || stop.is_requested() {
                return Err(io::ErrorKind::TimedOut.into());
            }
            std::thread::sleep(Duration::from_millis(20));
        }
        Ok(driver)
    }
}

impl Drop for Driver {
    fn drop(&mut self) {
        running().retain(|entry| entry.process.id() != self.pid);
    }
}

/// Chrome refuses to start as root with its sandbox on.
pub(super) fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}
