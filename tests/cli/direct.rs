//! A phone that is reached with no adb installed, through a small adbd on loopback.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};

use crate::android::{Android, Failure, HARDEST, Mishap};
use crate::support::{Sandbox, puzzle};

const PROTOCOL_VERSION: u32 = 0x0100_0000;
const MAX_PAYLOAD: usize = 1 << 16;

struct Daemon {
    phone: Mutex<Android>,
    /// Each one would prompt the phone's owner, and over USB a second one can be refused.
    connections: AtomicU32,
}

fn send(stream: &mut TcpStream, command: &[u8; 4], arguments: [u32; 2], payload: &[u8]) -> io::Result<()> {
    let command = u32::from_le_bytes(*command);
    let checksum = payload.iter().map(|&byte| u32::from(byte)).sum();
    let header = [command, arguments[0], arguments[1], payload.len() as u32, checksum, !command];
    stream.write_all(&[header.map(u32::to_le_bytes).as_flattened(), payload].concat())
}

impl Daemon {
    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        self.connections.fetch_add(1, Ordering::Relaxed);
        stream.set_nodelay(true)?;
        loop {
            let mut header = [[0; 4]; 6];
            stream.read_exact(header.as_flattened_mut())?;
            let mut payload = vec![0; u32::from_le_bytes(header[3]) as usize];
            stream.read_exact(&mut payload)?;
            match &header[0] {
                b"CNXN" => send(&mut stream, b"CNXN", [PROTOCOL_VERSION, MAX_PAYLOAD as u32], b"device::")?,
                b"OPEN" => self.run(&mut stream, u32::from_le_bytes(header[1]), &String::from_utf8_lossy(&payload))?,
                _ => {}
            }
        }
    }

    fn run(&self, stream: &mut TcpStream, session: u32, request: &str) -> io::Result<()> {
        send(stream, b"OKAY", [session; 2], b"")?;
        let script = request.trim_end_matches('\0').split_once(':').unwrap().1;
        let result = self.phone.lock().unwrap().run(script);
        let output = match result {
            Ok((stdout, stderr)) => [stderr, stdout].concat(),
            Err(Failure::Hangs) => return Ok(()),
            Err(Failure::Drops) => return Err(io::ErrorKind::ConnectionReset.into()),
        };
        output.chunks(MAX_PAYLOAD).try_for_each(|chunk| send(stream, b"WRTE", [session; 2], chunk))?;
        send(stream, b"CLSE", [session; 2], b"")
    }
}

/// Solves the puzzle past a mishap, and gives the number of connections that this took.
fn connections_with(mishap: Mishap) -> u32 {
    let phone = Android { game: puzzle(HARDEST), mishap: Some((5, mishap, 1)), ..Android::default() };
    let daemon = Arc::new(Daemon { phone: Mutex::new(phone), connections: AtomicU32::new(0) });
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    let serving = daemon.clone();
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let daemon = serving.clone();
            std::thread::spawn(move || {
                let _ = daemon.serve(stream);
                // The cable is back at once.
                daemon.phone.lock().unwrap().is_reachable();
            });
        }
    });
    let mut sandbox = Sandbox::new();
    let no_server = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    sandbox.variables.push(("ADB_SERVER_SOCKET", format!("tcp:{no_server}")));
    for name in ["PATH", "HOME", "USERPROFILE", "LOCALAPPDATA", "ANDROID_HOME", "ANDROID_SDK_ROOT"] {
        sandbox.variables.push((name, sandbox.path("empty").display().to_string()));
    }
    sandbox.run(&format!("play --connect {address}")).ends(0, &["solved"]);
    assert!(daemon.phone.lock().unwrap().is_solved());
    daemon.connections.load(Ordering::Relaxed)
}

#[test]
fn a_late_call_keeps_the_one_connection() {
    assert_eq!(connections_with(Mishap::CaptureHangs), 1);
}

#[test]
fn a_broken_connection_is_made_again() {
    assert_eq!(connections_with(Mishap::CablePulled), 2);
}
