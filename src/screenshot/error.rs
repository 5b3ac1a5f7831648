//! What can be wrong with an image.

/// A larger image is refused before it is decoded.
const MAX_PIXELS: u64 = 50_000_000;

/// Bytes that are not a usable image. The message gives the cause and the next step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DecodeError(pub(crate) ImageFault);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum ImageFault {
    Empty,
    NotAnImage,
    Heic,
    RewrittenAsText,
    Damaged(String),
    Unsupported(String),
    UnknownPixelFormat(u32),
    TooManyPixels { width: u32, height: u32 },
    TooMuchMemory { width: u32, height: u32 },
}

pub(super) fn check_size(width: u32, height: u32) -> Result<(), DecodeError> {
    if (1..=MAX_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Ok(());
    }
    Err(DecodeError(ImageFault::TooManyPixels { width, height }))
}

pub(super) fn cut_short(detail: impl ToString) -> DecodeError {
    DecodeError(ImageFault::Damaged(detail.to_string()))
}
