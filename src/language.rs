//! Messages for people, in English or Simplified Chinese.

use std::sync::atomic::{AtomicBool, Ordering};

static CHINESE: AtomicBool = AtomicBool::new(false);

/// Only the command line calls this, so a program that uses the library always gets English.
pub(crate) fn use_chinese(chinese: bool) {
    CHINESE.store(chinese, Ordering::Relaxed);
}

pub(crate) fn is_chinese() -> bool {
    CHINESE.load(Ordering::Relaxed)
}

/// Like `format!`, with an English and a Chinese format string. Both are checked when compiling.
macro_rules! tr {
    ($english:literal, $chinese:literal $(, $argument:expr)* $(,)?) => {
        if $crate::language::is_chinese() {
            ::std::fmt::format(format_args!($chinese $(, $argument)*))
        } else {
            ::std::fmt::format(format_args!($english $(, $argument)*))
        }
    };
}
pub(crate) use tr;
