//! A web page in Chrome or Firefox, over WebDriver.

mod driver;
mod fault;
mod install;
mod options;
mod page;
mod pointer;
mod webdriver;

pub(crate) use driver::kill_drivers;
pub(crate) use fault::{BrowserFault, DriverAdvice, Suspect};
pub use install::Family;
pub(crate) use install::Installation;
pub use options::{Options, Source};
pub use page::Browser;
