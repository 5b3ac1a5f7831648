//! The phone's screen during play, where most frames hold only the board's rows.

use std::ops::Range;
use std::sync::Arc;

use image::RgbImage;
use serde::Serialize;

use crate::Screenshot;
use crate::web;

/// The longer side of a live picture, in pixels.
const MAX_SIDE: u32 = 1200;

#[derive(Clone, Default)]
pub(super) struct LiveScreen {
    /// How many frames there have been.
    pub count: u64,
    latest: Option<Arc<Screenshot>>,
    /// The last frame that had all its rows.
    whole: Option<Arc<Screenshot>>,
}

#[derive(Serialize)]
pub(super) struct ScreenPicture {
    url: String,
    /// Of the screen, whose pixels all places are given in.
    size: (u32, u32),
    /// The rows that are up to date.
    fresh_rows: Range<usize>,
}

impl LiveScreen {
    pub fn show(&mut self, frame: Arc<Screenshot>) {
        let is_other_size = self.whole.as_ref().is_none_or(|whole| whole.size() != frame.size());
        if is_other_size || rows(&frame.0).next().is_some_and(is_lit) {
            self.whole = Some(frame.clone());
        }
        self.latest = Some(frame);
        self.count += 1;
    }

    /// The latest rows, on the last whole frame.
    pub fn picture(&self) -> Option<ScreenPicture> {
        let (latest, whole) = (self.latest.as_ref()?, self.whole.as_ref()?);
        let first = rows(&latest.0).position(is_lit).unwrap_or(0);
        let end = rows(&latest.0).rposition(is_lit).map_or(latest.0.height() as usize, |last| last + 1);
        let row_bytes = 3 * latest.0.width() as usize;
        let fresh_bytes = first * row_bytes..end * row_bytes;
        let mut image = whole.0.clone();
        image.as_mut()[fresh_bytes.clone()].copy_from_slice(&latest.rgb()[fresh_bytes]);
        Some(ScreenPicture { fresh_rows: first..end, ..ScreenPicture::of(&image) })
    }
}

impl ScreenPicture {
    pub fn of(image: &RgbImage) -> Self {
        Self { url: web::jpeg_url(image, MAX_SIDE), size: image.dimensions(), fresh_rows: 0..image.height() as usize }
    }
}

fn rows(image: &RgbImage) -> std::slice::ChunksExact<'_, u8> {
    image.as_raw().chunks_exact(3 * image.width().max(1) as usize)
}

fn is_lit(row: &[u8]) -> bool {
    row.iter().any(|&level| level != 0)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_frame_of_the_boards_rows_is_laid_on_the_last_whole_one() {
        let picture = |level: fn(u32) -> u8| RgbImage::from_fn(8, 40, |_, y| [level(y); 3].into());
        let mut screen = LiveScreen::default();
        screen.show(Arc::new(Screenshot(picture(|_| 200))));
        screen.show(Arc::new(Screenshot(picture(|y| if (10..30).contains(&y) { 90 } else { 0 }))));
        let shown = screen.picture().unwrap();
        assert_eq!(shown.fresh_rows, 10..30);
        assert_eq!(shown.url, ScreenPicture::of(&picture(|y| if (10..30).contains(&y) { 90 } else { 200 })).url);
    }
}
