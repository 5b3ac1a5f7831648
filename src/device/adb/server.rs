//! The adb server: where it is, starting it, and the phones that it knows.

use std::collections::HashMap;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4, TcpStream, ToSocketAddrs};
use std::time::Duration;

use adb_client::server::ADBServer;

use super::fault::AdbFault;
use super::{parse, sdk};
use crate::Stop;
use crate::device::deadline::Pending;

const USUAL_PORT: u16 = 5037;
const LIMIT: Duration = Duration::from_secs(15);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Server(pub SocketAddrV4);

impl Server {
    pub fn from_environment() -> Result<Self, AdbFault> {
        Self::from_variables(|name| std::env::var(name).ok().filter(|value| !value.is_empty()))
    }

    /// As in adb, `ADB_SERVER_SOCKET` beats the other two variables.
    fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Result<Self, AdbFault> {
        let address = match variable("ADB_SERVER_SOCKET") {
            Some(socket) => socket
                .strip_prefix("tcp:")
                .map(|rest| if rest.contains(':') { rest.into() } else { format!("127.0.0.1:{rest}") }),
            None => {
                let host = variable("ANDROID_ADB_SERVER_ADDRESS").unwrap_or(Ipv4Addr::LOCALHOST.to_string());
                Some(format!("{host}:{}", variable("ANDROID_ADB_SERVER_PORT").unwrap_or(USUAL_PORT.to_string())))
            }
        };
        address.as_deref().and_then(resolve).map(Self).ok_or(AdbFault::ServerAddress)
    }

    /// Starts a local server if none is running. Returns false if there is no adb to start.
    pub fn ensure_running(self, stop: &Stop) -> Result<bool, AdbFault> {
        if !self.0.ip().is_loopback() || !ADBServer::new(self.0).should_start_server() {
            return Ok(true);
        }
        let Some(adb) = sdk::find_adb() else { return Ok(false) };
        let socket = HashMap::from([("ADB_SERVER_SOCKET".to_owned(), format!("tcp:{}", self.0.port()))]);
        match Pending::start(move || ADBServer::start(&socket, Some(&adb.to_string_lossy()))).wait(LIMIT, stop) {
            Some(Ok(())) => Ok(true),
            _ => Err(AdbFault::ServerNotStarted),
        }
    }

    /// Each phone's serial and state. adb_client's own list fails as a whole on one odd line.
    pub fn devices(self, stop: &Stop) -> Result<Vec<(String, String)>, AdbFault> {
        self.ask("host:devices".to_owned(), stop).map(|list| parse::devices(&list))
    }

    pub fn transport_ids(self, serial: &str, stop: &Stop) -> Result<Vec<u32>, AdbFault> {
        self.ask("host:devices-l".to_owned(), stop).map(|list| parse::transport_ids(&list, serial))
    }

    pub fn connect(self, phone: SocketAddrV4, stop: &Stop) -> Result<(), AdbFault> {
        // The server waits on the phone, so if it answers other requests, the silence is the phone's.
        let answer = self.ask(format!("host:connect:{phone}"), stop);
        let answer = answer.or_else(|_| self.devices(stop).and(Err(AdbFault::SilentAddress(phone))))?;
        // A phone that shows its prompt is listed as unauthorized, which has its own advice.
        if answer.contains("connected to") || answer.contains("failed to authenticate") {
            return Ok(());
        }
        Err(AdbFault::NotConnected { answer })
    }

    pub fn pair(self, phone: SocketAddrV4, code: &str, stop: &Stop) -> Result<(), AdbFault> {
        let answer = self.ask(format!("host:pair:{code}:{phone}"), stop).or_else(|fault| match fault {
            AdbFault::ServerSilent { error, .. } if error.contains("unknown host service") => {
                Err(AdbFault::PairingNeedsNewerAdb)
            }
            _ => self.devices(stop).and(Err(AdbFault::SilentAddress(phone))),
        })?;
        if answer.starts_with("Successfully") {
            return Ok(());
        }
        Err(AdbFault::NotPaired { answer })
    }

    fn ask(self, request: String, stop: &Stop) -> Result<String, AdbFault> {
        let exchange = move || {
            let mut stream = TcpStream::connect_timeout(&self.0.into(), LIMIT)?;
            stream.set_read_timeout(Some(LIMIT))?;
            stream.write_all(format!("{:04x}{request}", request.len()).as_bytes())?;
            let mut head = [0; 8];
            stream.read_exact(&mut head)?;
            let length = usize::from_str_radix(&String::from_utf8_lossy(&head[4..]), 16).map_err(io::Error::other)?;
            let mut body = vec![0; length];
            stream.read_exact(&mut body)?;
            let text = String::from_utf8_lossy(&body).replace(|c: char| c.is_control() && !c.is_whitespace(), "");
            if head.starts_with(b"OKAY") { Ok(text.trim_end().to_owned()) } else { Err(io::Error::other(text)) }
        };
        Pending::start(exchange)
            .wait(LIMIT, stop)
            .unwrap_or(Err(io::ErrorKind::TimedOut.into()))
            .map_err(|error| AdbFault::ServerSilent { server: self.0, error: error.to_string() })
    }
}

/// adb_client speaks only IPv4.
pub(crate) fn resolve(address: &str) -> Option<SocketAddrV4> {
    address.to_socket_addrs().ok()?.find_map(|found| if let SocketAddr::V4(found) = found { Some(found) } else { None })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_variables_rank_as_in_adb() {
        let address = |set: &[(&str, &str)]| {
            let variable = |name: &str| set.iter().find(|(key, _)| *key == name).map(|(_, value)| value.to_string());
            Server::from_variables(variable).ok().map(|server| server.0.to_string())
        };
        let (host, port) = (("ANDROID_ADB_SERVER_ADDRESS", "127.0.0.2"), ("ANDROID_ADB_SERVER_PORT", "7"));
        assert_eq!(address(&[]).unwrap(), "127.0.0.1:5037");
        assert_eq!(address(&[host, port]).unwrap(), "127.0.0.2:7");
        assert_eq!(address(&[host, port, ("ADB_SERVER_SOCKET", "tcp:9")]).unwrap(), "127.0.0.1:9");
        assert_eq!(address(&[("ADB_SERVER_SOCKET", "tcp:127.0.0.3:9")]).unwrap(), "127.0.0.3:9");
        assert_eq!(address(&[("ADB_SERVER_SOCKET", "localabstract:adb")]), None);
    }
}
