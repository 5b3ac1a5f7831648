//! Each way in which a browser or its driver fails.

use std::path::PathBuf;

use crate::DecodeError;
use crate::device::interface::Fault;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum BrowserFault {
    NoBrowser {
        wanted: String,
    },
    NoDriver {
        wanted: PathBuf,
        advice: DriverAdvice,
    },
    VersionsDiffer {
        browser: u32,
        driver: u32,
        advice: DriverAdvice,
    },
    DriverNotStarted {
        driver: PathBuf,
        error: String,
        advice: DriverAdvice,
    },
    NotStarted {
        message: String,
        suspect: Suspect,
    },
    /// With no `cause`, the browser showed its own error page.
    NotLoaded {
        url: String,
        cause: Option<String>,
    },
    Alert(String),
    Closed(String),
    Failed(String),
    BadScreenshot(DecodeError),
    NoTiles,
    Hidden,
}

/// How to get the driver that suits a browser.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct DriverAdvice {
    pub browser: PathBuf,
    pub command: String,
}

/// The likeliest reason why a browser did not start.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Suspect {
    Address,
    Driver(DriverAdvice),
    Display,
}

impl Fault for BrowserFault {
    fn may_pass(&self) -> bool {
        matches!(self, Self::Failed(_) | Self::BadScreenshot(_) | Self::NoTiles | Self::Hidden)
    }
}
