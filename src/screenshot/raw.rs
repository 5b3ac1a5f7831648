//! What `screencap` writes without `-p`: width, height, format, from Android 8.1 a colour space, then the pixels.

use image::RgbImage;

use super::error::{DecodeError, ImageFault, check_size, cut_short};

/// How far in the header is looked for. Warnings from the phone may come ahead of it.
const MAX_CHATTER: usize = 8192;
/// A header that gives a longer side is not a header.
const MAX_SIDE: u32 = 1 << 15;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Header {
    pub width: u32,
    pub height: u32,
    format: u32,
    /// Where the header starts.
    pub start: usize,
}

impl Header {
    /// Text has no zero bytes and each of the three numbers has two, so the first fit is the header.
    pub fn find(bytes: &[u8]) -> Option<Self> {
        let text = bytes.iter().take(MAX_CHATTER).position(|&byte| byte == 0)?;
        (text.saturating_sub(2)..=text).rev().find_map(|start| {
            let [width, height, format] = bytes.get(start..)?.as_chunks().0.first_chunk()?.map(u32::from_le_bytes);
            let is_sane = [width, height].iter().all(|side| (1..MAX_SIDE).contains(side)) && (1..64).contains(&format);
            is_sane.then_some(Self { width, height, format, start })
        })
    }

    /// `None` for a format that is not known here.
    pub fn row_bytes(self) -> Option<usize> {
        [4, 4, 3, 2, 4].get(self.format as usize - 1).map(|pixel_bytes| pixel_bytes * self.width as usize)
    }

    /// The header's own length, 12 or 16, which only the length of the whole tells.
    pub fn length(self, total: usize) -> Option<usize> {
        total
            .checked_sub(self.start + self.row_bytes()? * self.height as usize)
            .filter(|length| matches!(length, 12 | 16))
    }

    pub fn decode(self, bytes: &[u8]) -> Result<RgbImage, DecodeError> {
        check_size(self.width, self.height)?;
        if self.row_bytes().is_none() {
            return Err(DecodeError(ImageFault::UnknownPixelFormat(self.format)));
        }
        let length = self.length(bytes.len()).ok_or_else(|| cut_short(format!("{}x{}", self.width, self.height)))?;
        Ok(self.with_rows(0, &bytes[self.start + length..]))
    }

    /// The screen with these rows from `top` down, and black elsewhere.
    pub fn with_rows(self, top: u32, rows: &[u8]) -> RgbImage {
        fn convert<const N: usize>(rows: &[u8], pixels: &mut [[u8; 3]], rgb: impl Fn([u8; N]) -> [u8; 3]) {
            pixels.iter_mut().zip(rows.as_chunks().0).for_each(|(pixel, &bytes)| *pixel = rgb(bytes));
        }
        let mut image = RgbImage::new(self.width, self.height);
        let pixels = &mut image.as_chunks_mut().0[(top.min(self.height) * self.width) as usize..];
        match self.format {
            3 => convert(rows, pixels, |rgb| rgb),
            4 => convert(rows, pixels, |bytes| {
                let packed = u16::from_le_bytes(bytes);
                [(11, 31), (5, 63), (0, 31)].map(|(shift, most)| ((packed >> shift & most) * 255 / most) as u8)
            }),
            5 => convert(rows, pixels, |[blue, green, red, _]| [red, green, blue]),
            _ => convert(rows, pixels, |[red, green, blue, _]| [red, green, blue]),
        }
        image
    }
}
