//! Text as people type and save it.

/// The limit on a line of input or a profile.
pub(crate) const MAX_TEXT_BYTES: usize = 1 << 20;

/// Undoes what a Chinese keyboard or a Windows editor does to ASCII.
pub(crate) fn plain(text: &str) -> String {
    let narrow = |c: char| match c {
        '\u{feff}' | '\u{200b}' => None,
        '\u{3000}' | '\u{a0}' => Some(' '),
        '、' => Some(','),
        '。' => Some('.'),
        '！'..='～' => char::from_u32(u32::from(c) - 0xfee0),
        _ => Some(c),
    };
    text.chars().filter_map(narrow).collect::<String>().trim().to_owned()
}

/// The function that makes a UTF-16 unit of two bytes, if the text that starts so is UTF-16.
pub(crate) fn utf16_order(start: &[u8]) -> Option<fn([u8; 2]) -> u16> {
    match start {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => Some(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => Some(u16::from_be_bytes),
        _ => None,
    }
}

/// Decodes UTF-8 or UTF-16, with or without a byte order mark.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let text = match utf16_order(bytes) {
        Some(unit) => String::from_utf16_lossy(&bytes.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>()),
        None => String::from_utf8_lossy(bytes).into_owned(),
    };
    text.trim_start_matches('\u{feff}').to_owned()
}

/// Lets `#[serde(try_from = "String", into = "String")]` store a type as a person would write it.
macro_rules! serde_as_text {
    ($name:ty) => {
        impl From<$name> for String {
            fn from(value: $name) -> Self {
                value.to_string()
            }
        }

        impl TryFrom<String> for $name {
            type Error = $crate::grid::NotationError;

            fn try_from(text: String) -> Result<Self, Self::Error> {
                text.parse()
            }
        }
    };
}
pub(crate) use serde_as_text;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn utf16_is_decoded() {
        let little: Vec<u8> = "\u{feff}1 我".encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = "1 我".encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!([decode(&little), decode(&big)], ["1 我", "1 我"]);
    }
}
