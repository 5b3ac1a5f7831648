//! Reading text with ocrs.

mod ctc;
pub(super) mod digits;
mod lines;
pub(crate) mod transcript;
pub(crate) mod words;

pub(crate) use lines::WIDTH_STEP;
