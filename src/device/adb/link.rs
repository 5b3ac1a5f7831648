//! Runs shell commands on one phone, around adb_client's lack of exit codes, deadlines and reconnection.

use std::io::{self, Write};
use std::net::SocketAddrV4;
use std::sync::{Arc, Mutex, PoisonError};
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

/// How a phone is reached.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Route {
    /// With the address to connect to again, if the phone is on Wi-Fi.
    Server {
        server: Server,
        serial: String,
        wireless: Option<SocketAddrV4>,
        twin: Option<Twin>,
    },
    Tcp(SocketAddrV4),
    Usb {
        vendor: u16,
        product: u16,
    },
}

/// One of several phones that share a serial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Twin {
    pub transport: u32,
    pub others: Vec<u32>,
}

type Connection = Arc<dyn ADBDeviceExt + Send + Sync>;

impl Route {
    pub fn serial(&self) -> String {
        match self {
            Self::Server { serial, twin: Some(twin), .. } => format!("{serial}#{}", twin.transport),
            Self::Server { serial, .. } => serial.clone(),
            Self::Tcp(address) => address.to_string(),
            Self::Usb { vendor, product } => format!("usb:{vendor:04x}:{product:04x}"),
        }
    }

    fn connect(self, stop: &Stop) -> Result<Connection, LinkFailure> {
        let key = || key::path().map_err(|error| LinkFailure::Refused(error.to_string()));
        match self {
            Self::Server { server, serial, wireless, twin } => {
                let of_server = |fault| LinkFailure::Server(Box::new(fault));
                server.ensure_running(stop).map_err(of_server)?;
                wireless.map(|phone| server.connect(phone, stop)).transpose().map_err(of_server)?;
                let Some(twin) = twin else { return Ok(Arc::new(ADBServerDevice::new(serial, Some(server.0)))) };
                // An id changes when its phone comes back, so this one has the only id that is no other's.
                let mut ids = server.transport_ids(&serial, stop).map_err(of_server)?;
                ids.retain(|id| !twin.others.contains(id));
                let id = if let [only] = ids[..] { only } else { twin.transport };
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
            return Err(io::ErrorKind::ConnectionAborted.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(super) struct Link {
    route: Route,
    connection: Mutex<Option<Connection>>,
    pub stop: Stop,
}

/// A command that is running on the phone.
pub(super) struct Call<'a> {
    link: &'a Link,
    pending: Pending<Result<Option<Output>, RustADBError>>,
    abandoned: Stop,
}

impl Link {
    pub fn new(route: Route, stop: Stop) -> Self {
        Self { route, connection: Mutex::new(None), stop }
    }

    pub fn serial(&self) -> String {
        self.route.serial()
    }

    /// `command` is always built from our own words and numbers, never from text that a user or a phone gave.
    pub fn start(&self, command: &str) -> Result<Call<'_>, AdbFault> {
        let (connection, abandoned) = (self.connection()?, Stop::default());
        let command = format!("{command}; echo {MARKER}$?");
        let [mut stdout, mut stderr] = [(); 2].map(|()| Sink(Vec::new(), abandoned.clone()));
        let pending = Pending::start(move || {
            connection
                .shell_command(&command, Some(&mut stdout), Some(&mut stderr))
                .map(|_| Output::unmark(stdout.0, stderr.0))
        });
        Ok(Call { link: self, pending, abandoned })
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

    /// The same phone over the same connection, for tidying up after a stop.
    pub fn unstoppable(&self) -> Self {
        let connection = self.connection.lock().unwrap_or_else(PoisonError::into_inner).clone();
        Self { route: self.route.clone(), connection: Mutex::new(connection), stop: Stop::default() }
    }

    pub fn connect(&self) -> Result<(), AdbFault> {
        self.connection().map(drop)
    }

    fn connection(&self) -> Result<Connection, AdbFault> {
        let mut held = self.connection.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(connection) = &*held {
            return Ok(connection.clone());
        }
        let (route, stop) = (self.route.clone(), self.stop.clone());
        let connected = Pending::start(move || route.connect(&stop)).wait(CONNECT_LIMIT, &self.stop);
        let connection = connected.unwrap_or(Err(LinkFailure::Silent(CONNECT_LIMIT)));
        Ok(held.insert(connection.map_err(|cause| self.unreachable(cause))?).clone())
    }

    fn unreachable(&self, cause: LinkFailure) -> AdbFault {
        AdbFault::Unreachable { serial: self.serial(), cause }
    }
}

impl Call<'_> {
    pub fn finish(self, limit: Duration) -> Result<Output, AdbFault> {
        let result = self.pending.wait(limit, &self.link.stop);
        self.abandoned.request();
        let cause = match result {
            Some(Ok(Some(output))) => return Ok(output),
            Some(Ok(None)) => LinkFailure::CutShort,
            Some(Err(RustADBError::ADBRequestFailed(refusal))) => LinkFailure::Refused(refusal),
            Some(Err(error)) => LinkFailure::Refused(error.to_string()),
            None => LinkFailure::Silent(limit),
        };
        *self.link.connection.lock().unwrap_or_else(PoisonError::into_inner) = None;
        Err(self.link.unreachable(cause))
    }
}
