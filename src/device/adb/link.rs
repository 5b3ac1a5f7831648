//! Runs shell commands on one phone, around adb_client's lack of exit codes, deadlines and reconnection.

use std::io::{self, Read, Write};
use std::net::SocketAddrV4;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use adb_client::server_device::ADBServerDevice;
use adb_client::tcp::ADBTcpDevice;
use adb_client::usb::ADBUSBDevice;
use adb_client::{ADBDeviceExt, RustADBError};

use super::fault::{AdbFault, LinkFailure};
use super::key;
use super::server::Server;
use crate::Stop;
use crate::device::deadline::Pending;
use crate::screenshot::{MAX_FILE_BYTES, repair};

/// Ends every command's output, followed by the exit status. Output without it was cut short.
const MARKER: &str = "@tilepilot-exit:";
/// A phone gives its owner 10 s to accept a new key.
const CONNECT_LIMIT: Duration = Duration::from_secs(15);
/// For a command that only asks something.
pub(super) const QUERY_LIMIT: Duration = Duration::from_secs(5);
/// A direct Wi-Fi link can die without a word, so after this many late calls in a row it counts as dead.
const MAX_SILENCES: u32 = 3;

/// How a phone is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// With the address to connect to again, if the phone is on Wi-Fi.
    Server {
        server: Server,
        serial: String,
        wireless: Option<SocketAddrV4>,
        duplicate: Option<DuplicateSerial>,
    },
    Tcp(SocketAddrV4),
    Usb {
        vendor: u16,
        product: u16,
    },
}

/// One of several phones that share a serial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DuplicateSerial {
    pub transport: u32,
    pub others: Vec<u32>,
}

type Connection = Arc<dyn ADBDeviceExt + Send + Sync>;

impl Route {
    pub fn serial(&self) -> String {
        match self {
            Self::Server { serial, duplicate: Some(duplicate), .. } => format!("{serial}#{}", duplicate.transport),
            Self::Server { serial, .. } => serial.clone(),
            Self::Tcp(address) => address.to_string(),
            Self::Usb { vendor, product } => format!("usb:{vendor:04x}:{product:04x}"),
        }
    }

    /// Whether no adb server is involved. The phone may then ask its owner at each new connection.
    pub fn is_direct(&self) -> bool {
        !matches!(self, Self::Server { .. })
    }

    fn connect(self, stop: &Stop) -> Result<Connection, LinkFailure> {
        let key = || key::path().map_err(|error| LinkFailure::Refused(error.to_string()));
        match self {
            Self::Server { server, serial, wireless, duplicate } => {
                let of_server = |fault| LinkFailure::Server(Box::new(fault));
                server.ensure_running(stop).map_err(of_server)?;
                wireless.map(|phone| server.connect(phone, stop)).transpose().map_err(of_server)?;
                let Some(duplicate) = duplicate else {
                    return Ok(Arc::new(ADBServerDevice::new(serial, Some(server.0))));
                };
                // An id changes when its phone comes back, so this one has the only id that is no other's.
                let mut ids = server.transport_ids(&serial, stop).map_err(of_server)?;
                ids.retain(|id| !duplicate.others.contains(id));
                let id = if let [only] = ids[..] { only } else { duplicate.transport };
                Ok(Arc::new(ADBServerDevice::new_with_transport_id(id, Some(server.0))))
            }
            Self::Tcp(address) => ADBTcpDevice::new_with_custom_private_key(address, key()?)
                .map(|phone| Arc::new(phone) as _)
                .map_err(handshake_failure),
            Self::Usb { vendor, product } => ADBUSBDevice::new_with_custom_private_key(vendor, product, key()?)
                .map(|phone| Arc::new(phone) as _)
                .map_err(handshake_failure),
        }
    }
}

fn handshake_failure(error: RustADBError) -> LinkFailure {
    let text = error.to_string();
    // The only wait with a limit in the handshake is the one for the prompt.
    let is_unanswered = matches!(&error, RustADBError::IOError(error) if error.kind() == io::ErrorKind::WouldBlock);
    let may_be_prompt = is_unanswered || text.contains("timed out");
    LinkFailure::Refused(if may_be_prompt { format!("unauthorized, or {text}") } else { text })
}

pub(super) struct Output {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub status: u8,
}

impl Output {
    /// Both streams, since old phones and direct links mix them anyway.
    pub fn text(&self) -> String {
        String::from_utf8_lossy(&[&self.stdout[..], &self.stderr].concat())
            .replace(|c: char| c.is_control() && c != '\n', "")
    }

    fn unmark(mut stdout: Vec<u8>, stderr: Vec<u8>) -> Option<Self> {
        let tail = stdout.len().saturating_sub(MARKER.len() + 8);
        let marker = tail + repair::find(&stdout[tail..], MARKER.as_bytes())?;
        let ending = String::from_utf8_lossy(&stdout[marker + MARKER.len()..]).into_owned();
        stdout.truncate(marker);
        // Up to Android 6 the shell changes every line ending, in images too. The marker's own shows how.
        if let added @ 1.. = ending.matches('\r').count() {
            stdout = repair::without_added_returns(&stdout, added);
        }
        Some(Self { stdout, stderr, status: ending.strip_suffix('\n')?.trim().parse().ok()? })
    }
}

