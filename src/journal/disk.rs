//! The files of one run, kept within their size.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use image::imageops;

use super::entry::{Entry, Line, checksum};
use super::log::{FILE_NAME, frame_path};
use crate::grid::{Area, Point};
use crate::screenshot::{self, Screenshot};

#[derive(Clone, Copy)]
pub(super) struct Limits {
    /// Past this many bytes, frames are no longer stored.
    pub frames: u64,
    /// Past this many, neither is anything but how games ended.
    pub lines: u64,
}

/// A screenshot, and the part of it to keep.
pub(super) type Picture = (Arc<Screenshot>, Area);

pub(super) struct Disk {
    folder: PathBuf,
    lines: File,
    bytes: u64,
    limits: Limits,
    frames: u32,
    last_checksum: Option<u32>,
}

impl Disk {
    pub fn new(folder: PathBuf, limits: Limits) -> io::Result<Self> {
        let lines = File::create_new(folder.join(FILE_NAME))?;
        Ok(Self { folder, lines, bytes: 0, limits, frames: 0, last_checksum: None })
    }

    /// The frame goes first, so that no line ever names one that is not there.
    pub fn write(&mut self, mut line: Line, picture: Option<Picture>) -> io::Result<()> {
        if self.bytes > self.limits.lines {
            let Entry::End { .. } = line.entry else { return Ok(()) };
            line = Line { follows_gap: true, ..line.entry.into() };
        }
        if self.bytes <= self.limits.frames
            && let Entry::Look(look) = &mut line.entry
            && let Some(picture) = picture
        {
            look.origin = Some(self.store(&picture)?);
            look.frame = Some(self.frames);
            look.checksum = self.last_checksum;
        }
        let text = serde_json::to_string(&line)? + "\n";
        self.bytes += text.len() as u64;
        self.lines.write_all(text.as_bytes())
    }

    /// Gives the place of the part's corner. A frame like the last is not stored again.
    fn store(&mut self, (screenshot, part): &Picture) -> io::Result<Point> {
        let part = part.intersection(Area::of_size(screenshot.size())).rounded();
        let [left, top, right, bottom] = <[i32; 4]>::from(part).map(|edge| edge as u32);
        let image = imageops::crop_imm(&screenshot.0, left, top, right - left, bottom - top).to_image();
        let checksum = checksum(&image);
        if self.last_checksum.replace(checksum) != Some(checksum) {
            let png = screenshot::to_png(&image)?;
            self.frames += 1;
            self.bytes += png.len() as u64;
            fs::write(frame_path(&self.folder, self.frames), png)?;
        }
        Ok(Point { x: part.left, y: part.top })
    }
}

#[cfg(test)]
mod tests {
    use super::super::entry::{LoggedLook, VERSION};
    use super::super::{Log, folder};
    use super::*;
    use crate::agent::{BoardView, Look, Outcome, Problem};

    #[test]
    fn a_long_run_drops_frames_and_then_steps_but_keeps_its_end() {
        let folder = tempfile::tempdir().unwrap();
        let mut disk = Disk::new(folder.path().to_owned(), Limits { frames: 2_000, lines: 4_000 }).unwrap();
        let header = Entry::Run {
            version: VERSION,
            started: String::new(),
            device: String::new(),
            settings: Default::default(),
        };
        disk.write(header.into(), None).unwrap();
        for step in 0..=255 {
            let screenshot = Arc::new(Screenshot::from_rgb(4, 4, vec![step; 48]).unwrap());
            let look =
                LoggedLook::new(step.into(), &Look::bare(BoardView::Hidden(Problem::Dimmed), Default::default()));
            disk.write(Entry::Look(Box::new(look)).into(), Some((screenshot, Area::of_size((4, 4))))).unwrap();
        }
        let end = Entry::End {
            outcome: Outcome::Solved,
            confirmed: true,
            acknowledged: false,
            moves: 1,
            seconds: Default::default(),
            error: None,
            error_zh: None,
        };
        disk.write(end.into(), None).unwrap();
        let size: u64 = folder::entries(folder.path()).unwrap().iter().map(|path| path.metadata().unwrap().len()).sum();
        let log = Log::open(folder.path()).unwrap();
        assert!(size < 4_200 && log.lines().count() > 2 * disk.frames as usize && disk.frames > 1, "{size}");
        assert!(matches!(log.lines().last(), Some(Line { entry: Entry::End { .. }, follows_gap: true, .. })));
    }
}
