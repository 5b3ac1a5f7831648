//! Reading text with ocrs.

pub(super) mod digits;
pub(super) mod transcript;
