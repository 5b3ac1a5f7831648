//! A driver process of our own, which takes its browser with it when it goes.

use std::io;
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use super::fault::BrowserFault;
use super::install::{Family, Installation};
use crate::Stop;

const START_LIMIT: Duration = Duration::from_secs(20);
#[cfg(windows)]
const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;

pub(super) struct Driver {
    process: Child,
    pub address: String,
    /// The browser's profile goes here, so that it is removed even if the browser has to be killed.
    _scratch: tempfile::TempDir,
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
        // In a group of its own, Ctrl-C does not kill the driver before it has closed the browser.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        std::os::windows::process::CommandExt::creation_flags(&mut command, CREATE_NEW_PROCESS_GROUP);
        // A snap has a /tmp of its own, and cannot see a folder in ours.
        if !installation.driver.starts_with("/snap") {
            command.env("TMPDIR", scratch.path());
        }
        let mut driver = Self { process: command.spawn()?, address: format!("http://{address}"), _scratch: scratch };
        let began = Instant::now();
        while TcpStream::connect(address).is_err() {
            if let Some(status) = driver.process.try_wait()? {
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
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.process),
            rustix::process::Signal::KILL,
        );
        #[cfg(windows)]
        let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &self.process.id().to_string()]).output();
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}

/// Chrome refuses to start as root with its sandbox on.
pub(super) fn is_root() -> bool {
    #[cfg(unix)]
    return rustix::process::geteuid().is_root();
    #[cfg(not(unix))]
    false
}
