//! Screenshots with `screencap`.

use std::ops::Range;
use std::time::{Duration, Instant};

use flate2::read::GzDecoder;

use super::fault::{AdbFault, FrameFlaw};
use super::link::Link;
use super::methods::{Method, Methods};
use super::parse;
use crate::Screenshot;
use crate::screenshot::raw::Header;
use crate::screenshot::{MAX_FILE_BYTES, repair};
use crate::store;

/// How gzip output begins.
const GZIP_MAGIC: &[u8] = b"\x1f\x8b\x08";
/// For a capture whose time is not known yet, or a question about the panels.
const SLOW_LIMIT: Duration = Duration::from_secs(10);
/// Phones give a stray bad frame now and then.
const TRIES: usize = 3;

pub(super) struct Screencap {
    pub methods: Methods,
    /// The rows that are wanted, if not all.
    pub rows: Option<Range<u32>>,
    /// The last whole raw frame's header and its length, which say where each row is.
    layout: Option<(Header, usize)>,
    /// With two panels the default one may be off.
    pub display: Option<u64>,
    black_frames: usize,
}

enum Flaw {
    /// This way of capturing cannot work on this phone.
    Method(FrameFlaw),
    Frame(FrameFlaw),
}

impl Screencap {
    pub fn new(methods: Methods) -> Self {
        Self { methods, rows: None, layout: None, display: None, black_frames: 0 }
    }

    pub fn capture(&mut self, link: &Link, can_wait: bool) -> Result<Screenshot, AdbFault> {
        let (mut flaw, mut tries) = (FrameFlaw::CutShort, 0);
        for _ in 0..TRIES + Method::ALL.len() {
            let (method, limit) = self.methods.choose(self.band().is_some(), can_wait);
            let began = Instant::now();
            let output = match link.run(&self.command(method), limit) {
                Err(_) if began.elapsed() >= limit && self.methods.is_untimed(method) => {
                    self.methods.took(method, 2 * limit);
                    continue;
                }
                Err(error) if began.elapsed() >= limit => {
                    self.methods.took(method, limit);
                    return Err(error);
                }
                result => result?,
            };
            match self.decode(method, output.stdout, output.status) {
                Ok(screenshot) => {
                    self.methods.worked(method, began.elapsed());
                    self.switch_panel_if_black(link, &screenshot);
                    return Ok(screenshot);
                }
                Err(Flaw::Method(reason)) => {
                    self.methods.failed(method, true);
                    flaw = reason;
                }
                Err(Flaw::Frame(reason)) => {
                    self.methods.failed(method, false);
                    (flaw, tries, self.layout) = (reason, tries + 1, None);
                }
            }
            if tries == TRIES {
                break;
            }
        }
        Err(self.explain(link, flaw))
    }

    pub fn forget_layout(&mut self) {
        self.layout = None;
    }

    /// How long a whole frame takes this way, or why it fails.
    pub fn time(&mut self, link: &Link, method: Method) -> Result<Duration, AdbFault> {
        let began = Instant::now();
        let output = link.run(&self.command(method), 2 * SLOW_LIMIT)?;
        let decoded = self.decode(method, output.stdout, output.status);
        decoded
            .map_err(|(Flaw::Method(flaw) | Flaw::Frame(flaw))| AdbFault::NoUsableFrame { flaw, complaint: None })?;
        self.methods.worked(method, began.elapsed());
        Ok(began.elapsed())
    }

    /// The wanted rows: the frame's header, the first row, and where their bytes are in the stream.
    fn band(&self) -> Option<(Header, u32, Range<usize>)> {
        let ((header, length), rows) = self.layout.zip(self.rows.as_ref())?;
        let offset = |row: u32| Some(length + header.row_bytes()? * row.min(header.height) as usize);
        Some((header, rows.start, offset(rows.start)?..offset(rows.end)?)).filter(|(.., bytes)| !bytes.is_empty())
    }

    fn band_for(&self, method: Method) -> Option<(Header, u32, Range<usize>)> {
        if method.is_rows() { self.band() } else { None }
    }

    fn program(&self) -> String {
        self.display.map_or("screencap".to_owned(), |id| format!("screencap -d {id}"))
    }

    fn command(&self, method: Method) -> String {
        let format = if method == Method::Png { " -p" } else { "" };
        let band = self.band_for(method);
        let crop = band.map_or_else(String::new, |(.., bytes)| {
            format!(" | tail -c +{} 2>/dev/null | head -c {}", bytes.start + 1, bytes.len())
        });
        format!("{}{format} 2>/dev/null{crop}{}", self.program(), if method.is_gzip() { " | gzip -1" } else { "" })
    }

    fn decode(&mut self, method: Method, mut bytes: Vec<u8>, status: u8) -> Result<Screenshot, Flaw> {
        const NOT_FOUND: u8 = 127;
        if status == NOT_FOUND {
            return Err(Flaw::Method(FrameFlaw::NoCommand));
        }
        if method.is_gzip() {
            let start = repair::find(&bytes, GZIP_MAGIC).unwrap_or(0);
            bytes = store::read_limited(GzDecoder::new(&bytes[start..]), MAX_FILE_BYTES)
                .map_err(|error| Flaw::Frame(FrameFlaw::BadGzip(error.to_string())))?;
        }
        if let Some((header, top, wanted)) = self.band_for(method) {
            // Anything more than was asked for is text ahead of the rows.
            let text = bytes.len().checked_sub(wanted.len()).ok_or(Flaw::Frame(FrameFlaw::CutShort))?;
            return Ok(Screenshot(header.with_rows(top, &bytes[text..])));
        }
        let header = if method == Method::Png { None } else { Header::find(&bytes) };
        // Text ahead of the image may differ from call to call, and would then shift the rows.
        self.layout =
            header.filter(|header| header.start == 0).and_then(|header| Some((header, header.length(bytes.len())?)));
        let flaw = if header.is_some_and(|header| header.row_bytes().is_none()) { Flaw::Method } else { Flaw::Frame };
        Screenshot::decode(bytes).map_err(|error| flaw(FrameFlaw::Undecodable(error)))
    }

    /// After every second black frame, turns to the panel that takes touches, or if that is unknown to the next.
    fn switch_panel_if_black(&mut self, link: &Link, screenshot: &Screenshot) {
        self.black_frames = if screenshot.is_black() { self.black_frames + 1 } else { 0 };
        if self.black_frames > 0 && self.black_frames.is_multiple_of(2) {
            let listed = link.run("dumpsys SurfaceFlinger --display-id; dumpsys display | grep mViewports", SLOW_LIMIT);
            let ids = listed.map(|output| parse::display_ids(&output.text())).unwrap_or_default();
            self.display = ids.iter().copied().cycle().nth(self.black_frames / 2 - 1);
            self.layout = None;
        }
    }

    /// Captures once more with the phone's own complaint let through.
    fn explain(&mut self, link: &Link, flaw: FrameFlaw) -> AdbFault {
        let complaint =
            link.run(&format!("{} 2>&1 >/dev/null", self.program()), SLOW_LIMIT).map(|output| output.text());
        let complaint = complaint.ok().and_then(|text| text.lines().next_back().map(str::to_owned));
        self.display = None;
        AdbFault::NoUsableFrame { flaw, complaint }
    }
}
