//! Where stored things live, and how they are read and written safely.

mod error;
mod places;
mod reading;
mod writing;

pub use error::FileError;
pub(crate) use error::{FileFault, check_version};
pub(crate) use places::{Folder, file_name_for};
pub(crate) use reading::{read_file, read_limited};
pub(crate) use writing::{check_outputs, remove_drafts, write_atomically};
