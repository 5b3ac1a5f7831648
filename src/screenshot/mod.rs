//! Screenshots, in whatever form people really have them.

mod error;
pub(crate) mod raw;
pub(crate) mod repair;

use std::io::Cursor;
use std::path::Path;

use image::codecs::png::{CompressionType, FilterType, PngEncoder};
use image::{DynamicImage, ImageDecoder, ImageError, ImageReader, RgbImage};

pub use self::error::DecodeError;
pub(crate) use self::error::ImageFault;
use self::error::{check_size, cut_short};
use crate::store::{self, FileError};

/// A raw dump of the largest image.
pub(crate) const MAX_FILE_BYTES: usize = 200 << 20;
/// For the file and its decoded pixels together.
const MAX_MEMORY_BYTES: u64 = 450 << 20;

/// The status and navigation bars each take less than this share of the height.
const BAR_SHARE: f32 = 0.08;
/// A colour channel below this counts as black.
const MIN_LIT_LEVEL: u8 = 4;

/// A picture of a screen.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Screenshot(pub(crate) RgbImage);

impl Screenshot {
    /// Reads a file that [`decode`](Self::decode) takes, whatever its name.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, FileError> {
        let path = path.as_ref();
        Self::decode(store::read_file(path, MAX_FILE_BYTES)?).map_err(|error| FileError::new(path, error))
    }

    /// Takes PNG, JPEG, WebP, BMP, GIF or a raw `screencap` dump, of up to 50 megapixels.
    ///
    /// EXIF rotation is applied. Text ahead of the image is skipped, and line endings that adb changed are put back.
    pub fn decode(mut bytes: Vec<u8>) -> Result<Self, DecodeError> {
        if is_heic(&bytes) {
            return Err(DecodeError(ImageFault::Heic));
        }
        if image::guess_format(&bytes).is_err() {
            if let Some(header) = raw::Header::find(&bytes) {
                return header.decode(&bytes).map(Self);
            }
            bytes = repair::png(&bytes)?;
        }
        decode_format(bytes).map(Self)
    }

    /// Takes three bytes for each pixel, row by row. `None` if their number does not fit the size.
    pub fn from_rgb(width: u32, height: u32, pixels: Vec<u8>) -> Option<Self> {
        let fits = width > 0 && height > 0 && pixels.len() as u128 == 3 * u128::from(width) * u128::from(height);
        if !fits {
            return None;
        }
        RgbImage::from_raw(width, height, pixels).map(Self)
    }

    /// The width and height in pixels.
    pub fn size(&self) -> (u32, u32) {
        self.0.dimensions()
    }

    /// Three bytes for each pixel, row by row.
    pub fn rgb(&self) -> &[u8] {
        &self.0
    }

    /// What a dark screen or a secure window gives. The system's bars stay lit around such a window.
    pub(crate) fn is_black(&self) -> bool {
        let row_bytes = 3 * self.0.width() as usize;
        let bar = (BAR_SHARE * self.0.height() as f32) as usize * row_bytes;
        let middle = &self.rgb()[bar..self.rgb().len() - bar];
        middle.chunks(4096).all(|chunk| chunk.iter().fold(0, |all, level| all | level) < MIN_LIT_LEVEL)
    }
}

pub(crate) fn to_png(image: &RgbImage) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Up);
    image.write_with_encoder(encoder).map_err(std::io::Error::other)?;
    Ok(bytes)
}

pub(crate) fn has_image_ending(path: &Path) -> bool {
    const ENDINGS: [&str; 9] = ["png", "jpg", "jpeg", "webp", "bmp", "gif", "raw", "heic", "heif"];
    path.extension().is_some_and(|ending| ENDINGS.iter().any(|known| ending.eq_ignore_ascii_case(known)))
}

pub(crate) fn save_png(image: &RgbImage, path: &Path) -> Result<(), FileError> {
    store::write_atomically(path, |file| file.write_all(&to_png(image)?))
}

/// Some phones save screenshots in this format. No decoder for it is small enough to carry.
fn is_heic(bytes: &[u8]) -> bool {
    matches!(bytes.get(4..12), Some(b"ftypheic" | b"ftypheix" | b"ftyphevc" | b"ftypmif1" | b"ftypmsf1"))
}

fn decode_format(bytes: Vec<u8>) -> Result<RgbImage, DecodeError> {
    let explain = |error| match error {
        ImageError::Unsupported(error) => DecodeError(ImageFault::Unsupported(error.to_string())),
        error => cut_short(error),
    };
    if repair::is_cut_jpeg(&bytes) {
        return Err(cut_short("JPEG"));
    }
    let file_bytes = bytes.len() as u64;
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(cut_short)?;
    let mut decoder = reader.into_decoder().map_err(explain)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    // Decoders hold up to another copy of the file, and conversion or rotation one of the pixels.
    if decoder.total_bytes() + (2 * file_bytes).max(4 * u64::from(width) * u64::from(height)) > MAX_MEMORY_BYTES {
        return Err(DecodeError(ImageFault::TooMuchMemory { width, height }));
    }
    let orientation = decoder.orientation().map_err(explain)?;
    let mut image = DynamicImage::from(flattened(DynamicImage::from_decoder(decoder).map_err(explain)?));
    image.apply_orientation(orientation);
    Ok(image.into_rgb8())
}

/// Lays a translucent image on white, as a viewer would, since what is under clear pixels is arbitrary.
fn flattened(image: DynamicImage) -> RgbImage {
    if !image.has_alpha() {
        return image.into_rgb8();
    }
    let (width, height) = (image.width(), image.height());
    let mut bytes = image.into_rgba8().into_raw();
    // Some capture tools leave the whole alpha channel at 0.
    let min_alpha = if bytes.iter().skip(3).step_by(4).all(|&alpha| alpha == 0) { 255 } else { 0 };
    let count = bytes.len() / 4;
    for index in 0..count {
        let alpha = u16::from(bytes[4 * index + 3].max(min_alpha));
        for channel in 0..3 {
            bytes[3 * index + channel] = 255 - (u16::from(255 - bytes[4 * index + channel]) * alpha / 255) as u8;
        }
    }
    bytes.truncate(3 * count);
    RgbImage::from_raw(width, height, bytes).unwrap_or_default()
}

#[cfg(test)]
mod tests;