/// Fails once there is too much, or nobody is waiting, which closes the connection and so ends the command.
struct Sink(Vec<u8>, Stop);

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.1.is_requested() || self.0.len() > MAX_FILE_BYTES {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Clones share the connection.
#[derive(Clone)]
pub(super) struct Link {
    route: Route,
    held: Arc<Mutex<Held>>,
    pub stop: Stop,
}

#[derive(Default)]
struct Held {
    connection: Option<Connection>,
    /// Late calls in a row.
    silences: u32,
}

/// A command that is running on the phone. Dropping it hangs up at its next output.
pub(super) struct Call {
    link: Link,
    connection: Weak<dyn ADBDeviceExt + Send + Sync>,
    pending: Pending<Result<Option<Output>, RustADBError>>,
    abandoned: Stop,
}

impl Link {
    pub fn new(route: Route, stop: Stop) -> Self {
        Self { route, held: Arc::default(), stop }
    }

    /// `command` is always built from our own words and numbers, never from text that a user or a phone gave.
    pub fn start(&self, command: &str) -> Result<Call, AdbFault> {
        let (connection, abandoned) = (self.connection()?, Stop::default());
        let command = format!("{command}; echo {MARKER}$?");
        let [mut stdout, mut stderr] = [(); 2].map(|()| Sink(Vec::new(), abandoned.clone()));
        let used = Arc::downgrade(&connection);
        let pending = Pending::start(move || {
            connection
                .shell_command(&command, Some(&mut stdout), Some(&mut stderr))
                .map(|_| Output::unmark(stdout.0, stderr.0))
        });
        Ok(Call { link: self.clone(), connection: used, pending, abandoned })
    }

    pub fn run(&self, command: &str, limit: Duration) -> Result<Output, AdbFault> {
        self.start(command)?.finish(limit)
    }

    /// Runs a command that has no end of its own, on a thread, and calls `ended` once it is over.
    pub fn follow(
        &self,
        command: String,
        mut stdout: impl Write + Send + 'static,
        ended: impl FnOnce() + Send + 'static,
    ) -> Result<(), AdbFault> {
        let connection = self.connection()?;
        Pending::start(move || {
            let _ = connection.shell_command(&command, Some(&mut stdout), Some(&mut io::sink()));
            ended();
        });
        Ok(())
    }

    /// Runs a command until its input ends.
    pub fn feed(
        &self,
        command: &'static str,
        stdin: impl Read + Send + 'static,
        stdout: impl Write + Send + 'static,
    ) -> Result<Pending<()>, AdbFault> {
        let connection = self.connection()?;
        Ok(Pending::start(move || drop(connection.exec(command, Box::new(stdin), Box::new(stdout)))))
    }

    /// The same link, for tidying up after a stop.
    pub fn unstoppable(&self) -> Self {
        Self { stop: Stop::default(), ..self.clone() }
    }

    pub fn connect(&self) -> Result<(), AdbFault> {
        self.connection().map(drop)
    }

    fn connection(&self) -> Result<Connection, AdbFault> {
        let mut held = self.held();
        if let Some(connection) = &held.connection {
            return Ok(connection.clone());
        }
        let (route, stop) = (self.route.clone(), self.stop.clone());
        let connected = Pending::start(move || route.connect(&stop)).wait(CONNECT_LIMIT, &self.stop);
        let connection = connected.unwrap_or(Err(LinkFailure::Silent(CONNECT_LIMIT)));
        Ok(held.connection.insert(connection.map_err(|cause| self.unreachable(cause))?).clone())
    }

    fn held(&self) -> MutexGuard<'_, Held> {
        self.held.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn unreachable(&self, cause: LinkFailure) -> AdbFault {
        AdbFault::Unreachable { serial: self.route.serial(), cause }
    }
}

impl Call {
    pub fn is_finished(&self) -> bool {
        self.pending.is_finished()
    }

    pub fn finish(self, limit: Duration) -> Result<Output, AdbFault> {
        let (cause, is_broken) = match self.pending.wait(limit, &self.link.stop) {
            Some(Ok(Some(output))) => {
                self.link.held().silences = 0;
                return Ok(output);
            }
            Some(Ok(None)) => (LinkFailure::CutShort, false),
            Some(Err(RustADBError::ADBRequestFailed(refusal))) => (LinkFailure::Refused(refusal), false),
            Some(Err(RustADBError::IOError(error))) if error.kind() == io::ErrorKind::FileTooLarge => {
                (LinkFailure::Refused(error.to_string()), false)
            }
            Some(Err(error)) => (LinkFailure::Refused(error.to_string()), true),
            None => (LinkFailure::Silent(limit), false),
        };
        if !self.link.stop.is_requested() {
            self.disconnect_if_needed(&cause, is_broken);
        }
        Err(self.link.unreachable(cause))
    }

    /// A direct connection is kept for as long as it may work. A new one would prompt again, and over USB it is refused
    /// while any command still runs on the old one. When the transport breaks, all of those end by themselves.
    fn disconnect_if_needed(&self, cause: &LinkFailure, is_broken: bool) {
        let mut held = self.link.held();
        if !held.connection.as_ref().is_some_and(|current| Arc::downgrade(current).ptr_eq(&self.connection)) {
            return;
        }
        held.silences += u32::from(matches!(cause, LinkFailure::Silent(_)));
        let is_needed = match self.link.route {
            Route::Server { .. } => true,
            Route::Tcp(_) => is_broken || held.silences >= MAX_SILENCES,
            Route::Usb { .. } => is_broken,
        };
        if is_needed {
            *held = Held::default();
        }
    }
}

impl Drop for Call {
    fn drop(&mut self) {
        self.abandoned.request();
    }
}
