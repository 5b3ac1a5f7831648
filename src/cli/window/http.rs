//! As much of HTTP as the window needs: one request for each connection.

use std::collections::BTreeMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::time::{Duration, Instant};

use serde::Serialize;

use crate::store;

/// For the request line and the headers. Other programs on loopback may have left large cookies.
const MAX_HEAD_BYTES: u64 = 64 << 10;
/// Browsers send about twenty.
const MAX_HEADERS: usize = 64;
/// A connection that is silent for this long is dropped.
const MAX_SILENCE: Duration = Duration::from_secs(10);
/// After the answer, a body that was not wanted is thrown away for this long.
const MAX_DRAIN_TIME: Duration = Duration::from_secs(2);

/// The window's page may load only the window's own files.
pub(super) const OWN_FILES_ONLY: &str =
    "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

pub(super) struct Request {
    pub method: String,
    /// With its query.
    pub target: String,
    /// By their names in lower case.
    headers: BTreeMap<String, String>,
    connection: BufReader<TcpStream>,
}

pub(super) struct Response {
    pub status: u16,
    pub content_type: &'static str,
    pub content_policy: &'static str,
    pub body: Vec<u8>,
}

impl Request {
    /// Reads all but the body.
    pub fn read(stream: TcpStream) -> io::Result<Self> {
        stream.set_read_timeout(Some(MAX_SILENCE))?;
        stream.set_write_timeout(Some(MAX_SILENCE))?;
        stream.set_nodelay(true)?;
        let mut connection = BufReader::new(stream);
        let mut head = Vec::new();
        let mut limited = connection.by_ref().take(MAX_HEAD_BYTES);
        while !head.ends_with(b"\r\n\r\n") {
            if limited.read_until(b'\n', &mut head)? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
        }
        let mut headers = [httparse::EMPTY_HEADER; MAX_HEADERS];
        let mut parsed = httparse::Request::new(&mut headers);
        parsed.parse(&head).map_err(|_| io::ErrorKind::InvalidData)?;
        let as_text = |header: &httparse::Header<'_>| {
            (header.name.to_ascii_lowercase(), String::from_utf8_lossy(header.value).into_owned())
        };
        Ok(Self {
            method: parsed.method.unwrap_or_default().to_owned(),
            target: parsed.path.unwrap_or_default().to_owned(),
            headers: parsed.headers.iter().map(as_text).collect(),
            connection,
        })
    }

    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.get(name).map(String::as_str)
    }

    pub fn path(&self) -> &str {
        self.target.split_once('?').map_or(&self.target, |(path, _)| path)
    }

    /// A value from the query. It is empty if there is none.
    pub fn query(&self, name: &str) -> String {
        let query = self.target.split_once('?').map_or("", |(_, query)| query);
        let found = url::form_urlencoded::parse(query.as_bytes()).find(|(key, _)| key == name);
        found.map(|(_, value)| value.into_owned()).unwrap_or_default()
    }

    pub fn body(&mut self, limit: usize) -> io::Result<Vec<u8>> {
        let length = self.header("content-length").and_then(|length| length.parse().ok()).unwrap_or(0);
        store::read_limited(self.connection.by_ref().take(length), limit)
    }

    /// A browser that has gone away needs no answer, so failures are dropped.
    pub fn respond(mut self, response: &Response) {
        let head = format!("{}Content-Length: {}\r\n\r\n", response.head(), response.body.len());
        let stream = self.connection.get_mut();
        let _ = stream.write_all(&[head.as_bytes(), &response.body].concat());
        let _ = stream.shutdown(Shutdown::Write);
        // Closing with input unread resets the connection, and the browser would lose the answer.
        let _ = stream.set_read_timeout(Some(MAX_DRAIN_TIME));
        let began = Instant::now();
        while began.elapsed() < MAX_DRAIN_TIME && matches!(stream.read(&mut [0; 1 << 16]), Ok(1..)) {}
    }

    /// Answers with server-sent events, which the caller then writes.
    pub fn into_event_stream(self) -> io::Result<TcpStream> {
        let mut stream = self.connection.into_inner();
        stream.write_all((Response::of("text/event-stream", "").head() + "\r\n").as_bytes())?;
        Ok(stream)
    }
}

impl Response {
    pub fn of(content_type: &'static str, body: impl Into<Vec<u8>>) -> Self {
        Self { status: 200, content_type, content_policy: OWN_FILES_ONLY, body: body.into() }
    }

    pub fn json(value: &impl Serialize) -> Self {
        Self::of("application/json", serde_json::to_vec(value).unwrap_or_default())
    }

    pub fn refusal(status: u16, reason: impl Into<Vec<u8>>) -> Self {
        Self { status, ..Self::of("text/plain; charset=utf-8", reason) }
    }

    fn head(&self) -> String {
        let Self { status, content_type, content_policy, .. } = self;
        format!(
            "HTTP/1.1 {status} \r\n\
             Content-Type: {content_type}\r\n\
             Content-Security-Policy: {content_policy}\r\n\
             Cross-Origin-Resource-Policy: same-origin\r\n\
             Referrer-Policy: same-origin\r\n\
             X-Content-Type-Options: nosniff\r\n\
             Cache-Control: no-store\r\n\
             Connection: close\r\n"
        )
    }
}
