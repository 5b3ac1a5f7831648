//! Reading text with ocrs.

mod ctc;
pub(crate) mod digits;
mod lines;
pub(crate) mod transcript;
pub(crate) mod words;
