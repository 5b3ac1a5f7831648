//! Images that were spoiled on their way from the phone.

use super::error::{DecodeError, ImageFault};

/// The line feed in PNG's signature and the byte after it.
const SIGNATURE_END: &[u8] = b"\n\x1a";

pub(crate) fn find(bytes: &[u8], part: &[u8]) -> Option<usize> {
    memchr::memmem::find(bytes, part)
}

/// Recovers a PNG from behind a warning or from changed line endings, or says what the bytes are instead.
pub(super) fn png(bytes: &[u8]) -> Result<Vec<u8>, DecodeError> {
    let head = &bytes[..bytes.len().min(8192)];
    if let Some(start) = find(head, b"\x89PNG") {
        // The signature has one CR before its first LF. Any more were put before every LF.
        let png = &bytes[start..];
        if let Some(added) = find(&head[start..], SIGNATURE_END).and_then(|end| end.checked_sub(5)).filter(|&n| n < 3) {
            return Ok(without_added_returns(png, added));
        }
    }
    let is_text = head.starts_with(&[0xff, 0xfe]) && find(head, b"N\0G\0").is_some();
    Err(DecodeError(if bytes.is_empty() {
        ImageFault::Empty
    } else if is_text || find(&head[..head.len().min(12)], b"NG").is_some() {
        ImageFault::RewrittenAsText
    } else {
        ImageFault::NotAnImage
    }))
}

/// Undoes a terminal that put `added` carriage returns before each line feed.
pub(crate) fn without_added_returns(bytes: &[u8], added: usize) -> Vec<u8> {
    let mut repaired = Vec::with_capacity(bytes.len());
    for &byte in bytes {
        for _ in 0..if byte == b'\n' { added } else { 0 } {
            repaired.pop_if(|last| *last == b'\r');
        }
        repaired.push(byte);
    }
    repaired
}

/// The JPEG decoder paints what is missing grey, which would look like empty cells.
pub(super) fn is_cut_jpeg(bytes: &[u8]) -> bool {
    const START_OF_SCAN: u8 = 0xda;
    let Some(mut rest) = bytes.strip_prefix(&[0xff, 0xd8]) else { return false };
    // Step over the segments ahead of the picture, since a thumbnail in one has an end marker of its own.
    while let [0xff, kind, high, low, ..] = *rest
        && kind != START_OF_SCAN
    {
        let length = if kind == 0xff { 1 } else { 2 + usize::from(u16::from_be_bytes([high, low])) };
        rest = rest.get(length..).unwrap_or_default();
    }
    find(rest, &[0xff, 0xd9]).is_none()
}
