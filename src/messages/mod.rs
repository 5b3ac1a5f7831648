//! Every sentence for people, in English and Chinese, made from typed errors and events.

mod adb;
mod browser;
mod device_errors;
mod endings;
mod explain;
mod files;
mod games;
#[cfg(feature = "cli")]
pub(crate) mod help;
mod journal;
mod language;
mod notation;
mod play;
#[cfg(feature = "cli")]
mod terminal;
#[cfg(feature = "cli")]
mod usage;
mod vision;
#[cfg(feature = "cli")]
mod window;

pub(crate) use adb::install_adb;
pub(crate) use explain::explain;
pub(crate) use games::title;
pub(crate) use language::{Language, Phrase, Words};
#[cfg(feature = "cli")]
pub(crate) use usage::usage_in_chinese;
#[cfg(feature = "cli")]
pub(crate) use vision::finding;
#[cfg(feature = "cli")]
pub(crate) use window::Text;
