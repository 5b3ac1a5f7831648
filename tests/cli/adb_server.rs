//! A small adb server on loopback, so that the real adb code is what the tests run.

use std::io::{self, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex, MutexGuard};

use crate::android::{Android, Failure, Uinput};
use crate::support::Sandbox;

#[derive(Clone)]
pub struct Server(Arc<Vec<Mutex<Android>>>);

/// A sandbox whose adb server has these phones.
pub fn attach(phones: impl IntoIterator<Item = Android>) -> (Sandbox, Server) {
    let (listener, server) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), Server(Arc::new(phones.into_iter().map(Mutex::new).collect())));
    let mut sandbox = Sandbox::new();
    sandbox.variables.push(("ADB_SERVER_SOCKET", format!("tcp:{}", listener.local_addr().unwrap())));
    let shared = server.clone();
    std::thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let server = shared.clone();
            std::thread::spawn(move || server.serve(stream));
        }
    });
    (sandbox, server)
}

fn reply(stream: &mut TcpStream, status: &str, text: &str) -> io::Result<()> {
    stream.write_all(format!("{status}{:04x}{text}", text.len()).as_bytes())
}

fn request(stream: &mut TcpStream) -> io::Result<String> {
    let mut length = [0; 4];
    stream.read_exact(&mut length)?;
    let mut text = vec![0; usize::from_str_radix(std::str::from_utf8(&length).unwrap(), 16).unwrap()];
    stream.read_exact(&mut text)?;
    Ok(String::from_utf8(text).unwrap())
}

impl Server {
    pub fn phone(&self, index: usize) -> MutexGuard<'_, Android> {
        self.0[index].lock().unwrap()
    }

    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        stream.set_nodelay(true)?;
        let (asked, stream) = (request(&mut stream)?, &mut stream);
        let find = |serial: &str| (0..self.0.len()).find(|&index| self.phone(index).serial == serial);
        let (service, subject) =
            asked.strip_prefix("host:").map(|rest| rest.split_once(':').unwrap_or((rest, ""))).unwrap();
        match (service, find(subject)) {
            ("devices", _) => {
                let phones = (0..self.0.len()).map(|index| self.phone(index)).filter(|phone| !phone.state.is_empty());
                reply(
                    stream,
                    "OKAY",
                    &phones.map(|phone| format!("{}\t{}\n", phone.serial, phone.state)).collect::<String>(),
                )
            }
            ("devices-l", _) => {
                let line = |index: usize| format!("{}  device transport_id:{}\n", self.phone(index).serial, index + 10);
                reply(stream, "OKAY", &(0..self.0.len()).map(line).collect::<String>())
            }
            ("transport-id", _) => self.serve_phone(stream, subject.parse::<usize>().unwrap() - 10),
            ("pair", _) if subject.starts_with("292929:") => reply(stream, "FAIL", "unknown host service"),
            ("pair", _) if subject.starts_with("123456:") => reply(stream, "OKAY", "Successfully paired"),
            ("pair", _) => reply(stream, "OKAY", "Failed: Wrong password or connection was dropped."),
            ("connect", Some(index)) => {
                self.phone(index).state = "device";
                reply(stream, "OKAY", &format!("connected to {subject}"))
            }
            ("connect", None) => {
                reply(stream, "OKAY", &format!("failed to connect to '{subject}': Connection refused"))
            }
            ("transport", Some(index)) if self.phone(index).is_reachable() => self.serve_phone(stream, index),
            ("transport", Some(_)) => reply(stream, "FAIL", "device offline"),
            _ => reply(stream, "FAIL", &format!("device '{subject}' not found")),
        }
    }

    fn serve_phone(&self, stream: &mut TcpStream, index: usize) -> io::Result<()> {
        stream.write_all(b"OKAY")?;
        let (asked, is_old) = (request(stream)?, self.phone(index).is_android_6);
        if asked == "host:features" {
            return reply(stream, "OKAY", if is_old { "" } else { "shell_v2,cmd" });
        }
        let (service, script) = asked.split_once(':').unwrap();
        stream.write_all(b"OKAY")?;
        if script == "uinput -" {
            if self.phone(index).uinput == Uinput::Missing {
                return stream.write_all(b"sh: uinput: not found\n");
            }
            Android::run_uinput(&self.0[index], stream);
            return Ok(());
        }
        let result = self.phone(index).run(script);
        let (stdout, stderr) = match result {
            Ok(streams) => streams,
            Err(Failure::Hangs) => return stream.read(&mut [0]).map(drop),
            Err(Failure::Drops) => return Ok(()),
        };
        if service == "shell" {
            let mixed = [stderr, stdout].concat();
            return stream.write_all(&mixed.split(|&byte| byte == b'\n').collect::<Vec<_>>().join(&b"\r\n"[..]));
        }
        for (channel, bytes) in [(2, stderr), (1, stdout), (3, vec![0])] {
            stream.write_all(&[&[channel][..], &(bytes.len() as u32).to_le_bytes(), &bytes].concat())?;
        }
        Ok(())
    }
}
