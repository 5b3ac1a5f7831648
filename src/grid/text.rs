//! Text as people type and save it.

use std::io::Read;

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

/// Gives the text as UTF-8. A byte order mark selects UTF-16, which is what Windows tools write.
pub(crate) fn utf8_reader(source: impl Read) -> impl Read {
    encoding_rs_io::DecodeReaderBytes::new(source)
}

/// Like [`utf8_reader`], for bytes in memory.
pub(crate) fn decode(bytes: &[u8]) -> String {
    let mut utf8 = Vec::new();
    // Reading from memory cannot fail.
    let _ = utf8_reader(bytes).read_to_end(&mut utf8);
    String::from_utf8_lossy(&utf8).into_owned()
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
        let big: Vec<u8> = "\u{feff}1 我".encode_utf16().flat_map(u16::to_be_bytes).collect();
        assert_eq!([decode(&little), decode(&big), decode("\u{feff}1 我".as_bytes())], ["1 我"; 3]);
    }
}
