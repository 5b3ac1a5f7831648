//! A run as a GIF to share. It shows nothing but the board.

use std::path::Path;
use std::time::Duration;

use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, DynamicImage, Frame, RgbImage};

use super::entry::LoggedLook;
use super::log::{Log, LogFault};
use crate::agent::BoardView;
use crate::perception::patch::Patch;
use crate::store::{self, FileError};

/// The width of the animation, in pixels.
const WIDTH: usize = 320;
/// A longer run is sampled evenly.
const MAX_FRAMES: usize = 300;

/// The board's part of a look's frame.
fn board_picture(log: &Log, look: &LoggedLook) -> Option<RgbImage> {
    let frame = log.frame(look.frame?).ok()?;
    look.lattice_in(frame.size()).map(|lattice| {
        let height = (WIDTH as f32 * lattice.area.height / lattice.area.width).clamp(1.0, 8.0 * WIDTH as f32);
        Patch::cut(&frame.0, lattice.area, (WIDTH, height as usize)).to_image()
    })
}

pub(crate) fn write(log: &Log, path: &Path) -> Result<(), FileError> {
    let looks = || {
        let mut last_frame = None;
        let shows_board =
            |logged: &LoggedLook| logged.frame.is_some() && !matches!(logged.look.sight, BoardView::Hidden(_));
        log.looks().filter(shows_board).filter(move |look| std::mem::replace(&mut last_frame, look.frame) != look.frame)
    };
    let total = looks().count();
    let is_kept =
        |(index, _): &(usize, LoggedLook)| index.is_multiple_of(total.div_ceil(MAX_FRAMES)) || index + 1 == total;
    let mut pictures = Vec::new();
    for (_, look) in looks().enumerate().filter(is_kept) {
        pictures.extend(board_picture(log, &look));
    }
    if pictures.is_empty() {
        return Err(FileError::new(&log.folder, LogFault::NoFrames));
    }
    let (count, size) = (pictures.len(), pictures.first().map(RgbImage::dimensions).unwrap_or_default());
    let frames = pictures.into_iter().zip(1..).map(|(picture, number)| {
        let shown = Duration::from_millis(if number == count { 1500 } else { (6000 / count as u64).clamp(60, 400) });
        let picture = DynamicImage::from(picture).resize_exact(size.0, size.1, image::imageops::FilterType::Triangle);
        Frame::from_parts(picture.into_rgba8(), 0, 0, Delay::from_saturating_duration(shown))
    });
    store::write_atomically(path, |file| {
        let mut encoder = GifEncoder::new_with_speed(file, 20);
        encoder.set_repeat(Repeat::Infinite).and_then(|()| encoder.encode_frames(frames)).map_err(std::io::Error::other)
    })
}
